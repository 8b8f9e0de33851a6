"""The puzzle model that every stage shares.

cell     a square of the grid, ``(row, col)`` from 0
edge     the line between two neighbouring cells, ``(row, col, row2, col2)`` with the upper or left one first
wall     a thick edge
room     cells that reach each other without crossing a wall
clue     what is printed in a cell: a number, or ``"?"`` for one that is not known
shading  one string a row, ``#`` for a shaded cell
marks    a person's work so far, one string a row: ``#`` shaded, ``o`` kept, ``.`` untouched
"""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from numbers import Real
from typing import Any, Literal

from solver.errors import PuzzleError, UsageError
from solver.letters import ALONE, BESIDE_DIGITS, letter_a_in, symbol_of

Cell = tuple[int, int]
Edge = tuple[int, int, int, int]
Clue = int | Literal["?"] | None
Corridor = Literal["borders", "rooms"]
Shading = tuple[str, ...]
Rooms = tuple[tuple[int, ...], ...]

HAS_ROOMS = {"heyawake": True, "hitori": False}  # every genre, named as on puzz.link and in solver/genres/
MAX_SIDE = 100  # cells
MAX_CLUE = MAX_SIDE * MAX_SIDE
PUZZLE_FORMAT = 1  # of a puzzle file; one without a "format" key is format 1


class Status(StrEnum):
    """How a puzzle came out. Only the scanner gives UNCERTAIN."""

    SOLVED = "solved"
    MULTIPLE = "multiple"
    UNSOLVABLE = "unsolvable"
    UNCERTAIN = "uncertain"
    TIMEOUT = "timeout"


@dataclass(frozen=True)
class Result:
    """What the search found.

    solution   for SOLVED; for MULTIPLE, one of them, which shades only cells that the genre's rules mention
    forced     for MULTIPLE: ``#`` shaded in every solution, ``o`` kept in every one, ``.`` either
    conflict   for UNSOLVABLE: clue cells that clash, none of which can be dropped; empty if the walls do
    cut_short  time ran out while explaining, so ``forced`` may lack cells or ``conflict`` have spare ones
    """

    status: Status
    solution: Shading | None = None
    forced: Shading | None = None
    conflict: tuple[Cell, ...] | None = None
    cut_short: bool = False


@dataclass(frozen=True)
class Violation:
    """A broken rule: its short name, a sentence for people, and the cells that break it."""

    rule: str
    text: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Puzzle:
    """A well-formed puzzle, which may still have any number of solutions.

    ``clues`` and ``rooms`` are rows x cols. Lists become tuples and rooms are renumbered from 0 in reading
    order, so two puzzles that look the same are equal. ``inner_walls`` have the same room on both sides.
    NumPy's arrays and integers may stand for lists and numbers.

    In a Hitori that is printed with letters, ``letter_a`` is the number that A stands for: 1 in a grid of
    letters alone, and 10 beside digits. It is equal to the same puzzle in digits.
    """

    genre: str
    rows: int
    cols: int
    clues: tuple[tuple[Clue, ...], ...]
    rooms: Rooms | None = None
    inner_walls: tuple[Edge, ...] = ()
    letter_a: int | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "genre", known_genre(self.genre))
        object.__setattr__(self, "rows", _plain(self.rows))
        object.__setattr__(self, "cols", _plain(self.cols))
        check_size(self.rows, self.cols)
        object.__setattr__(self, "clues", _checked_clues(self.clues, self.rows, self.cols))
        object.__setattr__(self, "inner_walls", _checked_edges(self.inner_walls, self.rows, self.cols))
        if HAS_ROOMS[self.genre]:
            object.__setattr__(self, "rooms", _checked_rooms(self))
            _check_one_number_a_room(self)
        elif self.rooms is not None or self.inner_walls:
            raise PuzzleError(f"A {self.genre.title()} has no rooms or walls.")
        object.__setattr__(self, "letter_a", _plain(self.letter_a))
        if self.letter_a not in (None, ALONE, BESIDE_DIGITS):
            raise PuzzleError(f"The letter A stands for {quoted(self.letter_a)}; expected 1 or 10.")
        if self.letter_a and HAS_ROOMS[self.genre]:
            raise PuzzleError(f"The clues of a {self.genre.title()} are counts, so they cannot be letters.")

    def symbol(self, clue: Clue) -> str:
        """A clue as this puzzle prints it: digits, a letter, "?", or nothing for a blank."""
        return symbol_of(clue, self.letter_a)

    @property
    def symbols(self) -> dict[int, str] | None:
        """What is printed for each number in the grid, or None in a puzzle without letters."""
        if self.letter_a is None:
            return None
        numbers = {clue for line in self.clues for clue in line if isinstance(clue, int)}
        return {number: self.symbol(number) for number in sorted(numbers)}

    @cached_property
    def walls(self) -> frozenset[Edge]:
        """Every wall between two cells, inner walls included. The frame is not listed."""
        return frozenset(walls_between(self.rooms or ())).union(self.inner_walls)

    @cached_property
    def room_cells(self) -> tuple[tuple[Cell, ...], ...]:
        """The cells of each room in reading order, by room number. Empty in a genre without rooms."""
        cells: dict[int, list[Cell]] = {}
        for row, line in enumerate(self.rooms or ()):
            for col, room in enumerate(line):
                cells.setdefault(room, []).append((row, col))
        return tuple(map(tuple, cells.values()))

    def to_json(self) -> dict[str, Any]:
        """The ``puzzle`` object of a report, which on its own is a puzzle file."""
        data: dict[str, Any] = {"genre": self.genre, "rows": self.rows, "cols": self.cols}
        if self.rooms is not None:
            data["rooms"] = [list(line) for line in self.rooms]
        data["clues"] = [list(line) for line in self.clues]
        if self.inner_walls:
            data["inner_walls"] = [list(edge) for edge in self.inner_walls]
        if symbols := self.symbols:
            data["symbols"] = {str(number): symbol for number, symbol in symbols.items()}
        return data

    @classmethod
    def from_json(cls, data: object) -> Puzzle:
        """The puzzle in a decoded ``puzzle`` object. Unknown keys are ignored."""
        if not isinstance(data, Mapping):
            raise PuzzleError(f"Expected a puzzle object, found {quoted(data)}.")
        check_format(data)
        for key in ("genre", "rows", "cols", "clues"):
            if key not in data:
                raise PuzzleError(f'The puzzle object has no "{key}".')
        inner_walls = _plain(data.get("inner_walls")) or ()
        genre, rows, cols, clues = data["genre"], data["rows"], data["cols"], data["clues"]
        return cls(genre, rows, cols, clues, data.get("rooms"), inner_walls, letter_a_in(data.get("symbols")))

    @classmethod
    def from_walls(
        cls, genre: str, clues: Sequence[Sequence[Clue]], walls: Iterable[Edge], letter_a: int | None = None
    ) -> Puzzle:
        """The puzzle with these walls. Those that close no room become its inner walls."""
        grid = tuple(tuple(_iterable("Each row of clues", line)) for line in _iterable("The clues", clues))
        rows, cols = len(grid), len(grid[0]) if grid else 0
        check_size(rows, cols)
        edges = _checked_edges(tuple(_iterable("The walls", walls)), rows, cols)
        if not HAS_ROOMS[known_genre(genre)]:
            return cls(genre, rows, cols, grid, None, edges, letter_a)
        rooms = _rooms(rows, cols, edges)
        inner_walls = tuple((r, c, r2, c2) for r, c, r2, c2 in edges if rooms[r][c] == rooms[r2][c2])
        return cls(genre, rows, cols, grid, rooms, inner_walls, letter_a)


def rooms_from_walls(rows: int, cols: int, walls: Iterable[Edge]) -> Rooms:
    """The room number of each cell, rows x cols, counting from 0 in reading order."""
    rows, cols = _plain(rows), _plain(cols)
    if type(rows) is not int or type(cols) is not int:
        raise UsageError(f"The size is {quoted(rows)} by {quoted(cols)}; expected two whole numbers.")
    return _rooms(rows, cols, [tuple(_iterable("Each wall", wall)) for wall in _iterable("The walls", walls)])


def _rooms(rows: int, cols: int, walls: Iterable[Edge]) -> Rooms:
    closed = frozenset(walls)
    rooms = [[-1] * cols for _ in range(rows)]
    count = 0
    for row in range(rows):
        for col in range(cols):
            if rooms[row][col] < 0:
                _fill_room(rooms, closed, (row, col), count)
                count += 1
    return tuple(map(tuple, rooms))


def _fill_room(rooms: list[list[int]], walls: frozenset[Edge], start: Cell, number: int) -> None:
    last_row, last_col = len(rooms) - 1, len(rooms[0]) - 1
    rooms[start[0]][start[1]] = number
    reached = [start]
    for r, c in reached:
        if r > 0 and rooms[r - 1][c] < 0 and (r - 1, c, r, c) not in walls:
            rooms[r - 1][c] = number
            reached.append((r - 1, c))
        if r < last_row and rooms[r + 1][c] < 0 and (r, c, r + 1, c) not in walls:
            rooms[r + 1][c] = number
            reached.append((r + 1, c))
        if c > 0 and rooms[r][c - 1] < 0 and (r, c - 1, r, c) not in walls:
            rooms[r][c - 1] = number
            reached.append((r, c - 1))
        if c < last_col and rooms[r][c + 1] < 0 and (r, c, r, c + 1) not in walls:
            rooms[r][c + 1] = number
            reached.append((r, c + 1))


def walls_between(labels: Sequence[Sequence[object]]) -> list[Edge]:
    """The edges whose two cells have different labels, in a rows x cols grid of room labels."""
    walls = []
    for r, line in enumerate(labels):
        walls += [(r, c - 1, r, c) for c in range(1, len(line)) if line[c - 1] != line[c]]
        if r:
            walls += [(r - 1, c, r, c) for c, above in enumerate(labels[r - 1]) if above != line[c]]
    return walls


def cell_name(cell: Cell) -> str:
    """A cell in words for people, who count from 1."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def quoted(value: object) -> str:
    """A piece of the user's input, short and printable enough for a message."""
    return reprlib.repr(value)


def known_genre(name: object) -> str:
    """The genre's name in lower case. Refuses one that Shadescan does not know."""
    if not isinstance(name, str) or name.strip().lower() not in HAS_ROOMS:
        raise PuzzleError(f"The genre is {quoted(name)}; Shadescan knows {' and '.join(HAS_ROOMS)}.")
    return name.strip().lower()


def check_size(rows: object, cols: object) -> None:
    """Refuse a size that is not two whole numbers within the limit."""
    for name, side in (("rows", rows), ("columns", cols)):
        if type(side) is not int or side < 1:
            raise PuzzleError(f"The number of {name} is {quoted(side)}; expected a whole number from 1.")
        if side > MAX_SIDE:
            raise PuzzleError(f"The grid has {quoted(side)} {name}; the limit is {MAX_SIDE}x{MAX_SIDE}.")


def check_format(data: Mapping[str, object]) -> None:
    """Refuse JSON that a later version wrote, whose keys may mean something else."""
    number = data.get("format")
    if type(number) is int and number > PUZZLE_FORMAT:
        raise PuzzleError(f"This file is in format {quoted(number)}; upgrade Shadescan to read it.")


def check_puzzle(puzzle: object) -> None:
    """Refuse an argument that should be a puzzle."""
    if not isinstance(puzzle, Puzzle):
        raise UsageError(f"Expected a Puzzle, such as solver.parse gives; found {type(puzzle).__name__}.")


def check_timeout(timeout: object) -> None:
    """Refuse a time limit that is not a number. One of 0 or less has run out already."""
    if not isinstance(timeout, Real) or timeout != timeout:  # NaN differs from itself
        raise UsageError(f"The timeout is {quoted(timeout)}; expected a number of seconds.")


def check_corridor(corridor: str) -> None:
    """Refuse a corridor reading that does not exist."""
    if not isinstance(corridor, str) or corridor not in ("borders", "rooms"):
        raise UsageError(f"The corridor reading is {quoted(corridor)}; expected 'borders' or 'rooms'.")


def check_shading(puzzle: Puzzle, shading: Sequence[str], name: str = "shading") -> Shading:
    """The shading as a tuple of strings. Refuses one that is not the puzzle's size."""
    check_puzzle(puzzle)
    try:
        lines = () if isinstance(shading, str) else tuple(map("".join, shading))
    except TypeError:
        lines = ()
    if len(lines) != puzzle.rows or any(len(line) != puzzle.cols for line in lines):
        raise UsageError(f"The {name} must be {puzzle.rows} strings of {puzzle.cols} characters.")
    return lines


def check_marks(puzzle: Puzzle, marks: Sequence[str]) -> Shading:
    """As ``check_shading``, and also refuses a sign that is not a mark."""
    lines = check_shading(puzzle, marks, "marks")
    if unknown := set("".join(lines)) - set("#o."):
        raise UsageError(f"The marks hold {quoted(min(unknown))}; expected only '#', 'o' and '.'.")
    return lines


def _plain(value: Any) -> Any:
    """A NumPy array or number as Python's own lists or number, and anything else as it is."""
    return value.tolist() if hasattr(value, "tolist") and not isinstance(value, type) else value


def _plain_items(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple([item if item is None or type(item) is int else _plain(item) for item in items])


def _iterable(name: str, value: object) -> Iterable[Any]:
    if not isinstance(items := _plain(value), Iterable):
        raise UsageError(f"{name} must be a list; found {quoted(value)}.")
    return items


def _checked_grid(name: str, grid: object, rows: int, cols: int) -> tuple[tuple[Any, ...], ...]:
    grid = _plain(grid)
    if not isinstance(grid, list | tuple) or len(grid) != rows:
        found = len(grid) if isinstance(grid, list | tuple) else quoted(grid)
        raise PuzzleError(f'Expected {rows} rows in "{name}", found {found}.')
    lines = _plain_items(grid)
    for row, line in enumerate(lines, 1):
        if not isinstance(line, list | tuple) or len(line) != cols:
            found = len(line) if isinstance(line, list | tuple) else quoted(line)
            raise PuzzleError(f'Expected {cols} cells in row {row} of "{name}", found {found}.')
    return tuple(map(_plain_items, lines))


def _checked_clues(clues: object, rows: int, cols: int) -> tuple[tuple[Clue, ...], ...]:
    grid = _checked_grid("clues", clues, rows, cols)
    for row, line in enumerate(grid):
        for col, clue in enumerate(line):
            if not (clue is None or (type(clue) is int and 0 <= clue <= MAX_CLUE) or clue == "?"):
                raise PuzzleError(
                    f"The clue at {cell_name((row, col))} is {quoted(clue)}; "
                    f'expected a whole number from 0 to {MAX_CLUE}, "?" or null.'
                )
    return grid


def _checked_edges(edges: object, rows: int, cols: int) -> tuple[Edge, ...]:
    edges = _plain(edges)
    if not isinstance(edges, list | tuple):
        raise PuzzleError(f"Expected a list of walls, found {quoted(edges)}.")
    checked = set()
    for edge in edges:
        r, c, r2, c2 = edge if _is_edge(edge) else _plain_edge(edge)
        if (r2, c2) < (r, c):
            r, c, r2, c2 = r2, c2, r, c
        if r2 - r + abs(c2 - c) != 1 or r < 0 or c < 0 or r2 >= rows or c2 >= cols:
            raise PuzzleError(f"The wall {quoted(edge)} is not between two neighbouring cells of the grid.")
        checked.add((r, c, r2, c2))
    return tuple(sorted(checked))


def _is_edge(edge: object) -> bool:
    return isinstance(edge, list | tuple) and list(map(type, edge)) == [int] * 4


def _plain_edge(edge: object) -> tuple[int, ...]:
    numbers = _plain(edge)
    if not isinstance(numbers, list | tuple) or not _is_edge(_plain_items(numbers)):
        raise PuzzleError(f"Expected a wall as [row, col, row2, col2], found {quoted(edge)}.")
    return _plain_items(numbers)


def _checked_rooms(puzzle: Puzzle) -> Rooms:
    labels = _checked_grid("rooms", puzzle.rooms, puzzle.rows, puzzle.cols)
    between = walls_between(labels)
    for r, c, r2, c2 in puzzle.inner_walls:
        if labels[r][c] != labels[r2][c2]:
            raise PuzzleError(
                f"The inner wall {[r, c, r2, c2]} is between two rooms; expected it inside one."
            )
    rooms = _rooms(puzzle.rows, puzzle.cols, [*between, *puzzle.inner_walls])
    room_of_label: dict[int, int] = {}
    for row, line in enumerate(labels):
        for col, label in enumerate(line):
            if type(label) is not int:
                place = cell_name((row, col))
                raise PuzzleError(f"The room at {place} is {quoted(label)}; expected a whole number.")
            if room_of_label.setdefault(label, rooms[row][col]) != rooms[row][col]:
                raise PuzzleError(
                    f"The cell at {cell_name((row, col))} is cut off from the rest of room {quoted(label)}; "
                    "give each room its own number."
                )
    return rooms


def _check_one_number_a_room(puzzle: Puzzle) -> None:
    for cells in puzzle.room_cells:
        numbered = [(r, c) for r, c in cells if type(puzzle.clues[r][c]) is int]
        if len(numbered) > 1:
            raise PuzzleError(
                f"The numbers at {cell_name(numbered[0])} and {cell_name(numbered[1])} are in one room; "
                "expected one at most. Is a wall missing?"
            )
