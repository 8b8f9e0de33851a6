"""A quick look for the grids in a frame. It searches one small copy, where a photo has several searched."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from scanner.live.patch import Patch
from scanner.locate.heat import Heat, find_heat
from scanner.locate.search import EASY_CELLS, SMALLEST_FINE_GRID, Search, copy_to_search
from scanner.model.lattice import Lattice
from scanner.model.page import Page
from scanner.nets import quantile

SIDES = (256, 384, 512)  # pixels on the long side of the copy that is searched
USUAL_SIDE, FINE_SIDE = 512, 1024
MOST_GRIDS = 6
FEWEST_CELLS = 4  # a side
OVERLAP = 0.3  # the share of a grid's crossings that may lie on a better one
GAP = 0.25  # a row whose lines are this faint beside the others lies between two grids
NEAR_EDGE = 0.25  # cells between a side and the picture's edge, within which the grid may go on unseen
GOES_ON = 0.4  # how much the places just beyond a side must look like cells, for it to go on there


@dataclass(frozen=True, eq=False)
class Outline:
    lattice: Lattice  # in any turn
    patch: Patch
    cut_off: bool


class Outliner:
    """Searches each frame at the size that the one before suggests, as the smallest copy is the quickest."""

    def __init__(self) -> None:
        self._side = self._found_at = USUAL_SIDE

    def outlines(self, frame: Page) -> list[Outline]:
        """The grids in a frame, the plainest first."""
        heat = find_heat(copy_to_search(frame, self._side))
        if found := _grids(frame, heat) if heat else []:
            cell = min(each.lattice.cell_size for each in found) / max(frame.width, frame.height)
            enough = (side for side in SIDES if side * cell >= EASY_CELLS[0])
            self._found_at, self._side = self._side, next(enough, max(self._side, USUAL_SIDE))
        elif self._side != USUAL_SIDE:
            self._side = USUAL_SIDE
        else:
            self._side = FINE_SIDE if heat and len(heat.fine) >= SMALLEST_FINE_GRID else SIDES[0]
        return found

    def heats(self, frame: Page) -> list[Heat]:
        """Enough to read a frame that is like the last one to show a grid."""
        sides = sorted({self._found_at, USUAL_SIDE}, reverse=True)
        return [heat for side in sides if (heat := find_heat(copy_to_search(frame, side)))]


def _grids(frame: Page, heat: Heat) -> list[Outline]:
    search, found = Search([heat], frame.width, frame.height), list[Outline]()
    for lattice in islice(search, MOST_GRIDS):
        crossings = lattice.crossings.reshape(-1, 2)
        if min(lattice.rows, lattice.cols) >= FEWEST_CELLS and not any(
            other.lattice.holds(crossings).mean() > OVERLAP for other in found
        ):
            search.claim(lattice)
            for part, patch in _parts(frame, lattice):
                found.append(Outline(part, patch, _cut_off(part.scaled(heat.size[0] / frame.width), heat)))
    return found


def _parts(frame: Page, lattice: Lattice) -> list[tuple[Lattice, Patch]]:
    """A lattice grows across a gap of about one cell, into the next grid. No lines cross that gap."""
    patch = Patch.of(frame, lattice)
    for axis, ruling in enumerate(patch.ruling):
        inner = ruling[FEWEST_CELLS:-FEWEST_CELLS]
        if len(inner) and inner.min() < GAP * quantile(ruling, 0.5):
            halves = np.split(lattice.crossings, [FEWEST_CELLS + int(inner.argmin()) + 1], axis)
            return [part for half in halves for part in _parts(frame, Lattice(half))]
    return [(lattice, patch)]


def _cut_off(lattice: Lattice, heat: Heat) -> bool:
    """Whether a side lies on the picture's edge, or has more cells between it and the edge."""
    for turn in range(4):
        side = lattice.turned(turn)
        along = np.arange(side.cols) + 0.5
        near, middles, next_line = (side.at(np.full_like(along, -out), along) for out in (NEAR_EDGE, 0.5, 1))
        if not ((near > 0) & (near < heat.size)).all():
            return True
        if not heat.shows(next_line).all() and heat.middle_at(middles).mean() > GOES_ON:
            return True
    return False
