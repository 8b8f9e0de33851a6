"""A clean picture of a puzzle, as a magazine would print it."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from scanner.draw.paint import paint
from scanner.draw.shapes import Pen
from scanner.draw.transcription import whole_grid
from scanner.model.lattice import Lattice, regular
from solver.model import Puzzle

PITCH = 64  # pixels a cell
LONGEST_SIDE = 3200  # pixels; a giant gets smaller cells
NARROWEST = 7  # cells of width, so that a banner fits over a tiny grid


def clean_picture(
    puzzle: Puzzle, marks: Sequence[str] | None = None, above: float = 0.0, below: float = 0.0
) -> tuple[Image.Image, Lattice]:
    """An RGB picture with room for a banner above the grid, and the grid's lattice.

    `above` and `below` are further room, in cells.
    """
    pitch = min(PITCH, LONGEST_SIDE // max(puzzle.rows, puzzle.cols))
    top = round(pitch * (above + max(1, 0.4 + 0.085 * puzzle.cols)))
    left = pitch * max(2, NARROWEST - puzzle.cols) // 2
    size = 2 * left + pitch * puzzle.cols, top + pitch * puzzle.rows + round(pitch * (1 + below))
    image = Image.new("RGB", size, "white")
    lattice = Lattice(regular(puzzle.rows, puzzle.cols, pitch, -0.5).crossings + np.array([left, top]))
    paint(image, whole_grid(Pen(lattice), puzzle, marks))
    return image, lattice
