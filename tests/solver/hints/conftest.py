"""Small puzzles written as rows of text."""

import pytest

from samples import puzzles
from solver import Puzzle
from solver.hints.logic import Logic
from solver.hints.patterns import find_pattern
from solver.hints.steps import step_of
from solver.hints.words import names

# Made by our generator, and picked for needing patterns, which few of its Hitori do.
HARDER_HITORI = [
    "5363145 6755223 1234674 3575452 1327756 2613527 2152714",
    "5412677 5633525 4463235 7324536 6575354 7566177 3157662",
    "6722433 7165443 6243677 3522175 2574331 3667526 6341552",
    "5352447 1367374 5423361 2737154 4171732 2147627 7512243",
    "6773354 4342567 4624314 2771435 2257441 1536244 1175325",
    "7134643 2547562 5626376 4263216 6714253 6346724 2673451",
    "7432611 5246134 4357666 1541716 7363425 1645575 7711653",
]


def _clues(text):
    return [
        [int(sign) if sign.isdigit() else {"?": "?", ".": None}[sign] for sign in row] for row in text.split()
    ]


@pytest.fixture
def make():
    """make("12 21") is a Hitori; make("1. ..", "ab ab") is a Heyawake, with a letter for each room."""

    def make(clues, rooms=None, inner_walls=()):
        grid = _clues(clues)
        labels = rooms and [list(map(ord, row)) for row in rooms.split()]
        return Puzzle("heyawake" if rooms else "hitori", len(grid), len(grid[0]), grid, labels, inner_walls)

    return make


@pytest.fixture
def found():
    """The names of all the cells that one technique shades, and of those that it keeps."""

    def found(technique, puzzle, marks=None, corridor="borders"):
        logic = Logic(puzzle, corridor)
        shade = keep = 0
        for deduction in technique(logic.grid, logic.board(marks and marks.split()), logic.grid.all):
            assert deduction.why().clause
            shade, keep = shade | deduction.shade, keep | deduction.keep
        return names(logic.grid, shade), names(logic.grid, keep)

    return found


@pytest.fixture
def pattern():
    """The simplest pattern as a Step, or None. The puzzle need not have one solution."""

    def pattern(puzzle, marks=None):
        logic = Logic(puzzle, "borders")
        inference = find_pattern(
            logic, logic.board(marks and marks.split()), logic.grid.all, lambda: None, set()
        )
        return inference and step_of(logic.grid, inference)

    return pattern


@pytest.fixture(params=["hitori", "heyawake"])
def harder(request, make):
    """Several puzzles of one genre that need more than the direct techniques."""
    if request.param == "hitori":
        return [make(clues) for clues in HARDER_HITORI]
    return [puzzles.heyawake(8, 8, seed) for seed in range(8)]
