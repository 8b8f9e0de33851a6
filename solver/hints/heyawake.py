"""The techniques of Heyawake. A run here is a shortest straight line of cells that may not be all white."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from solver.hints import shading
from solver.hints.board import Board, Grid, each
from solver.hints.deduction import Deduction, Genre, Level, Reason, Technique, broken
from solver.hints.fillings import Fillings
from solver.hints.words import counted, names, span
from solver.model import Cell, Corridor, Puzzle

MOST_FILLINGS = 2000
"""A room with more fillings than this waits until more of it is settled."""
MOST_FILLINGS_IN_CHAINS = 24
"""The same under a supposition, where the reader has to hold them in mind."""
MOST_FILLINGS_TOLD = 4
"""Up to this many fillings are spelled out one by one."""


class Room(NamedTuple):
    """A room that has a number."""

    cells: int
    number: int
    clue: int
    """The cell in which the number is printed."""
    near: int
    """The cells whose settling can change its fillings, other than through a long fence."""
    runs: tuple[int, ...]


class Rooms(Grid):
    """A Heyawake's numbered rooms and its runs."""

    def __init__(self, puzzle: Puzzle, corridor: Corridor) -> None:
        super().__init__(puzzle.rows, puzzle.cols)
        self.too_far = "reach a third room" if corridor == "rooms" else "cross two walls"
        self.fillings = Fillings(self)
        self._rooms_near: dict[int, list[Room]] = {}
        self.runs: dict[int, list[int]] = {cell: [] for cell in each(self.all)}
        for run in map(self.mask, _runs(puzzle, corridor)):
            for cell in each(run):
                self.runs[cell].append(run)
        self.rooms = [
            self._room(self.mask(cells), number, self.bit((r, c)))
            for cells in puzzle.room_cells
            for r, c in cells
            if isinstance(number := puzzle.clues[r][c], int)
        ]

    def _room(self, cells: int, number: int, clue: int) -> Room:
        runs = tuple(sorted({run for cell in each(cells) for run in self.runs[cell]}))
        near = cells | self.beside(cells) | self.diagonal(cells)
        for run in runs:
            near |= run
        return Room(cells, number, clue, near, runs)

    def partners(self, board: Board, cells: int) -> int:
        partners = super().partners(board, cells)
        for cell in each(cells & board.kept):
            for run in self.runs[cell]:
                partners |= 0 if run & board.shaded else run
        touched = partners | cells | self.diagonal(cells & board.shaded)
        for room in self.rooms:
            if room.cells & touched & (cells | self.open(board)):
                partners |= room.cells | self.diagonal(room.cells & self.open(board))
        return partners

    def rooms_near(self, cells: int) -> list[Room]:
        """The numbered rooms that settling `cells` may affect."""
        if cells not in self._rooms_near:
            self._rooms_near[cells] = [room for room in self.rooms if room.near & cells]
        return self._rooms_near[cells]

    def title(self, room: Room) -> str:
        return f"the room with the {room.number} at {names(self, room.clue)}"


def _runs(puzzle: Puzzle, corridor: Corridor) -> Iterator[Sequence[Cell]]:
    rooms, walls = puzzle.rooms or (), puzzle.walls
    rows = [[(r, c) for c in range(puzzle.cols)] for r in range(puzzle.rows)]

    def too_long(cells: Sequence[Cell]) -> bool:
        if corridor == "rooms":
            return len({rooms[r][c] for r, c in cells}) > 2
        return sum((*a, *b) in walls for a, b in pairwise(cells)) > 1

    for line in (*rows, *zip(*rows, strict=True)):
        start = 0
        for stop in range(3, len(line) + 1):
            if too_long(line[start:stop]):
                while too_long(line[start + 1 : stop]):
                    start += 1
                yield line[start:stop]
                start += 1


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


def room_fillings(grid: Rooms, board: Board, fresh: int, limit: int = MOST_FILLINGS) -> Iterator[Deduction]:
    """What all the fillings of a room that break no rule have in common."""
    open_cells, beside_shaded = grid.open(board), grid.beside(board.shaded)
    stirred = fresh | grid.diagonal(fresh & board.shaded) & open_cells
    for room in grid.rooms_near(fresh):
        if not (area := room.cells & open_cells) or area & beside_shaded:
            continue
        runs = _runs_to_stop(board, room)
        if not (room.cells & stirred or any(run & fresh for run in runs)):
            continue
        wanted = room.number - (room.cells & board.shaded).bit_count()
        if not 0 < wanted < area.bit_count() or (fillings := grid.fillings.of(area, wanted, limit)) is None:
            continue
        shade, keep = grid.fillings.common(area, fillings, board.shaded, runs)
        if shade or keep:
            why = partial(_why_fillings, grid, board, room, fillings)
            yield broken(why) if shade & keep else Deduction(shade, keep, why)


def _runs_to_stop(board: Board, room: Room) -> tuple[int, ...]:
    """The runs that only a shaded cell in this room can still stop."""
    elsewhere = board.shaded | ~(board.kept | room.cells)
    return tuple([run for run in room.runs if not run & elsewhere])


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


def _needs(grid: Rooms, board: Board, room: Room) -> str:
    shaded = (room.cells & board.shaded).bit_count()
    wanted = counted(room.number - shaded, "more shaded cell" if shaded else "shaded cell")
    return f"{grid.title(room)} needs {wanted}"


def _why_full(grid: Rooms, board: Board, room: Room) -> Reason:
    state = f"already has its {counted(room.number, 'shaded cell')}" if room.number else "allows no shading"
    return Reason(room.cells & board.shaded, f"{grid.title(room)} {state}", room.cells)


def _why_just_enough(grid: Rooms, board: Board, room: Room) -> Reason:
    left = counted((room.cells & grid.open(board)).bit_count(), "undecided cell")
    return Reason(room.cells & board.settled, f"{_needs(grid, board, room)} and has just {left}", room.cells)


def _why_run(grid: Rooms, run: int, rest: int) -> Reason:
    return Reason(
        run & ~rest,
        f"a straight line of white cells may not {grid.too_far}. "
        f"If {names(grid, rest)} were white, the line from {span(grid, run)} would",
    )


def _why_too_many(grid: Rooms, board: Board, room: Room) -> Reason:
    shaded = room.cells & board.shaded
    return Reason(shaded, f"{grid.title(room)} has {counted(shaded.bit_count(), 'shaded cell')}", room.cells)


def _why_too_few(grid: Rooms, board: Board, room: Room) -> Reason:
    left = (room.cells & ~board.kept).bit_count()
    cells = f"only {counted(left, 'shaded cell')}" if left else "no shaded cell"
    return Reason(room.cells & board.kept, f"{grid.title(room)} has space for {cells}", room.cells)


def _why_white_run(grid: Rooms, run: int) -> Reason:
    return Reason(
        run, f"the cells from {span(grid, run)} are all white and {grid.too_far} in a straight line"
    )


def _fault(grid: Rooms, board: Board, room: Room, filling: int) -> Reason | None:
    """The rule that a filling would break, as words to follow 'would'."""
    if shading.fences(grid, board.shaded | filling):
        return shading.describe_cut(grid, board.shaded, filling)
    for run in _runs_to_stop(board, room):
        if not run & filling:
            return Reason(run, f"let a white line from {span(grid, run)} {grid.too_far}")
    return None


def _why_fillings(grid: Rooms, board: Board, room: Room, fillings: list[int]) -> Reason:
    faults = {filling: fault for filling in fillings if (fault := _fault(grid, board, room, filling))}
    legal = [filling for filling in fillings if filling not in faults]
    premises = room.cells
    for fault in faults.values():
        premises |= fault.premises

    if room.number - (room.cells & board.shaded).bit_count() == 1:
        how = "to place it"
    else:
        how = "to fit them in without two sharing a side"
    there = "is" if len(fillings) <= 1 else "are"
    story = f"{_needs(grid, board, room)}, and there {there} {_ways(len(fillings))} {how}"
    if faults:
        story += f". {_tell_faults(grid, faults)}"
    if faults and len(fillings) > 1:
        story += f". That leaves {_ways(len(legal))}"
    if len(legal) > MOST_FILLINGS_TOLD:
        story += ", which all have something in common"
    elif len(legal) > 1:
        story += f" (shade {'; or '.join(names(grid, filling) for filling in legal)})"
    area = room.cells & grid.open(board)
    shown = legal if len(legal) <= MOST_FILLINGS_TOLD else []
    cases = tuple((Board(filling, area & ~filling), 0) for filling in shown)
    return Reason(premises & board.settled, story, room.cells, cases=cases)


def _ways(count: int) -> str:
    return {0: "no way", 1: "only one way"}.get(count, f"{count} ways")


def _tell_faults(grid: Rooms, faults: dict[int, Reason]) -> str:
    told = [f"{names(grid, filling)} would {fault.clause}" for filling, fault in faults.items()]
    if len(told) > MOST_FILLINGS_TOLD:
        return f"Of those, {len(told)} break a rule: for example, shading {told[0]}"
    return ". ".join(f"Shading {fault}" for fault in told)


HEYAWAKE = Genre(
    Rooms,
    techniques=(
        shading.NEIGHBOURS,
        Technique("full-room", Level.EASY, full_room, full_room, obvious="the room needs no more shading"),
        Technique("just-enough", Level.EASY, just_enough, just_enough),
        Technique("long-run", Level.EASY, long_run, long_run),
        shading.CONNECTIVITY,
        Technique(
            "room-fillings",
            Level.MEDIUM,
            room_fillings,
            partial(room_fillings, limit=MOST_FILLINGS_IN_CHAINS),
        ),
    ),
    breaches=(*shading.BREACHES, wrong_count, white_run),
)
