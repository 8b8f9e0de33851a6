"""The techniques of Heyawake that apply one rule, and the ways in which its rules can be broken."""

from collections.abc import Iterator
from functools import partial

from solver.hints.board import Board, each
from solver.hints.deduction import Deduction, Reason, broken
from solver.hints.heyawake.rooms import Room, Rooms
from solver.hints.places import along
from solver.hints.words import counted, span


def full_room(grid: Rooms, board: Board, fresh: int) -> Iterator[Deduction]:
    """A room that has its count keeps the rest. A 0 has it from the start."""
    open_cells = grid.open(board)
    for room in grid.rooms_near(fresh):
        cells = room.cells
        if cells & fresh and cells & open_cells and (cells & board.shaded).bit_count() == room.number:
            yield Deduction(0, cells & open_cells, partial(_why_full, grid, board, room))


def just_enough(grid: Rooms, board: Board, fresh: int) -> Iterator[Deduction]:
    """A room with just enough cells left shades them."""
    open_cells = grid.open(board)
    for room in grid.rooms_near(fresh):
        cells = room.cells
        if cells & fresh and cells & open_cells and (cells & ~board.kept).bit_count() == room.number:
            yield Deduction(cells & open_cells, 0, partial(_why_just_enough, grid, board, room))


def long_run(grid: Rooms, board: Board, fresh: int) -> Iterator[Deduction]:
    """A white run that would grow too long shades its last open cell."""
    not_kept = ~board.kept
    for cell in each(board.kept & fresh):
        for run in grid.runs[cell]:
            if (rest := run & not_kept).bit_count() == 1 and not rest & board.shaded:
                yield Deduction(rest, 0, partial(_why_run, grid, run, rest))


def wrong_count(grid: Rooms, board: Board, fresh: int) -> Iterator[Deduction]:
    """Broken rule: a room has too many shaded cells, or too few cells left."""
    for room in grid.rooms_near(fresh):
        if room.cells & fresh:
            if (room.cells & board.shaded).bit_count() > room.number:
                yield broken(partial(_why_too_many, grid, board, room))
            elif (room.cells & ~board.kept).bit_count() < room.number:
                yield broken(partial(_why_too_few, grid, board, room))


def white_run(grid: Rooms, board: Board, fresh: int) -> Iterator[Deduction]:
    """Broken rule: a run is all white."""
    for cell in each(board.kept & fresh):
        for run in grid.runs[cell]:
            if run & board.kept == run:
                yield broken(partial(_why_white_run, grid, run))


def _why_full(grid: Rooms, board: Board, room: Room) -> Reason:
    state = f"already has its {counted(room.number, 'shaded cell')}" if room.number else "allows no shading"
    return Reason(room.cells & board.shaded, f"{grid.title(room)} {state}", room.cells, grid.place(room))


def _why_just_enough(grid: Rooms, board: Board, room: Room) -> Reason:
    left = counted((room.cells & grid.open(board)).bit_count(), "undecided cell")
    clause = f"{grid.needs(board, room)} and has just {left}"
    return Reason(room.cells & board.settled, clause, room.cells, grid.place(room))


def _why_run(grid: Rooms, run: int, rest: int) -> Reason:
    clause = f"white cells may not run straight {grid.too_far}, as they would from {span(grid, run)}"
    return Reason(run & ~rest, clause, place=along(grid, run))


def _why_too_many(grid: Rooms, board: Board, room: Room) -> Reason:
    shaded, title = room.cells & board.shaded, grid.title(room)
    clause = f"{title} has {counted(shaded.bit_count(), 'shaded cell')}"
    return Reason(shaded, clause, room.cells, would=f"overfill {title}")


def _why_too_few(grid: Rooms, board: Board, room: Room) -> Reason:
    left, title = (room.cells & ~board.kept).bit_count(), grid.title(room)
    cells = f"only {counted(left, 'shaded cell')}" if left else "no shaded cell"
    return Reason(
        room.cells & board.kept,
        f"{title} has space for {cells}",
        room.cells,
        would=f"leave {title} space for {cells}",
    )


def _why_white_run(grid: Rooms, run: int) -> Reason:
    return Reason(
        run,
        f"white cells run straight {grid.too_far}, from {span(grid, run)}",
        would=f"leave a white line {grid.too_far} from {span(grid, run)}",
    )
