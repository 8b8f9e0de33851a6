"""Finds the grids of a page, and reads each."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scanner.locate import Search, survey
from scanner.locate.heat import Heat
from scanner.model.lattice import Lattice
from scanner.model.page import Page
from scanner.model.reading import Reading
from scanner.read.fit import Fit, enlarged, fit
from scanner.read.grid import read_grid
from scanner.read.headers import lost_sides
from scanner.read.order import reading_order
from scanner.read.upright import as_photographed

SHOW_THROUGH = 0.33  # a grid this faint beside the darkest on its page is on the other side of the leaf
DOUBTFUL_SHOW_THROUGH = 0.7  # and so is one this faint whose lattice is not trusted
FAINT_MIRROR = 0.2  # and a mirrored one whose print stands out less than this from the paper
OVERLAP = 0.3  # share of a trusted grid that may lie on a better one
LOST_ROW = 0.3  # the probability of a wrong size, where numbers beside a grid do not count up


class Stages(NamedTuple):
    """What each stage saw on one page."""

    heats: list[Heat]
    grown: list[Lattice]  # before they were fitted
    read: list[tuple[Reading, np.ndarray]]  # each grid with its upright flat picture, in reading order


def _too_faint(one: Fit, fits: list[Fit]) -> bool:
    """Whether a grid is so faint beside the others that it is printed on the other side of the leaf."""
    darkest_trusted = max((each.inner_contrast for each in fits if each.trusted), default=0)
    return one.contrast <= SHOW_THROUGH * max(each.contrast for each in fits) or (
        not one.trusted and one.inner_contrast <= DOUBTFUL_SHOW_THROUGH * darkest_trusted
    )


def _likely_cells(one: Fit) -> float:
    """Its cells, which count for less the more its extent is in doubt."""
    return one.lattice.rows * one.lattice.cols * (1 if one.trusted else max(1 - one.doubt, 0.01) ** 2)


def _probes(lattice: Lattice) -> np.ndarray:
    return lattice.at(*(np.mgrid[: lattice.rows, : lattice.cols] + 0.5)).reshape(-1, 2)


def _ran_astray(one: Fit, other: Fit) -> bool:
    """Whether a lattice grew out of the picture from within a grid that is whole, and has more cells than it."""
    larger = other.lattice.rows * other.lattice.cols > one.lattice.rows * one.lattice.cols
    if not larger or not other.doubt + other.extent.cut_off < 0.5 < one.extent.cut_off:
        return False
    return bool(other.lattice.holds(_probes(one.lattice)).mean() > OVERLAP)


def _distinct(fits: list[Fit]) -> list[Fit]:
    """Of the fits that cover one grid, the best: a trusted one if there is any. A faint one must be trusted."""
    faint = [each for each in fits if _too_faint(each, fits)]
    fits = [each for each in fits if not any(_ran_astray(each, other) for other in fits)]
    kept: list[Fit] = []
    for each in sorted(
        (each for each in fits if each.trusted or each not in faint),
        key=lambda each: (each in faint, not each.trusted, -_likely_cells(each)),
    ):
        probes = _probes(each.lattice)
        if not any(other.lattice.holds(probes).mean() > OVERLAP * each.trusted for other in kept):
            kept.append(each)
    return kept


def _fit_grids(page: Page, search: Search) -> tuple[list[Lattice], list[Fit]]:
    """The lattices as they grew, and the grids that they turned out to hold."""
    grown, fits = [], []
    for lattice in search:
        grown.append(lattice)
        for found in fit(page, lattice.turned(as_photographed(lattice)), search.confirms(lattice)):
            fits.append(found)
            if found.trusted:
                search.claim(found.lattice)
    return grown, _distinct(fits)


def find_grids(page: Page) -> list[Fit]:
    """The grids of a page, not yet read."""
    return _fit_grids(page, Search(survey(page), page.width, page.height))[1]


def _read(page: Page, found: Fit, fits: list[Fit]) -> tuple[Reading, np.ndarray]:
    reading, flat = read_grid(page.number, found)
    if any(lost := lost_sides(reading, flat, [each.lattice for each in fits if each is not found])):
        top, bottom, left, right = map(int, lost)
        places = np.mgrid[-top : reading.rows + 1 + bottom, -left : reading.cols + 1 + right]
        if places.shape[1] == places.shape[2]:  # Nearly every such puzzle is square.
            reading, flat = read_grid(
                page.number, enlarged(page, found, Lattice(reading.lattice.at(*places)))
            )
        reading = replace(reading, risks=replace(reading.risks, misfit=max(reading.risks.misfit, LOST_ROW)))
    if _too_faint(found, fits) or (reading.lattice.mirrored and found.contrast < FAINT_MIRROR):
        reading = replace(reading, risks=replace(reading.risks, shows_through=1.0))
    return reading, flat


def run_stages(page: Page) -> Stages:
    """Look for crossings, grow lattices from them, fit those, and read the grids."""
    heats = survey(page)
    grown, fits = _fit_grids(page, Search(heats, page.width, page.height))
    read = [_read(page, each, fits) for each in fits]
    return Stages(heats, grown, [read[i] for i in reading_order([reading.lattice for reading, _ in read])])


def read_at(page: Page, heats: list[Heat], point: np.ndarray) -> Reading | None:
    """Only the grid that is nearest to an (x, y), from heats that the caller has."""
    fits = _fit_grids(page, Search(heats, page.width, page.height))[1]
    nearest = min(fits, key=lambda each: each.lattice.distance_to(point), default=None)
    return _read(page, nearest, fits)[0] if nearest else None
