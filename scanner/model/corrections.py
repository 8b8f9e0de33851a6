"""Corrections: what they are, how they are typed (counting from 1), and the one check of them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import product
from numbers import Integral

from scanner.errors import UsageError
from scanner.model.notes import cell_code, edge_code
from solver.genres import genre_named
from solver.model import MAX_CLUE, MAX_SIDE, Cell, Clue, Edge, quoted

CELL = r"r([0-9]{1,4})c([0-9]{1,4})"
MARKS = {"shaded": "#", "kept": "o", "none": "."}
LARGEST_PRINTED = 99  # the largest number that a reading can hold


@dataclass(frozen=True)
class Corrections:
    """The user's changes to one puzzle. Rows and columns count from 0, as the page reads upright."""

    clues: Mapping[Cell, Clue] = field(default_factory=dict)
    walls: Mapping[Edge, bool] = field(default_factory=dict)
    marks: Mapping[Cell, str] = field(default_factory=dict)  # "#" shaded, "o" kept, "." untouched

    def __bool__(self) -> bool:
        return bool(self.clues or self.walls or self.marks)


NO_CORRECTIONS = Corrections()


def checked_corrections(
    corrections: Corrections, rows: int, cols: int, genre: str | None, largest: int = LARGEST_PRINTED
) -> Corrections:
    """The corrections in plain ints, each edge's upper or left cell first. Refuses any that cannot apply.

    `genre` is None while it is not known. `largest` is the largest clue allowed.
    """

    def cell_in_grid(cell: object) -> Cell:
        if not (isinstance(cell, tuple) and len(cell) == 2 and all(map(_is_whole, cell))):
            raise UsageError(f"A cell is (row, col), not {quoted(cell)}.")
        row, col = map(int, cell)
        if not (0 <= row < rows and 0 <= col < cols):
            raise UsageError(
                f"There is no cell {cell_code((row, col))}: the grid has {rows} rows and {cols} columns."
            )
        return row, col

    clues: dict[Cell, Clue] = {}
    for cell, clue in corrections.clues.items():
        if not (clue in (None, "?") or (_is_whole(clue) and 0 <= clue <= largest)):
            raise UsageError(f'A clue here is a number from 0 to {largest}, "?" or none, not {quoted(clue)}.')
        clues[cell_in_grid(cell)] = None if clue is None else "?" if clue == "?" else int(clue)
    walls: dict[Edge, bool] = {}
    for edge, wall in corrections.walls.items():
        if not (isinstance(edge, tuple) and len(edge) == 4 and wall in (True, False)):
            raise UsageError(f"A wall is (r, c, r2, c2): True or False, not {quoted(edge)}: {quoted(wall)}.")
        (r, c), (r2, c2) = sorted([cell_in_grid(edge[:2]), cell_in_grid(edge[2:])])
        if r2 - r + abs(c2 - c) != 1:
            raise UsageError(f"There is no edge {edge_code(edge)}: the two cells must be neighbours.")
        walls[r, c, r2, c2] = bool(wall)
    if walls and genre and not genre_named(genre).has_rooms:
        raise UsageError(f"A {genre.title()} has no walls; if this grid has, add --genre heyawake.")
    for mark in corrections.marks.values():
        if mark not in MARKS.values():
            raise UsageError(f'A mark is "#", "o" or ".", not {quoted(mark)}.')
    return Corrections(clues, walls, {cell_in_grid(cell): mark for cell, mark in corrections.marks.items()})


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def parse_corrections(
    sets: Iterable[str] = (),
    walls: Iterable[str] = (),
    no_walls: Iterable[str] = (),
    marks: Iterable[str] = (),
) -> Corrections:
    """The values of `--set`, `--wall`, `--no-wall` and `--mark`. Of two for one cell, the later counts."""
    added = {_parse_edge(text, "--wall") for text in walls}
    removed = {_parse_edge(text, "--no-wall") for text in no_walls}
    if both := added & removed:
        raise UsageError(f"{edge_code(min(both))} is given as both --wall and --no-wall; keep one.")
    return Corrections(
        clues=dict(map(_parse_clue, sets)),
        walls={edge: edge in added for edge in sorted(added | removed)},
        marks=dict(map(_parse_mark, marks)),
    )


def parse_near(texts: Iterable[str]) -> list[Cell] | None:
    """The cells that the values of `--near` name: each is one cell, or two corners of a block."""
    cells: set[Cell] = set()
    for text in texts:
        found = match_typed(f"{CELL}(?:[:–-]{CELL})?", text, "--near", "r3c4, or r3c4:r5c6 for a block")
        corners = _cell(found[1], found[2]), _cell(found[3] or found[1], found[4] or found[2])
        (top, bottom), (left, right) = map(sorted, zip(*corners, strict=True))
        if max(bottom, right) >= MAX_SIDE:
            raise UsageError(f"--near {text}: no grid has more than {MAX_SIDE} rows or columns.")
        cells.update(product(range(top, bottom + 1), range(left, right + 1)))
    return sorted(cells) or None


def match_typed(pattern: str, text: str, flag: str, example: str) -> re.Match[str]:
    """Match a flag's value, whatever its case and spacing, or refuse it with an example."""
    found = re.fullmatch(pattern, re.sub(r"\s*([=:–-])\s*", r"\1", text.strip().lower()))
    if not found:
        raise UsageError(f"{flag} {text!r} is not understood; write it like {example}.")
    return found


def _cell(row: str, col: str) -> Cell:
    if not (int(row) and int(col)):
        raise UsageError(f"There is no cell r{row}c{col}; rows and columns count from 1.")
    return int(row) - 1, int(col) - 1


def _parse_clue(text: str) -> tuple[Cell, Clue]:
    row, col, value = match_typed(
        CELL + r"=([0-9]{1,9}|none|\?)", text, "--set", "r3c4=7 or r3c4=none"
    ).groups()
    if value.isdigit() and int(value) > MAX_CLUE:
        raise UsageError(f"--set {text}: a clue is at most {MAX_CLUE}.")
    return _cell(row, col), None if value == "none" else "?" if value == "?" else int(value)


def _parse_mark(text: str) -> tuple[Cell, str]:
    example = "r3c4=shaded, r3c4=kept or r3c4=none"
    row, col, value = match_typed(f"{CELL}=({'|'.join(MARKS)})", text, "--mark", example).groups()
    return _cell(row, col), MARKS[value]


def _parse_edge(text: str, flag: str) -> Edge:
    found = match_typed(f"{CELL}:{CELL}", text, flag, "r3c4:r3c5")
    (r, c), (r2, c2) = sorted([_cell(found[1], found[2]), _cell(found[3], found[4])])
    if r2 - r + abs(c2 - c) != 1:
        raise UsageError(f"{flag} {text}: the two cells must share an edge.")
    return r, c, r2, c2
