"""The numbers of the rows and columns, by which the words of a hint name its cells."""

from collections.abc import Iterator

import numpy as np

from scanner.draw.palette import INK, WHITE
from scanner.draw.shapes import Pen, Shape

RADIUS = 0.2  # cells, of the disc behind a number
OUTSIDE = 0.36  # cells from the frame to the middle of a number
INSIDE = 0.12  # the same in a tightly cropped picture, where the numbers lie on the frame
WIDTH = OUTSIDE + RADIUS  # cells that the numbers take up around the grid


def rulers(pen: Pen, page: tuple[int, int]) -> Iterator[Shape]:
    """Above and left of the grid, or on the far side where the page of that (width, height) has no room."""
    lattice = pen.lattice
    for count, depth, is_columns in ((lattice.cols, lattice.rows, True), (lattice.rows, lattice.cols, False)):
        middles = np.arange(count) + 0.5
        for offset in (-OUTSIDE, depth + OUTSIDE, INSIDE):
            level = np.full(count, offset)
            rows, cols = (level, middles) if is_columns else (middles, level)
            points, margin = lattice.at(rows, cols), RADIUS * lattice.cell_size / 2
            if ((points >= margin) & (points <= np.array(page) - margin)).all():
                break
        for number, (row, col) in enumerate(zip(rows, cols, strict=True), 1):
            yield from pen.badge(row, col, RADIUS, str(number), INK, WHITE)
