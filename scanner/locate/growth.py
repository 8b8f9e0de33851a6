"""Grows a lattice from a seed, a whole row at a time, so that every cell of the row votes on where the grid ends."""

from functools import cache

import numpy as np

from scanner.locate.heat import Heat
from scanner.locate.seeds import cell_middles
from scanner.model.lattice import Lattice
from solver.model import MAX_SIDE

TREND = 0.7  # how much of the last change in step is expected again
STEADY = 0.4  # the weight of the step before the last in the shape of the next
STIFFNESS = 0.1  # of the curve through a row, in crossings
STRETCHES = np.linspace(0.52, 1.36, 8)  # of the expected step; a page diving into the spine halves it
STRETCH_SPREAD = 0.45
#: Cells between a predicted crossing and its candidate, before and after the row is bent.
REACHES = (0.3, 0.14)
#: The share of a new row's crossings that must be found, and the mean probability of its cells' middles.
#: Every plain row is taken before any weak one, so that a weak row is judged at the grid's full length.
PLAIN_ROW, WEAK_ROW = (0.7, 0.55), (0.35, 0.33)


@cache
def _curves(count: int) -> tuple[np.ndarray, np.ndarray]:
    """(count, n) Chebyshev polynomials, the shapes that a change from one row to the next may take, and their cost."""
    degrees = np.arange(min(2 + count // 5, 5))
    return np.cos(np.arccos(np.linspace(-1, 1, count))[:, None] * degrees), np.diag(
        STIFFNESS * degrees**2 + 1e-6
    )


def _bend(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The smooth curve through (count, 2) values. Where there is no weight, it tends to a constant."""
    curves, stiffness = _curves(len(values))
    weighted = curves.T * weights
    return np.asarray(curves @ np.linalg.solve(weighted @ curves + stiffness, weighted @ values))


def _next_row(crossings: np.ndarray, heat: Heat, needs: tuple[float, float]) -> np.ndarray | None:
    """The row of crossings after the last, if the picture shows one."""
    last = crossings[-1]
    step, before = last - crossings[-2], crossings[-2] - crossings[-3]
    # The trend is the whole row's: that of a single crossing would double its error with every row.
    step = _bend(step + STEADY * (before - step), np.ones(len(last))) + (TREND + STEADY) * (
        step - before
    ).mean(axis=0)
    cell = np.maximum(np.hypot(step[:, 0], step[:, 1]), 1)
    guesses = last + STRETCHES[:, None, None] * step
    found, strengths = heat.nearest(guesses)
    closeness = np.exp(-((found - guesses) ** 2).sum(axis=2) / (REACHES[0] * cell) ** 2)
    votes = (strengths * closeness).sum(axis=1) * np.exp(-(((STRETCHES - 1) / STRETCH_SPREAD) ** 2) / 2)
    row = guesses[votes.argmax()]
    for reach in REACHES:
        found, strengths = heat.nearest(row)
        hits = np.hypot(*(found - row).T) < reach * cell
        row = row + _bend(found - row, strengths * hits)
    if hits.sum() < max(2, needs[0] * heat.shows(row).sum()) or ((row - last) * step).sum(axis=1).min() <= 0:
        return None
    row = np.where(hits[:, None], found, row)
    middles = cell_middles(np.stack([last, row]))[0]
    middles = middles[heat.shows(middles)]
    return row if len(middles) and heat.middle_at(middles).mean() > needs[1] else None


def grow(seed: np.ndarray, heat: Heat) -> Lattice:
    """The whole lattice around (4, 4, 2) crossings. A side that stalls is tried again once it is longer."""
    crossings, idle = seed, 0
    while idle < 8:
        needs = PLAIN_ROW if idle < 4 else WEAK_ROW
        row = _next_row(crossings, heat, needs) if len(crossings) <= MAX_SIDE else None
        if row is None:
            idle += 1
            crossings = crossings[::-1].swapaxes(0, 1)  # a quarter turn, to bring the next side to the bottom
        else:
            crossings, idle = np.concatenate([crossings, row[None]]), 0
            if len(crossings) > 1.5 * crossings.shape[1]:
                # A long thin lattice has too few votes at its end.
                crossings = crossings[::-1].swapaxes(0, 1)
    return Lattice(crossings)
