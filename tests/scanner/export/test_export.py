import json
import shutil
from contextlib import closing
from itertools import combinations
from pathlib import Path

import pikepdf
import pypdfium2
import pytest

import solver
from scanner.export.booklet import RULES
from scanner.export.layout import ANSWERS, PAPERS, PUZZLES, pages_of
from tests.scanner.batch import shelves
from tests.scanner.batch.shelves import A_HEYAWAKE, A_HITORI, HITORI, LABELLED, MISREAD, REPRINT, scan, table


@pytest.fixture
def export(batch, shadescan):
    scan("shelf/a.tif", LABELLED, HITORI, REPRINT, MISREAD, shelves.ANSWERS)
    batch()
    return lambda target, output, *flags: shadescan("export", "out", "--to", target, "-o", output, *flags)


def page_texts(path):
    pdf = pypdfium2.PdfDocument(path)
    texts = [page.get_textpage().get_text_range() for page in pdf]
    pdf.close()
    return texts


def test_duplicates_and_uncertain_ones_are_left_out_unless_asked(export):
    result = export("url", "-")
    assert (result.code, solver.parse_all(result.out)) == (0, [A_HEYAWAKE, A_HITORI])
    assert "Left out 1 duplicate;" in result.err and "Left out 1 uncertain puzzle;" in result.err
    assert len(export("url", "-", "--duplicates").out.split()) == 3
    result = export("url", "-", "--uncertain")
    assert (result.code, len(result.out.split())) == (1, 3)


def test_choosing(export):
    def chosen(*flags):
        return solver.parse_all(export("json", "-", *flags).out)

    assert chosen("--genre", "hitori") == chosen("--size", "5 × 5", "--size", "9x9") == [A_HITORI]
    assert chosen("--size", "5x4") == [shelves.A_REPRINT]  # It stands in for its first printing.
    assert A_HEYAWAKE in chosen("--rating", table()[0]["rating"])
    assert export("json", "x.json", "--rating", "expert").code == 3 and not Path("x.json").exists()
    assert export("json", "-", "--size", "big").code == 2


def test_json_holds_the_label_and_on_request_the_solution(export):
    first = json.loads(export("json", "-", "--solution").out.splitlines()[0])
    assert (first["label"]["author"], first["id"]) == ("Inkwell", table()[0]["id"])
    assert not solver.violations(A_HEYAWAKE, first["solution"])


@pytest.mark.parametrize("target", ["pzprv3", "text"])
def test_a_format_of_one_puzzle_fills_a_folder(export, target):
    assert export(target, "files").code == 0
    assert [solver.parse(path.read_text()) for path in sorted(Path("files").iterdir())] == [
        A_HEYAWAKE,
        A_HITORI,
    ]
    assert export(target, "all.txt").code == 2
    assert export(target, "one.txt", "--genre", "hitori").code == 0
    assert solver.parse(Path("one.txt").read_text()) == A_HITORI


def test_with_the_scans_away_a_rejection_and_a_new_author_reach_it(export, shadescan):
    shutil.rmtree("shelf")
    shadescan("correct", "out", table()[0]["id"], "--author", "Quince")
    shadescan("correct", "out", table()[1]["id"], "--reject")
    assert json.loads(export("json", "-").out)["label"]["author"] == "Quince"


@pytest.mark.parametrize("word", [["--confirm"], ["--author", "Quince"]])
def test_a_second_scan_does_not_displace_the_one_that_was_seen_to(export, batch, shadescan, word):
    shadescan("correct", "out", seen := table()[1]["id"], *word)
    scan("shelf/0 again.png", HITORI, salt=1)
    batch()
    assert json.loads(export("json", "-", "--genre", "hitori").out)["id"] == seen


@pytest.mark.parametrize("known", [True, False])
def test_a_second_export_leaves_no_rejected_puzzle_and_all_of_the_users_files(
    export, shadescan, monkeypatch, known
):
    export("svg", "files")
    export("text", "files")
    mine = ["notes.txt", f"hitori-5x5-{'0' * 12}-1-1.txt"]
    for name in mine:
        Path("files", name).write_text("mine")
    if not known:  # as after an export by an earlier release
        monkeypatch.setattr("scanner.files.ledger.sources_of", lambda path: set())
    heyawake, hitori = (row["id"] for row in table()[:2])
    assert export("text", "files", "--genre", "heyawake").code == 0 and len(shelves.tree("files")) == 6
    shadescan("correct", "out", hitori, "--reject")
    assert "Deleted 2 files" in export("text", "files").err
    assert shelves.tree("files") == sorted(
        [*mine, *(f"heyawake-4x5-{heyawake}.{end}" for end in ("svg", "txt"))]
    )


def test_an_exported_file_that_the_user_changed_is_neither_replaced_nor_deleted(export, shadescan):
    export("text", "files")
    changed = Path("files", shelves.tree("files")[1])
    changed.write_text("mine")
    result = export("text", "files")
    assert result.code == 4 and "--force" in result.err
    shadescan("correct", "out", table()[1]["id"], "--reject")
    assert "stays, as it has been changed" in export("text", "files", "--force").err
    assert changed.read_text() == "mine"


def test_the_last_puzzle_leaves_an_export_folder_when_its_file_is_removed(export, shadescan):
    export("text", "files")
    shadescan("remove", "out", "shelf/a.tif")
    assert (export("text", "files").code, shelves.tree("files")) == (3, [])


def test_what_a_format_cannot_hold_is_named(export):
    result = export("tatham", "-")
    assert (result.code, solver.parse_all(result.out)) == (1, [A_HITORI])
    assert "Left out 1 puzzle." in result.err


@pytest.mark.parametrize(
    ("target", "output", "code"),
    [
        ("json", "out/corrections.jsonl", 4),
        ("svg", "out/crops", 4),
        ("url", "out/collection.sqlite", 4),
        ("url", "shelf/a.tif", 4),
        ("pdf", "a.png", 2),
        ("url", "a.pdf", 2),
    ],
)
def test_an_output_that_would_do_harm_is_refused(export, target, output, code):
    before = shelves.tree(".")
    assert (export(target, output).code, shelves.tree(".")) == (code, before)


def test_the_booklet_is_vectors_and_embedded_text_with_the_answers_last(export, shadescan):
    shadescan("correct", "out", table()[1]["id"], "--author", "髙橋 さくら", "--difficulty", "たいへん")
    result = export("pdf", "book.pdf", "--paper", "letter", "--title", "Spring 봄")
    assert result.code == 0 and "font lacks 봄" in result.err
    puzzles, answers = page_texts("book.pdf")
    assert all(each in puzzles for each in ["Spring □", "by Inkwell", "as no. 12", "髙橋 さくら", "たいへん"])
    assert answers.startswith("Answers") and "No. 2" in answers
    with pikepdf.open("book.pdf") as pdf:
        assert [round(side) for side in pdf.pages[0].MediaBox] == [0, 0, 612, 792]
        assert not any(page.Resources.get("/XObject") for page in pdf.pages)
        assert all("/FontFile2" in font.FontDescriptor for _, font in pdf.pages[0].Resources.Font.items())


def test_a_font_that_cannot_be_used_is_named(export):
    Path("font.ttf").write_bytes(b"OTTO" + bytes(100))
    assert "font.ttf is no TrueType font" in export("pdf", "book.pdf", "--font", "font.ttf").err
    assert not Path("book.pdf").exists()


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("section", [PUZZLES, ANSWERS])
def test_grids_of_any_size_stay_apart_on_the_paper_and_in_order(section, paper):
    sizes = [
        (10, 10),
        (5, 5),
        (36, 20),
        (10, 18),
        (8, 8),
        (17, 17),
        (100, 100),
        (1, 1),
        (60, 4),
        (10, 10),
    ] * 2
    pages = list(pages_of(sizes, section, paper))
    assert [slot.index for page in pages for slot in page] == list(range(len(sizes)))
    for page in pages:
        boxes = [
            (
                s.left,
                s.top - section.above,
                s.left + s.room,
                s.top + sizes[s.index][0] * s.cell + section.below,
            )
            for s in page
        ]
        assert all(sizes[s.index][1] * s.cell <= s.room + 1e-9 for s in page)
        assert all(right < PAPERS[paper][0] and bottom < PAPERS[paper][1] for *_, right, bottom in boxes)
        assert all(a[2] <= b[0] or a[3] <= b[1] + 1e-9 for a, b in combinations(boxes, 2))


def test_the_booklet_prints_a_hitori_in_its_letters(batch, shadescan):
    Path("letters.txt").write_text("hitori\nd a b a\nc c a d\nd d c d\na c d b\n")
    shadescan("add", "out", "letters.txt")
    assert shadescan("export", "out", "--to", "pdf", "-o", "book.pdf").code == 0
    for text in page_texts("book.pdf"):
        assert "DABACCADDDCDACDB" in "".join(text.split())


def test_a_long_booklet_has_every_answer_once_and_the_rules_once(shadescan, reads):
    Path("many.txt").write_text(f"{solver.write(A_HITORI, 'url')}\n" * 40)
    shadescan("add", "out", "many.txt")
    shadescan("export", "out", "--to", "pdf", "-o", "book.pdf", "--duplicates", "--title", "Spring")
    texts = page_texts("book.pdf")
    answers = [text for text in texts if text.startswith("Answers")]
    assert len(answers) == len(list(pages_of([(5, 5)] * 40, ANSWERS, "a4"))) > 1
    assert "".join(answers).count("No. ") == 40
    assert [RULES["hitori"] in text for text in texts] == [True] + [False] * (len(texts) - 1)
    assert texts[1].count("Hitori") == texts[1].count("No. ") > 0
    with pikepdf.open("book.pdf") as pdf, pdf.open_outline() as outline:
        assert (pdf.docinfo.Title, [each.title for each in outline.root]) == (
            "Spring",
            ["Puzzles", "Answers"],
        )


def test_the_booklets_frame_and_walls_are_darker_than_its_lines(export):
    export("pdf", "book.pdf", "--genre", "heyawake")
    ((slot,),) = pages_of([(A_HEYAWAKE.rows, A_HEYAWAKE.cols)], PUZZLES, "a4")
    with closing(pypdfium2.PdfDocument("book.pdf")) as pdf:
        page = pdf[0].render(4 * 25.4 / 72).to_pil().convert("L")  # 4 pixels a millimetre

    def is_black(row, col):
        return (
            page.getpixel((round(4 * (slot.left + col * slot.cell)), round(4 * (slot.top + row * slot.cell))))
            < 50
        )

    walls = {(r, c, r, c + 1) for r in range(4) for c in range(4) if is_black(r + 0.5, c + 1)}
    assert walls == {wall for wall in A_HEYAWAKE.walls if wall[0] == wall[2]}
    assert is_black(0, 0.5) and is_black(0.5, 0) and is_black(4, 0.5) and is_black(0.5, 5)
