"""Compares one puzzle with one printed answer: whether they belong together, and whether they agree.

Evidence is in bits: each one doubles the odds that the answer is the puzzle's own, and not a stranger's.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scanner.match.sketch import KEPT, LIKELY_KEPT, LIKELY_SHADED, NO_WALL, SHADED, WALL, Sketch
from scanner.match.turns import TURNS, Turn, wall_rows
from solver.checker import violations
from solver.model import Cell, Corridor, Puzzle, Violation

# Bits for each thing that is alike, and that differs. They are well below what independent cells would give,
# since any two shadings have much in common.
SHADED_ALIKE, SHADING_DIFFERS = 1.5, 3.0
WALL_ALIKE, WALL_DIFFERS = 0.8, 1.5
NUMBER_ALIKE, NUMBER_DIFFERS = 2.0, 2.0
LABEL_ALIKE, LABEL_DIFFERS = 4.0, 3.0
MISREAD = 4.0  # the most that the shading can count against: one misread clue can change a whole solution
FITS_RULES = 16.0  # for a shading that nearly solves the puzzle, and in no other turn comes close
NEARLY, CLEARLY_WORSE = 2, 5  # broken rules, for those two
FEWEST_WALLS = 4  # seen in an answer, below which it is taken to be printed without rooms
MOST_UNSURE = 0.15  # the share of the cells that may be unclear in an answer that agrees

Corners = Sequence[Sequence[float]]


@dataclass(frozen=True)
class Location:
    """Where a grid is printed. `folder` and `file` are any names that tell one from another."""

    folder: str
    file: str
    order: int  # among all the grids, in reading order
    corners: Corners


@dataclass(frozen=True, eq=False)
class PuzzleGrid:
    """A puzzle that may have a printed answer. `puzzle_json` is parsed only if it comes to a comparison."""

    place: Location
    puzzle_json: dict[str, Any]
    solution: Sequence[str] | None
    corridor: Corridor = "borders"
    number: str | None = None

    @property
    def size(self) -> tuple[int, int]:
        return self.puzzle_json["rows"], self.puzzle_json["cols"]

    @cached_property
    def puzzle(self) -> Puzzle:
        return Puzzle.from_json(self.puzzle_json)

    @cached_property
    def shaded(self) -> int:
        return bits(self.solution or (), "#")

    @cached_property
    def walls(self) -> int:
        return bits(wall_rows(*self.size, dict.fromkeys(self.puzzle.walls, WALL), NO_WALL), WALL)


@dataclass(frozen=True, eq=False)
class TurnedAnswer:
    """An answer in one turn."""

    sketch: Sketch
    turn: Turn

    @cached_property
    def shading(self) -> list[str]:
        return self.turn.of_text(self.sketch.shading)

    @cached_property
    def size(self) -> tuple[int, int]:
        return len(self.shading), len(self.shading[0])

    @cached_property
    def shaded(self) -> int:
        return bits(self.shading, SHADED + LIKELY_SHADED)

    @cached_property
    def walls(self) -> tuple[int, int]:
        """The edges that are clearly walls, and those that are clearly none."""
        rows = self.turn.of_text(self.sketch.walls)
        return bits(rows, WALL), bits(rows, NO_WALL)

    @cached_property
    def numbers(self) -> list[tuple[int, int, int]]:
        rows = self.turn.of(self.sketch.numbers)
        return [(r, c, n) for r, row in enumerate(rows) for c, n in enumerate(row) if n is not None]


def bits(rows: Sequence[str], signs: str) -> int:
    """One bit for each character, set where it is among `signs`."""
    text = "".join(rows)
    return int("0" + text.translate({ord(each): "01"[each in signs] for each in set(text)}), 2)


def evidence(puzzle_grid: PuzzleGrid, turned: TurnedAnswer) -> float:
    """From the shading, the rooms, the clues and the number in the label. The two are of one size."""
    total = 0.0
    if puzzle_grid.solution:
        alike, differing = puzzle_grid.shaded & turned.shaded, puzzle_grid.shaded ^ turned.shaded
        total = max(SHADED_ALIKE * alike.bit_count() - SHADING_DIFFERS * differing.bit_count(), -MISREAD)
    walls, open_edges = turned.walls
    printed = 0.0  # Rooms and clues are often left out of an answer, or too small to read.
    if puzzle_grid.puzzle_json.get("rooms") and walls.bit_count() >= FEWEST_WALLS:
        alike, differing = (
            puzzle_grid.walls & walls,
            (puzzle_grid.walls & open_edges) | (walls & ~puzzle_grid.walls),
        )
        # Nearly every edge of a grid of tiny rooms is a wall, and then the open edges are what tells.
        telling = min(alike.bit_count(), (open_edges & ~puzzle_grid.walls).bit_count())
        printed += WALL_ALIKE * telling - WALL_DIFFERS * differing.bit_count()
    clues = puzzle_grid.puzzle_json["clues"]
    for r, c, number in turned.numbers:
        if isinstance(clues[r][c], int):
            printed += NUMBER_ALIKE if clues[r][c] == number else -NUMBER_DIFFERS
    total += max(printed, -2 * MISREAD)
    if puzzle_grid.number and turned.sketch.number:
        same = puzzle_grid.number.lstrip("0") == turned.sketch.number.lstrip("0")
        total += LABEL_ALIKE if same else -LABEL_DIFFERS
    return total


def fits_rules(puzzle_grid: PuzzleGrid, turned: TurnedAnswer) -> bool:
    """For an answer that shows only its shading, and a puzzle that a misreading has left with another or none."""
    broken = len(_broken(puzzle_grid, turned.shading))
    others = (turn.of_text(turned.shading) for turn in TURNS[1:4])
    return broken <= NEARLY and all(
        len(_broken(puzzle_grid, each)) >= broken + CLEARLY_WORSE for each in others
    )


def _broken(puzzle_grid: PuzzleGrid, shading: Sequence[str]) -> list[Violation]:
    return violations(
        puzzle_grid.puzzle, [row.replace(LIKELY_SHADED, "#") for row in shading], puzzle_grid.corridor
    )


def agreement(puzzle_grid: PuzzleGrid, turned: TurnedAnswer) -> tuple[bool | None, list[Cell]]:
    """Whether the answer solves the puzzle, and if not, the cells at fault. None where an unclear cell decides."""
    signs = {(r, c): sign for r, row in enumerate(turned.shading) for c, sign in enumerate(row)}
    unsure = {cell for cell, sign in signs.items() if sign in (LIKELY_SHADED, LIKELY_KEPT)}
    legible = len(unsure) <= MOST_UNSURE * len(signs)
    exact = puzzle_grid.solution and puzzle_grid.shaded == turned.shaded
    broken = [] if exact else _broken(puzzle_grid, turned.shading)
    if not broken:  # It may be another solution of several.
        return legible or None, []
    if solution := puzzle_grid.solution:
        opposite = {"#": KEPT, ".": SHADED}
        cells = [(r, c) for (r, c), sign in signs.items() if sign == opposite[solution[r][c]]]
    else:
        cells = sorted({cell for each in broken if unsure.isdisjoint(each.cells) for cell in each.cells})
    return (False, cells) if cells and legible else (None, [])


def turn_as_printed(puzzle: Corners, answer: Corners) -> Turn:
    """The turn in which the answer lies on its page as the puzzle does on its own."""

    def sides(corners: Sequence[Corners]) -> list[float]:
        (origin, right), (below, _) = corners
        return [end[axis] - origin[axis] for end in (right, below) for axis in (0, 1)]

    ours, theirs = ([[a, b], [d, c]] for a, b, c, d in (puzzle, answer))
    return max(TURNS, key=lambda t: sum(a * b for a, b in zip(sides(ours), sides(t.of(theirs)), strict=True)))
