"""The cell network's view of a flat grid: what is printed in each cell, what mark lies over it, and the pose."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scanner import nets
from scanner.model.reading import CLEAR, LETTERS, Kind, Mark
from scanner.read.closeups import CloseLook, look_closely
from scanner.read.flatten import MARGIN, PITCH

HEADS = (5, 100, len(LETTERS) + 1, 4, 8, 3)  # kind, number, letter or other symbol, mark, pose, box
NOTE = len(Kind)  # the network's one further kind: no print, but a handwritten number
RIM = 8  # flat pixels around the cells that the network is shown
LONGEST_BLOCK = 20  # cells a side that are read at once, and so compared with each other
#: Flat pixels down and across, for further looks. The first layer strides by four, so each gives it other samples.
SHIFTS = (-1, 1)


class Look(NamedTuple):
    """The network's logits by (row, col), in the order of HEADS."""

    kinds: np.ndarray
    values: np.ndarray
    letters: np.ndarray
    marks: np.ndarray
    poses: np.ndarray  # Their mean is the log likelihood of each pose of the whole grid.
    boxes: np.ndarray  # in cells: the steps down and across to the middle of the text, and its digits' height

    @property
    def printed(self) -> np.ndarray:
        return np.isin(self.kinds.argmax(axis=2), (Kind.NUMBER, Kind.SYMBOL))

    @property
    def numbered(self) -> np.ndarray:
        return np.asarray(self.kinds.argmax(axis=2) == Kind.NUMBER)

    @property
    def shaded(self) -> np.ndarray:
        return np.asarray(self.marks.argmax(axis=2) == Mark.SHADED)

    @property
    def numbers(self) -> np.ndarray:
        """The likeliest in each cell, if it is numbered."""
        return np.asarray(self.values.argmax(axis=2))

    @property
    def texts(self) -> np.ndarray:
        """The likeliest number in each cell or, counting down from -1, the likeliest letter."""
        return np.where(
            self.kinds.argmax(axis=2) == Kind.SYMBOL, -1 - self.letters.argmax(axis=2), self.numbers
        )

    def closely(self, flat: np.ndarray, cells: np.ndarray) -> CloseLook:
        """A close look at the cells of a mask. A grid's digits are all of one height."""
        heights = self.boxes[self.printed if self.printed.any() else cells, 2]
        middles = np.argwhere(cells) + 0.5 + self.boxes[cells, :2]
        return look_closely(flat, middles, nets.quantile(heights, 0.5) if cells.any() else 0)


def _spans(cells: int, shift: int) -> list[slice]:
    """The flat pixels of each of the equal blocks into which a side is cut."""
    blocks, start = -(-cells // LONGEST_BLOCK), round(MARGIN * PITCH) + shift
    cuts = [start + cells * n // blocks * PITCH for n in range(blocks + 1)]
    return [slice(low - RIM, high + RIM) for low, high in pairwise(cuts)]


def look(flat: np.ndarray, shift: int = 0) -> Look:
    """The network's answer. Its numbers mean something only if the grid is upright."""
    down, across = (_spans(round(side / PITCH - 2 * MARGIN), shift) for side in flat.shape[1:])
    logits = np.block([[nets.run("cells", flat[:3, rows, cols]) for cols in across] for rows in down])
    return Look(*np.split(np.moveaxis(logits, 0, -1).astype(float), np.cumsum(HEADS)[:-1], axis=2))


def looked_again(flat: np.ndarray, seen: Look) -> Look:
    """Where any cell's print is unclear, the mean of several looks, which errs less than one."""
    kinds, numbers = (nets.softmax(each).max(axis=2) for each in (seen.kinds, seen.values))
    if (kinds * np.where(seen.numbered, numbers, 1)).min() > CLEAR:
        return seen
    looks = seen, *(look(flat, shift) for shift in SHIFTS)
    return Look(*(np.mean(head, axis=0) for head in zip(*looks, strict=True)))
