"""The audit of the shading: a shaded cell looks like the others, and no bare cell is darker than its neighbours."""

import math

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scanner.read.audit.ink import EDGE, PITCH, Ink, ranked, steps_across, tiles
from scanner.read.flatten import squares

OTHER_TONE = 0.08  # the step of tone against every neighbour that makes a misfit of 1
PASSED_OVER = 0.8  # the misfit of a bare cell which shows that the network has missed shading
FEWEST_SHADED = 3  # that show what shading looks like
LIKEST_SHADED, LIKEST_BARE = 5, 3  # cells that each is compared with, so that two false ones clear no third
TELLING = 2  # how much more a difference counts if it is one that tells shading from bare cells
USUAL_MISFIT = 0.58  # of a shaded cell, which says nothing either way
FEWEST_WALLED_IN = 4  # bare cells with shading on all four sides, which no player leaves
#: The probability of a solid fill that grey print gets in most cells, though it looks drawn, and a hand in few.
MAYBE_SOLID = 0.01
COARSEST_RULING, FINE = 4, 7  # lines to a cell's side
EVEN = 0.06  # the strength of fine lines, under which a fill is even. A scribble has more.
#: The strength of any ruling that a hand reaches, and how much more makes printed hatching ten times likelier.
BY_HAND, RULED_TENFOLD = 0.11, 0.017
RULED_SIDE, MOST_RULED = 32, 16  # pixels of the flat picture, and cells, that are looked at for that
EVEN_IS_PRINT, RULED_IS_PRINT = 30.0, 1e5  # times
#: Waves a pixel of the flat picture, and the lines to a cell's side for each pair of those, down and across.
RATES = np.arange(-RULED_SIDE, RULED_SIDE + 1) / (2 * RULED_SIDE)
LINES = 2 * PITCH * np.hypot(RATES[:, None], RATES[RULED_SIDE:])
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
    """(4, rows, cols): how much darker a cell is than the bare one on each side, or NaN where there is none."""
    right, below = steps_across(ink.colours.mean(axis=0) * ink.darkness, 0.3)
    steps = np.full((4, *shaded.shape), np.nan)
    steps[0, 1:] = np.where(shaded[:-1], np.nan, below)
    steps[1, :-1] = np.where(shaded[1:], np.nan, -below)
    steps[2, :, 1:] = np.where(shaded[:, :-1], np.nan, right)
    steps[3, :, :-1] = np.where(shaded[:, 1:], np.nan, -right)
    return steps


def tones_in(flat: np.ndarray) -> np.ndarray:
    """(2, rows, cols): how dark and how coloured most of each cell is, beyond its neighbours, which share its light.

    The steps across its edges would miss a disc, or a fill that stops short of the lines.
    """
    cells = tiles(flat[:3, ::2, ::2])[..., 3:-3:2, 3:-3:2]
    cells = np.stack([cells.mean(axis=0), cells.max(axis=0) - cells.min(axis=0)])
    tones = ranked(cells.reshape(*cells.shape[:3], -1))
    wide = np.pad(tones, ((0, 0), (1, 1), (1, 1)), "reflect")
    around = wide[:, :-2, 1:-1] + wide[:, 2:, 1:-1] + wide[:, 1:-1, :-2] + wide[:, 1:-1, 2:]
    return np.asarray(tones - around / 4)


def _ruling(flat: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """For each direction and spacing of lines, how strongly nearly all of some cells show it, from 0 to 1."""
    corners = 2 * (EDGE + PITCH * np.argwhere(cells)[:MOST_RULED]) + 4
    grey = squares(flat[:3], corners, RULED_SIDE).mean(axis=1)
    signs = np.sign([each - cv2.blur(each, (7, 7)) for each in grey])
    # A Fourier transform, spelt out, as the site's NumPy has none.
    basis = np.exp(2j * np.pi * np.outer(RATES, range(RULED_SIDE)))
    waves = np.abs(basis @ signs @ basis[RULED_SIDE:].T) / RULED_SIDE**2
    return ranked(np.moveaxis(waves, 0, -1), 0.2)


def likelier_printed(flat: np.ndarray, shaded: np.ndarray, solid: np.ndarray) -> float:
    """How many times likelier the shading is to be printed than `solid` says, from all its cells together."""
    if shaded.sum() < FEWEST_SHADED or shaded.all():
        return 1.0
    ruling = _ruling(flat, shaded) - _ruling(flat, ~shaded)  # A monitor's moire rules both.
    if ruling[LINES > FINE].max() < EVEN and ranked(solid[shaded], 0.25) > MAYBE_SOLID:
        return EVEN_IS_PRINT
    tenfolds = (float(ruling[LINES > COARSEST_RULING].max()) - BY_HAND) / RULED_TENFOLD
    return min(math.pow(10, max(tenfolds, 0)), RULED_IS_PRINT)


def audit_marks(ink: Ink, shaded: np.ndarray) -> np.ndarray:
    """Each cell's misfit."""
    steps = _steps(ink, shaded) / OTHER_TONE
    least, most = (np.nan_to_num(each.reduce(steps)) for each in (np.fmin, np.fmax))
    chequers = _chequers(shaded | (least > 0.5))
    if (passed_over := ~shaded & ~chequers & (least > PASSED_OVER)).any():
        # Then more may have been, and cells that touch hide each other's step. Those are just the mistakes.
        least = np.maximum(least, (most / (PASSED_OVER * ranked(least[passed_over]))).clip(max=1))
    return np.asarray(np.where(shaded, np.maximum(_unlike_shading(ink, shaded), chequers), least * ~chequers))
