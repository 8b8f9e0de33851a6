import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from scanner.model.lattice import Lattice
from tests.scanner.batch import shelves
from tests.scanner.batch.shelves import (
    A_HEYAWAKE,
    A_HITORI,
    BOTH,
    HIDDEN_CLUE,
    LATIN,
    MEND,
    MISREAD,
    cards,
    log,
    puzzles,
    reports,
    scan,
    statuses,
    table,
    tree,
    with_clue,
)
from tests.scanner.conftest import reading_of


@pytest.fixture
def correct(batch, shadescan):
    """`correct(grey, *flags)` makes a batch of one page, unless there is one, and corrects its first grid."""

    def call(grey, *flags):
        if not Path("out").exists():
            scan("shelf/a.png", grey)
            batch()
        (report,) = reports().values()
        return shadescan("correct", "out", f"{report['sha256'][:12]}-1-1", *flags)

    return call


def test_a_correction_reaches_every_output_at_once(correct, batch):
    scan("shelf/a.png", MISREAD)
    assert batch().code == 1
    overlay = Path("out/overlays/shelf/a.png.solved.png")
    before = overlay.read_bytes()
    result = correct(MISREAD, *MEND)
    assert (result.code, result.out) == (0, f"{table()[0]['id']}: solved\n")
    assert (statuses(), puzzles()) == ({"shelf/a.png": ["solved"]}, [A_HITORI])
    assert overlay.read_bytes() != before
    assert cards()[0]["group"] == "solved"
    again = batch()
    assert (again.code, again.read) == (0, [])


def test_it_outlasts_a_rename_other_options_and_all_but_its_own_file(correct, batch):
    correct(MISREAD, *MEND)
    Path("shelf/a.png").rename("shelf/b.png")
    assert batch("--timeout", "5").code == 0
    kept = Path("out/corrections.jsonl").read_bytes()
    shutil.rmtree("out")
    Path("out").mkdir()
    Path("out/corrections.jsonl").write_bytes(b"\xef\xbb\xbf" + kept.replace(b"\n", b"\r\n\r\n"))
    assert (batch().code, puzzles()) == (0, [A_HITORI])


def test_edits_add_up_and_the_later_counts(correct):
    assert correct(BOTH, "--wall", "r1c1:r2c1", "--set", "r1c1=9").code == 1
    correct(BOTH, "--no-wall", "r2c1:r1c1")
    assert puzzles() == [with_clue(A_HEYAWAKE, 0, 0, 9), A_HITORI]
    assert correct(BOTH, "--set", "r1c1=2").code == 0
    assert puzzles() == [A_HEYAWAKE, A_HITORI]


def test_reject_and_take_it_back(correct, batch):
    assert correct(MISREAD, "--reject").code == batch().code == 0
    assert table() == tree("out/overlays") == tree("out/puzzles") == []
    assert "rejected" in reports()["shelf/a.png"]["skipped"][0]["reason"]
    assert (correct(MISREAD, *MEND).code, puzzles()) == (0, [A_HITORI])


def test_a_genre_brings_in_a_skipped_grid(correct):
    assert "nothing to confirm" in correct(LATIN, "--confirm").err
    correct(LATIN, "--genre", "hitori")
    assert puzzles() == [shelves.A_LATIN_SQUARE]


def test_a_confirmed_puzzle_stays_uncertain_until_its_unknown_clue_is_given(correct):
    result = correct(MISREAD, "--confirm")
    assert result.code == 1 and "It is confirmed, but the clue at r1c2 is still unknown" in result.err
    assert statuses() == {"shelf/a.png": ["uncertain"]}
    assert correct(MISREAD, *MEND).code == 0
    assert (puzzles(), table()[0]["verdict"]) == ([A_HITORI], "confirmed")
    assert reports()["shelf/a.png"]["puzzles"][0]["doubts"] == []


def test_a_label_alone_takes_no_rejection_back(correct):
    correct(MISREAD, "--reject")
    assert (correct(MISREAD, "--number", "3").code, table()) == (0, [])


def test_an_edit_follows_its_grid_through_an_upgrade(correct, upgrade):
    correct(MISREAD, *MEND)
    moved = reading_of(with_clue(A_HITORI, 0, 1, 9), left=46)
    result = upgrade(reading_of(A_HEYAWAKE, left=240), moved)
    assert (result.code, puzzles()) == (0, [A_HITORI, A_HEYAWAKE])
    assert [row["id"][-4:] for row in table()] == ["-1-1", "-1-2"]  # It keeps its ID.


@pytest.mark.parametrize("seen", [[], [with_clue(A_HITORI, 2, 2, 9)], [shelves.A_LATIN_SQUARE]])
def test_a_confirmed_puzzle_stands_whatever_an_upgrade_sees(correct, upgrade, seen):
    correct(shelves.HITORI, "--confirm")
    assert (upgrade(*map(reading_of, seen)).code, puzzles()) == (0, [A_HITORI])


def turned(reading):
    return replace(reading, lattice=Lattice(reading.lattice.crossings[::-1, ::-1]))


@pytest.mark.parametrize("seen", [[], [reading_of(A_HEYAWAKE)], [turned(reading_of(A_HITORI))]])
@pytest.mark.parametrize("only_the_log", [False, True])
def test_an_edit_never_comes_loose_from_its_cells(correct, upgrade, seen, only_the_log):
    correct(MISREAD, *MEND)
    if only_the_log:
        Path("out").rename("old")
        Path("out").mkdir()
        shutil.copy("old/corrections.jsonl", "out")
    assert (upgrade(*seen).code, puzzles(), table()[0]["verdict"]) == (0, [A_HITORI], "edited")


def test_a_correction_whose_page_is_not_there_is_reported(correct, shadescan):
    correct(MISREAD, *MEND)
    Path("new").mkdir()
    shutil.copy("out/corrections.jsonl", "new")
    scan("other.png", BOTH)
    assert "that page is not in the collection" in shadescan("batch", "other.png", "-o", "new").err
    assert "that page is not in the collection" in Path("new/index.html").read_text("utf-8")
    assert log("new") == log()


def test_a_correction_needs_no_scan_and_reaches_the_overlay_too(correct, batch, reads):
    scan("shelf/a.png", MISREAD)
    batch()
    overlay = Path("out", reports()["shelf/a.png"]["overlay"])
    before = overlay.read_bytes()
    Path("shelf").rename("away")
    reads.clear()
    assert (correct(MISREAD, *MEND).code, puzzles(), reads) == (0, [A_HITORI], [])
    assert reports()["shelf/a.png"]["overlay"] and overlay.read_bytes() != before
    assert (correct(MISREAD, "--size", "4x4").code, table()[0]["size"]) == (1, "4x4")


def test_undo_goes_back_step_by_step_and_only_adds_to_the_log(correct):
    def state():
        return (
            table(),
            puzzles(),
            {path: Path("out/overlays", path).read_bytes() for path in tree("out/overlays")},
        )

    correct(MISREAD, "--number", "1")
    steps = [
        MEND,
        ["--confirm"],
        ["--author", "Quince"],
        ["--set", "r2c2=1"],
        ["--size", "6x5"],
        ["--reject"],
    ]
    states = []
    for flags in steps:
        states.append(state())
        correct(MISREAD, *flags)
        assert state() != states[-1]
    written = log()
    while states:
        assert "Took back" in correct(MISREAD, "--undo").err
        assert state() == states.pop()
    assert log()[: len(written)] == written and len(log()) == len(written) + len(steps)
    assert (correct(MISREAD, "--undo").code, table()[0]["number"]) == (1, "")
    assert "nothing to undo" in correct(MISREAD, "--undo").err


def test_the_log_has_the_documented_keys(correct):
    correct(BOTH, "--set", "r1c1=9", "--wall", "r1c1:r2c1", "--no-wall", "r1c2:r1c3", "--number", "7")
    correct(BOTH, "--confirm")
    edit, confirmation = log()
    assert edit.pop("time") and edit == {
        "format": 1,
        "sha256": reports()["shelf/a.png"]["sha256"],
        "page": 1,
        "size": list(shelves.SIZE),
        "corners": [[40, 60], [190, 60], [190, 180], [40, 180]],
        "rows": 4,
        "cols": 5,
        "verdict": "edited",
        "id": table()[0]["id"],
        "source": str(Path("shelf/a.png")),
        "set": ["r1c1=9"],
        "wall": ["r1c1:r2c1"],
        "no_wall": ["r1c2:r1c3"],
        "label": {"number": "7"},
    }
    assert (confirmation["verdict"], confirmation["puzzle"]) == ("confirmed", puzzles()[0].to_json())


def test_a_line_that_is_deleted_is_withdrawn_and_a_log_that_is_lost_comes_back(correct, batch):
    correct(MISREAD, *MEND)
    correct(MISREAD, "--number", "3")
    path = Path("out/corrections.jsonl")
    path.write_bytes(kept := path.read_bytes().splitlines(keepends=True)[1])
    assert (batch().code, table()[0]["status"], table()[0]["number"]) == (1, "uncertain", "3")
    path.unlink()
    assert (batch().code, table()[0]["number"], path.read_bytes()) == (1, "3", kept)


def test_a_line_that_the_grid_cannot_take_makes_it_uncertain(correct, batch):
    correct(shelves.HITORI, "--set", "r1c1=5")
    path = Path("out/corrections.jsonl")
    path.write_text(path.read_text().replace("r1c1", "r19c1"))
    assert batch().code == 1 and "There is no cell r19c1" in cards()[0]["remarks"][0]
    assert correct(MISREAD, "--undo").code == 0


def test_corrections_move_with_their_cells(correct):
    correct(MISREAD, *MEND)
    correct(MISREAD, "--corners", "10,60,190,60,190,210,10,210", "--size", "5x6")
    assert puzzles()[0].clues[0] == ("?", "?", HIDDEN_CLUE, "?", "?", "?")


def test_corners_that_move_no_cell_keep_a_confirmation_and_its_edits(correct):
    correct(MISREAD, *MEND, "--confirm")
    assert correct(MISREAD, "--corners", "42,60,190,61,190,210,40,210").code == 0
    assert (puzzles(), table()[0]["verdict"]) == ([A_HITORI], "confirmed")


@pytest.mark.parametrize(
    "flags",
    [
        (),
        ("--confirm", "--reject"),
        ("--undo",),
        ("--undo", "--confirm"),
        ("--reject", *MEND),
        ("--size", "1x9"),
        ("--author", "x" * 201),
        ("--set", "r6c1=1"),
        ("--set", "r1c1=100"),
        ("--set", "three"),
        ("--wall", "r1c1:r1c2"),
    ],
)
def test_a_senseless_correction_is_not_stored(correct, flags):
    assert correct(MISREAD, *flags).code == 2
    assert not Path("out/corrections.jsonl").exists()


def test_an_unknown_id_or_folder(correct, shadescan):
    correct(MISREAD, *MEND)
    assert shadescan("correct", "out", table()[0]["id"] + "0", "--reject").code == 2
    assert shadescan("correct", "out", "7", "--reject").code == 2
    assert shadescan("correct", "shelf", "7", "--reject").code == 4
    assert tree("shelf") == ["a.png"]


@pytest.mark.parametrize(
    "change", ["{", "[]", {"format": 3}, {"corners": [1]}, {"set": ["x"]}, {"verdict": "confirmed"}]
)
def test_a_bad_line_is_named_and_left_alone(correct, batch, change):
    correct(MISREAD, *MEND)
    path = Path("out/corrections.jsonl")
    good = path.read_text()
    text = good + (change if isinstance(change, str) else json.dumps(json.loads(good) | change))
    path.write_text(text)
    for result in (batch(), correct(MISREAD, "--reject")):
        assert result.code == 4 and "Line 2 of" in result.err
    assert path.read_text() == text
