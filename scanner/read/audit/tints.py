"""The audit of tinted rooms: where the hue changes at the walls, it changes nowhere else."""

import numpy as np

from scanner.nets import quantile
from scanner.read.audit.ink import SPREADS, Ink, steps_across

GRAIN = 0.01  # a step of hue that says nothing
#: What makes a misfit of 1: this share of the usual step at a wall, and these times a large one within a room.
OF_A_WALL, OF_A_ROOM = 0.3, 2.0


def audit_tints(ink: Ink, right: np.ndarray, below: np.ndarray, busy: np.ndarray) -> list[np.ndarray]:
    """The misfits that the edges right of and below each cell have, unless they are walls."""
    cleans = ~(busy[:, 1:] | busy[:, :-1]), ~(busy[1:] | busy[:-1])
    none = [np.zeros(each.shape) for each in cleans]
    walls = np.append(right[cleans[0]], below[cleans[1]])
    if walls.all() or not walls.any():
        return none
    steps = [np.linalg.norm(each - each.mean(axis=0), axis=0) for each in steps_across(ink.colours, 0.5)]
    every = np.append(steps[0][cleans[0]], steps[1][cleans[1]])
    at_walls, within = every[walls], every[~walls]
    if quantile(at_walls, 0.25) < SPREADS * (usual := quantile(within, 0.5)) + GRAIN:
        return none
    unit = max(OF_A_WALL * (quantile(at_walls, 0.5) - usual), OF_A_ROOM * quantile(within, 0.9))
    return [(each - usual) / unit * clean for each, clean in zip(steps, cleans, strict=True)]
