"""The reading: what was seen in one grid, as probabilities. It knows no genre."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from scanner.model.label import Label
from scanner.model.lattice import Lattice
from scanner.model.notes import Note
from solver.model import Edge, rooms_from_walls

CLEAR = 0.9  # the probability at which a thing counts as clearly seen


class Kind(IntEnum):
    """What is printed in a cell."""

    BLANK = 0
    NUMBER = 1
    SYMBOL = 2
    HIDDEN = 3


class Mark(IntEnum):
    """What lies over a cell. `SOLID` is an even dark fill: a printed answer, or felt pen."""

    NONE = 0
    KEPT = 1
    SHADED = 2
    SOLID = 3


@dataclass(frozen=True, eq=False)
class Reading:
    """One grid, upright. Every array is indexed by (row, col) first, and holds probabilities."""

    page: int
    lattice: Lattice
    walls_right: np.ndarray  # (rows, cols - 1): a wall on the right of the cell
    walls_below: np.ndarray  # (rows - 1, cols)
    kinds: np.ndarray  # (rows, cols, Kind)
    numbers: np.ndarray  # (rows, cols, 100): which number, if the cell holds one
    marks: np.ndarray  # (rows, cols, Mark)
    cut_off: bool = False
    open_ended: bool = False  # a side lies on the picture's edge without a frame, so it may be cut off
    vague: bool = False  # it may be no grid at all, but text or a drawing
    flaws: tuple[Note, ...] = ()  # why the reading as a whole may be wrong, each with what would help
    advice: tuple[Note, ...] = ()  # what would make a better picture, should anything be in doubt
    engines: tuple[str, ...] = ("net",)
    caption: str | None = None
    label: Label | None = None

    @property
    def rows(self) -> int:
        return self.lattice.rows

    @property
    def cols(self) -> int:
        return self.lattice.cols

    def wall_odds(self) -> dict[Edge, float]:
        """The probability of a wall on every inner edge."""
        return {
            (r, c, r + down, c + 1 - down): p
            for down, walls in enumerate((self.walls_right, self.walls_below))
            for r, row in enumerate(walls.tolist())
            for c, p in enumerate(row)
        }

    def likeliest_rooms(self) -> tuple[tuple[int, ...], ...]:
        """Each cell's room, by the walls that are likelier than not."""
        return rooms_from_walls(
            self.rows, self.cols, {edge for edge, p in self.wall_odds().items() if p > 0.5}
        )

    def likeliest_numbers(self) -> list[list[int | None]]:
        """Each cell's number, or None where anything else is likelier."""
        numbered = self.kinds.argmax(axis=2) == Kind.NUMBER
        return [
            [number if there else None for number, there in zip(*row, strict=True)]
            for row in zip(self.numbers.argmax(axis=2).tolist(), numbered.tolist(), strict=True)
        ]

    def to_json(self) -> dict[str, object]:
        """The grid as `inspect --json` gives it."""
        return {
            "page": self.page,
            "rows": self.rows,
            "cols": self.cols,
            "rooms": [list(row) for row in self.likeliest_rooms()],
            "numbers": self.likeliest_numbers(),
            "lattice": self.lattice.crossings.astype(float).round(1).tolist(),
        }
