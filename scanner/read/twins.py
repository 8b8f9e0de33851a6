"""Compares a close-up with the clear copies of each text in the same grid, which share its font."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scanner.nets import quantile
from scanner.read.closeups import SIDE

PLAY = 2  # pixels by which a text may miss the middle of its close-up
WINDOW = np.outer(
    *(np.exp(-((np.linspace(-reach, reach, SIDE - 2 * PLAY - 2)) ** 4)) for reach in (1.45, 1.3))
)
FLOOR = 0.01  # the misfit of a perfect match
USUAL = 0.04  # that between two copies, in a grid that has too few to show it
MOST = 3.0  # nats
SURE = 0.9  # the probability of a text, from which a close-up may stand for it
MOST_COPIES = 3


def _views(closeups: np.ndarray, play: int) -> np.ndarray:
    """(n, shifts, pixels): each close-up in grey and a little blurred, at each shift, ready to be correlated."""
    grey, rim = closeups.sum(axis=1), PLAY - play
    for _ in range(2):
        grey = (grey[:, :-2] + 3 * grey[:, 1:-1] + grey[:, 2:]).swapaxes(1, 2)
    inner = slice(rim, SIDE - 2 - rim)
    views = sliding_window_view(grey[:, inner, inner], WINDOW.shape, axis=(1, 2)).reshape(
        len(grey), -1, WINDOW.size
    )
    weights = WINDOW.ravel().astype(np.float32)
    views = (views - (views @ weights / weights.sum())[..., None]) * np.sqrt(weights)
    return np.asarray(views / (np.sqrt(np.einsum("nsp,nsp->ns", views, views))[..., None] + 1e-6))


def _misfits(closeups: np.ndarray, others: np.ndarray) -> np.ndarray:
    """(closeups, others): from 0 where two show the same shape, in any colours, to 1."""
    views = _views(closeups, PLAY)
    likeness = views.reshape(-1, WINDOW.size) @ _views(others, 0)[:, 0].T
    return np.asarray(1 - np.abs(likeness).reshape(*views.shape[:2], -1).max(axis=1))


def copy_ranks(texts: np.ndarray, order: np.ndarray) -> np.ndarray:
    """For each place, how many others with its text come before it in this order."""
    ranked = np.lexsort((order, texts))
    ranks = np.empty(len(texts), int)
    ranks[ranked] = np.arange(len(texts)) - np.searchsorted(texts[ranked], texts[ranked])
    return ranks


def twin_evidence(closeups: np.ndarray, odds: np.ndarray, shaded: np.ndarray) -> dict[str, np.ndarray]:
    """Nats by (close-up, text), as the networks' `odds` are. Under shading, the best match counts as a perfect one."""
    texts, sure = odds.argmax(axis=1), odds.max(axis=1) * ~shaded
    models = np.flatnonzero((sure > SURE) & (copy_ranks(texts, -sure) < MOST_COPIES))
    nearest = np.full(odds.shape, np.inf)
    if len(models):
        misfits = _misfits(closeups, closeups[models])
        misfits[models, np.arange(len(models))] = np.inf
        np.minimum.at(nearest.T, texts[models], misfits.T)
    own = nearest[np.arange(len(texts)), texts][sure > SURE]
    usual = quantile(own[own < np.inf], 0.5) if (own < np.inf).sum() > MOST_COPIES else USUAL
    matched = np.where(shaded, nearest.min(axis=1).clip(max=1), usual)[:, None]
    found = nearest < np.inf
    unlike = -np.log((nearest + FLOOR) / (matched + FLOOR)).clip(0, MOST) * found
    return {
        "twins": unlike * ~shaded[:, None],
        "twins, under shading": unlike * shaded[:, None],
        "has twins": found.astype(float),
    }
