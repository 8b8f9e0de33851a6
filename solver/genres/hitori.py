"""Hitori: no number stays unshaded twice in a row or column."""

from collections.abc import Iterator

from solver.model import Cell, Corridor, Puzzle, Violation
from solver.search.constraints import Constraints, lines


def constraints(puzzle: Puzzle, corridor: Corridor) -> Constraints:
    """Equal numbers in a line are rivals."""
    clue_at = [None, *(clue for line in puzzle.clues for clue in line)]
    rivals: list[list[int]] = []
    for line in lines(puzzle.rows, puzzle.cols):
        places: dict[object, list[int]] = {}
        for variable in line:
            places.setdefault(clue_at[variable], []).append(variable)
        rivals += [group for clue, group in places.items() if len(group) > 1 and type(clue) is int]
    return Constraints(rivals=rivals)


def violations(
    puzzle: Puzzle, shaded: frozenset[Cell], kept: frozenset[Cell], corridor: Corridor
) -> Iterator[Violation]:
    """One violation for each number that a row or column shows more than once."""
    for axis, line_name in enumerate(("row", "column")):
        showing: dict[tuple[int, int], list[Cell]] = {}
        for row, clues in enumerate(puzzle.clues):
            for col, clue in enumerate(clues):
                if isinstance(clue, int) and (row, col) in kept:
                    showing.setdefault(((row, col)[axis], clue), []).append((row, col))
        for (index, number), cells in sorted(showing.items()):
            if len(cells) > 1:
                symbol = puzzle.symbol(number)
                noun = "letter" if symbol.isalpha() else "number"
                text = f"The {noun} {symbol} is unshaded {len(cells)} times in {line_name} {index + 1}."
                yield Violation("duplicate", text, tuple(cells))
