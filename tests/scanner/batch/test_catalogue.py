"""Printed answers, reprints, labels and ratings, across the files of a batch."""

import json
from pathlib import Path

import pytest

import solver
from scanner.batch import folder
from scanner.errors import OutputError
from tests.scanner.batch.shelves import (
    A_HEYAWAKE,
    ANSWERS,
    BLANK,
    BOTH,
    HITORI,
    LABELLED,
    LATIN,
    REPRINT,
    cards,
    reports,
    scan,
    table,
)


def printed(source):
    answers = [each["printed_answer"] for each in reports()[source]["puzzles"]]
    return [each and (Path(each["source"]).as_posix(), each["page"], each["agrees"]) for each in answers]


def test_a_magazine_as_one_file_is_tied_as_solve_ties_it(batch, shadescan):
    scan("shelf/a.pdf", BOTH, BLANK, ANSWERS)
    result = batch()
    assert "Printed answers: 1 in agreement, 1 in disagreement." in result.err
    assert printed("shelf/a.pdf") == [("shelf/a.pdf", 3, True), ("shelf/a.pdf", 3, False)]
    report = reports()["shelf/a.pdf"]
    assert [each["answer_to"] for each in report["skipped"]] == [each["id"] for each in report["puzzles"]]
    alone = shadescan("solve", Path("shelf/a.pdf"), "--json").json["puzzles"]
    for theirs, mine in zip(alone, report["puzzles"], strict=True):
        assert theirs["printed_answer"].items() <= mine["printed_answer"].items()
    second = shadescan("solve", "shelf/a.pdf", "--puzzle", "2", "-o", "x.pdf")
    assert "The answer printed on page 3 differs at r1c2." in second.err
    changed = shadescan("solve", "out/results.jsonl", "--puzzle", "1", "--set", "r1c1=9", "--json").json
    assert changed["puzzles"][0]["printed_answer"] is None


def test_each_folder_of_pages_keeps_its_own_answers(batch):
    for salt, issue in enumerate(["april", "june", "may"]):
        scan(f"shelf/{issue}/p1.png", BOTH, salt=salt)
    scan("shelf/april/p9.png", ANSWERS)
    scan("shelf/may/p0.png", ANSWERS, salt=1)
    batch()
    assert [(row["printed_answer"], Path(row["answer_source"]).parent.name) for row in table()] == [
        *[("agrees", "april"), ("differs", "april")],
        *[("", "")] * 2,
        *[("agrees", "may"), ("differs", "may")],
    ]


def test_an_answer_waits_under_skipped_until_its_puzzle_comes(batch):
    scan("shelf/b.png", ANSWERS)
    assert (batch().code, table()) == (0, [])
    assert [each["answer_to"] for each in reports()["shelf/b.png"]["skipped"]] == [None, None]
    scan("shelf/a.png", BOTH)
    assert batch().read == [1]
    assert [each[2] for each in printed("shelf/a.png")] == [True, False]


def test_a_disagreement_comes_first_until_it_is_confirmed(batch, shadescan):
    scan("shelf/a.tif", BOTH, ANSWERS)
    Path("shelf/empty.png").touch()
    batch()
    assert (cards()[0]["group"], cards()[0]["rings"]) == ("differs", [["differs", 0, 1]])
    assert all(Path("out", each).is_file() for each in cards()[0]["pictures"])
    shadescan("correct", "out", table()[1]["id"], "--confirm")
    assert cards()[0]["group"] == "error" and table()[1]["printed_answer"] == "differs"


def test_an_answer_that_was_rejected_as_no_puzzle_is_still_an_answer(batch, shadescan):
    scan("shelf/a.tif", BOTH, ANSWERS)
    batch()
    assert shadescan("correct", "out", reports()["shelf/a.tif"]["skipped"][0]["id"], "--reject").code == 0
    assert table()[0]["printed_answer"] == "agrees"


def test_a_turned_reprint_is_a_duplicate(batch):
    scan("shelf/a.tif", BOTH, REPRINT)
    batch()
    assert [row["duplicate_of"] for row in table()] == ["", "", table()[0]["id"]]


def test_labels_and_ratings_reach_every_output_and_can_be_corrected(batch, shadescan):
    def outputs():
        (row,), (item,) = table(), reports()["shelf/a.png"]["puzzles"]
        stored = json.loads(Path("out", row["file"]).read_text())
        assert solver.parse(Path("out", row["file"]).read_text()) == A_HEYAWAKE
        assert stored["label"] == item["label"] == {name: row[name] or None for name in item["label"]}
        assert stored["rating"] == item["rating"] == row["rating"] == solver.rate(solver.walk(A_HEYAWAKE))
        assert row["author"] in Path("out/index.html").read_text("utf-8")
        return [*item["label"].values(), item["verdict"]]

    scan("shelf/a.png", LABELLED)
    batch()
    assert outputs() == ["12", "Inkwell", "Hard", None]
    shadescan("correct", "out", table()[0]["id"], "--confirm", "--number", "13")
    assert (
        shadescan("correct", "out", table()[0]["id"], "--author", " さくら", "--difficulty", "none").code == 0
    )
    assert outputs() == ["13", "さくら", None, "confirmed"]
    assert batch("--timeout", "9").read == [1]
    assert outputs() == ["13", "さくら", None, "confirmed"]


def test_a_scan_with_no_grid_is_named_and_shown(batch):
    scan("shelf/a.tif", HITORI, BLANK)
    scan("shelf/blurred.png", BLANK)
    result = batch()
    assert result.code == 0
    assert "No grid was found on 2 pages." in result.err
    paged, blurred = (each for each in cards() if each["group"] == "no grid")
    assert paged["pages"][0][0] == 2 and "blurred.png" in blurred["source"]
    assert Path("out", blurred["pages"][0][1]).is_file()


def test_the_summary_names_each_picture_that_gave_nothing_or_was_passed_over(batch):
    names = [f"blank{n}.png" for n in range(7)] + [".hidden.png", "mine.solved.png", "@eaDir/thumb.png"]
    for name in names:
        scan(f"shelf/{name}", BLANK)
    scan("shelf/sudoku.png", LATIN)
    Path("shelf/raw.CR2").write_bytes(b"raw")
    Path("shelf/empty.jpg").touch()
    Path("shelf/notes.txt").touch()
    batch()
    again = batch().err  # It has no line for each file, as the first run has.
    assert all(
        name in again for name in [*names[:-1], "@eaDir", "sudoku.png: skipped", "raw.CR2", "empty.jpg"]
    )
    assert "notes.txt" not in again


@pytest.mark.parametrize("junk", ["@eaDir/a.png", "#recycle", "$RECYCLE.BIN/S-1-5", "__MACOSX", "@Recycle"])
def test_a_file_servers_own_folders_are_passed_over(batch, junk):
    scan("shelf/a.png", HITORI)
    scan(f"shelf/{junk}/SYNOPHOTO_THUMB_XL.jpg", HITORI)
    batch()
    assert list(reports()) == ["shelf/a.png"]
    assert batch(paths=[f"shelf/{junk}"]).read == [1]  # It is read when it is named.


def test_a_table_that_excel_holds_open_stops_nothing_else(batch, monkeypatch):
    def whole_file(path, write=folder.whole_file):
        if path.name == folder.TABLE:
            raise OutputError("Cannot write.") from PermissionError(13, "Access is denied")
        return write(path)

    scan("shelf/a.png", HITORI)
    with monkeypatch.context() as patch:
        patch.setattr(folder, "whole_file", whole_file)
        result = batch()
    assert result.code == 4 and "1 solved" in result.err and "Excel, holds it open. Close it" in result.err
    assert "a.png" in Path("out/index.html").read_text("utf-8") and reports()
    assert (batch().read, len(table())) == ([], 1)
