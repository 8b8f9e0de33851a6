"""Checks a lattice against the full-size picture, and corrects its extent and its crossings."""

import math
from dataclasses import dataclass

import numpy as np

from scanner.model.lattice import Lattice
from scanner.model.page import Page
from scanner.nets import quantile
from scanner.read.extent import Extent, find_extent
from scanner.read.flatten import MARGIN, PITCH, flatten, pixels_for
from scanner.read.lines import Lines, read_lines
from scanner.read.snap import snapped
from scanner.read.strays import straightened
from solver.model import MAX_SIDE

MOST_ROUNDS = 7
#: Cells from a regular shape, and the share of them that may be left once it is mended.
OFF_COURSE, BETTER = 0.25, 0.7
TRUSTED = 0.05  # the probability of a wrong lattice, below which the search tries no other


@dataclass(frozen=True, eq=False)
class Fit:
    """A lattice that has been checked, and the flat picture sampled through it."""

    lattice: Lattice
    flat: np.ndarray
    contrast: float
    lines: Lines
    extent: Extent

    @property
    def doubt(self) -> float:
        return self.extent.misfit + self.extent.no_grid

    @property
    def trusted(self) -> bool:
        return self.doubt < TRUSTED

    @property
    def inner_contrast(self) -> float:
        """The contrast without the outermost half cells, where the print of something else may lie."""
        edge = round((MARGIN + 0.5) * PITCH)
        inner = quantile(np.abs(self.flat[:3, edge:-edge:3, edge:-edge:3]).max(axis=0), 0.99)
        return self.contrast * min(inner / math.tanh(1), 1)


def _on_course(page: Page, lattice: Lattice) -> Lattice:
    """Where a part has strayed, it is put where the rest leads one to expect it, if there are crossings there."""
    for _ in range(2):
        straight, gap = straightened(lattice)
        if gap < OFF_COURSE or straightened(other := snapped(page, straight))[1] > gap * BETTER:
            break
        lattice = other
    return lattice


def fit(page: Page, lattice: Lattice, confirmed: bool = False, rounds: int = MOST_ROUNDS) -> list[Fit]:
    """The grids that a closer look finds in a lattice: nearly always just one.

    A lattice is `confirmed` where the search saw every one of its crossings, so that none need move.
    """
    lattice = _on_course(page, lattice if confirmed else snapped(page, lattice))
    flat, contrast = flatten(*pixels_for(page, lattice, PITCH))
    lines = read_lines(flat)
    extent = find_extent(lattice, lines, (page.width, page.height))
    moved = Lattice(lattice.at(*(np.mgrid[: lattice.rows + 1, : lattice.cols + 1] + lines.offsets)))
    if extent.blocks != [(range(lattice.rows), range(lattice.cols))]:
        del flat  # A large grid's takes tens of megabytes, which a phone cannot spare for each round.
        parts = [
            moved.crossings[rows.start : rows.stop + 1, cols.start : cols.stop + 1]
            for rows, cols in extent.blocks
        ]
        return [found for part in parts for found in fit(page, Lattice(part), confirmed, max(rounds - 1, 0))]
    shape = tuple(len(each) for each in extent.lines)
    if rounds and shape != lattice.crossings.shape[:2] and max(shape) <= MAX_SIDE + 1:
        del flat
        larger = Lattice(moved.at(*np.meshgrid(*extent.lines, indexing="ij")))
        return fit(page, larger.smoothed(), False, rounds - 1)
    return [Fit(moved.smoothed() if confirmed else moved, flat, contrast, lines, extent)]


def enlarged(page: Page, found: Fit, lattice: Lattice) -> Fit:
    """The fit with rows or columns that the line network left out. Its doubts stay as they were."""
    flat, contrast = flatten(*pixels_for(page, lattice, PITCH))
    return Fit(lattice, flat, contrast, read_lines(flat), found.extent)
