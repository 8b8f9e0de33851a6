"""None, one or many: the search from a puzzle to its result."""

from solver.genres import genre_named
from solver.model import Corridor, Puzzle, Result, Status
from solver.search.board import Board, bits_of
from solver.search.encoding import encode
from solver.search.engine import Engine, OutOfTime
from solver.search.explain import clashing_clues, forced_cells


def settle(puzzle: Puzzle, corridor: Corridor, deadline: float, explain: bool) -> Result:
    """Search until ``deadline``, a time on the ``time.monotonic`` clock."""
    board = Board(puzzle.rows, puzzle.cols)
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
