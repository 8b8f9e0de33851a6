"""Counting in one room: the runs that it has to stop use up its shaded cells."""

from collections.abc import Iterator
from functools import partial

from solver.hints.board import Board, union
from solver.hints.deduction import Deduction, Reason
from solver.hints.heyawake.rooms import Room, Rooms
from solver.hints.words import listed, span


def lines_take_all(grid: Rooms, board: Board, fresh: int) -> Iterator[Deduction]:
    """A room that must stop as many separate runs as it has cells to shade keeps the cells on none of them."""
    open_cells = grid.open(board)
    for room in grid.rooms_near(fresh):
        if not room.cells & open_cells or len(runs := room.runs_to_stop(board)) < room.wanted(board):
            continue
        separate, taken = [], 0
        for run in sorted(runs, key=lambda run: (run & open_cells).bit_count()):
            if run & open_cells and not run & open_cells & taken:
                separate.append(run)
                taken |= run
        if separate and len(separate) == room.wanted(board) and (keep := room.cells & open_cells & ~taken):
            yield Deduction(0, keep, partial(_why_lines_take_all, grid, board, room, separate))


def _why_lines_take_all(grid: Rooms, board: Board, room: Room, runs: list[int]) -> Reason:
    lines = listed([f"from {span(grid, run)}" for run in sorted(runs)])
    use = "they must stop the separate white lines" if runs[1:] else "it must stop the white line"
    return Reason(
        (room.cells & board.shaded | union(runs)) & board.settled,
        f"{grid.needs(board, room)}, and {use} {lines} from running {grid.too_far}. "
        "That leaves none for the rest of the room",
        room.cells,
        grid.place(room),
    )
