"""What programs pass to the public functions: NumPy's values, and mistakes."""

import json
from pathlib import Path

import numpy as np
import pytest

import solver
from solver import Puzzle, PuzzleError, UsageError, parse, rooms_from_walls, violations, write
from solver.formats import read_all

HITORI = parse("1 1 2\n3 2 1")
HEYAWAKE = parse("a? a b1\na a b\nwall 1 1 2 1")
SHADING = ["#..", "..."]


@pytest.mark.parametrize(
    "clues",
    [
        np.array(HITORI.clues),
        np.array(HITORI.clues, np.uint8),
        list(np.array(HITORI.clues)),
        [list(row) for row in np.array(HITORI.clues)],
    ],
)
def test_numpy_clues_become_plain_numbers(clues):
    for puzzle in (Puzzle("hitori", np.int64(2), np.int32(3), clues), Puzzle.from_walls("hitori", clues, [])):
        assert json.dumps(puzzle.to_json()) == json.dumps(HITORI.to_json())


def test_numpy_rooms_walls_and_shadings():
    clues = np.array([[np.str_("?"), None, np.int64(1)], [None] * 3], object)
    walls = np.array(sorted(HEYAWAKE.walls))
    for puzzle in (
        Puzzle("heyawake", 2, 3, clues, np.array(HEYAWAKE.rooms), np.array(HEYAWAKE.inner_walls)),
        Puzzle.from_walls("heyawake", clues, walls),
        Puzzle.from_walls("heyawake", clues, map(tuple, walls)),
    ):
        assert repr(puzzle) == repr(HEYAWAKE)
    assert rooms_from_walls(np.int64(2), np.int64(3), walls) == HEYAWAKE.rooms
    assert write(HITORI, "json", np.array(SHADING)) == write(HITORI, "json", SHADING)
    assert solver.solve(HITORI, timeout=np.float32(60)).solution == solver.solve(HITORI).solution


@pytest.mark.parametrize("clues", [np.ones((2, 3), bool), np.full((2, 3), 1.5), np.ones((2, 3, 2), int)])
def test_an_array_of_anything_but_whole_numbers_is_refused(clues):
    with pytest.raises(PuzzleError, match="row 1, column 1"):
        Puzzle("hitori", 2, 3, clues)


CALLS = [
    (parse, ["1 1 2\n3 2 1"]),
    (solver.parse_all, ["1 1 2\n3 2 1"]),
    (read_all, ["1 1 2\n3 2 1"]),
    (write, [HITORI, "text", SHADING]),
    (lambda marks: write(HITORI, "text", marks=marks), [SHADING]),
    (solver.solve, [HITORI, "borders", 10]),
    (solver.other_corridor_solves, [HITORI, "borders", 10]),
    (violations, [HITORI, SHADING, "borders"]),
    (rooms_from_walls, [2, 3, []]),
]
WRONG = [object(), b"1 1 2", Path("a.txt"), float("nan"), [1, 2], np.zeros(2), Puzzle, HITORI.to_json().items]


@pytest.mark.parametrize(("function", "arguments"), CALLS)
def test_each_wrong_argument_is_a_usage_error(function, arguments):
    function(*arguments)
    for at in range(len(arguments)):
        for wrong in WRONG:
            with pytest.raises(UsageError):
                function(*arguments[:at], wrong, *arguments[at + 1 :])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solver.solve("1 1 2\n3 2 1"), "Expected a Puzzle, such as solver.parse gives; found str"),
        (lambda: solver.solve(HITORI, timeout=None), "timeout is None"),
        (lambda: solver.solve(HITORI, timeout="5"), "timeout is '5'"),
        (lambda: violations(HITORI, None), "2 strings of 3"),
        (lambda: violations(HITORI, [[True, False, False]] * 2), "2 strings of 3"),
        (lambda: Puzzle.from_walls("hitori", [1, 2], []), "Each row of clues must be a list"),
        (lambda: Puzzle.from_walls("hitori", HITORI.clues, None), "The walls must be a list"),
    ],
)
def test_a_usage_error_says_what_was_expected(call, message):
    with pytest.raises(UsageError, match=message):
        call()
