"""The audit of the shading: a shaded cell looks like the others, and no bare cell is darker than its neighbours."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scanner.read.audit.ink import Ink, ranked, tiles

OTHER_TONE = 0.08  # the step of tone against every neighbour that makes a misfit of 1
PASSED_OVER = 0.8  # the misfit of a bare cell which shows that the network has missed shading
FEWEST_SHADED = 3  # that show what shading looks like
LIKEST_SHADED, LIKEST_BARE = 5, 3  # cells that each is compared with, so that two false ones clear no third
TELLING = 2  # how much more a difference counts if it is one that tells shading from bare cells
USUAL_MISFIT = 0.58  # of a shaded cell, which says nothing either way
FEWEST_WALLED_IN = 4  # bare cells with shading on all four sides, which no player leaves
EVEN = 0.05  # the grain of a printed fill, as a share of its tone
#: The probability of a solid fill that printed hatching gets in most cells, though it looks drawn, and a hand in few.
MAYBE_HATCHED = 0.03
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


def _unlike_shading(ink: Ink, shaded: np.ndarray) -> np.ndarray:
    """For each shaded cell, how far it is from the likest other shading, over how far from the likest bare cells."""
    misfits: np.ndarray = USUAL_MISFIT * shaded
    if shaded.sum() < FEWEST_SHADED or shaded.all():
        return misfits
    looks = _looks(ink, shaded)
    kinds = looks[shaded], looks[~shaded]
    spreads = GRAIN + np.maximum(*(ranked(np.abs(each - ranked(each.T)).T) for each in kinds))
    telling = (ranked(kinds[0].T) - ranked(kinds[1].T)) / spreads
    looks = looks / spreads
    looks = np.dstack([looks, looks @ telling * TELLING / (np.linalg.norm(telling) + 1e-6)])
    kinds = looks[shaded], looks[~shaded]
    for cell in map(tuple, np.argwhere(shaded)):
        own, bare = (np.sort(np.linalg.norm(each - looks[cell], axis=1)) for each in kinds)
        misfits[cell] = own[1 : 1 + LIKEST_SHADED].mean() / (bare[:LIKEST_BARE].mean() + 1e-6)
    return misfits


def _chequers(dark: np.ndarray) -> np.ndarray:
    """The cells of a chequered board's darker colour, if the `dark` cells show one."""
    walled_in = dark[:-2, 1:-1] & dark[2:, 1:-1] & dark[1:-1, :-2] & dark[1:-1, 2:] & ~dark[1:-1, 1:-1]
    colours = np.indices(dark.shape).sum(axis=0) % 2
    counts = np.bincount(colours[1:-1, 1:-1][walled_in], minlength=2)
    return np.asarray(counts[1 - colours] >= FEWEST_WALLED_IN)


def _steps(ink: Ink, shaded: np.ndarray) -> np.ndarray:
    """(4, rows, cols): how much darker a cell is than the bare one on each side, or NaN where there is none.

    Tones are compared just across an edge, which a shadow seldom follows.
    """
    cells = tiles(ink.colours.mean(axis=0) * ink.darkness)
    near, along = slice(2, 5), slice(2, -2)
    sides = [cells[..., near, along], cells[..., ::-1, :][..., near, along]]
    sides += [cells[..., along, near], cells[..., ::-1][..., along, near]]
    top, bottom, left, right = (ranked(side.reshape(*shaded.shape, -1), 0.3) for side in sides)
    steps = np.full((4, *shaded.shape), np.nan)
    steps[0, 1:] = np.where(shaded[:-1], np.nan, top[1:] - bottom[:-1])
    steps[1, :-1] = np.where(shaded[1:], np.nan, bottom[:-1] - top[1:])
    steps[2, :, 1:] = np.where(shaded[:, :-1], np.nan, left[:, 1:] - right[:, :-1])
    steps[3, :, :-1] = np.where(shaded[:, 1:], np.nan, right[:, :-1] - left[:, 1:])
    return steps


def tints_in(flat: np.ndarray) -> np.ndarray:
    """(rows, cols, 3): the colour that covers most of each cell."""
    cells = tiles(flat[:3, ::2, ::2])[..., 3:-3:2, 3:-3:2]
    return np.moveaxis(ranked(cells.reshape(*cells.shape[:3], -1)), 0, -1)


def looks_printed(flat: np.ndarray, shaded: np.ndarray, solid: np.ndarray) -> bool:
    """Whether the shading is an even fill or a printed hatching. `solid` is the network's probability of those."""
    if shaded.sum() < FEWEST_SHADED or shaded.all():
        return False
    if ranked(solid[shaded], 0.25) > MAYBE_HATCHED:
        return True
    cells = tiles(flat[:3, ::2, ::2].mean(axis=0))[..., 3:-3, 3:-3].reshape(*shaded.shape, -1)
    tones = ranked(cells)
    grain = ranked(np.abs(cells[shaded] - tones[shaded, None]).ravel(), 0.4)  # Numbers cover less than half.
    return bool(grain < EVEN * abs(ranked(tones[shaded]) - ranked(tones[~shaded])))


def audit_marks(ink: Ink, shaded: np.ndarray) -> np.ndarray:
    """Each cell's misfit."""
    steps = _steps(ink, shaded) / OTHER_TONE
    least, most = (np.nan_to_num(each.reduce(steps)) for each in (np.fmin, np.fmax))
    chequers = _chequers(shaded | (least > 0.5))
    if (passed_over := ~shaded & ~chequers & (least > PASSED_OVER)).any():
        # Then more may have been, and cells that touch hide each other's step. Those are just the mistakes.
        least = np.maximum(least, (most / (PASSED_OVER * ranked(least[passed_over]))).clip(max=1))
    return np.asarray(np.where(shaded, np.maximum(_unlike_shading(ink, shaded), chequers), least * ~chequers))
