"""Looks for crossings at several sizes of the page, and grows lattices from the best seeds."""

from collections.abc import Iterator

import cv2
import numpy as np

from scanner.locate.contrast import deepened
from scanner.locate.growth import grow
from scanner.locate.heat import Heat, find_heat
from scanner.locate.seeds import REACH, find_seeds
from scanner.model.lattice import Lattice
from scanner.model.page import Page
from scanner.nets import quantile

SMALLEST_FINE_GRID = 60  # places of the heat: about 5x5 cells of 6 pixels
SMALLEST_COPY = 96  # pixels
EASY_CELLS = (15.0, 36.0)  # pixels; the cell sizes that the crossing network sees best
MOST_TRIES = 3  # lattices grown over any one place
MOST_LATTICES = 64
ON_TARGET = 0.1  # cells


def _reduced(rgb: np.ndarray, longest: int) -> np.ndarray:
    """The picture with its long side at about `longest` pixels, or as it is if that is smaller."""
    while (zoom := longest / max(rgb.shape[:2])) < 0.92:
        if zoom < 0.55:  # Halving is the fast case of averaging.
            half = max(1, rgb.shape[1] // 2), max(1, rgb.shape[0] // 2)
            rgb = cv2.resize(rgb[: 2 * half[1], : 2 * half[0]], half, interpolation=cv2.INTER_AREA)
        else:
            rgb = cv2.resize(rgb, [max(1, round(side * zoom)) for side in rgb.shape[1::-1]])
    return rgb


def copy_to_search(page: Page, longest: int) -> np.ndarray:
    """The page with its long side at about `longest` pixels, or as it is if that is smaller."""
    rgb = _reduced(page.rgb(longest / max(page.width, page.height)), longest)
    return deepened(rgb, quantile(rgb[::3, ::3], 0.0005), quantile(rgb[::9, ::9], 0.9995))


def survey(page: Page) -> list[Heat]:
    """The heat of the page at its `first_look`, of each halving of that, and for tiny cells of its double.

    The first look takes three times as long as all its halvings, so it is spared where the half is plain.
    """
    copies = [copy_to_search(page, page.first_look)]
    while (half := max(copies[-1].shape[:2]) // 2) >= SMALLEST_COPY:
        copies.append(_reduced(copies[-1], half))
    heats = [find_heat(copy) for copy in copies[1:]]
    if not (heats and heats[0] and heats[0].plain):
        heats.insert(0, find_heat(copies[0]))
    if heats[0] and len(heats[0].fine) >= SMALLEST_FINE_GRID:
        larger = 2 * max(copies[0].shape[:2])
        rgb = copy_to_search(page, larger)
        if max(rgb.shape[:2]) < 0.75 * larger:
            rgb = cv2.resize(rgb, [2 * side for side in copies[0].shape[1::-1]])
        heats.insert(0, find_heat(rgb))
    return [heat for heat in heats if heat]


class Search:
    """Yields lattices in the pixels of the page, from the best seed first.

    A place is tried again, from a seed that would grow otherwise, until the caller `claim`s it.
    """

    def __init__(self, heats: list[Heat], width: int, height: int) -> None:
        self._size = np.array([width, height])
        self._heats = heats = [heat._replace(middle_map=heat.middle_map.copy()) for heat in heats]
        seeds: list[tuple[float, np.ndarray, Heat]] = []
        for heat in heats:
            blocks, quality, cell = find_seeds(heat)
            ranks = quality - np.abs(np.log(cell / np.clip(cell, *EASY_CELLS)))
            seeds += zip(ranks.tolist(), blocks, [heat] * len(blocks), strict=True)
        self._seeds = [(block, heat) for _, block, heat in sorted(seeds, key=lambda seed: -seed[0])]
        self._widths = np.array([heat.size[0] for _, heat in self._seeds])
        inner = np.array([block[1, 1] / heat.size for block, heat in self._seeds])
        self._places = inner.reshape(-1, 2) * self._size  # one crossing of each seed
        self._tries_left = np.full(len(seeds), MOST_TRIES)

    def __iter__(self) -> Iterator[Lattice]:
        for _ in range(MOST_LATTICES):
            if not self._tries_left.any():
                return
            best = int((self._tries_left > 0).argmax())
            block, heat = self._seeds[best]
            lattice = grow(block, heat).smoothed().scaled(self._size / heat.size)
            self._tries_left[best] = 0
            yield lattice
            covered = self._covered_by(lattice)
            self._tries_left[covered] -= 1
            alike = covered[self._widths[covered] == heat.size[0]]
            gaps = np.linalg.norm(self._places[alike, None] - lattice.crossings.reshape(-1, 2), axis=2)
            self._tries_left[alike[gaps.min(axis=1) < REACH * lattice.cell_size]] = 0

    def confirms(self, lattice: Lattice) -> bool:
        """Whether some copy of the page shows a crossing at every one of the lattice's."""
        for heat in self._heats:
            scaled = lattice.scaled(heat.size / self._size)
            gaps = np.linalg.norm(heat.nearest(scaled.crossings)[0] - scaled.crossings, axis=2)
            if gaps.max() < ON_TARGET * scaled.cell_size:
                return True
        return False

    def claim(self, lattice: Lattice) -> None:
        """Say that a grid is known to lie here, so that no other starts here or grows into it."""
        for heat in self._heats:
            heat.erase(lattice.scaled(heat.size / self._size).outline)
        self._tries_left[self._covered_by(lattice)] = 0

    def _covered_by(self, lattice: Lattice) -> np.ndarray:
        free = np.flatnonzero(self._tries_left)
        return np.asarray(free[lattice.holds(self._places[free])])
