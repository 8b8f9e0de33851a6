"""A scanner's streak: one straight line that runs through the whole grid, off its own lines."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scanner.read.audit.ink import EDGE, LEAST_INK, PITCH

STEEPEST = 0.06  # slant against the grid's lines
LEVELS = (3, 16)  # pixels below the top of each row, between its numbers and its lines
MOST_LEVELS = 90
FAINTEST = 3 * LEAST_INK
#: The shares of its length where it shows, and where no line of the grid explains that, beyond the share beside it.
SHOWS, UNEXPLAINED = 0.8, 0.5
BESIDE = 4  # pixels
REACH = 7  # pixels from a cell's middle, within which it may cross the number


def streaked(strokes: np.ndarray, excess: np.ndarray) -> np.ndarray:
    """The cells that a streak down the picture crosses. `excess` is the ink that the lines do not explain."""
    rows, cols = ((side - 2 * EDGE) // PITCH for side in strokes.shape)
    levels = (EDGE + PITCH * np.arange(-1, rows + 1)[:, None] + LEVELS).ravel()
    levels = levels[:: 1 + len(levels) // MOST_LEVELS]
    half = len(strokes) / 2
    most = int(STEEPEST * half)
    slants = np.arange(-most, most + 1) / half
    shifts = most + np.outer(slants, levels - half).round().astype(int)

    def shares(ink: np.ndarray) -> np.ndarray:
        """By slant, and by x half way down."""
        dark = np.pad(ink[levels] > FAINTEST, ((0, 0), (most + 1, most + 1)))
        views = sliding_window_view(dark[:, 2:] | dark[:, 1:-1] | dark[:, :-2], ink.shape[1], axis=1)
        return np.asarray(views[np.arange(len(levels)), shifts].sum(axis=1, dtype=np.uint8) / len(levels))

    shown, own = shares(strokes), shares(excess)
    own -= np.maximum(np.roll(own, BESIDE, axis=1), np.roll(own, -BESIDE, axis=1))
    score = (shown > SHOWS) * (own > UNEXPLAINED) * (shown + own)
    slant, x = np.unravel_index(score.argmax(), score.shape)
    y, middles = (EDGE + PITCH * (np.arange(count) + 0.5) for count in (rows, cols))
    return np.asarray((np.abs((x + slants[slant] * (y - half))[:, None] - middles) < REACH) & score.any())
