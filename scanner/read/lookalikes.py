"""Compares a number under someone's shading with the clear numbers of the same grid, which share its type."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scanner.nets import quantile
from scanner.read.flatten import MARGIN, PITCH

SURE = 0.999  # probability of a number, beyond which it is not compared
MOST_RIVALS = MOST_COPIES = 5
SIDE, PLAY = 28, 3  # flat pixels: the middle of a cell, and how far a number may lie from its usual place
# A logistic regression on held-out scenes gave these: the nats against a number for each of its `_misfits`.
WEIGHTS = np.array([2.7, 1.15])
FLOORS = np.array([0.02, 0.005])  # the misfits of a perfect match


def _views(flat: np.ndarray, cell: np.ndarray) -> np.ndarray:
    """(shifts, pixels): a cell's ink at each small shift. Coloured ink is faint in it, and black is not."""
    y, x = round(MARGIN * PITCH) + cell * PITCH + (PITCH - SIDE) // 2 - PLAY
    ink = np.arctanh(flat[:3, y : y + SIDE + 2 * PLAY, x : x + SIDE + 2 * PLAY].clip(-0.99, 0.99)).min(axis=0)
    return sliding_window_view(ink, (SIDE, SIDE)).reshape(-1, SIDE * SIDE)


def _standard(views: np.ndarray) -> np.ndarray:
    views = views - views.mean(axis=-1, keepdims=True)
    return np.asarray(views / (np.linalg.norm(views, axis=-1, keepdims=True) + 1e-6))


def _pattern(copies: list[np.ndarray]) -> np.ndarray:
    """The ink that the views of these cells have in common, once they are laid on one another."""
    first = _standard(copies[0][len(copies[0]) // 2])
    laid = [views[(_standard(views) @ first).argmax()] for views in copies]
    ordered = np.sort([each - quantile(each, 0.3) for each in laid], axis=0)
    return np.asarray((ordered[(len(laid) - 1) // 2] + ordered[len(laid) // 2]) / 2)


def _misfits(views: np.ndarray, pattern: np.ndarray) -> np.ndarray:
    """As logs: how unlike the pattern a cell is, and how much of the pattern's ink it lacks. A pen only adds ink."""
    unlike = 1 - (_standard(views) @ _standard(pattern)).max()
    ink, wanted = views - quantile(views[len(views) // 2], 0.1), np.maximum(pattern, 0)
    lacking = (np.maximum(0.9 * wanted - ink, 0) ** 2).sum(axis=1).min() / (wanted @ wanted + 1e-6)
    return np.asarray(np.log(FLOORS + np.array([unlike, lacking])))


def compared(flat: np.ndarray, numbers: np.ndarray, shaded: np.ndarray, clear: np.ndarray) -> np.ndarray:
    """`numbers`, with the doubtful ones that are `shaded` moved towards the `clear` ones that they resemble.

    `clear` says how fit each cell is to stand for its number, and is 0 where it is not.
    """
    numbers, likeliest = numbers.copy(), numbers.argmax(axis=2)
    patterns: dict[int, np.ndarray] = {}
    for cell in np.argwhere(shaded & (numbers.max(axis=2) < SURE)):
        odds = numbers[tuple(cell)]
        rivals = [each for each in np.argsort(-odds)[:MOST_RIVALS].tolist() if clear[likeliest == each].any()]
        for number in set(rivals) - set(patterns):
            copies = sorted(
                np.argwhere((likeliest == number) & (clear > 0)), key=lambda at: -clear[tuple(at)]
            )
            patterns[number] = _pattern([_views(flat, each) for each in copies[:MOST_COPIES]])
        if len(rivals) > 1:
            views = _views(flat, cell)
            against = np.array([_misfits(views, patterns[number]) for number in rivals]) @ WEIGHTS
            # A number with no clear copy counts as matching about as well as those that have one.
            odds[rivals] *= np.exp(np.average(against, weights=np.sqrt(odds[rivals])) - against)
            odds /= odds.sum()
    return numbers
