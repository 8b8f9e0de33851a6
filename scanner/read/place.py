"""Reads a grid where the user says that it lies. Their word is obeyed, and doubted where the picture disagrees."""

import math
from dataclasses import replace

import numpy as np

from scanner.errors import UsageError
from scanner.locate.contrast import deepened
from scanner.model.lattice import Lattice, spanned
from scanner.model.notes import Note, NoteKind
from scanner.model.page import Page
from scanner.model.placement import Placement
from scanner.model.reading import Kind, Reading
from scanner.nets import quantile
from scanner.read.extent import CLIPPED, find_extent
from scanner.read.fit import Fit
from scanner.read.flatten import PITCH, flatten, pixels_for, sample
from scanner.read.grid import read_grid
from scanner.read.lines import Lines, read_lines
from scanner.read.span import best_rival, likeliest_size, look_around, look_between, span
from scanner.read.upright import as_photographed

SMALLEST_CELL = 4  # pixels
LEAST_IN_VIEW = 0.25  # share of the grid
#: Nats by which another size must fit the crossings better, for the lines to disagree plainly.
PLAIN_RIVAL = 5.0
#: How much of the line network's doubt about a border is left once the user has drawn it. At worst, a square grid
#: that has one solution is then solved, and one that has none is uncertain.
AGAINST_THE_USER = 0.3
UNSEEN_MARKS = (0.6, 0.2, 0.2, 0.0)  # the probability of each Mark on a cell outside the picture
#: Cells a side, and pixels a cell, of the sample by which a grid's place is judged.
PROBE, PROBE_PITCH = 16, 24


class Deepened(Page):
    """The page, with pale print deepened. Only the print under `probe` counts, whatever else is dark."""

    def __init__(self, page: Page, probe: Lattice) -> None:
        super().__init__(page.number, page.width, page.height)
        pixels, shown = sample(*pixels_for(page, probe, PROBE_PITCH), PROBE_PITCH, 0.5)
        levels = pixels[shown].min(axis=1)
        self._page, self._darkest, self._paper = page, quantile(levels, 0.002), quantile(levels, 0.998)

    def _largest_zoom(self) -> float:
        return math.inf  # The page itself has a limit.

    def _decode_rgb(self, zoom: float) -> np.ndarray:
        return deepened(self._page.rgb(zoom), self._darkest, self._paper)


def place(page: Page, placement: Placement, found: Lattice | None) -> tuple[Reading, np.ndarray]:
    """The reading and its flat picture. Without corners, the placement turns or resizes the `found` lattice."""
    if placement.corners:
        corners, size, found = np.array(placement.corners), placement.size, None
    else:
        found = _turned(found, placement.turn)
        corners, size = found.corners, placement.size or (found.rows, found.cols)
    probe = spanned(corners, PROBE, PROBE)
    _check_place(page, probe, size)
    page = Deepened(page, probe)
    if not (size := size or likeliest_size(page, corners)):
        raise UsageError(Note(NoteKind.UNCOUNTED))
    crossings = look_around(page, found, size) if found else look_between(page, corners, size)
    given = span(crossings, *size)
    flat, contrast = flatten(*pixels_for(page, given.lattice, PITCH))
    lines = read_lines(flat)
    extent = find_extent(given.lattice, lines, (page.width, page.height))
    beyond = _beyond(page, given.lattice.crossings) > CLIPPED * given.lattice.cell_size
    if placement.corners or placement.size:
        cut_off = extent.cut_off * AGAINST_THE_USER if placement.corners and beyond.any() else extent.cut_off
        extent = extent._replace(
            cut_off=cut_off, misfit=extent.misfit * AGAINST_THE_USER, unseen_cut=0.0, unseen_cuts=0.0
        )
    if best_rival(crossings, *size).evidence > given.evidence + PLAIN_RIVAL:
        extent = extent._replace(misfit=1.0)
    fit = Fit(given.lattice, flat, contrast, lines, extent)
    reading, flat = read_grid(page.number, fit, is_upright=True)
    if placement.corners and probe.mirrored and reading.risks.wrong_pose > 0.5:
        raise UsageError("The corners go anticlockwise; give them clockwise from the grid's top left.")
    return _without_the_unseen(reading, lines, beyond), flat


def _turned(found: Lattice | None, turn: int | None) -> Lattice:
    if found is None:
        raise UsageError("No grid was found to resize or turn; say where it lies with --corners.")
    if turn is None:
        return found
    quarters = turn // 90
    return found.turned(as_photographed(found)).turned(quarters if found.mirrored else -quarters)


def _check_place(page: Page, probe: Lattice, size: tuple[int, int] | None) -> None:
    if (_beyond(page, probe.crossings) < 0).mean() < LEAST_IN_VIEW:
        raise UsageError(
            f"The corners put most of the grid outside the picture, which is {page.width}x{page.height} pixels."
        )
    rows, cols = size or (2, 2)
    down, across = (np.linalg.norm(np.diff(probe.crossings, axis=axis), axis=2).mean() for axis in (0, 1))
    if PROBE * min(down / rows, across / cols) < SMALLEST_CELL:
        raise UsageError(
            f"The cells would be under {SMALLEST_CELL} pixels wide. Check the size, and that the corners are in "
            f"the pixels of this picture, which is {page.width}x{page.height}."
        )


def _beyond(page: Page, points: np.ndarray) -> np.ndarray:
    """How many pixels each of (..., 2) points lies outside the picture; negative within it."""
    return np.asarray(np.maximum(-points, points - (page.width, page.height)).max(axis=-1))


def _without_the_unseen(reading: Reading, lines: Lines, beyond: np.ndarray) -> Reading:
    """Hide the cells at the crossings `beyond` the picture, and know nothing of edges that cannot be seen.

    Those lie beyond it too, or where the grid seems to end though the user says it does not, as along a crease.
    """
    hidden = beyond[:-1, :-1] | beyond[:-1, 1:] | beyond[1:, :-1] | beyond[1:, 1:]
    right = (beyond[:-1] | beyond[1:])[:, 1:-1] | (lines.borders[1][1:-1].T > 0)
    below = (beyond[:, :-1] | beyond[:, 1:])[1:-1] | (lines.borders[0][1:-1] > 0)
    return replace(
        reading,
        kinds=np.where(hidden[..., None], np.arange(reading.kinds.shape[2]) == Kind.HIDDEN, reading.kinds),
        marks=np.where(hidden[..., None], UNSEEN_MARKS, reading.marks),
        walls_right=np.where(right, 0.5, reading.walls_right),
        walls_below=np.where(below, 0.5, reading.walls_below),
    )
