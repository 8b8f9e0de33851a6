"""The rule checker. It shares no code with the search, so that each can test the other."""

from collections.abc import Iterator, Sequence

from solver.genres import genre_named
from solver.model import Cell, Corridor, Puzzle, Violation, cell_name, check_corridor, check_shading


def violations(puzzle: Puzzle, shading: Sequence[str], corridor: Corridor = "borders") -> list[Violation]:
    """The rules that a finished shading breaks; none if it is a solution.

    ``shading`` is one string a row, in which ``#`` is shaded and any other character is not. The rules are
    named ``adjacent``, ``connected``, ``duplicate``, ``count`` and ``corridor``.
    """
    check_corridor(corridor)
    shading = check_shading(puzzle, shading)
    cells = {(row, col) for row in range(puzzle.rows) for col in range(puzzle.cols)}
    shaded = frozenset((row, col) for row, col in cells if shading[row][col] == "#")
    own_rules = genre_named(puzzle.genre).violations(puzzle, shaded, corridor)
    return [*_touching(shaded), *_cut_off(cells - shaded), *own_rules]


def _touching(shaded: frozenset[Cell]) -> Iterator[Violation]:
    for row, col in sorted(shaded):
        for other in ((row, col + 1), (row + 1, col)):
            if other in shaded:
                text = f"The shaded cells at {cell_name((row, col))} and {cell_name(other)} touch."
                yield Violation("adjacent", text, ((row, col), other))


def _cut_off(unshaded: set[Cell]) -> Iterator[Violation]:
    """One violation for each group of unshaded cells but the largest."""
    groups = []
    for start in sorted(unshaded):
        if start in unshaded:
            unshaded.remove(start)
            group = [start]
            for row, col in group:
                reached = unshaded & {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
                unshaded -= reached
                group += reached
            groups.append(group)
    for group in sorted(groups, key=len, reverse=True)[1:]:
        text = f"The unshaded cell at {cell_name(group[0])} is cut off from the largest unshaded area."
        yield Violation("connected", text, tuple(sorted(group)))
