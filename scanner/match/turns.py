"""The eight ways to lay a grid: four turns, each plain or mirrored."""

import hashlib
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from solver.model import Puzzle

T = TypeVar("T")


class Turn(NamedTuple):
    """Rows become columns if `swap`; then the order of the rows, and of the columns, may be reversed."""

    swap: bool = False
    flip_rows: bool = False
    flip_cols: bool = False

    def of(self, grid: Sequence[Sequence[T]]) -> list[Sequence[T]]:
        rows: list[Sequence[T]] = list(zip(*grid, strict=True)) if self.swap else list(grid)
        rows = [row[::-1] for row in rows] if self.flip_cols else rows
        return rows[::-1] if self.flip_rows else rows

    def of_text(self, rows: Sequence[str]) -> list[str]:
        return ["".join(row) for row in self.of(rows)]


TURNS = tuple(Turn(*flags) for flags in product((False, True), repeat=3))


def wall_rows(rows: int, cols: int, signs: dict[tuple[int, int, int, int], str], rest: str) -> list[str]:
    """A sign for each edge, at its place in (2 rows - 1) x (2 cols - 1) characters, which turn as the grid does."""
    text = [[rest if (r + c) % 2 else " " for c in range(2 * cols - 1)] for r in range(2 * rows - 1)]
    for (r, c, r2, c2), sign in signs.items():
        text[r + r2][c + c2] = sign
    return ["".join(row) for row in text]


def identity(puzzle: Puzzle) -> str:
    """The same for every printing of a puzzle: turned, mirrored, or with a number elsewhere in its room."""
    clues = [["" if clue is None else str(clue) for clue in row] for row in puzzle.clues]
    for room in puzzle.room_cells:
        held = "".join(sorted(clues[r][c] for r, c in room))
        for r, c in room:
            clues[r][c] = held
    walls = wall_rows(puzzle.rows, puzzle.cols, dict.fromkeys(puzzle.walls, "#"), ".")
    ways = (([",".join(row) for row in turn.of(clues)], turn.of_text(walls)) for turn in TURNS)
    return hashlib.sha256(repr((puzzle.genre, min(ways))).encode()).hexdigest()[:20]
