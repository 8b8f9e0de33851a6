"""The scan: one open page or puzzle text, kept so that corrections need no second reading.

The server and the site both hold one. It needs neither a server nor Pillow.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from scanner.errors import InputError, UsageError
from scanner.interpret.answering import AnyGrid
from scanner.interpret.typed import puzzle_of, read_text
from scanner.model.corrections import Corrections
from scanner.model.lattice import Lattice, regular
from scanner.model.options import Options
from scanner.model.reading import Reading
from scanner.model.report import PageSize
from solver.model import quoted

MOST_PLACED = 3  # readings that are kept, so that Undo need not read again
MOST_TYPED = 200  # puzzles in one text
TYPED_PITCH = 64  # pixels a cell, on the page that a typed puzzle is taken to lie on


class Photo(Protocol):
    """The pixels of a scan, which each engine holds in its own way."""

    def read_placed(self, corrections: Corrections, found: Reading | None) -> Reading:
        """As `core.read_placed`."""

    def shown(self) -> np.ndarray:
        """The RGB of the reduced copy that the page shows."""


@dataclass(frozen=True, eq=False)
class Scan:
    """`grids` are the readings that were found on the `photo`, or the puzzles of a text, which has none."""

    page: PageSize
    grids: Sequence[AnyGrid]
    options: Options
    photo: Photo | None = None
    page_count: int = 1
    _placed: dict[object, Reading] = field(default_factory=dict, init=False)

    def found(self, index: object) -> AnyGrid | None:
        """The grid as it was found. One that only the user has placed has no index."""
        if index is not None and not (type(index) is int and 0 <= index < len(self.grids)):
            raise UsageError(f"There is no grid {quoted(index)}: the page has {len(self.grids)}, from 0.")
        return None if index is None else self.grids[index]

    def grid(self, index: object, corrections: Corrections) -> AnyGrid:
        """The grid where the corrections place it."""
        found = self.found(index)
        if not (self.photo and corrections.placement):
            if found is None:
                raise UsageError("A grid that was not found needs its four corners.")
            return found
        key = None if corrections.corners else index, corrections.placement
        reading = self._placed.pop(key, None) or self.photo.read_placed(
            corrections, found if isinstance(found, Reading) else None
        )
        self._placed[key] = reading
        for old in list(self._placed)[:-MOST_PLACED]:
            self._placed.pop(old, None)
        return reading

    def layout(self, grid: AnyGrid, corrections: Corrections) -> tuple[Lattice, int, int]:
        """Where the grid lies, and the width and height of its page."""
        if isinstance(grid, Reading):
            return grid.lattice, self.page.width, self.page.height
        puzzle = corrections.puzzle or puzzle_of(grid)
        lattice = regular(puzzle.rows, puzzle.cols, TYPED_PITCH, TYPED_PITCH)
        return lattice, (puzzle.cols + 2) * TYPED_PITCH, (puzzle.rows + 2) * TYPED_PITCH


def no_scan(options: Options) -> Scan:
    """For a request that is about no file."""
    return Scan(PageSize(1, 0, 0), (), options)


def typed_scan(text: str, options: Options) -> Scan:
    """The puzzles of a link, a puzzle file or any other puzzle text."""
    puzzles = read_text(text, None)
    if len(puzzles) > MOST_TYPED:
        raise InputError(
            f"The text holds {len(puzzles):,} puzzles, and the page opens {MOST_TYPED} at most; "
            "split it, or use `shadescan solve`."
        )
    _, width, height = no_scan(options).layout(puzzles[0], Corrections())
    return Scan(PageSize(1, width, height), puzzles, options)
