"""A collection is an archive: nothing leaves it, and nothing is known less well, whatever happens to the scans."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

import solver
from scanner.model.label import Label
from tests.scanner.batch import shelves
from tests.scanner.batch.shelves import (
    A_HEYAWAKE,
    A_HITORI,
    BLANK,
    BOTH,
    HEYAWAKE,
    HITORI,
    MEND,
    MISREAD,
    cards,
    log,
    puzzles,
    reports,
    resave,
    scan,
    statuses,
    table,
    tree,
    with_clue,
)
from tests.scanner.conftest import reading_of

CORNERS = ("--corners", "40,60,190,60,190,210,40,210")


def test_other_pages_are_added_to_those_read_before(batch):
    scan("shelf/a.pdf", HEYAWAKE, HITORI)
    batch("--pages", "1")
    assert (batch("--pages", "2").read, puzzles()) == ([2], [A_HEYAWAKE, A_HITORI])


def test_labels_outlast_a_run_without_captions_and_one_that_reads_fewer(batch, upgrade):
    def labelled(*fields):
        return replace(reading_of(A_HITORI), label=Label(*fields), caption="No. 12")

    scan("shelf/a.png", HITORI)
    upgrade(labelled("12", "Inkwell"), flags=["--captions"])
    before = table()
    assert "1 unchanged" in batch().err
    upgrade(reading_of(A_HITORI))
    assert table() == before and before[0]["caption"] == "No. 12"
    upgrade(labelled(None, None, "Hard"), flags=["--captions"])
    assert [table()[0][name] for name in ("number", "author", "difficulty")] == ["12", "Inkwell", "Hard"]


@pytest.mark.parametrize("name", ["a.png", "b.png"])
def test_the_next_scans_may_take_the_place_and_the_names_of_the_last(batch, shadescan, name):
    scan("shelf/a.png", MISREAD)
    batch()
    shadescan("correct", "out", first := table()[0]["id"], *MEND)
    Path("shelf").rename("archive")
    scan(f"shelf/{name}", HEYAWAKE)
    batch()
    assert {row["id"] == first: solver.parse(row["link"]) for row in table()} == {
        True: A_HITORI,
        False: A_HEYAWAKE,
    }
    assert len(tree("out/overlays")) == len(reports()) == 2
    assert batch(paths=["archive"]).read == []
    assert statuses() == {"archive/a.png": ["solved"], f"shelf/{name}": ["solved"]}


def test_a_scan_that_is_damaged_for_a_while_costs_nothing(batch):
    scan("shelf/a.png", HITORI)
    batch()
    before, data = reports(), Path("shelf/a.png").read_bytes()
    Path("shelf/a.png").write_bytes(data[:100])
    assert (batch().code, puzzles()) == (1, [A_HITORI])
    Path("shelf/a.png").write_bytes(data)
    assert (batch().code, reports()) == (0, before)


@pytest.mark.parametrize("name", ["a.png", "a.tif"])
@pytest.mark.parametrize("moved", [False, True])
def test_corrections_and_ids_follow_a_scan_that_is_saved_again(batch, shadescan, name, moved):
    scan(f"shelf/{name}", *[MISREAD] * (1 + name.endswith("tif")))
    batch()
    shadescan("correct", "out", table()[-1]["id"], *MEND, "--author", "Quince")
    before = [(row["id"], row["status"], row["author"]) for row in table()]
    resave(f"shelf/{name}")
    now = Path(f"shelf/{name}").rename(f"shelf/{'new-' * moved}{name}")
    assert "not applied" not in batch().err
    assert [(row["id"], row["status"], row["author"]) for row in table()] == before
    assert list(reports()) == [now.as_posix()] and len(tree("out/overlays")) == 1
    assert shadescan("correct", "out", before[-1][0], "--undo").code == 1


def test_corrections_follow_a_page_when_its_file_gains_another_before_it(batch, shadescan):
    scan("shelf/a.pdf", MISREAD)
    batch()
    shadescan("correct", "out", table()[0]["id"], *MEND)
    scan("shelf/a.pdf", HEYAWAKE, MISREAD)
    batch()
    assert (list(reports()), puzzles()) == (["shelf/a.pdf"], [A_HEYAWAKE, A_HITORI])


@pytest.mark.parametrize(("digit", "is_same"), [("8", True), ("6", False)])
def test_a_page_is_known_after_a_lossy_save_but_not_with_another_digit(batch, digit, is_same):
    def save(text, quality):
        page = Image.new("L", (1240, 1754), HITORI)
        ImageDraw.Draw(page).text((600, 800), text, 60, ImageFont.load_default(18))
        page.save("shelf/a.jpg", quality=quality)

    Path("shelf").mkdir()
    save("8", 95)
    batch()
    save(digit, 70)
    batch()
    assert len({row["id"] for row in table()}) == len(table()) == 2 - is_same


def test_a_copy_of_the_whole_project_is_the_same_collection(batch, shadescan, monkeypatch, tmp_path):
    scan("project/shelf/a.png", BOTH)
    shadescan("batch", tmp_path / "project/shelf", "-o", "project/out")
    before = table("project/out")
    monkeypatch.chdir(shutil.copytree("project", "copy"))
    assert (batch().read, table()) == ([], before)


@pytest.mark.parametrize("seen", [[], [with_clue(A_HITORI, 0, 1, "?")], [shelves.A_LATIN_SQUARE]])
def test_a_solved_puzzle_outlasts_a_worse_reading(batch, upgrade, seen):
    scan("shelf/a.png", HITORI)
    batch()
    before = table()
    assert (upgrade(*map(reading_of, seen)).code, table()) == (0, before)


def test_a_better_reading_is_taken_and_keeps_the_label(batch, upgrade, shadescan):
    scan("shelf/a.png", MISREAD)
    batch()
    shadescan("correct", "out", table()[0]["id"], "--number", "4")
    assert (upgrade(reading_of(A_HITORI)).code, puzzles(), table()[0]["number"]) == (0, [A_HITORI], "4")


def test_two_solved_readings_that_differ_are_put_to_the_user(batch, upgrade, shadescan):
    others = (with_clue(A_HITORI, r, c, n) for r in range(5) for c in range(5) for n in range(1, 6))
    other = next(each for each in others if each != A_HITORI and solver.solve(each).status == "solved")
    scan("shelf/a.png", HITORI)
    batch()
    for _ in range(2):
        assert upgrade(reading_of(other)).code == 1
        assert len(reports()["shelf/a.png"]["puzzles"][0]["doubts"]) == 1
        assert "An earlier batch read this grid otherwise" in " ".join(cards()[0]["remarks"])
    assert shadescan("correct", "out", table()[0]["id"], "--confirm").code == 0


def test_remove_takes_out_a_file_with_its_outputs_and_a_batch_brings_all_back(batch, shadescan):
    scan("shelf/a.png", MISREAD)
    scan("shelf/b.png", HEYAWAKE)
    shutil.copy("shelf/b.png", "shelf/c.png")
    batch()
    shadescan("correct", "out", table()[0]["id"], *MEND)
    before, files, lines = table(), tree("out"), log()
    assert (shadescan("remove", "out", "shelf/a.png", "shelf/typo.png").code, table()) == (2, before)
    result = shadescan("remove", "out", "shelf/a.png", "./shelf/b.png")
    assert result.err.count("Removed shelf") == 2
    assert (result.code, list(reports()), puzzles(), log()) == (0, ["shelf/c.png"], [A_HEYAWAKE], lines)
    assert len(tree("out/overlays")) == 1 and len(tree("out/crops")) == 2 and len(tree("shelf")) == 3
    assert "not applied" not in result.err + Path("out/index.html").read_text("utf-8")
    assert shadescan("correct", "out", before[0]["id"], "--reject").code == 2
    batch()
    assert (table(), tree("out")) == (before, files)


def test_remove_takes_only_the_latest_file_of_a_name(batch, shadescan):
    for grey in (HITORI, HEYAWAKE):
        scan("shelf/a.png", grey)
        batch()
    shadescan("remove", "out", "shelf/a.png")
    assert (list(reports()), puzzles()) == (["shelf/a.png (earlier 1)"], [A_HITORI])


def test_typed_puzzles_and_links_are_entries_like_any_other(batch, shadescan):
    link = solver.write(A_HITORI, "url")
    for _ in range(2):
        result = shadescan("add", "out", link)
        assert (result.code, result.out) == (0, f"{table()[0]['id']}: solved\n")
    shadescan("correct", "out", table()[0]["id"], "--author", "Quince", "--set", "r1c1=1")
    assert shadescan("correct", "out", table()[0]["id"], "--turn", "90").code == 2
    scan("shelf/a.png", HEYAWAKE)
    batch()
    assert puzzles() == [A_HEYAWAKE, with_clue(A_HITORI, 0, 0, 1)]
    shadescan("correct", "out", table()[1]["id"], "--set", f"r1c1={A_HITORI.clues[0][0]}", "--confirm")
    shadescan("export", "out", "--to", "json", "-o", "all.json")
    assert shadescan("add", "new", "all.json").code == 0
    assert [(row["author"], row["source"]) for row in table("new")] == [
        ("", "all.json"),
        ("Quince", "all.json"),
    ]
    assert puzzles("new") == [A_HEYAWAKE, A_HITORI] and all(row["rating"] for row in table("new"))
    assert (shadescan("remove", "out", link).code, puzzles()) == (0, [A_HEYAWAKE])


def test_an_uncertain_report_stays_uncertain_when_it_is_added(batch, shadescan):
    scan("shelf/a.png", MISREAD)
    batch()
    assert (shadescan("add", "new", "out/results.jsonl").code, table("new")[0]["status"]) == (1, "uncertain")


@pytest.mark.parametrize(
    "flags", [["no such file"], ["1 2/2 x y"], ["123/231/312", "--set", "r9c9=1"], ["shelf/a.tif", *CORNERS]]
)
def test_a_senseless_addition_makes_no_collection(batch, shadescan, flags):
    scan("shelf/a.tif", BLANK, BLANK)
    assert shadescan("add", "out", *flags).code in (2, 4) and not Path("out").exists()


@pytest.mark.parametrize("scan_is", ["new", "known", "gone"])
def test_a_missed_grid_is_placed_and_outlasts_every_rerun(batch, upgrade, shadescan, scan_is):
    scan("shelf/a.tif", HEYAWAKE, BLANK)
    if scan_is != "new":
        batch()
    if scan_is == "gone":
        Path("shelf").rename("away")
    assert shadescan("add", "out", "shelf/a.tif", "--pages", "2", *CORNERS, "--size", "5x5").code == 0
    assert (puzzles()[-1], table()[-1]["page"]) == (A_HITORI, "2")
    if scan_is == "gone":
        Path("away").rename("shelf")
    batch()
    upgrade()
    assert puzzles() == [A_HEYAWAKE, A_HITORI]
    assert shadescan("correct", "out", table()[1]["id"], "--undo").code == 0
    assert puzzles() == [A_HEYAWAKE] and cards()[-1]["group"] == "no grid"


def test_a_grid_that_was_read_at_the_wrong_size_is_replaced_and_not_doubled(upgrade, shadescan):
    scan("shelf/a.png", HITORI)
    upgrade(reading_of(solver.Puzzle("hitori", 5, 4, [row[:4] for row in A_HITORI.clues])))
    (report,) = reports().values()
    (before,) = report["puzzles"] + report["skipped"]
    assert (
        shadescan("add", "out", "shelf/a.png", *CORNERS, "--size", "5x5").out == f"{before['id']}: solved\n"
    )
    assert puzzles() == [A_HITORI] and reports()["shelf/a.png"]["skipped"] == []


def test_a_table_that_the_user_has_changed_is_kept_beside_the_new_one(batch):
    scan("shelf/a.png", HITORI)
    batch()
    with Path("out/puzzles.csv").open("ab") as stream:
        stream.write(b"my notes")
    assert "kept as puzzles (earlier 1).csv" in batch().err
    scan("shelf/b.png", HEYAWAKE)
    batch()
    (kept,) = Path("out").glob("puzzles (*")
    assert kept.read_bytes().endswith(b"my notes") and len(table()) == 2


def test_a_picture_is_added_without_corners_only_as_far_as_grids_are_found(shadescan, reads):
    scan("both.png", BOTH)
    scan("blank.png", BLANK)
    scan("misread.png", MISREAD)
    both = shadescan("add", "out", "both.png")
    assert (both.code, both.out.count(": solved")) == (0, 2)
    assert shadescan("add", "out", "blank.png").code == 3
    unclear = shadescan("add", "out", "both.png", *MEND)
    assert unclear.code == 2 and "2 grids were found there" in unclear.err
    assert shadescan("add", "out", "misread.png", *MEND).code == 0
    assert statuses() == {"blank.png": [], "both.png": ["solved"] * 2, "misread.png": ["solved"]}
