"""Applies corrections to a reading: a corrected cell or edge becomes certain."""

from dataclasses import replace

import numpy as np

from scanner.model.corrections import Corrections
from scanner.model.reading import Kind, Mark, Reading

MARK_SIGNS = {".": Mark.NONE, "o": Mark.KEPT, "#": Mark.SHADED}


def corrected(reading: Reading, corrections: Corrections) -> Reading:
    """The reading after corrections that have been checked."""
    kinds, numbers, marks = reading.kinds.copy(), reading.numbers.copy(), reading.marks.copy()
    walls = reading.walls_right.copy(), reading.walls_below.copy()
    for cell, clue in corrections.clues.items():
        kind = Kind.BLANK if clue is None else Kind.HIDDEN if clue == "?" else Kind.NUMBER
        kinds[cell] = np.eye(len(Kind))[kind]
        if isinstance(clue, int):
            numbers[cell] = np.arange(numbers.shape[2]) == clue
    for (r, c, r2, _), wall in corrections.walls.items():
        walls[r2 - r][r, c] = wall
    for cell, sign in corrections.marks.items():
        marks[cell] = np.eye(len(Mark))[MARK_SIGNS[sign]]
    return replace(
        reading, kinds=kinds, numbers=numbers, marks=marks, walls_right=walls[0], walls_below=walls[1]
    )
