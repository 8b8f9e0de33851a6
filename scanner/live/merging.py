"""Several frames make one reading.

Each place is read from the frame that shows it most clearly, as measured on the picture and not by how sure a
network is. Nothing is multiplied or counted, so a view that is repeated adds nothing. Where another frame clearly
shows something else, the two get the same odds, and the place is marked as one that the reading does not explain.
"""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scanner.live.patch import beside
from scanner.model.reading import CLEAR, DISPUTED, LETTERS, Kind, Mark, Misfits, Reading, misfit_chance

MOST_DISPUTES = 1  # places at which two frames may clearly differ, and yet show one puzzle
LEAST_SHARED = 0.3  # of the cells, which a frame must share with the others, to be known for the same puzzle
FULL = (
    0.75  # in a grid with print in this share of its cells, the lines are no walls, whatever they look like
)
UNSEEN = 0.6  # the probability that a cell which no frame shows is not what it seems
UNSEEN_WALL = (
    0.3  # that an edge between two such cells is a wall, at least; glare hides walls, and makes none
)
NUMBERS = slice(len(Kind), len(Kind) + 100)  # of a cell's contents, which are then its letters


class Layer(NamedTuple):
    """One kind of place in one frame. It has the name of its array in Misfits."""

    odds: np.ndarray  # (rows, cols, n): of each thing that may be there, with nothing first
    clarity: np.ndarray  # (rows, cols)
    washed: np.ndarray  # (rows, cols): glare is near, so that seeing nothing proves nothing

    @property
    def clear(self) -> np.ndarray:
        """The odds of what is clearly seen, and 0 for all else."""
        clear = np.asarray(self.odds * (self.odds > CLEAR) * (self.clarity > 0)[..., None])
        clear[self.washed, 0] = 0
        return clear

    @property
    def beyond_glare(self) -> np.ndarray:
        """The same, but not beside glare, which can make a 3 of an 8. That may tell two puzzles apart, and no more."""
        return np.asarray(self.clear * ~self.washed[..., None])


@dataclass(frozen=True, eq=False)
class Shot:
    """One frame's reading. `clarity` is (rows, cols): higher where it shows a cell better, and 0 under glare."""

    reading: Reading
    clarity: np.ndarray

    @property
    def shown(self) -> np.ndarray:
        """The clarity, and 0 also where something lies over the cell."""
        return np.asarray(self.clarity * (self.reading.kinds.argmax(axis=2) != Kind.HIDDEN))

    @property
    def is_full(self) -> bool:
        printed = self.reading.kinds.argmax(axis=2) != Kind.BLANK
        return bool((printed & (self.shown > 0)).sum() > FULL * (self.shown > 0).sum())

    @cached_property
    def layers(self) -> dict[str, Layer]:
        reading, shown, washed = self.reading, self.shown, beside(self.clarity == 0)
        right, below = (np.stack([1 - p, p], axis=-1) for p in (reading.walls_right, reading.walls_below))
        return {
            "cells": Layer(_contents(reading), shown, washed),
            "marks": Layer(reading.marks, shown, washed),
            "right": Layer(right, shown[:, :-1] + shown[:, 1:], washed[:, :-1] | washed[:, 1:]),
            "below": Layer(below, shown[:-1] + shown[1:], washed[:-1] | washed[1:]),
        }


def _contents(reading: Reading) -> np.ndarray:
    """(rows, cols, n): the probability of each other kind, of each number, and of each letter."""
    kinds = reading.kinds.copy()
    kinds[..., [Kind.NUMBER, Kind.SYMBOL]] = 0
    letters = np.zeros((*kinds.shape[:2], len(LETTERS))) if reading.letters is None else reading.letters
    kinds[..., Kind.SYMBOL] = reading.kinds[..., Kind.SYMBOL] * np.maximum(1 - letters.sum(axis=2), 0)
    parts = reading.numbers * reading.kinds[..., [Kind.NUMBER]], letters * reading.kinds[..., [Kind.SYMBOL]]
    return np.concatenate([kinds, *parts], axis=2)


def _disputed(seen: Sequence[np.ndarray]) -> np.ndarray:
    """(rows, cols): whether two layers, by what they clearly show, differ."""
    return np.asarray(np.count_nonzero(np.sum(seen, axis=0), axis=-1) > 1)


def _printed(shots: Sequence[Shot]) -> tuple[str, ...]:
    """The layers that say which puzzle this is."""
    return ("cells",) if all(shot.is_full for shot in shots) else ("cells", "right", "below")


def _belongs(shot: Shot, others: list[Shot]) -> bool:
    if shot.clarity.shape != others[0].clarity.shape:
        return False
    shared = (shot.shown > 0) & np.any([other.shown for other in others], axis=0)
    shots = [shot, *others]
    disputes = sum(_disputed([each.layers[name].clear for each in shots]).sum() for name in _printed(shots))
    return bool(shared.mean() >= LEAST_SHARED and disputes <= MOST_DISPUTES)


def alike(shots: Sequence[Shot]) -> list[Shot]:
    """The last shot first, and then those before it that show the same puzzle."""
    kept = [shots[-1]]
    for shot in reversed(shots[:-1]):
        if _belongs(shot, kept):
            kept.append(shot)
    return kept


def under_glare(shots: Sequence[Shot]) -> np.ndarray:
    """(rows, cols): whether no shot shows the cell, and glare is a cause."""
    shown, free = (
        np.any([each.shown for each in shots], axis=0),
        np.all([each.clarity for each in shots], axis=0),
    )
    return np.asarray(~shown & ~free)


def _joined(shots: Sequence[Shot], name: str) -> tuple[np.ndarray, np.ndarray]:
    """A layer's odds and misfits: at each place those of the clearest shot, beside what another clearly sees."""
    layers = [shot.layers[name] for shot in shots]
    clearest = np.argmax([layer.clarity for layer in layers], axis=0)
    places = (clearest, *np.indices(clearest.shape))
    odds = np.stack([layer.odds for layer in layers])[places]
    # What the clearest shot sees counts wherever the glare is, as it is what will be used.
    seen = [
        np.where((clearest == n)[..., None], each.clear, each.beyond_glare) for n, each in enumerate(layers)
    ]
    rivals = np.max(seen, axis=0)
    np.put_along_axis(rivals, odds.argmax(axis=-1)[..., None], 0, axis=-1)
    odds = np.maximum(odds, rivals)
    found = (shot.reading.misfits for shot in shots)
    misfits = np.stack([getattr(each, name) if each else np.zeros(clearest.shape) for each in found])[places]
    return odds / odds.sum(axis=-1, keepdims=True), np.maximum(misfits, DISPUTED * _disputed(seen))


def merged(shots: Sequence[Shot]) -> Reading:
    """The reading of shots that are `alike`. It lies where the first of them does."""
    # What is said of the grid as a whole comes from one frame: the one with the least against it.
    whole, glare = min(shots, key=lambda shot: _doubt_of_whole(shot.reading)), under_glare(shots)
    odds, misfits, compared = {}, {}, ("marks", *_printed(shots))
    for name in whole.layers:
        odds[name], misfits[name] = _joined(shots if name in compared else shots[:1], name)
    audit = whole.reading.misfits
    rows, cols = (audit.rows, audit.cols) if audit else map(np.zeros, glare.shape)

    unseen = UNSEEN * glare[..., None]
    contents = odds["cells"] * (1 - unseen) + 1e-30
    kinds, numbers, letters = np.split(contents, [NUMBERS.start, NUMBERS.stop], axis=2)
    kinds[..., Kind.NUMBER] = numbers.sum(axis=2)
    kinds[..., Kind.SYMBOL] += letters.sum(axis=2)
    kinds[..., [Kind.HIDDEN]] += unseen
    lettered = any(shot.reading.letters is not None for shot in shots)
    return replace(
        shots[0].reading,
        kinds=kinds,
        numbers=numbers / kinds[..., [Kind.NUMBER]],
        letters=letters / kinds[..., [Kind.SYMBOL]] if lettered else None,
        marks=odds["marks"] * (1 - unseen) + unseen / len(Mark),
        walls_right=np.maximum(odds["right"][..., 1], UNSEEN_WALL * (glare[:, :-1] & glare[:, 1:])),
        walls_below=np.maximum(odds["below"][..., 1], UNSEEN_WALL * (glare[:-1] & glare[1:])),
        risks=whole.reading.risks,
        misfits=Misfits(**misfits, rows=rows, cols=cols),
    )


def _doubt_of_whole(reading: Reading) -> float:
    lines = np.concatenate([reading.misfits.rows, reading.misfits.cols]) if reading.misfits else np.zeros(1)
    return float(sum(astuple(reading.risks)) + misfit_chance(lines).max())
