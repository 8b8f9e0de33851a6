"""The line network's view of a flat grid: its walls, where it really ends, and how well the lattice fits."""

from dataclasses import dataclass

import numpy as np

from scanner import nets
from scanner.nets import sigmoid
from scanner.read.ruling import line_weights

OFFSET_UNIT = 0.1  # cells
SURE_WALL = 7.0  # log odds, beyond which a second look changes nothing
EXAMPLE = 4.0  # log odds of the edges with which doubted ones are compared
FEWEST_EXAMPLES = 3
NEARBY = 1.5  # cells over which an example's say falls by a factor of e
CLEARLY_THICKER = 1.4  # times the ink of a thin line
MOST_SWAY = 6.0  # log odds, where walls have three times the ink of thin lines


@dataclass(frozen=True, eq=False)
class Lines:
    """Log odds, for a lattice of rows x cols."""

    walls_right: np.ndarray  # (rows, cols - 1)
    walls_below: np.ndarray  # (rows - 1, cols)
    inside: np.ndarray  # (rows + 2, cols + 2): is the cell part of the grid? One ring outside is included.
    offsets: np.ndarray  # (2, rows + 1, cols + 1): the (row, col) step in cells to each true crossing


def read_lines(ink: np.ndarray) -> Lines:
    """Read a flat picture."""
    answer = nets.run("lines", ink[None])[0]
    return Lines(
        answer[1, 1:-2, 2:-2],
        answer[0, 2:-2, 1:-2],
        answer[2, :-1, :-1],
        answer[3:, 1:-1, 1:-1] * OFFSET_UNIT,
    )


def _weighed(log_odds: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The log odds of walls, swayed by each edge's ink beside that of the sure walls and thin lines near it."""
    sure = log_odds > EXAMPLE, log_odds < -EXAMPLE
    if min(each.sum() for each in sure) < FEWEST_EXAMPLES:
        return log_odds
    down, across = (np.exp(-np.abs(np.arange(n)[:, None] - np.arange(n)) / NEARBY) for n in log_odds.shape)
    wall, thin = (down @ (weights * each) @ across / (down @ each @ across) for each in sure)
    likeness = (weights - thin) / np.maximum(wall - thin, 1e-6) * 2 - 1  # 1 like a wall, -1 like a thin line
    thicker = wall / np.maximum(thin, wall / MOST_SWAY + 1e-6)
    sway = np.where(thicker > CLEARLY_THICKER, np.minimum(2 * thicker, MOST_SWAY), 0)
    return np.asarray(log_odds + sway * np.clip(likeness, -1, 1))


def wall_probabilities(ink: np.ndarray, lines: Lines) -> tuple[np.ndarray, np.ndarray]:
    """The walls to the right and below. Where any is in doubt, a mirrored look and the ink itself count too."""
    right, below = lines.walls_right, lines.walls_below
    if min(np.abs(right).min(), np.abs(below).min()) < SURE_WALL:
        again = read_lines(ink[::-1, ::-1].T)
        right, below = (
            (right + again.walls_below.T[::-1, ::-1]) / 2,
            (below + again.walls_right.T[::-1, ::-1]) / 2,
        )
        right, below = _weighed(right, line_weights(ink)), _weighed(below.T, line_weights(ink.T)).T
    return sigmoid(right.astype(float)), sigmoid(below.astype(float))
