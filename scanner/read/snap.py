"""Moves a lattice onto the crossings that show once its grid is flat, where no tilt or curl hides them."""

import numpy as np

from scanner.locate.heat import Heat, find_heat
from scanner.model.lattice import Lattice, smoother
from scanner.model.page import Page
from scanner.read.flatten import pixels_for, sample

PITCH, MARGIN = 28, 1.5  # pixels a cell, and cells around, in the picture that the crossing network is shown
REACHES = (0.25, 0.35, 0.45, 0.35, 0.25)  # cells to a candidate, as the lattice is bent further towards them
FILLING = 12  # rounds of smoothing, in which a crossing without a candidate follows its neighbours
STIFFNESS = 3.0
FIRM = 0.8  # the strength of a candidate that counts in full
OFF_TARGET = 0.12  # cells; a lattice that moves this far is looked at again
MOST_LOOKS = 3
MOST_CELLS = 800  # in a grid that is looked at so: a larger one would take more memory than a phone has


def _steps(heat: Heat, rows: int, cols: int) -> np.ndarray:
    """(2, rows + 1, cols + 1): the (row, col) step in cells from each crossing to its true place."""
    ideal = np.mgrid[: rows + 1, : cols + 1] + (MARGIN - 0.5 / PITCH)
    down, across, steps = smoother(rows + 1, STIFFNESS), smoother(cols + 1, STIFFNESS), np.zeros(ideal.shape)
    for reach in REACHES:
        found, strengths = heat.nearest((ideal + steps)[::-1].transpose(1, 2, 0) * PITCH)
        wanted = found.transpose(2, 0, 1)[::-1] / PITCH - ideal
        weights = np.minimum(strengths / FIRM, 1) * (np.hypot(*(wanted - steps)) < reach)
        for _ in range(FILLING):
            steps = down @ (steps + weights * (wanted - steps)) @ across
    return steps


def snapped(page: Page, lattice: Lattice) -> Lattice:
    """A lattice with the same rows and columns."""
    for _ in range(MOST_LOOKS if lattice.rows * lattice.cols <= MOST_CELLS else 0):
        heat = find_heat(sample(*pixels_for(page, lattice, PITCH), PITCH, MARGIN)[0])
        if heat is None:
            break
        steps = _steps(heat, lattice.rows, lattice.cols)
        lattice = Lattice(lattice.at(*(np.mgrid[: lattice.rows + 1, : lattice.cols + 1] + steps)))
        if np.abs(steps).max() < OFF_TARGET:
            break
    return lattice
