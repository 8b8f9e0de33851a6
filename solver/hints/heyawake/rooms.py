"""A Heyawake as bit masks. A run is a shortest straight line of cells that may not be all white."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from solver.hints.board import Board, Geometry, each
from solver.hints.heyawake.fillings import Fillings
from solver.hints.places import Area
from solver.hints.words import counted, names
from solver.model import Cell, Corridor, Puzzle


class Room(NamedTuple):
    """A room that has a number."""

    cells: int
    number: int
    clue: int
    """The cell in which the number is printed."""
    near: int
    """The cells whose settling can change its fillings, other than through a long fence."""
    runs: tuple[int, ...]

    def wanted(self, board: Board) -> int:
        """How many more of its cells are to be shaded."""
        return self.number - (self.cells & board.shaded).bit_count()

    def runs_to_stop(self, board: Board) -> tuple[int, ...]:
        """The runs that only a shaded cell in this room can still stop."""
        elsewhere = board.shaded | ~(board.kept | self.cells)
        return tuple([run for run in self.runs if not run & elsewhere])


class Rooms(Geometry):
    """A Heyawake's numbered rooms and its runs."""

    def __init__(self, puzzle: Puzzle, corridor: Corridor) -> None:
        super().__init__(puzzle.rows, puzzle.cols)
        self.too_far = "through three rooms" if corridor == "rooms" else "across two walls"
        self.fillings = Fillings(self)
        self._rooms_near: dict[int, list[Room]] = {}
        self.runs: dict[int, list[int]] = {cell: [] for cell in each(self.all)}
        self.all_runs = [self.mask(run) for run in _runs(puzzle, corridor)]
        for run in self.all_runs:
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

    def needs(self, board: Board, room: Room) -> str:
        noun = "more shaded cell" if room.cells & board.shaded else "shaded cell"
        return f"{self.title(room)} needs {counted(room.wanted(board), noun)}"

    def place(self, room: Room) -> Area:
        return Area(f"at {self.title(room)}", room.cells)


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
