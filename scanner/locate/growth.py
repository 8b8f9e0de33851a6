"""Grows a lattice from a seed, a whole row at a time, so that every cell of the row votes on where the grid ends."""

import numpy as np

from scanner.lattice import Lattice
from scanner.locate.heat import Heat
from scanner.locate.seeds import REACH, cell_middles
from solver.model import MAX_SIDE

FIRST_REACH = 0.36  # cells; wide, because curl changes the step from one row to the next
TREND = 0.7  # how much of the last change in step is expected again
FEWEST_HITS = 0.35  # share of a new row's crossings that candidates must stand for
WEAKEST_ROW = 0.33  # mean probability of the middles of its cells


def _soften(row: np.ndarray) -> np.ndarray:
    """(n, 2) values, each averaged with its neighbours."""
    padded = np.concatenate([row[:1], row, row[-1:]])
    return np.asarray((padded[:-2] + padded[1:-1] + padded[2:]) / 3)


def _next_row(crossings: np.ndarray, heat: Heat) -> np.ndarray | None:
    """The row of crossings after the last, if the picture shows one."""
    step = _soften(crossings[-1] - crossings[-2])
    predicted = crossings[-1] + step + TREND * _soften(step - _soften(crossings[-2] - crossings[-3]))
    cell = np.hypot(step[:, 0], step[:, 1])
    shown = heat.shows(predicted)
    error = heat.nearest(predicted)[0] - predicted
    hits = np.hypot(error[:, 0], error[:, 1]) < FIRST_REACH * cell
    if hits.sum() < 2 or cell.min() < 2:
        return None
    predicted = predicted + np.sort(error[hits], axis=0)[hits.sum() // 2]
    error = heat.nearest(predicted)[0] - predicted
    hits = np.hypot(error[:, 0], error[:, 1]) < REACH * cell
    if hits.sum() < max(2, FEWEST_HITS * shown.sum()):
        return None
    along = np.arange(len(predicted))
    row = predicted + np.stack([np.interp(along, along[hits], error[hits, axis]) for axis in (0, 1)], axis=1)
    middles = cell_middles(np.stack([crossings[-1], row]))[0]
    middles = middles[heat.shows(middles)]
    return row if len(middles) and heat.middle_at(middles).mean() > WEAKEST_ROW else None


def grow(seed: np.ndarray, heat: Heat) -> Lattice:
    """The whole lattice around (4, 4, 2) crossings. A side that stalls is tried again once it is longer."""
    crossings, idle = seed, 0
    while idle < 4:
        row = _next_row(crossings, heat) if len(crossings) <= MAX_SIDE else None
        if row is None:
            idle += 1
        else:
            crossings, idle = np.concatenate([crossings, row[None]]), 0
        crossings = crossings[::-1].swapaxes(0, 1)  # a quarter turn, to bring the next side to the bottom
    return Lattice(crossings)
