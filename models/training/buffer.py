"""Makes examples in other processes while training runs, and keeps the latest of them to draw batches from."""

import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from models.training.examples import Arrays, flat_example, random_attempt, search_example
from models.training.pencil import RealPencil

Batch = dict[str, Tensor]
Lot = dict[int, Batch]  # by side

SIDES = (7, 9, 5, 7, 9, 7, 12, 9, 5, 7)  # of the lattices, in cells, lot after lot
LOT = 8  # scenes, with lattices of one size
WINDOWS = 1  # for the search, from each scene
SEARCH = 0  # stands for the search's examples where the others have their side
# Both as shares of the mean worth.
UNSEEN_WORTH = 2.0
LEAST_WORTH = 0.25  # added to all, so that no example counts for more than about five


def make_lot(seed: tuple[int, bool], pencil: RealPencil) -> dict[int, Arrays]:
    """The examples from one lot of scenes, by side. `seed` is the lot's number, and whether it is held out."""
    cv2.setNumThreads(1)
    rng, side = np.random.default_rng(seed), SIDES[seed[0] % len(SIDES)]
    attempts = [random_attempt(side, seed[1], pencil, rng) for _ in range(LOT)]
    simulated = cycle(each for each in attempts if not each.photo)
    examples = {
        SEARCH: [search_example(next(simulated), rng) for _ in range(LOT * WINDOWS)],
        side: [flat_example(each, rng) for each in attempts],
    }
    return {
        key: {name: np.stack([e[name] for e in made]) for name in made[0]} for key, made in examples.items()
    }


class _Lots(Dataset[dict[int, Arrays]]):
    """Hands lots to PyTorch's loader, which turns their arrays into tensors."""

    def __init__(self, pencil: RealPencil) -> None:
        self._pencil = pencil

    def __getitem__(self, seed: tuple[int, bool]) -> dict[int, Arrays]:
        try:
            return make_lot(seed, self._pencil)
        except Exception:  # One scene that cannot be made must not end a long run.
            print(f"Lot {seed} is left out:\n{traceback.format_exc()}", flush=True)
            return {}


def lots(first: int, count: int, held_out: bool, pencil: RealPencil, workers: int) -> Iterator[Lot]:
    """So many lots, from the `first` on."""
    seeds = [(number, held_out) for number in range(first, first + count)]
    return iter(DataLoader(_Lots(pencil), None, sampler=seeds, num_workers=workers, prefetch_factor=8))


@dataclass(frozen=True)
class Draw:
    """A batch, and the weight of each example that undoes its chance of being drawn."""

    batch: Batch
    weights: Tensor
    _worth: Tensor
    _chosen: Tensor

    def taught(self, worth: Tensor) -> None:
        """Note what each example was worth this time."""
        self._worth[self._chosen] = torch.stack([self._worth[self._chosen], worth]).nanmean(dim=0)


class SceneBuffer:
    """The examples of about the last `scenes` scenes, each with its worth: how much it taught when last shown.

    Most examples are soon learnt, so those of more worth are drawn more often, and count for less to make up for
    it (Katharopoulos and Fleuret, 2018). Each `learner` has its own idea of their worth.
    """

    def __init__(self, scenes: int, device: torch.device) -> None:
        self._device = device
        self._room = {side: scenes * SIDES.count(side) // len(SIDES) // LOT * LOT for side in SIDES}
        self._room[SEARCH] = scenes // LOT * LOT * WINDOWS
        self._shelves: dict[int, Batch] = {}
        self._added = dict.fromkeys(self._room, 0)
        self._worth: dict[int, dict[object, Tensor]] = {key: {} for key in self._room}  # NaN until shown

    def add(self, lot: Lot) -> None:
        for key, examples in lot.items():
            room = self._room[key]
            if key not in self._shelves:
                self._shelves[key] = {
                    name: torch.empty((room, *each.shape[1:]), dtype=each.dtype, device=self._device)
                    for name, each in examples.items()
                }
            start, count = self._added[key] % room, LOT * (WINDOWS if key == SEARCH else 1)
            for name, each in examples.items():
                self._shelves[key][name][start : start + count] = each
            for worth in self._worth[key].values():
                worth[start : start + count] = torch.nan
            self._added[key] += count

    def batches(self, size: int, searches: bool) -> Iterator[Batch]:
        """Every example for the search, or every other example, once."""
        for key, shelf in self._shelves.items():
            for chosen in (
                torch.split(torch.arange(self._count(key)), size) if (key == SEARCH) == searches else ()
            ):
                yield {name: each[chosen] for name, each in shelf.items()}

    def draw(self, key: int, size: int, learner: object) -> Draw:
        """A random batch."""
        if learner not in self._worth[key]:
            self._worth[key][learner] = torch.full((self._room[key],), torch.nan, device=self._device)
        worth = self._worth[key][learner][: self._count(key)]
        odds = (worth / worth.nanmean()).nan_to_num(UNSEEN_WORTH) + LEAST_WORTH
        chosen = torch.multinomial(odds, size)
        batch = {name: each[chosen] for name, each in self._shelves[key].items()}
        return Draw(batch, odds.mean() / odds[chosen], worth, chosen)

    def _count(self, key: int) -> int:
        return min(self._added[key], self._room[key])
