"""The audit of the shading: a shaded cell looks like the others, and no bare cell is darker than its neighbours."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scanner.read.audit.ink import SPREADS, Ink, ranked, tiles

OTHER_TONE = 0.08  # the step of tone against every neighbour that makes a misfit of 1
#: The share of the cells; where more are darker than their neighbours, that is the page's pattern.
MOST_SHADED = 0.42
FEWEST_SHADED = 3  # that show what shading looks like
PALE = 0.5  # of the way from a usual shaded cell to a bare one, which makes a misfit of 1
FEWEST_WALLED_IN = 4  # bare cells with shading on all four sides, which no player leaves
GRAIN = 0.002  # the least spread of a measure
TONE_AND_HUES = np.array([[1, 1, 1], [3, 0, -3], [-1, 2, -1]]) / 3


def _looks(ink: Ink, shaded: np.ndarray) -> np.ndarray:
    """(rows, cols, 6): each cell's tone and hues beside the bare ones around it, and its strokes' amount and slants."""
    cells = tiles(ink.colours)[..., 2:-2, 2:-2]
    means, grey = np.moveaxis(cells.mean(axis=(3, 4)), 0, -1), cells.mean(axis=0)
    bare = np.pad(
        np.where(shaded[..., None], np.inf, means), ((1, 1), (1, 1), (0, 0)), constant_values=np.inf
    )
    around = np.sort(sliding_window_view(bare, (3, 3), axis=(0, 1)).reshape(*means.shape, 9))
    paper = np.take_along_axis(around, (around < np.inf).sum(axis=3, keepdims=True) // 2, 3)[..., 0]
    corner = grey[..., 1:, 1:]
    down, across, falling, rising = (
        np.abs(one - other).mean(axis=(2, 3))
        for one, other in (
            (corner, grey[..., :-1, 1:]),
            (corner, grey[..., 1:, :-1]),
            (corner, grey[..., :-1, :-1]),
            (grey[..., 1:, :-1], grey[..., :-1, 1:]),
        )
    )
    tints = np.where(paper < np.inf, means - paper, 0) @ TONE_AND_HUES.T
    return np.dstack([tints, down + across, down - across, falling - rising])


def _lacking(ink: Ink, shaded: np.ndarray) -> np.ndarray:
    """How far each cell falls short of the usual shading, in the measures that best tell that from bare cells."""
    if shaded.sum() < FEWEST_SHADED or shaded.all():
        return np.zeros(shaded.shape)
    looks = _looks(ink, shaded)
    usual, bare = ranked(looks[shaded].T), ranked(looks[~shaded].T)
    spreads = GRAIN + np.maximum(
        ranked(np.abs(looks[shaded] - usual).T), ranked(np.abs(looks[~shaded] - bare).T)
    )
    gaps = (usual - bare) / spreads
    apart = np.linalg.norm(gaps) + 1e-6
    return np.asarray((usual - looks) / spreads @ gaps / apart / max(PALE * apart, 0.7 * SPREADS))


def _chequers(shaded: np.ndarray) -> np.ndarray:
    """The shaded cells that are more likely the dark squares of a chequered board."""
    walled_in = (
        shaded[:-2, 1:-1] & shaded[2:, 1:-1] & shaded[1:-1, :-2] & shaded[1:-1, 2:] & ~shaded[1:-1, 1:-1]
    )
    colours = np.indices(shaded.shape).sum(axis=0) % 2
    counts = np.bincount(colours[1:-1, 1:-1][walled_in], minlength=2)
    return np.asarray(shaded & (counts[1 - colours] >= FEWEST_WALLED_IN))


def audit_marks(ink: Ink, shaded: np.ndarray) -> np.ndarray:
    """Each cell's misfit. Tones are compared just across an edge, which a shadow seldom follows."""
    cells = tiles(ink.colours.mean(axis=0) * ink.darkness)
    near, along = slice(2, 5), slice(2, -2)
    sides = [cells[..., near, along], cells[..., ::-1, :][..., near, along]]
    sides += [cells[..., along, near], cells[..., ::-1][..., along, near]]
    top, bottom, left, right = (ranked(side.reshape(*shaded.shape, -1), 0.3) for side in sides)
    steps = np.full((4, *shaded.shape), np.inf)
    steps[0, 1:] = np.where(shaded[:-1], np.inf, top[1:] - bottom[:-1])
    steps[1, :-1] = np.where(shaded[1:], np.inf, bottom[:-1] - top[1:])
    steps[2, :, 1:] = np.where(shaded[:, :-1], np.inf, left[:, 1:] - right[:, :-1])
    steps[3, :, :-1] = np.where(shaded[:, 1:], np.inf, right[:, :-1] - left[:, 1:])
    darker: np.ndarray = np.nan_to_num(steps.min(axis=0), posinf=0)
    chequered = (darker > OTHER_TONE / 2).mean() > MOST_SHADED
    unlike = np.maximum(_lacking(ink, shaded), _chequers(shaded))
    return np.asarray(np.where(shaded, unlike, darker / OTHER_TONE * (not chequered)))
