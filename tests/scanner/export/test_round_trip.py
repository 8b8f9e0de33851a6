"""A booklet, read back by the real reader."""

from pathlib import Path

from tests.scanner.batch.shelves import table

READY = Path(__file__).parents[3] / "samples" / "ready"


def test_a_batch_of_a_booklet_gives_back_every_puzzle_with_its_label_and_an_agreeing_answer(shadescan):
    scans = [READY / name for name in ("heyawake.jpg", "hitori.jpg", "page.jpg")]
    assert shadescan("batch", *scans, "-o", "out", "--jobs", "1").code == 0
    shadescan("correct", "out", table()[0]["id"], "--author", "山田 太郎", "--difficulty", "たいへん")
    assert shadescan("export", "out", "--to", "pdf", "-o", "book.pdf").code == 0
    assert shadescan("batch", "book.pdf", "-o", "back", "--captions", "--jobs", "1").code == 0
    kept = ("link", "author", "difficulty", "rating")
    before, after = ([[row[name] for name in kept] for row in table(each)] for each in ("out", "back"))
    assert len(before) == 4 and after == before
    assert [(row["number"], row["printed_answer"]) for row in table("back")] == [
        (n, "agrees") for n in "1234"
    ]
