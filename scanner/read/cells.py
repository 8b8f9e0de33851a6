"""The cell network's view of a flat grid: what is printed in each cell, what mark lies over it, and the pose."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from scanner import nets
from scanner.model.reading import Kind, Mark
from scanner.read.flatten import MARGIN, PITCH
from scanner.read.handwriting import written_shares

HEADS = (5, 10, 10, 4, 8)  # kind, tens, units, mark, pose
NOTE = len(Kind)  # the network's one further kind: no print, but a handwritten number
RIM = 8  # flat pixels around the cells that the network is shown
LONGEST_BLOCK = 20  # cells a side that are read at once, and so compared with each other


@dataclass(frozen=True, eq=False)
class Cells:
    """Probabilities by (row, col), as in a Reading. `poses` is the log likelihood of each pose of the whole grid."""

    kinds: np.ndarray
    numbers: np.ndarray
    marks: np.ndarray
    poses: np.ndarray


def _spans(cells: int) -> list[slice]:
    """The flat pixels of each of the equal blocks into which a side is cut."""
    blocks, start = -(-cells // LONGEST_BLOCK), round(MARGIN * PITCH)
    cuts = [start + cells * n // blocks * PITCH for n in range(blocks + 1)]
    return [slice(low - RIM, high + RIM) for low, high in pairwise(cuts)]


def read_cells(flat: np.ndarray) -> Cells:
    """The numbers mean something only if the grid is upright."""
    down, across = (_spans(round(side / PITCH - 2 * MARGIN)) for side in flat.shape[1:])
    logits = np.block([[nets.run("cells", flat[:3, rows, cols]) for cols in across] for rows in down])
    *heads, poses = np.split(np.moveaxis(logits, 0, -1).astype(float), np.cumsum(HEADS)[:-1], axis=2)
    kinds, tens, units, marks = (np.exp(nets.log_softmax(head)) for head in heads)
    numbers = (tens[..., :, None] * units[..., None, :]).reshape(*kinds.shape[:2], 100)
    written = written_shares(flat, kinds[..., Kind.NUMBER], kinds[..., NOTE], marks[..., Mark.NONE] > 0.5)
    either = kinds[..., Kind.NUMBER] + kinds[..., NOTE]
    kinds[..., Kind.NUMBER] = either * (1 - written)
    kinds[..., Kind.BLANK] += either * written
    return Cells(kinds[..., :NOTE], numbers, marks, nets.log_softmax(poses.mean(axis=(0, 1))))
