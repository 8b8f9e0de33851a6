"""Small puzzles written as rows of text."""

import pytest

from solver import Puzzle
from solver.hints.logic import Logic
from solver.hints.words import names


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
