"""How a user writes cells, edges, corners and sizes. Rows and columns count from 1 there, and from 0 once read."""

import re
from collections.abc import Iterable
from itertools import product

from scanner.errors import UsageError
from solver.model import MAX_CLUE, MAX_SIDE, Cell, Clue, Edge

CELL = r"r([0-9]{1,4})c([0-9]{1,4})"
NUMBER = r"[+-]?[0-9]{1,9}(?:\.[0-9]*)?"
MARKS = {"shaded": "#", "kept": "o", "none": "."}


def match_typed(pattern: str, text: str, flag: str, example: str) -> re.Match[str]:
    """Match a flag's value, whatever its case and spacing, or refuse it with an example."""
    found = re.fullmatch(pattern, re.sub(r" ?([=:–-]) ?", r"\1", " ".join(text.lower().split())))
    if not found:
        raise UsageError(f"{flag} {text[:200]!r} is not understood; write it like {example}.")
    return found


def parse_cell(text: str) -> Cell:
    return _cell(*match_typed(CELL, text, "The cell", "r3c4").groups())


def parse_edge(text: str, flag: str = "The edge") -> Edge:
    found = match_typed(f"{CELL}:{CELL}", text, flag, "r3c4:r3c5")
    (r, c), (r2, c2) = sorted([_cell(found[1], found[2]), _cell(found[3], found[4])])
    if r2 - r + abs(c2 - c) != 1:
        raise UsageError(f"{flag} {text}: the two cells must share an edge.")
    return r, c, r2, c2


def parse_clue(text: str) -> tuple[Cell, Clue | str]:
    found = match_typed(CELL + r"=([0-9]{1,9}|none|\?|[a-z])", text, "--set", "r3c4=7, r3c4=B or r3c4=none")
    row, col, value = found.groups()
    if value.isdigit() and int(value) > MAX_CLUE:
        raise UsageError(f"--set {text}: a clue is at most {MAX_CLUE}.")
    return _cell(row, col), None if value == "none" else int(value) if value.isdigit() else value.upper()


def parse_mark(text: str) -> tuple[Cell, str]:
    example = "r3c4=shaded, r3c4=kept or r3c4=none"
    row, col, value = match_typed(f"{CELL}=({'|'.join(MARKS)})", text, "--mark", example).groups()
    return _cell(row, col), MARKS[value]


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


def parse_corners(text: str) -> list[tuple[float, float]]:
    """Four (x, y). Spaces, semicolons and brackets may stand beside the commas, or in their place."""
    parts = re.findall(r"[^\s,;()\[\]]+", text)
    if len(parts) != 8 or not all(re.fullmatch(NUMBER, part) for part in parts):
        raise UsageError(
            f"--corners {text[:200]!r} is not understood; give x and y of the four corners, in pixels and "
            "clockwise from the grid's top left, like 80,60,900,70,910,880,70,870."
        )
    return [(float(x), float(y)) for x, y in zip(parts[::2], parts[1::2], strict=True)]


def parse_size(text: str) -> tuple[int, int]:
    found = match_typed(r"([0-9]{1,9}) ?[x×] ?([0-9]{1,9})", text, "--size", "10x18, rows by columns")
    return int(found[1]), int(found[2])


def parse_turn(text: str) -> int:
    return int(match_typed("0|90|180|270", text, "--turn", "0, 90, 180 or 270")[0])


def _cell(row: str, col: str) -> Cell:
    if not (int(row) and int(col)):
        raise UsageError(f"There is no cell r{row}c{col}; rows and columns count from 1.")
    return int(row) - 1, int(col) - 1
