"""Checks a lattice against the full-size picture, and corrects its extent and its crossings."""

from dataclasses import dataclass

import numpy as np

from scanner.lattice import Lattice
from scanner.networks import sigmoid
from scanner.page import Page
from scanner.read.flatten import PITCH, flatten
from scanner.read.lines import Lines, read_lines
from solver.model import MAX_SIDE

MOST_ROUNDS = 6
SMALLEST_SIDE = 3  # cells
OFF_TARGET = 0.07  # cells; a lattice with crossings this far out is moved and sampled again
ADRIFT = 0.16  # cells; one that stays this far out is not trusted
CLIPPED = 0.3  # cells by which a crossing may lie outside the picture
UNCLEAR_SIDE = (
    0.15  # mean probability that the row beyond a side is part of the grid, or the row within is not
)


@dataclass(frozen=True, eq=False)
class Fit:
    """A lattice that has been checked, and the flat picture sampled through it."""

    lattice: Lattice
    ink: np.ndarray
    contrast: float
    lines: Lines
    cut_off: bool
    trusted: bool


def _sides(values: np.ndarray, depth: int) -> list[np.ndarray]:
    """The top, bottom, left and right rows of an array with one outer ring, `depth` in from that ring."""
    return [values[depth, 1:-1], values[-1 - depth, 1:-1], values[1:-1, depth], values[1:-1, -1 - depth]]


def _overhang(points: np.ndarray, lattice: Lattice, page: Page) -> np.ndarray:
    """How far each point lies outside the picture, in cells; negative inside."""
    return np.asarray(
        np.maximum(-points, points - (page.width, page.height)).max(axis=-1) / lattice.cell_size
    )


def _extent(lattice: Lattice, lines: Lines, page: Page) -> tuple[list[int], bool, bool]:
    """The rows to add (or, negative, drop) on each side, whether the grid is cut off, and whether that is clear."""
    middles = lattice.at(*(np.mgrid[-1 : lattice.rows + 1, -1 : lattice.cols + 1] + 0.5))
    overhang, inside = _overhang(middles, lattice, page), sigmoid(lines.inside)
    cut_off = bool(_overhang(lattice.outline, lattice, page).max() > CLIPPED)
    changes, clear = [], True
    for beyond, within, hang in zip(_sides(inside, 0), _sides(inside, 1), _sides(overhang, 0), strict=True):
        whole = hang < CLIPPED - 0.5  # the cells of the next row that the picture shows whole
        goes_on = float(beyond[hang < 0.7].mean()) if (hang < 0.7).any() else 0.0
        cut_off |= goes_on > 0.5 and not whole.all()
        changes.append(-1 if within.mean() < 0.5 else int(goes_on > 0.5 and whole.mean() > 0.5))
        clear &= max(goes_on, 1 - within.mean()) < UNCLEAR_SIDE
    return changes, cut_off, bool(clear)


def _moved(lattice: Lattice, lines: Lines) -> Lattice:
    return Lattice(lattice.at(*(np.mgrid[: lattice.rows + 1, : lattice.cols + 1] + lines.offsets))).smoothed()


def _parts(lattice: Lattice, lines: Lines) -> list[Lattice]:
    """The grids on each side of a row or column that is no part of any: neighbours one cell apart grow together."""
    for axis in (0, 1):
        inside = sigmoid(lines.inside[1:-1, 1:-1]).mean(axis=1 - axis)
        gap = 1 + int(inside[1:-1].argmin())
        if inside[gap] < 0.5 < min(inside[:gap].max(), inside[gap + 1 :].max()):
            return [Lattice(part) for part in np.split(lattice.crossings, [gap + 1], axis=axis)]
    return []


def fit(page: Page, lattice: Lattice) -> list[Fit]:
    """The grids that a closer look finds in a lattice: nearly always one, or else none."""
    if min(lattice.rows, lattice.cols) < SMALLEST_SIDE:
        return []
    grey = page.grey(PITCH / lattice.cell_size)
    zoom = np.array(grey.shape[::-1]) / (page.width, page.height)
    nudged = False
    for rounds_left in reversed(range(MOST_ROUNDS)):
        ink, contrast = flatten(grey, lattice.scaled(zoom))
        lines = read_lines(ink)
        if rounds_left == MOST_ROUNDS - 1 and (parts := _parts(lattice, lines)):
            return [found for part in parts for found in fit(page, part)]
        (top, bottom, left, right), cut_off, clear = _extent(lattice, lines, page)
        rows, cols = lattice.rows + top + bottom, lattice.cols + left + right
        if (
            min(rows, cols) < SMALLEST_SIDE
            or max(rows, cols) > MAX_SIDE
            or (lines.inside[1:-1, 1:-1] > 0).mean() < 0.4
        ):
            return []
        moved = _moved(lattice, lines)
        error = np.linalg.norm(moved.crossings - lattice.crossings, axis=-1).max() / lattice.cell_size
        resized = any((top, bottom, left, right))
        if not rounds_left or not (resized or error > (ADRIFT if nudged else OFF_TARGET)):
            break
        lattice = Lattice(moved.at(*np.mgrid[-top : rows - top + 1, -left : cols - left + 1]))
        nudged = not resized
    return [Fit(moved, ink, contrast, lines, cut_off, clear and error < ADRIFT)]
