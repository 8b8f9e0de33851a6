import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import solver
from scanner.batch import commands
from scanner.model.lattice import Lattice
from tests.scanner.batch import shelves
from tests.scanner.batch.shelves import (
    A_HEYAWAKE,
    A_HITORI,
    BOTH,
    HIDDEN_CLUE,
    LATIN,
    MISREAD,
    reports,
    scan,
    statuses,
    table,
    tree,
    with_clue,
)
from tests.scanner.conftest import reading_of

MEND = ("--set", f"r1c2={HIDDEN_CLUE}")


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


@pytest.fixture
def upgrade(batch, monkeypatch):
    """Runs the batch as a new release, which sees these readings."""

    def call(*readings):
        monkeypatch.setattr(commands, "version", lambda name: "99")
        monkeypatch.setattr("scanner.api.read_grids", lambda page, options: list(readings))
        return batch()

    return call


def puzzles():
    return [solver.parse(Path("out", row["file"]).read_text()) for row in table()]


def test_a_correction_reaches_every_output_at_once(correct, batch):
    scan("shelf/a.png", MISREAD)
    assert batch().code == 1
    overlay = Path("out/overlays/shelf/a.png.solved.png")
    before = overlay.read_bytes()
    result = correct(MISREAD, *MEND)
    assert (result.code, result.out) == (0, f"{table()[0]['id']}: solved\n")
    assert (statuses(), puzzles()) == ({"shelf/a.png": ["solved"]}, [A_HITORI])
    assert overlay.read_bytes() != before
    assert 'data-status="solved" style' in Path("out/index.html").read_text("utf-8")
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
    assert (result.code, puzzles()) == (0, [A_HEYAWAKE, A_HITORI])


@pytest.mark.parametrize("seen", [[], [with_clue(A_HITORI, 2, 2, 9)], [shelves.A_LATIN_SQUARE]])
def test_a_confirmed_puzzle_stands_whatever_an_upgrade_sees(correct, upgrade, seen):
    correct(shelves.HITORI, "--confirm")
    assert (upgrade(*map(reading_of, seen)).code, puzzles()) == (0, [A_HITORI])


def turned(reading):
    return replace(reading, lattice=Lattice(reading.lattice.crossings[::-1, ::-1]))


@pytest.mark.parametrize("seen", [reading_of(A_HEYAWAKE), turned(reading_of(A_HITORI))])
def test_an_edit_that_no_longer_fits_is_reported(correct, upgrade, batch, seen):
    correct(MISREAD, *MEND)
    for result in (upgrade(seen), batch()):
        assert result.code == 1 and "is not applied: the grid is now read with another size" in result.err
    assert statuses() == {"shelf/a.png": ["uncertain"]}
    settled = correct(MISREAD, "--confirm")
    assert (settled.code, settled.err) == (0, "")


def test_a_correction_without_its_grid_or_its_file_is_reported(correct, upgrade, batch):
    correct(MISREAD, *MEND)
    kept = Path("out/corrections.jsonl").read_bytes()
    assert "no grid is found at its place" in upgrade().err
    scan("shelf/a.png", MISREAD, salt=1)
    assert "that page is not in the collection" in batch().err
    assert "that page is not in the collection" in Path("out/index.html").read_text("utf-8")
    assert Path("out/corrections.jsonl").read_bytes() == kept


def test_a_correction_waits_for_a_file_that_is_away(correct, batch):
    scan("shelf/a.png", MISREAD)
    batch()
    Path("shelf").rename("away")
    result = correct(MISREAD, *MEND)
    assert result.code == 1 and "The correction is kept" in result.err
    assert correct(MISREAD, "--confirm").code == 2
    assert (batch(paths=["away"]).code, puzzles()) == (0, [A_HITORI])


@pytest.mark.parametrize(
    "flags",
    [
        (),
        ("--confirm", "--reject"),
        ("--confirm", *MEND),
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
    "change", ["{", "[]", {"format": 2}, {"corners": [1]}, {"set": ["x"]}, {"verdict": "confirmed"}]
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
