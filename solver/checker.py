"""The rule checker. It shares no code with the search, so that each can test the other."""

import re
from collections.abc import Iterable, Iterator, Sequence

from solver.genres import genre_named
from solver.model import (
    Cell,
    Corridor,
    Puzzle,
    Violation,
    cell_name,
    check_corridor,
    check_marks,
    check_shading,
)


def violations(puzzle: Puzzle, shading: Sequence[str], corridor: Corridor = "borders") -> list[Violation]:
    """The rules that a finished shading breaks; none if it is a solution.

    ``shading`` is one string a row, in which ``#`` is shaded and any other character is not. The rules are
    named ``adjacent``, ``connected``, ``duplicate``, ``count`` and ``corridor``.
    """
    return broken_rules(puzzle, _dotted(puzzle, shading), corridor)


def broken_rules(puzzle: Puzzle, marks: Sequence[str], corridor: Corridor = "borders") -> list[Violation]:
    """The rules that these marks break already, whatever becomes of the untouched cells.

    Nothing is deduced, so it gives nothing away: only a cell with a dot counts as unshaded.
    """
    return [violation for found in _by_rule(puzzle, marks, corridor) for violation in found]


def is_solution(puzzle: Puzzle, shading: Sequence[str], corridor: Corridor = "borders") -> bool:
    """Whether it has no `violations`. An unfinished one soon fails the genre's own rules, so those come first."""
    return not any(map(any, reversed(_by_rule(puzzle, _dotted(puzzle, shading), corridor))))


def _dotted(puzzle: Puzzle, shading: Sequence[str]) -> list[str]:
    return [re.sub("[^#]", "o", row) for row in check_shading(puzzle, shading)]


def _by_rule(puzzle: Puzzle, marks: Sequence[str], corridor: Corridor) -> list[Iterable[Violation]]:
    """The violations of the two shared rules and of the genre's own, each found only when it is asked for."""
    check_corridor(corridor)
    cells: dict[str, list[Cell]] = {"#": [], "o": [], ".": []}
    for row, line in enumerate(check_marks(puzzle, marks)):
        for col, mark in enumerate(line):
            cells[mark].append((row, col))
    shaded, kept = frozenset(cells["#"]), frozenset(cells["o"])
    own_rules = genre_named(puzzle.genre).violations(puzzle, shaded, kept, corridor)
    return [_touching(shaded), _cut_off({*kept, *cells["."]}), own_rules]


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
                for other in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
                    if other in unshaded:
                        unshaded.remove(other)
                        group.append(other)
            groups.append(group)
    for group in sorted(groups, key=len, reverse=True)[1:]:
        text = f"The unshaded cell at {cell_name(group[0])} is cut off from the largest unshaded area."
        yield Violation("connected", text, tuple(sorted(group)))
