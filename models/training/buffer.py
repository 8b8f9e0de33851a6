"""Makes examples in other processes while training runs, and keeps the latest of them to draw batches from."""

import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import cycle

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from models.training.closeups import closeup_examples
from models.training.examples import Arrays, flat_example, random_attempt, search_example
from models.training.pencil import RealPencil

Batch = dict[str, Tensor]
Lot = dict[int, Batch]  # by side
Maker = Callable[
    [tuple[int, bool]], dict[int, list[Arrays]]
]  # from a lot's number, and whether it is held out

SIDES = (7, 9, 5, 7, 9, 7, 12, 9, 5, 7)  # of the lattices, in cells, lot after lot
LOT = 8  # scenes, with lattices of one size
SEARCH, CLOSEUPS = 0, -1  # stand for those examples, where the others have their side
CLOSEUPS_A_SCENE = 12  # about
# Both as shares of the mean worth.
UNSEEN_WORTH = 2.0
LEAST_WORTH = 0.25  # added to all, so that no example counts for more than about five


def grid_examples(seed: tuple[int, bool], pencil: RealPencil) -> dict[int, list[Arrays]]:
    """For the networks that see a page or a whole grid. Nothing that is held out has real pencil."""
    rng, side = np.random.default_rng(seed), SIDES[seed[0] % len(SIDES)]
    attempts = [
        random_attempt(side, seed[1], RealPencil([], {}) if seed[1] else pencil, rng) for _ in range(LOT)
    ]
    simulated = cycle(each for each in attempts if not each.photo)
    return {
        SEARCH: [search_example(next(simulated), rng) for _ in range(LOT)],
        side: [flat_example(each, rng) for each in attempts],
    }


def close_examples(seed: tuple[int, bool]) -> dict[int, list[Arrays]]:
    """For the close-up network."""
    rng, made = np.random.default_rng([*seed, 1]), list[Arrays]()
    while len(made) < _in_a_lot(CLOSEUPS):
        made += closeup_examples(seed[1], rng)
    return {CLOSEUPS: made[: _in_a_lot(CLOSEUPS)]}


def _in_a_lot(key: int) -> int:
    return LOT * (CLOSEUPS_A_SCENE if key == CLOSEUPS else 1)


class _Lots(Dataset[dict[int, Arrays]]):
    """Hands lots to PyTorch's loader, which turns their arrays into tensors."""

    def __init__(self, maker: Maker) -> None:
        self._maker = maker

    def __getitem__(self, seed: tuple[int, bool]) -> dict[int, Arrays]:
        cv2.setNumThreads(1)
        try:
            examples = self._maker(seed)
        except Exception:  # One scene that cannot be made must not end a long run.
            print(f"Lot {seed} is left out:\n{traceback.format_exc()}", flush=True)
            return {}
        return {
            key: {name: np.stack([e[name] for e in made]) for name in made[0]}
            for key, made in examples.items()
        }


def lots(maker: Maker, numbers: Iterable[int], held_out: bool, workers: int) -> Iterator[Lot]:
    seeds = [(number, held_out) for number in numbers]
    ahead = 8 if workers else None
    return iter(DataLoader(_Lots(maker), None, sampler=seeds, num_workers=workers, prefetch_factor=ahead))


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
        self._room |= {key: scenes // LOT * _in_a_lot(key) for key in (SEARCH, CLOSEUPS)}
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
            start, count = self._added[key] % room, _in_a_lot(key)
            for name, each in examples.items():
                self._shelves[key][name][start : start + count] = each
            for worth in self._worth[key].values():
                worth[start : start + count] = torch.nan
            self._added[key] += count

    def batches(self, size: int, keys: tuple[int, ...]) -> Iterator[Batch]:
        """Every example of these sides, once."""
        for key, shelf in self._shelves.items():
            for chosen in torch.split(torch.arange(self._count(key)), size) if key in keys else ():
                yield {name: each[chosen] for name, each in shelf.items()}

    def draw(self, key: int, size: int, learner: object) -> Draw:
        """A random batch."""
        if learner not in self._worth[key]:
            self._worth[key][learner] = torch.full((self._room[key],), torch.nan, device=self._device)
        worth = self._worth[key][learner][: self._count(key)]
        odds = (worth / worth.nanmean()).nan_to_num(UNSEEN_WORTH) + LEAST_WORTH
        chosen = torch.multinomial(odds, size, replacement=True)
        batch = {name: each[chosen] for name, each in self._shelves[key].items()}
        return Draw(batch, odds.mean() / odds[chosen], worth, chosen)

    def _count(self, key: int) -> int:
        return min(self._added[key], self._room[key])
