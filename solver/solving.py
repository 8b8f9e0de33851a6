"""Find out whether a puzzle has no solution, one or many."""

import time

from solver.genres import genre_named
from solver.model import Corridor, Puzzle, Result, Status, check_corridor, check_puzzle, check_timeout
from solver.search.board import BitGrid, bits_of
from solver.search.encoding import encode
from solver.search.engine import Engine, OutOfTime
from solver.search.explain import clashing_clues, forced_cells

DEFAULT_TIMEOUT = 10.0  # seconds


def solve(
    puzzle: Puzzle, corridor: Corridor = "borders", timeout: float = DEFAULT_TIMEOUT, explain: bool = True
) -> Result:
    """Find a solution, and prove whether it is the only one, within ``timeout`` seconds.

    ``explain=False`` leaves out ``forced`` and ``conflict``, which can cost more than the search itself.
    """
    check_puzzle(puzzle)
    check_corridor(corridor)
    check_timeout(timeout)
    deadline = time.monotonic() + timeout
    board = BitGrid(puzzle.rows, puzzle.cols)
    constraints = genre_named(puzzle.genre).constraints(puzzle, corridor)
    engine = Engine(board, deadline)
    encode(engine, constraints)
    try:
        first = engine.find()
        second = None if first is None else engine.find_other(first)
    except OutOfTime:
        return Result(Status.TIMEOUT)

    if first is None:
        if not explain:
            return Result(Status.UNSOLVABLE)
        clues, finished = clashing_clues(Engine(board, deadline), constraints)
        conflict = tuple(divmod(clue - 1, board.cols) for clue in clues)
        return Result(Status.UNSOLVABLE, conflict=conflict, cut_short=not finished)
    if second is None:
        return Result(Status.SOLVED, board.shading(first))
    solution = board.shading(first & bits_of(constraints.shadeable_cells()))
    if not explain:
        return Result(Status.MULTIPLE, solution)
    forced, finished = forced_cells(engine, first, second)
    signs = board.shading(forced & first, kept=forced & ~first)
    return Result(Status.MULTIPLE, solution, forced=signs, cut_short=not finished)


def other_corridor_solves(
    puzzle: Puzzle, corridor: Corridor = "borders", timeout: float = DEFAULT_TIMEOUT
) -> bool:
    """Whether the other corridor reading gives exactly one solution, while ``corridor`` gives none or many.

    There is no search where the two readings mean the same, as with rectangular rooms. It is False when
    ``timeout`` seconds are not enough to tell.
    """
    check_puzzle(puzzle)
    check_corridor(corridor)
    check_timeout(timeout)
    deadline = time.monotonic() + timeout
    other: Corridor = "rooms" if corridor == "borders" else "borders"
    constraints = genre_named(puzzle.genre).constraints
    if constraints(puzzle, corridor) == constraints(puzzle, other):
        return False
    if solve(puzzle, other, timeout, explain=False).status != Status.SOLVED:
        return False
    status = solve(puzzle, corridor, deadline - time.monotonic(), explain=False).status
    return status in (Status.MULTIPLE, Status.UNSOLVABLE)
