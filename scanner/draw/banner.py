"""The banner: a line of words on a coloured plate, along whichever side of a grid is uppermost."""

import numpy as np

from scanner.draw.palette import WHITE, Colour
from scanner.draw.shapes import Lettering, Patch, Shape
from scanner.model.lattice import Lattice

FONT_SHARE = 0.05  # of the grid's width
SMALLEST_FONT = 11.0  # pixels
LETTER_WIDTH = 0.52  # font sizes, on average
PLATE_HEIGHT = 1.6  # font sizes
GAP = 0.22  # cells between the plate and the frame
FONT_WITHIN = 0.3  # cells: a plate this low passes between two rows of numbers


def banner(
    text: str, colour: Colour, lattice: Lattice, page: tuple[int, int], needed: bool, clearance: float = 0.0
) -> list[Shape]:
    """Above or below the grid, where the page of that (width, height) has room, `clearance` cells further out.

    In a tightly cropped picture, a banner that is `needed` lies on the line under the grid's first row.
    """
    lattice = Lattice(lattice.crossings[:, ::-1]) if lattice.mirrored else lattice
    lattice = max(
        (lattice.turned(quarters) for quarters in range(4)), key=lambda each: _along(each.crossings[0])[0]
    )
    width = float(np.linalg.norm(lattice.corners[1] - lattice.corners[0]))
    size = max(min(FONT_SHARE * width, width / _length(text)), SMALLEST_FONT)
    for line, side in ((lattice.crossings[0], -1), (lattice.crossings[-1], 1)):
        outward = side * _down(line)
        bulge = float(((line - line[0]) @ outward).max())
        offset = outward * (bulge + (GAP + clearance) * lattice.cell_size + PLATE_HEIGHT * size / 2)
        plate, label = _plate(text, colour, line, offset, size)
        if ((plate.outlines[0] >= -1) & (plate.outlines[0] <= page)).all():
            return [plate, label]
    size = max(min(size, FONT_WITHIN * lattice.cell_size), min(SMALLEST_FONT, width / _length(text)))
    line = lattice.crossings[min(1, lattice.rows - 1)]
    return [*_plate(text, colour, line, np.zeros(2), size)] if needed else []


def _plate(
    text: str, colour: Colour, line: np.ndarray, offset: np.ndarray, size: float
) -> tuple[Patch, Lettering]:
    """The plate and its words, `offset` (x, y) from the middle of a line of crossings."""
    centre, length = (line[0] + line[-1]) / 2 + offset, _length(text) * size
    sides = np.array([_along(line) * length, _down(line) * PLATE_HEIGHT * size])
    corners = centre + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) @ sides / 2
    return Patch((corners,), colour), Lettering(text, centre, _along(line), size, length - size, WHITE)


def _length(text: str) -> float:
    """Of the plate, in font sizes."""
    return LETTER_WIDTH * len(text) + 1.2


def _along(line: np.ndarray) -> np.ndarray:
    return np.asarray((line[-1] - line[0]) / np.linalg.norm(line[-1] - line[0]))


def _down(line: np.ndarray) -> np.ndarray:
    x, y = _along(line)
    return np.array([-y, x])
