"""The user overrules the eye: a corrected site becomes certain."""

from dataclasses import replace

import numpy as np

from scanner.model.options import Corrections
from scanner.model.reading import Kind, Mark, Reading
from solver.errors import UsageError
from solver.model import Cell, cell_name

MARK_SIGNS = {".": Mark.NONE, "o": Mark.KEPT, "#": Mark.SHADED}


def _check_cell(reading: Reading, cell: Cell) -> None:
    if not (0 <= cell[0] < reading.rows and 0 <= cell[1] < reading.cols):
        size = f"{reading.rows} rows and {reading.cols} columns"
        raise UsageError(f"There is no {cell_name(cell)} to correct: the grid has {size}.")


def corrected(reading: Reading, corrections: Corrections) -> Reading:
    """The reading with the user's word in place of the eye's."""
    kinds, numbers, marks = reading.kinds.copy(), reading.numbers.copy(), reading.marks.copy()
    walls = reading.walls_right.copy(), reading.walls_below.copy()
    for cell, clue in corrections.clues.items():
        _check_cell(reading, cell)
        kinds[cell] = np.eye(len(Kind))[
            Kind.BLANK if clue is None else Kind.HIDDEN if clue == "?" else Kind.NUMBER
        ]
        if isinstance(clue, int):
            if not 0 <= clue < numbers.shape[2]:
                raise UsageError(f"A number in a picture is from 0 to {numbers.shape[2] - 1}, not {clue}.")
            numbers[cell] = np.arange(numbers.shape[2]) == clue
    for edge, wall in corrections.walls.items():
        first, second = sorted((edge[:2], edge[2:]))
        _check_cell(reading, first)
        _check_cell(reading, second)
        if second[0] - first[0] + abs(second[1] - first[1]) != 1:
            raise UsageError(f"There is no edge between {cell_name(first)} and {cell_name(second)}.")
        walls[second[0] - first[0]][first] = wall
    for cell, sign in corrections.marks.items():
        _check_cell(reading, cell)
        if sign not in MARK_SIGNS:
            raise UsageError(f'A mark is "#", "o" or ".", not {sign!r}.')
        marks[cell] = np.eye(len(Mark))[MARK_SIGNS[sign]]
    return replace(
        reading, kinds=kinds, numbers=numbers, marks=marks, walls_right=walls[0], walls_below=walls[1]
    )
