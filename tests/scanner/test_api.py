import copy
import json
from dataclasses import replace

import numpy as np
import pytest

import scanner
import solver
from scanner import Corrections, Doubt, Finding, Report, ShadescanError, UsageError, scan
from solver import Status

PAPER = np.full((300, 600), 255, np.uint8)
DOUBTS = (Doubt((0, 1), None, 7, 1, 0.41), Doubt(None, (0, 0, 1, 0), "wall", "wall", 0.62))


@pytest.fixture
def uncertain(examples):
    puzzle = examples.heyawake
    finding = Finding(
        3, Status.UNCERTAIN, puzzle, "rooms", examples.solution(puzzle), doubts=DOUBTS, notes=("Closer.",)
    )
    return Report("a.pdf", puzzles=(replace(finding, lattice=examples.lattice(6, 7), caption="へやわけ"),))


def test_every_public_name_exists():
    assert all(getattr(scanner, name) for name in scanner.__all__)


def test_a_report_survives_json(eye, examples, uncertain):
    eye(examples.hitori)
    eye(examples.heyawake, left=300, cut_off=True)
    scanned = scan(PAPER)
    assert len(scanned.pages) == len(scanned.puzzles) == len(scanned.skipped) == 1
    for report in (scanned, uncertain):
        data = json.loads(json.dumps(report.to_json()))
        assert Report.from_json(data).to_json() == data


def test_a_damaged_report_raises_only_our_error(uncertain):
    data, refused = uncertain.to_json(), 0
    for key in data["puzzles"][0]:
        for junk in (
            None,
            3,
            "x",
            [],
            [[]],
            [[99, 99]],
            {},
            [{}],
            [{"edge": [1]}],
            [{"cell": [0, 0], "used": [], "probability": 1}],
        ):
            damaged = copy.deepcopy(data)
            damaged["puzzles"][0][key] = junk
            try:
                scanner.hint(scan(json.dumps(damaged)).puzzles[0])
            except ShadescanError:
                refused += 1
    assert refused > 50


@pytest.mark.parametrize(
    "piped",
    [
        json.dumps,
        lambda data: json.dumps([data]),
        lambda data: json.dumps(data["puzzles"][0], indent=2),
        lambda data: f"\ufeff{json.dumps(data)}\r\n" * 2,
    ],
)
def test_piping_keeps_the_doubts_and_the_corridor(uncertain, piped):
    found = scan(piped(uncertain.to_json()).encode()).puzzles[0]
    assert (found.status, found.corridor, found.doubts, found.lattice) == ("uncertain", "rooms", DOUBTS, None)


def test_options_overrule_a_report_but_cannot_make_it_certain(uncertain):
    answered = Corrections({(0, 1): uncertain.puzzles[0].puzzle.clues[0][1]})
    (found,) = scan(json.dumps(uncertain.to_json()), corridor="borders", corrections=answered).puzzles
    assert (found.status, found.corridor, found.doubts) == ("uncertain", "borders", DOUBTS[1:])


def test_corrections_apply_to_text(examples):
    puzzle = examples.heyawake
    wall = min(puzzle.walls)
    changed = (
        scan(solver.write(puzzle, "url"), corrections=Corrections({(5, 6): "?"}, {wall: False}))
        .puzzles[0]
        .puzzle
    )
    assert changed.walls == puzzle.walls - {wall}
    assert changed.clues[5][6] == "?"
    with pytest.raises(UsageError, match="r7c1"):
        scan(solver.write(puzzle, "url"), corrections=Corrections({(6, 0): 1}))


def test_the_other_corridor_reading_is_pointed_out():
    puzzle = solver.Puzzle("heyawake", 2, 3, [[0, 0, None], [None] * 3], [[0, 1, 0], [0, 0, 0]])
    (found,) = scan(solver.write(puzzle, "json")).puzzles
    assert found.status == "unsolvable"
    assert "--corridor rooms" in " ".join(found.notes)


def test_corrections_go_to_the_only_puzzle_or_the_chosen_one(eye, examples):
    hidden = Corrections({(0, 0): "?"})
    eye(examples.heyawake, cut_off=True)
    eye(examples.hitori, left=300)
    assert scan(PAPER, corrections=hidden).puzzles[0].puzzle.clues[0][0] == "?"
    eye(examples.heyawake)
    with pytest.raises(UsageError, match="--puzzle"):
        scan(PAPER, corrections=hidden)
    (found,) = scan(PAPER, puzzle=2, corrections=hidden).puzzles
    assert (found.puzzle.genre, found.puzzle.clues[0][0]) == ("heyawake", "?")
    with pytest.raises(UsageError, match="no puzzle 3"):
        scan(PAPER, puzzle=3)


def test_a_correction_can_rescue_the_only_grid_from_being_skipped(eye):
    eye(solver.Puzzle("hitori", 4, 4, [[(r + c) % 4 + 1 for c in range(4)] for r in range(4)]))
    assert not scan(PAPER).puzzles
    assert scan(PAPER, corrections=Corrections({(0, 0): 2})).puzzles


@pytest.mark.parametrize(
    "option",
    [
        {"genre": "go"},
        {"corridor": "x"},
        {"timeout": float("nan")},
        {"ocr": "x"},
        {"puzzle": 0},
        {"pages": [2]},
    ],
)
def test_bad_options(option):
    with pytest.raises(UsageError):
        scan(PAPER, **option)


def test_inspect_gives_readings(eye, examples):
    reading = eye(examples.hitori)
    assert scanner.inspect(PAPER) == [reading]
