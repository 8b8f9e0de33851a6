"""Solve a puzzle."""

import time
from dataclasses import dataclass

from solver.genres import genre_named
from solver.model import Cell, Corridor, Puzzle, Shading, Status, check_corridor


@dataclass(frozen=True)
class Result:
    """What the search found."""

    status: Status
    solution: Shading | None = None
    forced: Shading | None = None
    conflict: tuple[Cell, ...] | None = None


def solve(
    puzzle: Puzzle, corridor: Corridor = "borders", timeout: float = 10.0, explain: bool = True
) -> Result:
    """Find a solution, and whether it is the only one."""
    from solver.search.board import Board
    from solver.search.engine import Engine, OutOfTime

    check_corridor(corridor)
    board = Board(puzzle.rows, puzzle.cols)
    engine = Engine(
        board, genre_named(puzzle.genre).constraints(puzzle, corridor), time.monotonic() + timeout
    )
    try:
        first = engine.find()
        if first is None:
            return Result(Status.UNSOLVABLE)
        engine.add([[-v if first >> v - 1 & 1 else v for v in range(1, board.size + 1)]])
        return Result(Status.SOLVED if engine.find() is None else Status.MULTIPLE, board.shading(first))
    except OutOfTime:
        return Result(Status.TIMEOUT)


def other_corridor_solves(puzzle: Puzzle, corridor: Corridor = "borders", timeout: float = 10.0) -> bool:
    """Whether the other corridor reading gives exactly one solution, and ``corridor`` does not."""
    other: Corridor = "rooms" if corridor == "borders" else "borders"
    return (
        solve(puzzle, other, timeout / 2, explain=False).status == Status.SOLVED
        and solve(puzzle, corridor, timeout / 2, explain=False).status != Status.SOLVED
    )
