"""Tells a handwritten number from print, by the network's opinion and by how unlike the grid's print it is."""

import numpy as np

from scanner.fitted import Evidence, fitted
from scanner.model.reading import FULL
from scanner.nets import quantile, sigmoid
from scanner.read.flatten import MARGIN, PITCH

INSET = 5  # flat pixels on each side of a cell that may hold its lines
FEWEST_PRINTED = 3
CORE = 0.55  # of a number's darkest ink: fainter pixels are not measured
#: Differences that print shows by chance: in hue, in log darkness, and in pixels of height and of place.
NOISE = np.array([0.02, 0.06, 0.4, 0.7])
# What another hue says is not fitted, as simulated scenes have print in several hues far more often than paper has.
OTHER_HUE, HUE_EVIDENCE = (3.0, 5.5), (0.0, 6.25)
WRITTEN_ON = 0.15  # how much rarer handwriting is on a page that shows none elsewhere than in those scenes


def _measures(flat: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """(n, 7) for (n, 2) cells: the colour of the ink, its log darkness, its height, and its (y, x) in the cell."""
    steps = np.arange(INSET, PITCH - INSET)
    down, across = (round(MARGIN * PITCH) + cells.T[..., None] * PITCH) + steps
    patches = flat[:3, down[:, :, None], across[:, None, :]].reshape(3, len(cells), -1)
    patches = np.arctanh(patches.clip(-0.99, 0.99))
    patches -= np.sort(patches, axis=2)[..., patches.shape[2] // 2, None]
    ink = np.sqrt((patches**2).sum(axis=0))
    darkest = np.sort(ink, axis=1)[:, -8] + 1e-3
    weights = np.maximum(ink - CORE * darkest[:, None], 0) + 1e-9
    weights /= weights.sum(axis=1, keepdims=True)
    colour = (patches * weights).sum(axis=2).T
    y, x = np.repeat(steps, len(steps)), np.tile(steps, len(steps))
    height = np.sqrt(np.maximum(weights @ y**2 - (weights @ y) ** 2, 0))
    # Beside a shadow, the lit paper may stand out most.
    colour *= np.sign(colour.sum(axis=1, keepdims=True))
    colour /= np.linalg.norm(colour, axis=1, keepdims=True) + 1e-9
    return np.column_stack([colour, np.log(darkest), height, weights @ y, weights @ x])


def _unlikeness(measures: np.ndarray, printed: np.ndarray) -> np.ndarray:
    """(n, 4): how far each cell is from those that are `printed` in hue, darkness, height and place, as a log."""
    gaps = measures - [quantile(each, 0.5) for each in measures[printed].T]
    gaps = np.column_stack(
        [np.linalg.norm(gaps[:, :3], axis=1), *np.abs(gaps[:, 3:5].T), np.linalg.norm(gaps[:, 5:], axis=1)]
    )
    return np.asarray(np.log1p((gaps / (NOISE + [quantile(each, 0.5) for each in gaps[printed].T])) ** 2))


def handwriting_evidence(
    flat: np.ndarray, number: np.ndarray, note: np.ndarray, unmarked: np.ndarray, texts: np.ndarray
) -> tuple[np.ndarray, Evidence]:
    """The cells that can be compared with the grid's print, and what says that each holds handwriting."""
    filled = number + note > 0.5
    compared = filled & unmarked & (filled.mean() < FULL)  # A full grid has no room for notes.
    if (printed := number[compared] > note[compared]).sum() < FEWEST_PRINTED:
        return np.zeros_like(compared), {}
    measures, texts = _measures(flat, np.argwhere(compared)), texts[compared]
    hue, darkness, height, place = _unlikeness(measures, printed).T
    for text in set(texts.tolist()):  # Some print gives each number a colour of its own.
        if printed[twins := texts == text].sum() > FEWEST_PRINTED:
            hue[twins] = np.maximum(hue[twins], _unlikeness(measures[twins], printed[twins])[:, 0])
    hue = np.interp(hue, OTHER_HUE, HUE_EVIDENCE)
    return compared, {"bias": 1.0, "hue": hue, "darkness": darkness, "height": height, "place": place}


def written_shares(
    flat: np.ndarray, number: np.ndarray, note: np.ndarray, unmarked: np.ndarray, texts: np.ndarray
) -> np.ndarray:
    """For each cell, the probability that a number in it is handwritten.

    `number` and `note` are the network's, and `texts` says which number each would be.
    """
    logits, filled = np.log(note + 1e-30) - np.log(number + 1e-30), number + note > 0.5
    if (number > 0.5).mean() > FULL:  # What fills a grid is its own, though it be copied by hand.
        return np.zeros_like(number)
    compared, evidence = handwriting_evidence(flat, number, note, unmarked, texts)
    if evidence:
        # This is fitted apart from the network, which is surer of a hand that it never saw than it should be.
        logits[compared] += fitted().logits("handwriting", evidence) + evidence["hue"]
    # Whoever has written in one cell may well have written in another.
    signs = np.logaddexp(0, logits + np.log(WRITTEN_ON)) * filled
    return sigmoid(logits + np.log(1 - (1 - WRITTEN_ON) * np.exp(signs - signs.sum())))
