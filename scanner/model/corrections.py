"""What users type for cells, corrections and pages. They count from 1; the results count cells from 0."""

import re
from collections.abc import Iterable

from scanner.errors import UsageError
from scanner.files.document import MAX_PAGES
from scanner.model.options import Corrections
from solver.model import MAX_CLUE, Cell, Clue, Edge

CELL = r"r([0-9]{1,4})c([0-9]{1,4})"
MARKS = {"shaded": "#", "kept": "o", "none": "."}


def cell_code(cell: Cell) -> str:
    """'r3c4' for (2, 3)."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def edge_code(edge: Edge) -> str:
    """'r3c4:r3c5' for (2, 3, 2, 4)."""
    return f"{cell_code(edge[:2])}:{cell_code(edge[2:])}"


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


def parse_pages(text: str) -> tuple[int, ...]:
    """(3, 4, 5, 12) for '3-5,12'."""
    pages: set[int] = set()
    for part in text.split(","):
        found = _match(r"([0-9]{1,9})(?:[-–]([0-9]{1,9}))?", part, "--pages", "3-7,12")
        first, last = int(found[1]), int(found[2] or found[1])
        if not 1 <= first <= last <= MAX_PAGES:
            raise UsageError(f"--pages {part.strip()}: pages count upwards, from 1 to {MAX_PAGES:,}.")
        pages.update(range(first, last + 1))
    return tuple(sorted(pages))


def _match(pattern: str, text: str, flag: str, example: str) -> re.Match[str]:
    found = re.fullmatch(pattern, re.sub(r"\s*([=:–-])\s*", r"\1", text.strip().lower()))
    if not found:
        raise UsageError(f"{flag} {text!r} is not understood; write it like {example}.")
    return found


def _cell(row: str, col: str) -> Cell:
    if not (int(row) and int(col)):
        raise UsageError(f"There is no cell r{row}c{col}; rows and columns count from 1.")
    return int(row) - 1, int(col) - 1


def _parse_clue(text: str) -> tuple[Cell, Clue]:
    row, col, value = _match(CELL + r"=([0-9]{1,9}|none|\?)", text, "--set", "r3c4=7 or r3c4=none").groups()
    if value.isdigit() and int(value) > MAX_CLUE:
        raise UsageError(f"--set {text}: a clue is at most {MAX_CLUE}.")
    return _cell(row, col), None if value == "none" else "?" if value == "?" else int(value)


def _parse_mark(text: str) -> tuple[Cell, str]:
    example = "r3c4=shaded, r3c4=kept or r3c4=none"
    row, col, value = _match(f"{CELL}=({'|'.join(MARKS)})", text, "--mark", example).groups()
    return _cell(row, col), MARKS[value]


def _parse_edge(text: str, flag: str) -> Edge:
    found = _match(f"{CELL}:{CELL}", text, flag, "r3c4:r3c5")
    (r, c), (r2, c2) = sorted([_cell(found[1], found[2]), _cell(found[3], found[4])])
    if r2 - r + abs(c2 - c) != 1:
        raise UsageError(f"{flag} {text}: the two cells must share an edge.")
    return r, c, r2, c2
