"""Makes examples in other processes while training runs, and keeps the latest of them to draw batches from."""

import itertools
import threading
import traceback
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Self

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from models.training.examples import Arrays, flat_example, random_attempt, search_example

Batch = dict[str, Tensor]
Lot = dict[int, Batch]  # by side

SIDES = (7, 9, 5, 7, 9, 7, 12, 9, 5, 7)  # of the lattices, in cells, lot after lot
LOT = 8  # scenes, with lattices of one size
WINDOWS = 2  # for the search, from each scene
SEARCH = 0  # stands for the search's examples where the others have their side


def make_lot(seed: tuple[int, bool]) -> dict[int, Arrays]:
    """The examples from one lot of scenes, by side. `seed` is the lot's number, and whether it is held out."""
    cv2.setNumThreads(1)
    rng, side = np.random.default_rng(seed), SIDES[seed[0] % len(SIDES)]
    attempts = [random_attempt(side, seed[1], rng) for _ in range(LOT)]
    examples = {
        SEARCH: [search_example(each, rng) for each in attempts * WINDOWS],
        side: [flat_example(each, rng) for each in attempts],
    }
    return {
        key: {name: np.stack([e[name] for e in made]) for name in made[0]} for key, made in examples.items()
    }


class _Lots(Dataset[dict[int, Arrays]]):
    """Hands lots to PyTorch's loader, which turns their arrays into tensors."""

    def __getitem__(self, seed: tuple[int, bool]) -> dict[int, Arrays]:
        try:
            return make_lot(seed)
        except Exception:  # One scene that cannot be made must not end a long run.
            print(f"Lot {seed} is left out:\n{traceback.format_exc()}", flush=True)
            return {}


def lots(first: int, count: int | None, held_out: bool, workers: int) -> Iterator[Lot]:
    """Lots from the `first` on, as each is ready, and without end where there is no `count`."""
    numbers = itertools.count(first) if count is None else range(first, first + count)
    seeds = ((number, held_out) for number in numbers)
    return iter(
        DataLoader(_Lots(), None, sampler=seeds, num_workers=workers, prefetch_factor=8, in_order=False)
    )


class Supply:
    """Fetches lots onto the device in a thread of its own, so that learning never waits for one."""

    def __init__(self, coming: Iterator[Lot], device: torch.device) -> None:
        self._coming, self._device = coming, device
        self._ready: deque[Lot] = deque()
        self._stopped = threading.Event()
        self._pool = ThreadPoolExecutor(1)
        self._fetching = self._pool.submit(self._fetch)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._pool.shutdown()

    def ready(self) -> list[Lot]:
        """The lots that have arrived since the last call."""
        if self._fetching.done():
            self._fetching.result()  # Raises what went wrong in a worker.
        return [self._ready.popleft() for _ in range(len(self._ready))]

    def _fetch(self) -> None:
        aside = torch.cuda.Stream() if self._device.type == "cuda" else None  # type: ignore[no-untyped-call]
        while not self._stopped.is_set():
            lot = next(self._coming)
            if aside is not None:
                with torch.cuda.stream(aside):
                    lot = {
                        key: {name: each.to(self._device) for name, each in part.items()}
                        for key, part in lot.items()
                    }
                for each in (each for part in lot.values() for each in part.values()):
                    each.record_stream(torch.cuda.default_stream())
            self._ready.append(lot)


class Stock:
    """The examples of about the last `scenes` scenes."""

    def __init__(self, scenes: int, device: torch.device) -> None:
        self._device = device
        self._room = {side: scenes * SIDES.count(side) // len(SIDES) // LOT * LOT for side in SIDES}
        self._room[SEARCH] = scenes // LOT * LOT * WINDOWS
        self._shelves: dict[int, Batch] = {}
        self._added = dict.fromkeys(self._room, 0)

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
            self._added[key] += count

    def draw(self, key: int, size: int) -> Batch:
        """A random batch."""
        chosen = torch.randint(min(self._added[key], self._room[key]), (size,), device=self._device)
        return {name: each[chosen] for name, each in self._shelves[key].items()}
