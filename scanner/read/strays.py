"""Tells a lattice that has strayed from its grid in one place, as at a faint corner, from one on a curled page."""

import numpy as np

from scanner.model.lattice import Lattice

ROUNDS = 12
ON_COURSE = 0.08  # cells from the fitted shape, within which a crossing counts nearly in full


def straightened(lattice: Lattice) -> tuple[Lattice, float]:
    """The shape that most crossings agree on, and how many cells the furthest lies from it.

    Each row and each column has a place of its own there, as a page bends along a line, and all lean smoothly.
    """
    rows, cols = np.indices(lattice.crossings.shape[:2]).reshape(2, -1)
    y, x = rows / lattice.rows - 0.5, cols / lattice.cols - 0.5
    places = np.eye(lattice.rows + 1)[rows], np.eye(lattice.cols + 1)[cols, 1:]
    shapes = np.column_stack([*places, x * y, x * x * y, x * y * y])
    points, size, weights = lattice.crossings.reshape(-1, 2), lattice.cell_size, np.ones(len(rows))
    for _ in range(ROUNDS):
        weighted = shapes.T * weights
        fitted = shapes @ np.linalg.solve(weighted @ shapes + 1e-9 * np.eye(len(weighted)), weighted @ points)
        gaps = np.linalg.norm(fitted - points, axis=1) / size
        if gaps.max() < ON_COURSE:
            break
        weights = 1 / (1 + (gaps / ON_COURSE) ** 3)
    return Lattice(fitted.reshape(lattice.crossings.shape)), float(gaps.max())
