"""A close look at single numbers and letters, each cut out round its middle and brought to one size.

The cell network sees a number wherever it stands and however small it is, and has little room left for its shape. The
close-up network sees nothing else, so it is the better judge of what a number is, and of which way up it stands.
"""

from typing import NamedTuple

import numpy as np

from scanner import nets
from scanner.model.reading import LETTERS
from scanner.read.flatten import MARGIN, PITCH, squares

#: Number or symbol, number, letter or other symbol, pose, and box: the steps down and across to the text's middle, in
#: digits' heights, and the log of how much larger it is than it should be.
HEADS = (2, 100, len(LETTERS) + 1, 8, 3)
SIDE, HEIGHT = 32, 16  # pixels: of a close-up, and of a digit in it
HEIGHTS = (0.18, 0.85)  # cells: the least and the most that a digit is taken to be
CORE = 10  # pixels to each side of the middle, whose contrast is evened out
FAINTEST = 0.04  # the spread of the flat picture there, under which it is not amplified further
ASTRAY = 0.16  # in digits' heights, or in log size: a close-up that misses its text by more is cut out again
MOST_LOOKS = 3
MOST_AT_ONCE = 128  # so that a giant fits in a phone's memory


class CloseLook(NamedTuple):
    """The network's logits for each close-up, in the order of HEADS. The poses are log likelihoods."""

    kinds: np.ndarray
    values: np.ndarray
    letters: np.ndarray
    poses: np.ndarray
    closeups: np.ndarray  # what it was shown


def closeups(flat: np.ndarray, middles: np.ndarray, height: float, side: int = SIDE) -> np.ndarray:
    """(n, 3, side, side) from -1 to 1. The (n, 2) `middles` and the digits' `height` are in cells."""
    step = float(np.clip(height, *HEIGHTS)) * PITCH / HEIGHT
    reach, wanted = int(side * step / 2) + 2, (middles.T + MARGIN) * PITCH - 0.5
    firsts = (wanted.round().astype(int) - reach).T.clip(0, np.subtract(flat.shape[1:], 2 * reach + 1)).T
    pixels = firsts[..., None] + np.arange(2 * reach + 1)
    places = wanted[..., None] + (np.arange(side) - (side - 1) / 2) * step
    places = places.clip(pixels[..., :1], pixels[..., -1:])
    tents = np.maximum(max(step, 1) - np.abs(places[..., None] - pixels[:, :, None]), 0).astype(np.float32)
    down, across = tents / tents.sum(axis=3, keepdims=True)
    cut = down[:, None] @ squares(flat[:3], firsts.T, 2 * reach + 1) @ across.swapaxes(1, 2)[:, None]
    cut = np.arctanh(cut.clip(-0.98, 0.98))
    core = (..., *[slice(side // 2 - CORE, side // 2 + CORE)] * 2)
    cut -= cut[core].mean(axis=(2, 3), keepdims=True)
    return np.asarray(np.tanh(0.4 * cut / (cut[core].std(axis=(1, 2, 3), keepdims=True) + FAINTEST)))


def look_closely(flat: np.ndarray, middles: np.ndarray, height: float) -> CloseLook:
    """The numbers and letters mean something only if the grid is upright.

    The network also says where each text stands in its close-up, and how large it is, and so leads to a better one.
    """
    middles, again = middles.copy(), np.arange(len(middles))
    logits, shown = np.zeros((len(again), sum(HEADS))), np.zeros((len(again), 3, SIDE, SIDE), np.float32)
    for _ in range(MOST_LOOKS if len(again) else 0):
        height = float(np.clip(height, *HEIGHTS))
        for part in np.split(again, range(MOST_AT_ONCE, len(again), MOST_AT_ONCE)):
            shown[part] = closeups(flat, middles[part], height)
            logits[part] = nets.run_all("closeups", shown[part])[..., 0, 0]
        steps, growth = logits[again, -3:-1], nets.quantile(logits[:, -1], 0.5)
        middles[again] += height * steps
        if abs(growth) > ASTRAY:
            height, again = height * np.exp(growth), np.arange(len(middles))
        elif not len(again := again[np.abs(steps).max(axis=1) > ASTRAY]):
            break
    kinds, values, letters, poses, _ = np.split(logits, np.cumsum(HEADS)[:-1], axis=1)
    return CloseLook(kinds, values, letters, poses, shown)
