"""The public face of the search, which loads the SAT solver on first use."""

import time

from solver.genres import genre_named
from solver.model import Corridor, Puzzle, Result, Status, check_corridor

DEFAULT_TIMEOUT = 10.0  # seconds


def solve(
    puzzle: Puzzle, corridor: Corridor = "borders", timeout: float = DEFAULT_TIMEOUT, explain: bool = True
) -> Result:
    """Find a solution, and prove whether it is the only one, within ``timeout`` seconds.

    ``explain=False`` leaves out ``forced`` and ``conflict``, which can cost more than the search itself.
    """
    from solver.search.verdict import settle

    check_corridor(corridor)
    return settle(puzzle, corridor, time.monotonic() + timeout, explain)


def other_corridor_solves(
    puzzle: Puzzle, corridor: Corridor = "borders", timeout: float = DEFAULT_TIMEOUT
) -> bool:
    """Whether the other corridor reading gives exactly one solution, while ``corridor`` gives none or many.

    There is no search where the two readings mean the same, as with rectangular rooms. It is False when
    ``timeout`` seconds are not enough to tell.
    """
    check_corridor(corridor)
    deadline = time.monotonic() + timeout
    other: Corridor = "rooms" if corridor == "borders" else "borders"
    constraints = genre_named(puzzle.genre).constraints
    if constraints(puzzle, corridor) == constraints(puzzle, other):
        return False
    if solve(puzzle, other, timeout, explain=False).status != Status.SOLVED:
        return False
    status = solve(puzzle, corridor, deadline - time.monotonic(), explain=False).status
    return status in (Status.MULTIPLE, Status.UNSOLVABLE)
