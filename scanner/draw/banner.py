"""The banner: a line of words on a coloured plate, beside a grid and turned as the grid is."""

import numpy as np

from scanner.draw.shapes import Colour, Label, Patch, Shape
from scanner.lattice import Lattice

WHITE = (255, 255, 255, 255)
FONT_SHARE = 0.05  # of the grid's width
SMALLEST_FONT = 11.0  # pixels
LETTER_WIDTH = 0.52  # font sizes, on average
PLATE_HEIGHT = 1.6  # font sizes
GAP = 0.22  # cells between the plate and the frame
OVER_GRID_OPACITY = 205  # where there is no room beside the grid, what lies under the plate still shows


def banner(text: str, colour: Colour, lattice: Lattice, page: tuple[int, int]) -> list[Shape]:
    """Above the grid, else below it, else over its top: the first that lies within the (width, height)."""
    top_left, top_right, bottom_right, bottom_left = lattice.corners
    gap = GAP * lattice.cell_size
    places = [
        (_plate(text, top_left, top_right, lattice.crossings[0], -1, gap), colour),
        (_plate(text, bottom_left, bottom_right, lattice.crossings[-1], 1, gap), colour),
    ]
    within = (place for place in places if ((place[0][0] >= -1) & (place[0][0] <= page)).all())
    over = _plate(text, top_left, top_right, lattice.crossings[0], 1, 0), (*colour[:3], OVER_GRID_OPACITY)
    (outline, label), fill = next(within, over)
    return [Patch((outline,), fill), label]


def _plate(
    text: str, left: np.ndarray, right: np.ndarray, line: np.ndarray, side: int, gap: float
) -> tuple[np.ndarray, Label]:
    """The (4, 2) plate and its words, clear of a curled `line` of crossings: above it for -1, below for 1."""
    width = float(np.linalg.norm(right - left))
    along = (right - left) / width
    down = np.array([-along[1], along[0]])
    ems = LETTER_WIDTH * len(text) + 1.2
    size = max(min(FONT_SHARE * width, width / ems), SMALLEST_FONT)
    length, height = ems * size, PLATE_HEIGHT * size
    bulge = float((side * (line - left) @ down).max())
    centre = (left + right) / 2 + side * (bulge + gap + height / 2) * down
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) @ np.array([along * length, down * height]) / 2
    return centre + corners, Label(text, centre, along, size, length - size, WHITE)
