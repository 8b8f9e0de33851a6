"""What would mend a misprint: single clues whose change gives a puzzle exactly one solution."""

import time
from dataclasses import replace
from typing import NamedTuple

import solver
from scanner.model.finding import Finding
from solver.model import Cell, Clue, Puzzle, Status

SEARCH_SECONDS = 1.5  # for all the clashing clues together
MOST_MENDS = 4


class Mend(NamedTuple):
    cell: Cell
    clue: Clue


def mends(finding: Finding) -> list[Mend]:
    """One for each clashing clue that has any. Each is a guess at what was meant, which only the user may take up."""
    puzzle, deadline = finding.puzzle, time.monotonic() + SEARCH_SECONDS

    def status_with(cell: Cell, clue: Clue) -> Status:
        seconds = deadline - time.monotonic()
        if seconds <= 0:
            return Status.TIMEOUT
        return solver.solve(with_clue(puzzle, cell, clue), finding.corridor, seconds, explain=False).status

    found: list[Mend] = []
    for cell in finding.conflict or ():
        if len(found) < MOST_MENDS and status_with(cell, "?") in (Status.SOLVED, Status.MULTIPLE):
            working = (clue for clue in _rivals(puzzle, cell) if status_with(cell, clue) == Status.SOLVED)
            if (clue := next(working, None)) is not None:
                found.append(Mend(cell, clue))
    return found


def _rivals(puzzle: Puzzle, cell: Cell) -> list[int]:
    """The numbers that the cell could hold, the nearest to its own first."""
    room = next((cells for cells in puzzle.room_cells if cell in cells), None) if puzzle.rooms else None
    numbers = range(len(room) + 1) if room else range(1, max(puzzle.rows, puzzle.cols) + 1)
    own = puzzle.clues[cell[0]][cell[1]]
    return sorted(numbers, key=lambda number: abs(number - own) if isinstance(own, int) else 0)


def with_clue(puzzle: Puzzle, cell: Cell, clue: Clue) -> Puzzle:
    clues = tuple(
        tuple(clue if (r, c) == cell else old for c, old in enumerate(row))
        for r, row in enumerate(puzzle.clues)
    )
    return replace(puzzle, clues=clues)
