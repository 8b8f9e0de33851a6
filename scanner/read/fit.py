"""Checks a lattice against the full-size picture, and corrects its extent and its crossings."""

from dataclasses import dataclass

import numpy as np

from scanner.lattice import Lattice
from scanner.networks import sigmoid
from scanner.page import Page
from scanner.read.flatten import PITCH, flatten
from scanner.read.lines import Lines, read_lines
from solver.model import MAX_SIDE

MOST_ROUNDS = 5
SMALLEST_SIDE = 3  # cells
OFF_TARGET = (
    0.06  # cells; a lattice this far out is moved and sampled again (twice this, after the first look)
)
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


def _blocks(inside: np.ndarray, rows: range, cols: range) -> list[tuple[range, range]]:
    """The rectangles left once every row and column that is no part of a grid is cut away, weakest first.

    Growth may run on into show-through, or across a gap of one cell into the next grid.
    """
    if min(len(rows), len(cols)) < SMALLEST_SIDE:
        return []
    block = inside[rows.start : rows.stop, cols.start : cols.stop]
    by_row, by_col = block.mean(axis=1), block.mean(axis=0)
    if min(by_row.min(), by_col.min()) > 0.5:
        return [(rows, cols)]
    if by_row.min() < by_col.min():
        gap = int(by_row.argmin())
        return _blocks(inside, rows[:gap], cols) + _blocks(inside, rows[gap + 1 :], cols)
    gap = int(by_col.argmin())
    return _blocks(inside, rows, cols[:gap]) + _blocks(inside, rows, cols[gap + 1 :])


def _borders(lattice: Lattice, lines: Lines, page: Page) -> tuple[list[bool], bool, bool]:
    """The sides on which the grid goes on, whether it is cut off, and whether all that is clear."""
    middles = lattice.at(*(np.mgrid[-1 : lattice.rows + 1, -1 : lattice.cols + 1] + 0.5))
    overhang, inside = _overhang(middles, lattice, page), sigmoid(lines.inside)
    cut_off = bool(_overhang(lattice.outline, lattice, page).max() > CLIPPED)
    longer, clear = [], True
    for beyond, within, hang in zip(_sides(inside, 0), _sides(inside, 1), _sides(overhang, 0), strict=True):
        whole, near = hang < CLIPPED - 0.5, hang < CLIPPED + 0.5  # the next row's cells, against the picture
        goes_on = float(beyond[near].mean()) if near.any() else 0.0
        cut_off |= goes_on > 0.5 and not whole.all()
        longer.append(bool(goes_on > 0.5 and whole.mean() > 0.5))
        clear &= max(goes_on, 1 - within.mean()) < UNCLEAR_SIDE
    return longer, cut_off, bool(clear)


def _moved(lattice: Lattice, lines: Lines) -> Lattice:
    return Lattice(lattice.at(*(np.mgrid[: lattice.rows + 1, : lattice.cols + 1] + lines.offsets))).smoothed()


def fit(page: Page, lattice: Lattice, rounds: int = MOST_ROUNDS) -> list[Fit]:
    """The grids that a closer look finds in a lattice: nearly always just one."""
    grey = page.grey(PITCH / lattice.cell_size)
    ink, contrast = flatten(grey, lattice.scaled(np.array(grey.shape[::-1]) / (page.width, page.height)))
    lines = read_lines(ink)
    moved, whole = _moved(lattice, lines), (range(lattice.rows), range(lattice.cols))
    blocks = _blocks(sigmoid(lines.inside[1:-1, 1:-1]), *whole)
    if not blocks or (rounds and blocks != [whole]):
        parts = (
            moved.crossings[rows.start : rows.stop + 1, cols.start : cols.stop + 1] for rows, cols in blocks
        )
        return [found for part in parts for found in fit(page, Lattice(part), rounds - 1)]
    longer, cut_off, clear = _borders(lattice, lines, page)
    top, bottom, left, right = map(int, longer if max(lattice.rows, lattice.cols) < MAX_SIDE - 1 else [0] * 4)
    error = np.linalg.norm(moved.crossings - lattice.crossings, axis=-1).max() / lattice.cell_size
    if rounds and (any(longer) or (error > OFF_TARGET * (1 + (rounds < MOST_ROUNDS)) and not cut_off)):
        places = np.mgrid[-top : lattice.rows + bottom + 1, -left : lattice.cols + right + 1]
        return fit(page, Lattice(moved.at(*places)), rounds - 1)
    return [Fit(moved, ink, contrast, lines, cut_off, clear and error < ADRIFT and blocks == [whole])]
