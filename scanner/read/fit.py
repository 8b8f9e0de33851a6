"""Checks a lattice against the full-size picture, and corrects its extent and its crossings."""

from dataclasses import dataclass

import numpy as np

from scanner.model.lattice import Lattice
from scanner.model.page import Page
from scanner.nets import sigmoid
from scanner.read.extent import Extent, find_extent
from scanner.read.flatten import PITCH, flatten
from scanner.read.lines import Lines, read_lines
from solver.model import MAX_SIDE

MOST_ROUNDS = 5
OFF_TARGET = (
    0.06  # cells; a lattice this far out is moved and sampled again (twice this, after the first look)
)
ADRIFT = 0.16  # cells; one that stays this far out is not trusted


@dataclass(frozen=True, eq=False)
class Fit:
    """A lattice that has been checked, and the flat picture sampled through it."""

    lattice: Lattice
    ink: np.ndarray
    contrast: float
    lines: Lines
    extent: Extent
    faults: int  # its unclear sides, and one more if it is adrift

    @property
    def trusted(self) -> bool:
        return not self.faults


def fit(page: Page, lattice: Lattice, rounds: int = MOST_ROUNDS) -> list[Fit]:
    """The grids that a closer look finds in a lattice: nearly always just one."""
    grey, size = page.grey(PITCH / lattice.cell_size), (page.width, page.height)
    ink, contrast = flatten(grey, lattice.scaled(np.array(grey.shape[::-1]) / size))
    lines = read_lines(ink)
    extent = find_extent(lattice, ink, sigmoid(lines.inside), size)
    moved = Lattice(
        lattice.at(*(np.mgrid[: lattice.rows + 1, : lattice.cols + 1] + lines.offsets))
    ).smoothed()
    if extent.blocks != [(range(lattice.rows), range(lattice.cols))]:
        parts = [
            moved.crossings[rows.start : rows.stop + 1, cols.start : cols.stop + 1]
            for rows, cols in extent.blocks
        ]
        return [found for part in parts for found in fit(page, Lattice(part), max(rounds - 1, 0))]
    error = np.linalg.norm(moved.crossings - lattice.crossings, axis=-1).max() / lattice.cell_size
    off_target = error > OFF_TARGET * (1 + (rounds < MOST_ROUNDS)) and not extent.cut_off
    if rounds and (any(extent.longer) or off_target) and max(lattice.rows, lattice.cols) <= MAX_SIDE - 2:
        top, bottom, left, right = extent.longer
        places = np.mgrid[-top : lattice.rows + bottom + 1, -left : lattice.cols + right + 1]
        return fit(page, Lattice(moved.at(*places)), rounds - 1)
    return [Fit(moved, ink, contrast, lines, extent, extent.unclear_sides + bool(error > ADRIFT))]
