"""A scanner's streak. Between the grid's lines it shows by its length, and on one by running on past the frame."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scanner.read.audit.ink import EDGE, LEAST_INK, PITCH, spread

STEEPEST = 0.06  # slant against the grid's lines
LEVELS = (3, 16)  # pixels below the top of each row, between its numbers and its lines
MOST_LEVELS = 90
FAINTEST = 3 * LEAST_INK
#: The shares of its length where it shows, and where no line of the grid explains that, beyond the share beside it.
SHOWS, UNEXPLAINED = 0.8, 0.5
BESIDE = 4  # pixels
REACH = 7  # pixels from a cell's middle, within which it may cross the number
#: Pixels from the frame's middle: to the end of its ink, to where a narrow margin is looked at from, and to the last.
FRAME_ENDS, NEAREST, FARTHEST = 6, 2, 26
NEAR = 2  # pixels: so much of a line counts on one side, if it runs far on the other
DRIFTS = (-1, 0, 1)  # pixels by which a line may wander aside there, where the lattice is only guessed


def _in_a_margin(strokes: np.ndarray, shown: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The ink at each x that runs from the frame most of the way to the picture's edge, and that which starts to.

    The rows lead away from the frame. Where the picture shows none of them, nothing speaks against a line.
    """
    out, last = np.arange(FARTHEST)[:, None], shown[:FARTHEST].sum(axis=0)
    first = (last - FRAME_ENDS).clip(NEAREST, FRAME_ENDS)
    strokes, seen = strokes[:FARTHEST], (out >= first) & (out < last)
    strokes = strokes - np.minimum(np.roll(strokes, BESIDE, 1), np.roll(strokes, -BESIDE, 1))  # not the frame
    strokes = np.where(seen, np.maximum.reduce([np.roll(strokes, x, 1) for x in DRIFTS]), np.inf)
    near = np.where(out < first + NEAR, strokes, np.inf).min(axis=0)  # A caption does not touch the frame.
    far = np.sort(strokes, axis=0)[(0.35 * seen.sum(axis=0)).astype(int), np.arange(len(last))]
    return np.where(far < np.inf, np.minimum(far, near), 0), near


def running_on(strokes: np.ndarray, shown: np.ndarray) -> np.ndarray:
    """At each x, the depth of a line that runs on above and below the grid. `shown` pixels lie within the photo."""
    ways = slice(EDGE - 1, None, -1), slice(-EDGE, None)
    far, near = np.array([_in_a_margin(strokes[way], shown[way]) for way in ways]).swapaxes(0, 1)
    return np.asarray(spread(np.minimum(far.max(axis=0), near.min(axis=0))[None], 2)[0])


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
