"""Which way is up, and whether the picture is mirrored: the grid's pose.

Pose 0 is upright. Poses 1 to 3 are that many turns of `np.rot90`, and 4 to 7 the same after a flip from left to right.
"""

import math
from typing import NamedTuple

import numpy as np

from scanner.fitted import Evidence, fitted
from scanner.model.lattice import Lattice
from scanner.model.reading import Mark
from scanner.nets import log_softmax, softmax
from scanner.read.cells import Look, look
from scanner.read.twins import copy_ranks

#: How often each pose is met, once the grid is turned as near to the picture's own top as it can be.
POSE_SHARES = np.array([0.7, 0.1, 0.07, 0.1, 0.021, 0.003, 0.003, 0.003])
#: How much likelier a grid is to be in a pose under which its numbers stand in the first cells of their rooms.
FIRST_CELLS = 4.0
MOST_LOOKS = 3
SAME_IN_ANY_POSE = {0, 1, 8}
CLOSE_LOOKS = 12  # at different texts where there are so many, in each look
MOST_FROM_ONE = 8.0  # nats against a pose, from one of them
_CORNERS = np.arange(4).reshape(2, 2)


def upright(array: np.ndarray, pose: int, axes: tuple[int, int] = (0, 1)) -> np.ndarray:
    """An array that is in this pose, set upright."""
    turned = np.rot90(array, -pose, axes)
    return np.flip(turned, axes[1]) if pose >= 4 else turned


_UNDONE = np.array([upright(_CORNERS, pose).ravel() for pose in range(8)])  # each as an order of the corners
#: `_SEEN_AS[undone][pose]`: the pose in which a grid in `pose` is seen, once the pose `undone` is undone.
_SEEN_AS = (_UNDONE[:, None, _UNDONE] == _UNDONE[:, None]).all(axis=3).argmax(axis=2)


def as_photographed(lattice: Lattice) -> int:
    """The turns that make the lattice's rows run most nearly left to right in the picture."""
    x, y = (lattice.crossings[:, -1] - lattice.crossings[:, 0]).sum(axis=0)
    return round(-math.atan2(y, x) / (math.pi / 2)) % 4


def _close_evidence(flat: np.ndarray, seen: Look) -> np.ndarray:
    """The nats for each pose from the shapes of a few texts. Copies of one say little more than one does."""
    texts, unmarked = seen.texts[seen.printed], log_softmax(seen.marks[seen.printed])[:, Mark.NONE]
    taken = np.zeros(len(texts), bool)
    taken[np.lexsort((-unmarked, copy_ranks(texts, -unmarked)))[:CLOSE_LOOKS]] = True
    cells = seen.printed
    cells[cells] = taken
    nats = log_softmax(seen.closely(flat, cells).poses).clip(-MOST_FROM_ONE)
    return np.asarray((texts[taken] == texts[taken, None]).sum(axis=1) ** -0.5 @ nats)


def in_first_cells(rooms: np.ndarray, numbered: np.ndarray) -> bool:
    """Whether two or more numbers stand in rooms with a choice of cells, and each of them in the first."""
    _, firsts, sizes = np.unique(rooms, return_index=True, return_counts=True)
    cells = np.flatnonzero(numbered & (sizes[rooms] > 1))
    return len(cells) > 1 and {*cells} <= {*firsts}


class Pose(NamedTuple):
    pose: int
    doubt: float  # the probability of another pose that matters
    seen: Look  # at the grid, once it is upright
    evidence: Evidence  # for each pose


def find_pose(flat: np.ndarray, rooms: np.ndarray) -> Pose:
    """The grid is looked at as it lies, and again in each pose that then seems likeliest. All looks count alike."""
    pose, looks, far, near = 0, dict[int, Look](), [], []
    places = np.arange(rooms.size).reshape(rooms.shape)
    while pose not in looks:
        turned = upright(flat, pose, (1, 2))
        looks[pose] = seen = look(turned)
        far.append(log_softmax(seen.poses.mean(axis=(0, 1)))[_SEEN_AS[pose]])
        near.append(_close_evidence(turned, seen)[_SEEN_AS[pose]])
        evidence = {"cells": np.mean(far, axis=0), "close look": np.mean(near, axis=0)}
        odds = POSE_SHARES * softmax(fitted().logits("pose", evidence))
        printed = seen.printed.ravel()[upright(places, pose).argsort(axis=None)].reshape(rooms.shape)
        odds *= [
            FIRST_CELLS ** in_first_cells(upright(rooms, n), upright(printed, n)) for n in range(len(odds))
        ]
        pose = int(odds.argmax()) if len(looks) < MOST_LOOKS else max(looks, key=lambda each: odds[each])
    texts = set(looks[pose].texts[looks[pose].printed].tolist())
    # Where every number looks the same in any pose, a wrong turn does no harm, and a wrong mirror does.
    same = (
        np.arange(len(odds)) // 4 == pose // 4 if texts <= SAME_IN_ANY_POSE else np.arange(len(odds)) == pose
    )
    return Pose(pose, float(odds[~same].sum() / odds.sum()) * bool(texts), looks[pose], evidence)
