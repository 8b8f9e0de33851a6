"""Looks for crossings at several sizes of the page, and grows a lattice from the best seed of each grid."""

import cv2
import numpy as np

from scanner.lattice import Lattice
from scanner.locate.growth import grow
from scanner.locate.heat import Heat, find_heat
from scanner.locate.seeds import find_seeds

SEARCH_SIZE = 1024  # pixels on the long side of the largest copy searched
SMALLEST_COPY = 96  # pixels
EASY_CELLS = (15.0, 44.0)  # pixels; the cell sizes that the crossing network sees best
MOST_LATTICES = 48


def survey(grey: np.ndarray, longest: int = SEARCH_SIZE) -> list[Heat]:
    """The heat of `grey` reduced to `longest` pixels, and of each halving of that."""
    heats: list[Heat | None] = []
    while max(grey.shape) >= SMALLEST_COPY or not heats:
        zoom = max(longest / max(grey.shape), 0.5)
        if zoom > 0.92:
            heats.append(find_heat(grey))
            longest = max(grey.shape) // 2
        else:
            size = [max(1, round(side * zoom)) for side in grey.shape[::-1]]
            grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    return [heat for heat in heats if heat]


def _seeds(heats: list[Heat], size: np.ndarray) -> tuple[list[tuple[np.ndarray, Heat]], np.ndarray]:
    """Every seed with its heat, best first, and the middle of each on the page."""
    seeds, ranks, middles = [], [], []
    for heat in heats:
        blocks, quality, cell = find_seeds(heat)
        seeds += [(block, heat) for block in blocks]
        ranks.append(quality - np.abs(np.log(cell / np.clip(cell, *EASY_CELLS))))
        middles.append(blocks.mean(axis=(1, 2)) * size / heat.size)
    order = np.argsort(-np.concatenate(ranks))
    return [seeds[i] for i in order], np.concatenate(middles)[order]


def find_lattices(heats: list[Heat], width: int, height: int) -> list[Lattice]:
    """The lattices that a survey shows, in the pixels of a page of this size. None lies inside another."""
    if not heats:
        return []
    size = np.array([width, height])
    seeds, middles = _seeds(heats, size)
    free = np.ones(len(seeds), bool)
    lattices: list[Lattice] = []
    while free.any() and len(lattices) < MOST_LATTICES:
        best = int(free.argmax())
        block, heat = seeds[best]
        lattices.append(grow(block, heat).smoothed().scaled(size / heat.size))
        free[best] = False
        free[free] = ~lattices[-1].holds(middles[free])
    return without_overlaps(lattices)


def without_overlaps(lattices: list[Lattice]) -> list[Lattice]:
    """Of lattices that cover the same grid, the one with the most cells."""
    kept: list[Lattice] = []
    for lattice in sorted(lattices, key=lambda each: -each.rows * each.cols):
        middle = np.array([0.25, 0.5, 0.75])
        probes = lattice.at(*np.meshgrid(middle * lattice.rows, middle * lattice.cols)).reshape(-1, 2)
        if not any(other.holds(probes).mean() > 0.3 for other in kept):
            kept.append(lattice)
    return kept
