"""The cell network's view of each cell: what is printed, what mark lies over it, and how it is turned."""

from dataclasses import dataclass

import cv2
import numpy as np

from scanner import nets
from scanner.model.reading import Kind
from scanner.nets import log_softmax
from scanner.read.flatten import PATCH

HEADS = (4, 10, 10, 4, 4)  # kind, tens, units, mark, turn
BATCH = 64  # cells; one fixed size, so that OpenCV plans the network once and stays in the cache
SURE = 0.999  # probability, beyond which a second look changes nothing
SECOND_LOOKS = ((0.92, 0.5, 0.5), (1.08, -0.5, -0.5), (1.0, 1.0, -1.0), (1.0, -1.0, 1.0))  # zoom, x, y
MOST_SECOND_LOOKS = 128  # cells


@dataclass(frozen=True, eq=False)
class Cells:
    """Probabilities for n cells. `turns` holds the log probability of each count of quarter turns from upright."""

    kinds: np.ndarray
    numbers: np.ndarray
    marks: np.ndarray
    turns: np.ndarray

    @property
    def certainty(self) -> np.ndarray:
        """The probability of each cell's likeliest content."""
        numbered = self.kinds.argmax(axis=1) == Kind.NUMBER
        return np.asarray(self.kinds.max(axis=1) * np.where(numbered, self.numbers.max(axis=1), 1))


def cell_logits(patches: np.ndarray) -> np.ndarray:
    """The network's (n, 32) answers for (n, PATCH, PATCH) patches."""
    padded = np.pad(patches, ((0, -len(patches) % BATCH), (0, 0), (0, 0)))
    answers = [nets.run("cells", padded[start : start + BATCH]) for start in range(0, len(padded), BATCH)]
    return np.concatenate(answers)[: len(patches)]


def decode(logits: np.ndarray) -> Cells:
    """Probabilities from the network's answers."""
    heads = np.split(logits.astype(float), np.cumsum(HEADS)[:-1], axis=1)
    kinds, tens, units, marks, turns = (log_softmax(head) for head in heads)
    numbers = np.exp(tens[:, :, None] + units[:, None, :]).reshape(-1, 100)
    return Cells(np.exp(kinds), numbers, np.exp(marks), turns)


def _nudged(patch: np.ndarray, zoom: float, x: float, y: float) -> np.ndarray:
    centre = (PATCH - 1) / 2 * (1 - zoom)
    move = np.array([[zoom, 0, centre + x], [0, zoom, centre + y]])
    return cv2.warpAffine(patch, move, (PATCH, PATCH), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def look_again(patches: np.ndarray, logits: np.ndarray) -> Cells:
    """The cells, with each doubted one averaged over a few slightly moved views."""
    first = decode(logits)
    certainty = np.minimum(first.certainty, first.marks.max(axis=1) + 0.02)
    doubted = np.argsort(certainty)[: min(MOST_SECOND_LOOKS, int((certainty < SURE).sum()))]
    if not len(doubted):
        return first
    views = np.stack([_nudged(patches[i], *look) for i in doubted for look in SECOND_LOOKS])
    again = cell_logits(views).reshape(len(doubted), len(SECOND_LOOKS), -1)
    logits = logits.copy()
    logits[doubted] = (logits[doubted] + again.sum(axis=1)) / (1 + len(SECOND_LOOKS))
    return decode(logits)
