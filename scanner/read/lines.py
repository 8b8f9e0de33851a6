"""The line network's view of a flat grid: its walls, where it really ends, and how well the lattice fits."""

from dataclasses import dataclass

import numpy as np

from scanner import networks

OFFSET_UNIT = 0.1  # cells
SURE_WALL = 7.0  # log odds, beyond which a second look changes nothing


@dataclass(frozen=True, eq=False)
class Lines:
    """Log odds, for a lattice of rows x cols."""

    walls_right: np.ndarray  # (rows, cols - 1)
    walls_below: np.ndarray  # (rows - 1, cols)
    inside: np.ndarray  # (rows + 2, cols + 2): is the cell part of the grid? One ring outside is included.
    offsets: np.ndarray  # (2, rows + 1, cols + 1): the (row, col) step in cells to each true crossing


def read_lines(ink: np.ndarray) -> Lines:
    """Read a flat picture."""
    answer = networks.run("lines", ink[None])[0]
    return Lines(
        answer[1, 1:-2, 2:-2],
        answer[0, 2:-2, 1:-2],
        answer[2, :-1, :-1],
        answer[3:, 1:-1, 1:-1] * OFFSET_UNIT,
    )


def wall_probabilities(ink: np.ndarray, lines: Lines) -> tuple[np.ndarray, np.ndarray]:
    """The walls to the right and below. Where any is in doubt, a mirrored second look is averaged in."""
    right, below = lines.walls_right, lines.walls_below
    if min(np.abs(right).min(), np.abs(below).min()) < SURE_WALL:
        again = read_lines(ink[::-1, ::-1].T)
        right, below = (
            (right + again.walls_below.T[::-1, ::-1]) / 2,
            (below + again.walls_right.T[::-1, ::-1]) / 2,
        )
    return networks.sigmoid(right.astype(float)), networks.sigmoid(below.astype(float))
