"""Spans a lattice of a given size between four rough corners, and follows the page's curl.

The picture is first made square as though the page were flat. What curl leaves over is a smooth shift of each
crossing, which is fitted by Bayesian linear regression. At first only the corners are known. Each round takes the
crossings whose place is now sure enough to tell one line from the next, so the fit grows inwards from the corners.
Where nothing is seen, it stays as a flat page would lie.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

from scanner.locate.heat import Heat, find_heat
from scanner.model.lattice import Lattice, perspective, regular, spanned
from scanner.model.page import Page
from scanner.model.placement import FEWEST_CELLS
from scanner.nets import quantile
from scanner.read.flatten import pixels_for, sample
from solver.model import MAX_SIDE

PITCH, FINEST_PITCH, LONGEST = 28, 14, 1000  # pixels of a cell, and of a side, for the crossing network
MARGIN = 2  # cells around the corners, into which a curled side may bulge
DEGREE = 6  # of the polynomials of the shift
CURL, FADING = 0.012, 0.45  # the usual size of a quadratic term, in sides, and of each degree beside the last
# Standard deviations, in cells.
ROUGH_CORNER, SEEN_CROSSING = 0.13, 0.05
SURE, LEAST_SURE = 0.1, 0.35  # of the place of a crossing that is looked for
LONGEST_REACH, ON_TARGET = 0.42, 0.16  # cells from that place to a candidate, at first and in the end
FIRM = 0.5  # the strength of a candidate that counts as a crossing
HIT = 30  # how much likelier a candidate is right on a crossing than at some other place
CHANCE_HIT = 0.4  # nats that a crossing gains by chance, which would favour a finer lattice
MOST_ROUNDS = 80
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1))  # from one size to those beside it
TRIAL_SIDES = (7, 16, 36)  # cells: the longer side, as which a grid of unknown size is looked at
FEWEST_FIRM = 9


@dataclass(frozen=True, eq=False)
class Span:
    """A lattice, and the evidence for it in nats: the crossings that it meets, less how far it had to bend."""

    lattice: Lattice
    evidence: float


@dataclass(frozen=True, eq=False)
class Crossings:
    """What the crossing network sees between four corners. Places are (row, col), from 0 to 1 within them."""

    corners: np.ndarray
    heat: Heat | None
    extent: np.ndarray  # (height, width) of what lies between the corners, in the network's pixels
    margin: float  # in those pixels

    def nearest(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The candidate nearest to each of (n, 2) places, and its strength."""
        if self.heat is None:
            return places, np.zeros(len(places))
        found, strengths = self.heat.nearest((places * self.extent + self.margin)[:, ::-1])
        return (found[:, ::-1] - self.margin) / self.extent, strengths

    @property
    def firm(self) -> np.ndarray:
        """(n, 2): the places of all the firm candidates."""
        if self.heat is None:
            return np.zeros((0, 2))
        return np.asarray((self.heat.crossings[self.heat.strengths > FIRM, ::-1] - self.margin) / self.extent)


def look_between(page: Page, corners: np.ndarray, size: tuple[int, int]) -> Crossings:
    """The crossings between (4, 2) corners, looked for as in a grid of about that many rows and columns."""
    pitch = int(np.clip(LONGEST / max(size), FINEST_PITCH, PITCH)) // 2 * 2
    pixels, shown = sample(*pixels_for(page, spanned(corners, *size), pitch), pitch, MARGIN)
    heat = find_heat(pixels)
    if heat:  # Beyond the picture, its last pixels are drawn out into lines.
        x, y = heat.crossings.round().clip(0, heat.size - 1).astype(int).T
        heat.strengths[~shown[y, x]] = 0
    return Crossings(corners, heat, np.array(size) * pitch, MARGIN * pitch - 0.5)


def look_around(page: Page, found: Lattice, size: tuple[int, int]) -> Crossings:
    """The crossings of a found grid that is said to have this size.

    Rows and columns that it lacks are put at the side where their crossings are seen, or else within its frame.
    """
    within = look_between(page, found.corners, size)
    down, across = size[0] - found.rows, size[1] - found.cols
    if min(down, across) < 0 or down == across == 0:
        return within
    as_found = look_between(page, found.corners, (found.rows, found.cols))
    best, evidence = (
        within,
        max(span(within, *size).evidence, span(as_found, found.rows, found.cols).evidence),
    )
    for start in product({0, -down}, {0, -across}):
        corners = found.at(*(regular(*size).corners[:, ::-1] + start).T)
        beside = look_between(page, corners, size)
        if (more := span(beside, *size).evidence) > evidence:
            best, evidence = beside, more
    return best


def span(crossings: Crossings, rows: int, cols: int) -> Span:
    size = np.array([rows, cols])
    ideal = np.mgrid[: rows + 1, : cols + 1].reshape(2, -1).T
    places, evidence = _followed(crossings, ideal, size)
    project = perspective(regular(rows, cols).corners, crossings.corners)
    return Span(Lattice(project(places.reshape(rows + 1, cols + 1, 2)[..., ::-1])), evidence)


def best_rival(crossings: Crossings, rows: int, cols: int) -> Span:
    """The best span of another size: a row or column away, or as the gaps between the crossings suggest."""
    sizes = {(rows + down, cols + across) for down, across in STEPS} | {_counted(crossings) or (rows, cols)}
    others = sorted(
        size for size in sizes - {(rows, cols)} if FEWEST_CELLS <= min(size) <= max(size) <= MAX_SIDE
    )
    return max((span(crossings, *size) for size in others), key=lambda each: each.evidence)


def likeliest_size(page: Page, corners: np.ndarray) -> tuple[int, int] | None:
    """The rows and columns between (4, 2) corners, or None if too few crossings are seen there."""
    top, right, bottom, left = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    shape = np.array([left + right, top + bottom]) / max(left + right, top + bottom)
    trials = []
    for side in TRIAL_SIDES:
        rows, cols = np.maximum(shape * side, FEWEST_CELLS).round().astype(int).tolist()
        crossings = look_between(page, corners, (rows, cols))
        if size := _counted(crossings):
            trials.append((span(crossings, *size), crossings))
    if not trials:
        return None
    best, crossings = max(trials, key=lambda trial: trial[0].evidence)
    while (rival := best_rival(crossings, best.lattice.rows, best.lattice.cols)).evidence > best.evidence:
        best = rival
    return best.lattice.rows, best.lattice.cols


def _counted(crossings: Crossings) -> tuple[int, int] | None:
    """The size that the usual gap from a firm crossing to the next one down, and across, would give."""
    places = crossings.firm
    places = places[((places > -0.05) & (places < 1.05)).all(axis=1)]
    if len(places) < FEWEST_FIRM:
        return None
    steps = places[None] - places[:: len(places) // 100 + 1, None]
    ahead = steps * crossings.extent > 3 * np.abs(steps * crossings.extent)[..., ::-1]
    gaps = np.where(ahead, steps, 1).min(axis=1)
    rows, cols = (int(np.clip(round(1 / quantile(each, 0.35)), FEWEST_CELLS, MAX_SIDE)) for each in gaps.T)
    return rows, cols


def _followed(crossings: Crossings, ideal: np.ndarray, size: np.ndarray) -> tuple[np.ndarray, float]:
    """The (n, 2) places in cells of the `ideal` crossings, and the evidence for them."""
    terms = _terms(ideal / size) * max(size)
    at_corner = (ideal % size == 0).all(axis=1) / ROUGH_CORNER**2
    weights, wanted, reached = np.zeros(len(ideal)), np.zeros(ideal.shape), np.zeros(len(ideal), bool)
    for _ in range(MOST_ROUNDS):
        covariance = np.linalg.inv(np.eye(terms.shape[1]) + terms.T * (weights + at_corner) @ terms)
        bends = covariance @ (terms.T * weights @ wanted)
        shift = terms @ bends
        spread = np.sqrt((terms @ covariance * terms).sum(axis=1))
        found, strengths = crossings.nearest((ideal + shift) / size)
        wanted = found * size - ideal
        gaps = np.linalg.norm(wanted - shift, axis=1)
        near = (gaps < np.minimum(ON_TARGET + 2 * spread, LONGEST_REACH)) & (strengths > 0)
        new = near & ~reached & (spread < LEAST_SURE)
        if not new.any():
            break
        reached |= new & (spread <= max(SURE, 1.1 * spread[new].min()))
        weights = (reached & near) * strengths**2 / SEEN_CROSSING**2
    met = strengths * np.log1p(HIT * np.exp(-((gaps / SEEN_CROSSING) ** 2) / 2))
    return ideal + shift, float((met - CHANCE_HIT).sum() - (bends**2).sum() / 2)


def _terms(places: np.ndarray) -> np.ndarray:
    """(n, terms): products of Chebyshev polynomials, each as large as it usually is in a curled page."""
    degrees = np.array([(i, j) for i in range(DEGREE + 1) for j in range(DEGREE + 1 - i)])
    waves = np.cos(degrees * np.arccos(2 * places - 1)[:, None]).prod(axis=2)
    return np.asarray(waves * CURL * FADING ** np.maximum(degrees.sum(axis=1) - 2, 0))
