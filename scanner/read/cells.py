"""The cell network's view of a flat grid: what is printed in each cell, what mark lies over it, and the pose."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scanner import nets
from scanner.model.reading import LETTERS, Kind, Mark
from scanner.read.flatten import MARGIN, PITCH
from scanner.read.handwriting import written_shares
from scanner.read.lookalikes import compared

HEADS = (5, 100, len(LETTERS) + 1, 4, 8)  # kind, number, letter or other symbol, mark, pose
NOTE = len(Kind)  # the network's one further kind: no print, but a handwritten number
RIM = 8  # flat pixels around the cells that the network is shown
LONGEST_BLOCK = 20  # cells a side that are read at once, and so compared with each other
PLAIN = 0.98  # the probability that a cell is as it seems, beyond which further looks change nothing
SHIFTS = ((2, -2), (-2, 2))  # flat pixels down and across, for those looks
#: The network learns from many pictures that can hardly be read, and is too timid about a clear one. A grid is clear
#: where the mean doubt about its numbers is under the first of these, and not where it is over the second.
CLEAR_GRID = (0.008, 0.04)
CLEAR_SCALES = (1.6, 1.6, 1.6, 1.5)  # of its logits, by head


class Look(NamedTuple):
    """The network's logits by (row, col), in the order of HEADS."""

    kinds: np.ndarray
    values: np.ndarray
    letters: np.ndarray
    marks: np.ndarray
    poses: np.ndarray  # Their mean is the log likelihood of each pose of the whole grid.

    @property
    def numbered(self) -> np.ndarray:
        return np.asarray(self.kinds.argmax(axis=2) == Kind.NUMBER)

    @property
    def numbers(self) -> np.ndarray:
        """The likeliest in each cell, if it is numbered."""
        return np.asarray(self.values.argmax(axis=2))


@dataclass(frozen=True, eq=False)
class Cells:
    """Probabilities by (row, col), as in a Reading."""

    kinds: np.ndarray
    numbers: np.ndarray
    marks: np.ndarray
    letters: np.ndarray | None
    written: np.ndarray  # whether the cell holds handwriting, and no print


def _spans(cells: int, shift: int) -> list[slice]:
    """The flat pixels of each of the equal blocks into which a side is cut."""
    blocks, start = -(-cells // LONGEST_BLOCK), round(MARGIN * PITCH) + shift
    cuts = [start + cells * n // blocks * PITCH for n in range(blocks + 1)]
    return [slice(low - RIM, high + RIM) for low, high in pairwise(cuts)]


def look(flat: np.ndarray, shift: tuple[int, int] = (0, 0)) -> Look:
    """One answer of the network. Its numbers mean something only if the grid is upright."""
    down, across = (
        _spans(round(side / PITCH - 2 * MARGIN), step)
        for side, step in zip(flat.shape[1:], shift, strict=True)
    )
    logits = np.block([[nets.run("cells", flat[:3, rows, cols]) for cols in across] for rows in down])
    return Look(*np.split(np.moveaxis(logits, 0, -1).astype(float), np.cumsum(HEADS)[:-1], axis=2))


def _shares(logits: np.ndarray) -> np.ndarray:
    return np.asarray(np.exp(nets.log_softmax(logits)))


def _probabilities(looks: list[Look]) -> list[np.ndarray]:
    """Of the kinds, numbers, letters and marks, from the mean of the looks."""
    seen = Look(*(np.mean(head, axis=0) for head in zip(*looks, strict=True)))
    doubts = 1 - _shares(seen.values[seen.numbered]).max(axis=1)
    clear = np.interp(doubts.sum() / max(len(doubts), 1), CLEAR_GRID, (1, 0))
    return [_shares(head * scale**clear) for head, scale in zip(seen, CLEAR_SCALES, strict=False)]


def read_cells(flat: np.ndarray, first: Look) -> Cells:
    """The cells of an upright grid. Where the `first` look leaves a doubt, others from a little aside count too."""
    kinds, numbers, letters, marks = _probabilities([first])
    digits = np.where(first.numbered, numbers.max(axis=2), 1)
    digits *= np.where(kinds.argmax(axis=2) == Kind.SYMBOL, letters.max(axis=2), 1)
    if (kinds.max(axis=2) * digits * marks.max(axis=2)).min() < PLAIN:
        kinds, numbers, letters, marks = _probabilities([first, *(look(flat, shift) for shift in SHIFTS)])
    written = written_shares(flat, kinds[..., Kind.NUMBER], kinds[..., NOTE], marks[..., Mark.NONE] > 0.5)
    either = kinds[..., Kind.NUMBER] + kinds[..., NOTE]
    kinds[..., Kind.NUMBER] = either * (1 - written)
    kinds[..., Kind.BLANK] += either * written
    sure = (kinds[..., Kind.NUMBER] * numbers.max(axis=2) > PLAIN) & (marks.argmax(axis=2) <= Mark.KEPT)
    shaded = (marks.argmax(axis=2) == Mark.SHADED) & (kinds[..., Kind.NUMBER] > 0.5)
    numbers = compared(flat, numbers, shaded, sure * (1 + marks[..., Mark.NONE]))
    lettered = kinds[..., Kind.SYMBOL].max() > 1 - PLAIN
    return Cells(
        kinds[..., :NOTE],
        numbers,
        marks,
        letters[..., :-1].astype(np.float32) if lettered else None,
        either * written > 0.5,
    )
