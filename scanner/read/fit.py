"""Checks a lattice against the full-size picture, and corrects its extent and its crossings."""

from dataclasses import dataclass, replace

import numpy as np

from scanner.model.lattice import Lattice
from scanner.model.page import Page
from scanner.read.extent import Extent, find_extent
from scanner.read.flatten import PITCH, flatten
from scanner.read.lines import Lines, read_lines
from solver.model import MAX_SIDE

MOST_ROUNDS = 7
MOST_MOVES = 4  # rounds in which only the crossings move
OFF_TARGET = 0.11  # cells; a lattice this far out is moved and sampled again
ADRIFT = 0.2  # cells; one that stays this far out is as likely wrong as right
TRUSTED = 0.02  # the probability of a wrong lattice, below which the search tries no other
OVERRULED = 0.2  # the same, where it has rows that the line network left out


@dataclass(frozen=True, eq=False)
class Fit:
    """A lattice that has been checked, and the flat picture sampled through it."""

    lattice: Lattice
    flat: np.ndarray
    contrast: float
    lines: Lines
    extent: Extent

    @property
    def trusted(self) -> bool:
        return self.extent.misfit + self.extent.no_grid < TRUSTED


def _sampled(page: Page, lattice: Lattice) -> tuple[np.ndarray, float]:
    rgb = page.rgb(PITCH / lattice.cell_size)
    return flatten(rgb, lattice.scaled(np.array(rgb.shape[1::-1]) / (page.width, page.height)))


def overruled(page: Page, found: Fit, lattice: Lattice) -> Fit:
    """A fit with a larger lattice than the line network chose, which is a doubt in itself."""
    flat, contrast = _sampled(page, lattice)
    extent = replace(found.extent, misfit=max(found.extent.misfit, OVERRULED))
    return Fit(lattice, flat, contrast, read_lines(flat), extent)


def fit(page: Page, lattice: Lattice, rounds: int = MOST_ROUNDS, moves: int = MOST_MOVES) -> list[Fit]:
    """The grids that a closer look finds in a lattice: nearly always just one."""
    flat, contrast = _sampled(page, lattice)
    lines = read_lines(flat)
    extent = find_extent(lattice, lines, (page.width, page.height))
    moved = Lattice(lattice.at(*(np.mgrid[: lattice.rows + 1, : lattice.cols + 1] + lines.offsets)))
    if extent.blocks != [(range(lattice.rows), range(lattice.cols))]:
        del flat  # A large grid's takes tens of megabytes, which a phone cannot spare for each round.
        parts = [
            moved.crossings[rows.start : rows.stop + 1, cols.start : cols.stop + 1]
            for rows, cols in extent.blocks
        ]
        return [found for part in parts for found in fit(page, Lattice(part).smoothed(), max(rounds - 1, 0))]
    shape = tuple(len(each) for each in extent.lines)
    if rounds and shape != lattice.crossings.shape[:2] and max(shape) <= MAX_SIDE + 1:
        del flat
        return fit(page, Lattice(moved.at(*np.meshgrid(*extent.lines, indexing="ij"))).smoothed(), rounds - 1)
    moved = moved.smoothed()
    error = np.linalg.norm(moved.crossings - lattice.crossings, axis=-1).max() / lattice.cell_size
    if rounds and moves and error > OFF_TARGET:
        del flat
        return fit(page, moved, rounds - 1, moves - 1)
    if error > ADRIFT:
        extent = replace(extent, misfit=max(extent.misfit, 0.5))
    return [Fit(moved, flat, contrast, lines, extent)]
