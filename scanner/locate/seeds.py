"""Blocks of 3x3 cells that are surely part of a grid, from which a lattice can grow."""

import numpy as np

from scanner.locate.heat import Heat

REACH = 0.22  # cells between a predicted crossing and the candidate that may stand for it
FEWEST_HITS = 13  # of a block's 16 crossings
WEAKEST_SEED = 0.45  # mean probability of its crossings, and of its cells' middles
SQUAREST = 0.45  # a cell's area over the square of its longer side, at least
SMALLEST_CELL = 7.0  # pixels


def cell_middles(crossings: np.ndarray) -> np.ndarray:
    """The middle of every cell of (..., rows + 1, cols + 1, 2) crossings."""
    pairs = crossings[..., 1:, :, :] + crossings[..., :-1, :, :]
    return np.asarray((pairs[..., 1:, :] + pairs[..., :-1, :]) / 4)


def find_seeds(heat: Heat) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(n, 4, 4, 2) blocks of crossings, none mirrored, with each one's quality (0 to 1) and cell size."""
    middles = heat.middles
    first, _ = heat.nearest(middles)
    third, _ = heat.nearest(2 * middles - first)
    middles = (first + third) / 2
    second, _ = heat.nearest(middles + (first - middles)[:, ::-1] * (-1, 1))
    fourth, _ = heat.nearest(2 * middles - second)
    across, down = (second - first + third - fourth) / 2, (fourth - first + third - second) / 2
    size = np.maximum(np.maximum(np.hypot(*across.T), np.hypot(*down.T)), 1e-6)
    squareness = (across[:, 0] * down[:, 1] - across[:, 1] * down[:, 0]) / size**2

    steps = np.arange(4) - 1.5
    predicted = (
        middles[:, None, None]
        + steps[:, None, None] * down[:, None, None]
        + steps[:, None] * across[:, None, None]
    )
    found, strengths = heat.nearest(predicted)
    hits = np.linalg.norm(found - predicted, axis=-1) < REACH * size[:, None, None]
    blocks = np.where(hits[..., None], found, predicted)
    quality = np.minimum(
        (strengths * hits).mean(axis=(1, 2)), heat.middle_at(cell_middles(blocks)).mean(axis=(1, 2))
    )
    good = (hits.sum(axis=(1, 2)) >= FEWEST_HITS) & (quality > WEAKEST_SEED)
    good &= (squareness > SQUAREST) & (size > SMALLEST_CELL)
    return blocks[good], quality[good] * squareness[good] ** 0.25, size[good]
