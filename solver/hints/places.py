"""Where to tell someone to look, without pointing at the cell that a hint settles."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.hints.board import Geometry, union
from solver.hints.words import listed

BLOCK = 3
"""An area is made of whole blocks of this many rows and columns, so that its middle gives nothing away."""


class Area(NamedTuple):
    words: str
    """Words to follow "Look": "along row 3"."""
    cells: int


def around(grid: Geometry, cells: int) -> Area:
    """A few rows and columns that hold `cells`."""
    rows, cols = zip(*grid.cells(cells), strict=True)
    down, across = _blocks(rows, grid.rows), _blocks(cols, grid.cols)
    area = grid.mask((r, c) for r in down for c in across)
    words = (
        "over the whole grid" if area == grid.all else f"at {_range('row', down)}, {_range('column', across)}"
    )
    return Area(words, area)


def along(grid: Geometry, *groups: int) -> Area:
    """The whole row or column of each group, which is two or more cells of one line."""
    lines = sorted({_line(grid, group) for group in groups})
    parts = []
    for noun in ("row", "column"):
        if numbers := [str(index + 1) for kind, index in lines if kind == noun]:
            parts.append(f"{noun}{'s' * (len(numbers) > 1)} {listed(numbers)}")
    cells = union(grid.row(index) if noun == "row" else grid.column(index) for noun, index in lines)
    return Area(f"along {' and '.join(parts)}", cells)


def line_name(grid: Geometry, cells: int) -> str:
    """'row 3' or 'column 4', for two or more cells of one line."""
    noun, index = _line(grid, cells)
    return f"{noun} {index + 1}"


def _line(grid: Geometry, cells: int) -> tuple[str, int]:
    (row, col), (next_row, _), *_ = grid.cells(cells)
    return ("row", row) if row == next_row else ("column", col)


def _blocks(indexes: Sequence[int], size: int) -> range:
    low, high = min(indexes), max(indexes)
    stop = min(size, (high // BLOCK + 1) * BLOCK)
    return range(max(0, min(low // BLOCK * BLOCK, stop - BLOCK)), stop)


def _range(noun: str, indexes: range) -> str:
    return f"{noun} {indexes.stop}" if len(indexes) == 1 else f"{noun}s {indexes.start + 1} to {indexes.stop}"
