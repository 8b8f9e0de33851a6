"""Tells a row of labels from a row of the puzzle that only looks like one, as under an app's cursor.

The line network cannot read numbers, and so cannot see that labels count up.
"""

import numpy as np

from scanner.model.lattice import Lattice
from scanner.model.reading import CLEAR, Kind, Reading
from scanner.read.cells import look
from scanner.read.flatten import MARGIN, PITCH

FULL = 0.9  # share of a grid's cells that hold a number, in one that may have lost a row
INKED = 0.3  # the range of the flat picture within the middle of a cell that may hold a number
MOST = 0.7  # share of a row, which is read with a lattice that may not fit it well
SIDES = ((0, -1), (0, 1), (1, -1), (1, 1))  # an axis, and the way out along it: top, bottom, left, right


def _places(reading: Reading, axis: int, way: int) -> np.ndarray:
    """(2, n): the rows and columns of the cells just outside one side."""
    size = reading.rows, reading.cols
    along = np.arange(size[1 - axis])
    return np.roll([np.full_like(along, -1 if way < 0 else size[axis]), along], axis, axis=0)


def _inked(flat: np.ndarray, places: np.ndarray) -> bool:
    corners = round(MARGIN * PITCH) + places.T * PITCH + PITCH // 4
    return all(
        np.ptp(flat[:3, y : y + PITCH // 2, x : x + PITCH // 2].mean(axis=0)) > INKED for y, x in corners
    )


def _could_be_clues(numbers: np.ndarray) -> bool:
    """Whether most cells hold numbers as small as a grid's own, which do not count its rows from either end."""
    count = np.arange(len(numbers))
    counted = max((numbers == labels).mean() for labels in (count, count + 1, count[::-1] + 1))
    return bool(counted < 0.5 and ((numbers > 0) & (numbers <= len(numbers) + 2)).mean() > MOST)


def lost_sides(reading: Reading, flat: np.ndarray, others: list[Lattice]) -> list[bool]:
    """For each of the SIDES, whether a grid full of numbers seems to go on past it, though not into the `others`."""
    if (reading.kinds[..., Kind.NUMBER] > CLEAR).mean() < FULL:
        return [False] * len(SIDES)
    sides = [_places(reading, *side) for side in SIDES]
    lost = [
        _inked(flat, side) and not any(each.holds(reading.lattice.at(*(side + 0.5))).any() for each in others)
        for side in sides
    ]
    if not any(lost):
        return lost
    seen = look(np.pad(flat, ((0, 0), (PITCH, PITCH), (PITCH, PITCH))))
    numbers = np.where(seen.numbered, seen.numbers, np.inf)
    return [
        each and _could_be_clues(numbers[tuple(side + 1)]) for side, each in zip(sides, lost, strict=True)
    ]
