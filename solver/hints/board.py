"""Sets of cells as bit masks, and a partly solved grid as two of them.

Cell (row, col) is bit ``row * stride + col``. The stride leaves one unused bit after each row, so that a
shift moves a whole set one cell sideways without wrapping into the next row.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from solver.model import Cell

SHADED, KEPT = "#", "o"


class Board(NamedTuple):
    """What is settled so far. A cell in neither mask is open."""

    shaded: int = 0
    kept: int = 0

    @property
    def settled(self) -> int:
        return self.shaded | self.kept

    def plus(self, shade: int, keep: int) -> "Board":
        return Board(self.shaded | shade, self.kept | keep)


def each(cells: int) -> Iterator[int]:
    """Every cell of a mask as a mask of its own, in reading order."""
    while cells:
        cell = cells & -cells
        yield cell
        cells ^= cell


def first(cells: int) -> int:
    """The first cell of a mask in reading order, or 0."""
    return cells & -cells


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def spread(reach: Callable[[int], int], seed: int, within: int) -> int:
    """`seed`, and all of `within` that it gets to by steps of `reach`."""
    while (grown := seed | reach(seed) & within) != seed:
        seed = grown
    return seed


class Geometry:
    """The geometry of a puzzle. Each genre extends it with its clues."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols, self.stride = rows, cols, cols + 1
        cells = [(r, c) for r in range(rows) for c in range(cols)]
        self.all = self.mask(cells)
        self.rim = self.mask((r, c) for r, c in cells if r in (0, rows - 1) or c in (0, cols - 1))
        self.corners = self.mask((r, c) for r in (0, rows - 1) for c in (0, cols - 1))
        # In a grid one cell wide, every cell but the two ends splits the white area on its own.
        self.waist = self.mask(cells[1:-1]) if min(rows, cols) == 1 else 0

    def bit(self, cell: Cell) -> int:
        return 1 << (cell[0] * self.stride + cell[1])

    def mask(self, cells: Iterable[Cell]) -> int:
        return sum(map(self.bit, set(cells)))

    def cells(self, mask: int) -> tuple[Cell, ...]:
        return tuple(divmod(cell.bit_length() - 1, self.stride) for cell in each(mask))

    def beside(self, cells: int) -> int:
        """The cells that share an edge with any of `cells`."""
        return (cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride) & self.all

    def diagonal(self, cells: int) -> int:
        """The cells that share just a corner with any of `cells`."""
        sideways = (cells << 1 | cells >> 1) & self.all
        return (sideways << self.stride | sideways >> self.stride) & self.all

    def row(self, row: int) -> int:
        return (1 << self.cols) - 1 << row * self.stride

    def column(self, col: int) -> int:
        return (self.all & ~(self.all << 1)) << col

    def box(self, cells: int) -> tuple[int, int]:
        """The height and width of the smallest rectangle around `cells`."""
        rows, cols = zip(*self.cells(cells), strict=True)
        return max(rows) - min(rows) + 1, max(cols) - min(cols) + 1

    def partners(self, board: Board, cells: int) -> int:
        """The cells that share a rule with any of `cells`, connectivity aside."""
        return self.beside(cells)

    def open(self, board: Board) -> int:
        return self.all & ~(board.shaded | board.kept)

    def where(self, rows: Sequence[str], symbol: str) -> int:
        """The cells at which rows of text hold `symbol`."""
        return self.mask((r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == symbol)

    def board(self, marks: Sequence[str]) -> Board:
        return Board(self.where(marks, SHADED), self.where(marks, KEPT))
