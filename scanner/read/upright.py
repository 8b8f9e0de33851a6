"""Which way is up: from the digits, from numbers sitting top left in their rooms, and from the picture itself."""

import math

import numpy as np

from scanner.model.lattice import Lattice
from scanner.model.reading import Kind
from scanner.read.cells import BATCH, Cells, cell_logits, decode

WITNESSES = BATCH // 4  # numbers, each looked at in all four turns
LOUDEST = 6.0  # nats that one number may count against a turn
FIRST_IN_ROOM = 1.0  # nats for each number in the first cell of its room
AS_PHOTOGRAPHED = 1.5  # nats for the turn that is nearest to the picture's own


def _digit_evidence(patches: np.ndarray, cells: Cells) -> np.ndarray:
    """For each count of `np.rot90` turns, how upright the numbers would look."""
    numbered = np.flatnonzero(cells.kinds[:, Kind.NUMBER] > 0.5)
    if not len(numbered):
        return np.zeros(4)
    witnesses = numbered[np.linspace(0, len(numbered) - 1, min(WITNESSES, len(numbered))).astype(int)]
    views = np.concatenate([np.rot90(patches[witnesses], turn, axes=(1, 2)) for turn in range(4)])
    turns = decode(cell_logits(views)).turns.reshape(4, -1, 4)
    # A number that `wanted` turns set upright stands at `turn - wanted` in the view of `turn` turns.
    votes = np.stack(
        [np.mean([turns[turn, :, (turn - wanted) % 4] for turn in range(4)], axis=0) for wanted in range(4)]
    )
    return np.asarray(np.maximum(votes - votes.max(axis=0), -LOUDEST).sum(axis=1))


def _layout_evidence(rooms: np.ndarray, numbered: np.ndarray) -> np.ndarray:
    alone = numbered & (np.bincount(rooms[numbered], minlength=rooms.max() + 1)[rooms] == 1)
    firsts = (
        np.rot90(alone, turn).ravel()[np.unique(np.rot90(rooms, turn), return_index=True)[1]]
        for turn in range(4)
    )
    return np.array([FIRST_IN_ROOM * first.sum() for first in firsts])


def as_photographed(lattice: Lattice) -> int:
    """The turns that make the lattice's rows run most nearly left to right in the picture."""
    x, y = (lattice.crossings[:, -1] - lattice.crossings[:, 0]).sum(axis=0)
    return round(-math.atan2(y, x) / (math.pi / 2)) % 4


def find_turn(patches: np.ndarray, cells: Cells, rooms: np.ndarray) -> tuple[int, float]:
    """The `np.rot90` turns that set a grid upright, and their lead over the next best, in nats."""
    numbered = cells.kinds[:, Kind.NUMBER].reshape(rooms.shape) > 0.5
    evidence = _digit_evidence(patches, cells) + _layout_evidence(rooms, numbered)
    evidence[0] += AS_PHOTOGRAPHED
    return int(evidence.argmax()), float(np.diff(np.sort(evidence))[-1])
