"""The reading: what was seen in one grid, as probabilities. It knows no genre."""

from dataclasses import dataclass
from enum import IntEnum
from string import ascii_letters

import numpy as np

from scanner.model.label import Label
from scanner.model.lattice import Lattice
from scanner.model.notes import Note
from solver.model import Edge, rooms_from_walls

CLEAR = 0.9  # the probability at which a thing counts as clearly seen
FULL = 0.8  # share of the cells that hold something, in a grid that is full, as a Hitori is
LETTERS = ascii_letters
#: A misfit that says nothing, and one at which a misreading is as likely as not.
FAINTEST_MISFIT, EVEN_MISFIT = 0.45, 1.15
DISPUTED = 1000.0  # the misfit of a place at which two frames of a film clearly differ
MISFIT_SLOPE = 10.0  # nats


class Kind(IntEnum):
    """What is printed in a cell."""

    BLANK = 0
    NUMBER = 1
    SYMBOL = 2
    HIDDEN = 3


class Mark(IntEnum):
    """What lies over a cell. `SOLID` is an even fill, a hatching or a disc, as in a printed answer or an app."""

    NONE = 0
    KEPT = 1
    SHADED = 2
    SOLID = 3


@dataclass(frozen=True)
class Risks:
    """The probability, from the picture alone, of each way in which a reading may be wrong as a whole."""

    cut_off: float = 0.0  # the grid goes on beyond the picture
    misfit: float = 0.0  # the lattice has a row or column too many or too few
    no_grid: float = 0.0  # it lies on text or a drawing
    wrong_pose: float = 0.0  # another way is up, or the picture is mirrored
    unseen_cut: float = 0.0  # it is cut off with no trace, should its size be odd for its genre
    unseen_cuts: float = 0.0  # it has lost both rows and columns so, should its numbers suit a larger grid
    shows_through: float = 0.0  # it is printed on the other side of the leaf


NO_RISKS = Risks()


@dataclass(frozen=True, eq=False)
class Misfits:
    """How unlike the picture is to what the reading implies: 0 where they agree, and from about 1 where they do not."""

    cells: np.ndarray  # (rows, cols): in what is printed there
    right: np.ndarray  # (rows, cols - 1): in the edge on a cell's right
    below: np.ndarray  # (rows - 1, cols)
    marks: np.ndarray  # (rows, cols): in whether the cell is shaded
    rows: np.ndarray  # (rows,): in the lattice, which may have a line too many or too few there
    cols: np.ndarray  # (cols,)

    def is_disputed(self, site: tuple[int, ...]) -> bool:
        """Of a cell or an edge. The rules may choose between the frames, but that does not end the doubt."""
        found = self.cells if len(site) == 2 else self.below if site[2] > site[0] else self.right
        return bool(found[site[:2]] >= DISPUTED)


def misfit_chance(misfits: np.ndarray) -> np.ndarray:
    """The probability, from the audit alone, that a place is misread. These figures were set by eye."""
    return np.asarray(
        (misfits > FAINTEST_MISFIT) / (1 + np.exp(MISFIT_SLOPE * (EVEN_MISFIT - misfits.astype(float))))
    )


def _wall_odds(right: np.ndarray, below: np.ndarray) -> dict[Edge, float]:
    return {
        (r, c, r + down, c + 1 - down): p
        for down, walls in enumerate((right, below))
        for r, row in enumerate(walls.tolist())
        for c, p in enumerate(row)
    }


def likeliest_rooms(right: np.ndarray, below: np.ndarray) -> tuple[tuple[int, ...], ...]:
    """Each cell's room, from the probability of a wall to the right of each cell and below it."""
    walls = {edge for edge, p in _wall_odds(right, below).items() if p > 0.5}
    return rooms_from_walls(right.shape[0], below.shape[1], walls)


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
    risks: Risks = NO_RISKS
    advice: tuple[Note, ...] = ()  # what would make a better picture, should anything be in doubt
    engines: tuple[str, ...] = ("net",)
    caption: str | None = None
    label: Label | None = None
    letters: np.ndarray | None = (
        None  # (rows, cols, LETTERS): which, if the cell holds a symbol; None if none does
    )
    misfits: Misfits | None = None  # what the audit found
    tones: np.ndarray | None = None  # (rows, cols): how much darker most of a cell is than its neighbours
    saturations: np.ndarray | None = None  # the same: how much more coloured

    @property
    def rows(self) -> int:
        return self.lattice.rows

    @property
    def cols(self) -> int:
        return self.lattice.cols

    @property
    def cut_off(self) -> bool:
        return self.risks.cut_off > 0.5

    def wall_odds(self) -> dict[Edge, float]:
        """The probability of a wall on every inner edge."""
        return _wall_odds(self.walls_right, self.walls_below)

    def likeliest_rooms(self) -> tuple[tuple[int, ...], ...]:
        """Each cell's room, by the walls that are likelier than not."""
        return likeliest_rooms(self.walls_right, self.walls_below)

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
