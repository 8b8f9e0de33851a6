"""The line network's view of a flat grid: its walls, where it ends, and how well the lattice fits."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scanner import nets
from scanner.fitted import Evidence, fitted
from scanner.read.flatten import PITCH

LONGEST_BLOCK = 28  # cells a side that are answered at once, so that a giant fits in a phone's memory
REACH = 5  # cells that the network looks to each side
OFFSET_UNIT = 0.1  # cells
SURE_WALL = 4.4  # log odds, beyond which a second look changes nothing


class Lines(NamedTuple):
    """Log odds, for a lattice of rows x cols. A pair holds the level edges, then the upright ones transposed."""

    walls: tuple[np.ndarray, np.ndarray]  # (rows - 1, cols) and (cols - 1, rows)
    # (rows + 1, cols) and (cols + 1, rows): the grid ends at this edge.
    borders: tuple[np.ndarray, np.ndarray]
    doubles: tuple[np.ndarray, np.ndarray]  # the same shapes: the edge is two cells long
    inside: np.ndarray  # (rows + 2, cols + 2): the cell is part of a grid. One ring outside is included.
    offsets: np.ndarray  # (2, rows + 1, cols + 1): the (row, col) step in cells to each true crossing


def _spans(cells: int) -> list[tuple[slice, slice]]:
    """For each block of a side: the flat pixels to show, and the part of the answer to keep."""
    blocks = -(-cells // LONGEST_BLOCK)
    return [
        (
            slice(max(low - REACH, 0) * PITCH, (high + REACH) * PITCH),
            slice(min(low, REACH), min(low, REACH) + high - low),
        )
        for low, high in pairwise(cells * n // blocks for n in range(blocks + 1))
    ]


def read_lines(flat: np.ndarray) -> Lines:
    down, across = (_spans(side // PITCH) for side in flat.shape[1:])
    answer = np.block(
        [[nets.run("lines", flat[:, ys, xs])[:, rows, cols] for xs, cols in across] for ys, rows in down]
    ).astype(float)
    level, upright = answer[0:6:2, 1:-1, 1:-2], answer[1:6:2, 1:-2, 1:-1].swapaxes(1, 2)
    return Lines(
        walls=(level[0, 1:-1], upright[0, 1:-1]),
        borders=(level[1], upright[1]),
        doubles=(level[2], upright[2]),
        inside=answer[6, :-1, :-1],
        offsets=answer[7:, 1:-1, 1:-1] * OFFSET_UNIT,
    )


def wall_evidence(lines: Lines, flat: np.ndarray | None = None) -> list[Evidence]:
    """For the walls to the right of each cell, and those below. Where any is in doubt, a mirrored `flat` counts too."""
    level, upright = lines.walls
    if flat is not None and min(np.abs(level).min(), np.abs(upright).min()) < SURE_WALL:
        again = read_lines(flat[:, ::-1, ::-1].swapaxes(1, 2)).walls
        level, upright = (level + again[1][::-1, ::-1]) / 2, (upright + again[0][::-1, ::-1]) / 2
    clear = nets.clarity(nets.sigmoid(np.abs(np.append(level, upright))))
    return [{"alone": each, "clear grid": each * clear} for each in (upright.T, level)]


def wall_probabilities(lines: Lines, flat: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
    right, below = (nets.sigmoid(fitted().logits("wall", each)) for each in wall_evidence(lines, flat))
    return right, below
