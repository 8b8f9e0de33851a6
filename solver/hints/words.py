"""The phrases that hints share. Rows and columns count from 1, and a cell is written as r3c4."""

import re
from collections.abc import Sequence

from solver.hints.board import Geometry
from solver.model import Cell, Puzzle


def listed(items: Sequence[str], last: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'."""
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def names(grid: Geometry, cells: int, last: str = "and") -> str:
    return _codes(grid.cells(cells), last)


def _codes(cells: Sequence[Cell], last: str = "and") -> str:
    return listed([f"r{r + 1}c{c + 1}" for r, c in cells], last)


def next_to_shading(cells: Sequence[Cell], shaded: int, alone: bool = True) -> str:
    """A sentence that keeps the neighbours of so many shaded cells. They are `alone` if no other was just named."""
    pronoun, noun = ("it", "the shaded cell") if shaded == 1 else ("them", "the shaded cells")
    subject = pronoun if alone and shaded else noun
    return f"Next to {subject}, {_codes(cells)} {'stay' if cells[1:] else 'stays'} white."


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + "s" * (count != 1)


def ways(count: int) -> str:
    """'no way', 'one way', 'two ways', up to the most cases that a hint has."""
    return ("no", "one", "two", "three", "four", "five", "six")[count] + " way" + "s" * (count > 1)


def agree(cells: int, one: str, several: str) -> str:
    """The form of a word that agrees with the number of `cells`."""
    return one if cells.bit_count() == 1 else several


def span(grid: Geometry, cells: int) -> str:
    """'r1c1 to r2c3': the first and last of a run or a block."""
    return f"{names(grid, cells & -cells)} to {names(grid, 1 << cells.bit_length() - 1)}"


def conclusion(grid: Geometry, shade: int, keep: int) -> str:
    """'r1c1 must be shaded and r1c2 stays white'."""
    parts = []
    if shade:
        parts.append(f"{names(grid, shade)} must be shaded")
    if keep:
        parts.append(f"{names(grid, keep)} {agree(keep, 'stays', 'stay')} white")
    return ", and ".join(parts)


def sentence(clause: str) -> str:
    """A clause with its capital and full stop. The name of a cell keeps its small r."""
    return (clause if re.match(r"r\d", clause) else clause[:1].upper() + clause[1:]) + "."


def with_key(text: str) -> str:
    """The text, and a line that spells out the first cell that it names."""
    found = re.search(r"\br(\d+)c(\d+)\b", text)
    return f"{text}\n({found[0]} means row {found[1]}, column {found[2]}.)" if found else text


def hidden_numbers(puzzle: Puzzle) -> str:
    """'2 numbers hidden', or nothing where none is."""
    count = sum(line.count("?") for line in puzzle.clues)
    return f"{counted(count, 'number')} hidden" if count else ""
