"""Seeded puzzles with exactly one solution, in the style of published ones.

The same arguments give the same puzzle, with the same version of python-sat.
"""

import math
import random
from collections.abc import Iterable, Iterator

from solver import Cell, Puzzle, UsageError
from solver.genres import genre_named
from solver.model import check_size
from solver.search.board import Board, bits_of, variables_of
from solver.search.constraints import Constraints, Count
from solver.search.encoding import encode, encode_count
from solver.search.engine import Engine

Room = frozenset[Cell]

MIN_SIDE = 3  # cells; smaller grids seldom have one solution
# How often a room has each height or width, in cells.
SIDE_WEIGHTS = {1: 6, 2: 40, 3: 38, 4: 12, 5: 3, 6: 1}
NUMBERED_SHARE = (0.45, 0.65)  # of the rooms; 0.58 in published puzzles
MEAN_ROOM = 6  # cells, as in published puzzles
MIN_ROOMS = 5  # a small grid gets smaller rooms, to have this many
TILINGS = 8  # tried for each area, of which the nearest to that mean is used
MAX_MERGED = 14  # cells in a room that is no rectangle
ROUNDS = 2000  # of mending, before a request counts as impossible
STEPS = ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1))


def heyawake(rows: int, cols: int, seed: int, irregular: int = 0) -> Puzzle:
    """A Heyawake with rectangular rooms, but for ``irregular`` of them (fewer where they do not fit).

    Each number is in the first cell of its room.
    """
    rng = _random("heyawake", rows, cols, seed)
    draft = _Draft(Board(rows, cols), rng, irregular)
    for _ in range(ROUNDS):
        if draft.mend():
            draft.drop_numbers(rng.uniform(*NUMBERED_SHARE))
            return draft.puzzle()
    raise UsageError(f"Found no {rows}x{cols} Heyawake with one solution; try another size or seed.")


def hitori(rows: int, cols: int, seed: int) -> Puzzle:
    """A Hitori with the numbers from 1 to its longer side."""
    rng = _random("hitori", rows, cols, seed)
    board = Board(rows, cols)
    solution = _full_shading(board, rng)
    shaded = set(_cells(board, solution))
    numbers = _latin_rectangle(rows, cols, rng)
    loose = sorted(shaded)
    for _ in range(ROUNDS):
        for row, col in loose:
            crossing = [(row, c) for c in range(cols)] + [(r, col) for r in range(rows)]
            numbers[row][col] = rng.choice([numbers[r][c] for r, c in crossing if (r, c) not in shaded])
        puzzle = Puzzle("hitori", rows, cols, tuple(map(tuple, numbers)))
        engine = Engine(board, math.inf)
        encode(engine, _constraints(puzzle))
        loose = _loose_cells(engine, solution, rng)
        if not loose:
            return puzzle
    raise UsageError(f"Found no {rows}x{cols} Hitori with one solution; try another size or seed.")


def _random(genre: str, rows: int, cols: int, seed: int) -> random.Random:
    check_size(rows, cols)
    if min(rows, cols) < MIN_SIDE:
        raise UsageError(f"A generated puzzle needs at least {MIN_SIDE} rows and columns.")
    return random.Random(f"{genre} {rows} {cols} {seed}")


def _cells(board: Board, bits: int) -> list[Cell]:
    return [divmod(variable - 1, board.cols) for variable in variables_of(bits)]


def _variables(board: Board, cells: Iterable[Cell]) -> list[int]:
    return sorted(row * board.cols + col + 1 for row, col in cells)


def _full_shading(board: Board, rng: random.Random, shaded: int = 0, closed: int = 0) -> int:
    """``shaded`` with random cells added outside ``closed``, until no more fit under the two shared rules."""
    candidates = variables_of(board.everything & ~(shaded | closed | board.beside(shaded)))
    for variable in rng.sample(candidates, len(candidates)):
        cell = 1 << variable - 1
        if not board.beside(cell) & shaded and not board.fences(shaded | cell):
            shaded |= cell
    return shaded


def _latin_rectangle(rows: int, cols: int, rng: random.Random) -> list[list[int]]:
    """Numbers from 1 with none twice in a row or column: a cyclic square, shuffled three ways."""
    side = max(rows, cols)
    numbers = rng.sample(range(1, side + 1), side)
    col_shifts = rng.sample(range(side), cols)
    return [[numbers[(a + b) % side] for b in col_shifts] for a in rng.sample(range(side), rows)]


def _tiling(cells: set[Cell], rng: random.Random) -> Iterator[Room]:
    """Random rectangles that cover the cells."""
    free = set(cells)
    for top, left in sorted(cells):
        if (top, left) in free:
            height, width = rng.choices(list(SIDE_WEIGHTS), list(SIDE_WEIGHTS.values()), k=2)
            width = next((w for w in range(width) if (top, left + w) not in free), width)
            lines = [{(top + h, left + w) for w in range(width)} for h in range(height)]
            height = next((h for h in range(height) if not lines[h] <= free), height)
            room: Room = frozenset().union(*lines[:height])
            free -= room
            yield room


def _is_rectangle(room: Room) -> bool:
    return len(room) == len({row for row, _ in room}) * len({col for _, col in room})


def _constraints(puzzle: Puzzle) -> Constraints:
    return genre_named(puzzle.genre).constraints(puzzle, "borders")


def _loose_cells(engine: Engine, solution: int, rng: random.Random) -> list[Cell]:
    """Shaded cells of ``solution`` that leave no rival once they are given; none if it has no rival.

    Every rival must unshade something, as it does when ``solution`` is full or every room has a number.
    """
    loose = []
    engine.add([[-variable for variable in variables_of(solution)]])
    while (rival := engine.find()) is not None:
        variable = rng.choice(variables_of(solution & ~rival))
        engine.add([(variable,)])
        loose.append(divmod(variable - 1, engine.board.cols))
    return loose


class _Draft:
    """A Heyawake in the making: rooms, their numbers, and the solution that it is meant to have."""

    def __init__(self, board: Board, rng: random.Random, irregular: int) -> None:
        self.board, self.rng, self.irregular = board, rng, irregular
        self.room_at: dict[Cell, Room] = {}
        self.numbers: dict[Room, int] = {}
        self.solution = _full_shading(board, rng)
        self._lay_out(set(_cells(board, board.everything)))

    def puzzle(self) -> Puzzle:
        """The draft as it stands."""
        rows, cols = self.board.rows, self.board.cols
        labels = {room: label for label, room in enumerate(self._rooms())}
        clue_at = {min(room): number for room, number in self.numbers.items()}
        clues = tuple(tuple(clue_at.get((row, col)) for col in range(cols)) for row in range(rows))
        rooms = tuple(tuple(labels[self.room_at[row, col]] for col in range(cols)) for row in range(rows))
        return Puzzle("heyawake", rows, cols, clues, rooms)

    def mend(self) -> bool:
        """Number every room. True if that leaves one solution; if not, rebuild where the trouble is."""
        engine, switches = self._switched_engine()
        engine.prefer(self.board.literals(self.solution))
        solution = engine.find(list(switches.values()))
        if solution is None:
            clash = engine.core()
            self._rebuild([self.rng.choice([min(room) for room in switches if switches[room] in clash])])
            return False
        numbered = bits_of(cell for room in self.numbers for cell in _variables(self.board, room))
        self.solution = solution = _full_shading(self.board, self.rng, solution, closed=numbered)
        engine.add((switch,) for switch in switches.values())
        for room in switches:
            if room not in self.numbers:
                self.numbers[room] = (solution & bits_of(_variables(self.board, room))).bit_count()
                encode_count(engine, self._count(room))
        loose = _loose_cells(engine, solution, self.rng)
        self._rebuild(loose)
        return not loose

    def drop_numbers(self, share: float) -> None:
        """Drop numbers that the one solution does not need, until that share of the rooms has one."""
        engine = Engine(self.board, math.inf)
        rooms = self._rooms()
        switches = {room: next(engine.fresh) for room in self.rng.sample(rooms, len(rooms))}
        engine.add([*_constraints(self.puzzle()).runs, self.board.literals(~self.solution)])
        for room in rooms:
            encode_count(engine, self._count(room), switches[room])
        for room in sorted(switches, key=lambda room: self.numbers[room] / len(room) or 1):
            if len(self.numbers) <= share * len(rooms):
                return
            switch = switches.pop(room)
            needed = engine.find(list(switches.values())) is not None
            engine.add([(switch if needed else -switch,)])
            if not needed:
                del self.numbers[room]

    def _rooms(self) -> list[Room]:
        return sorted(set(self.room_at.values()), key=min)

    def _count(self, room: Room) -> Count:
        cells = _variables(self.board, room)
        return Count(cells[0], cells, self.numbers[room])

    def _switched_engine(self) -> tuple[Engine, dict[Room, int]]:
        """The draft with a switch on each room's number and corridors, so that a clash names its rooms."""
        engine = Engine(self.board, math.inf)
        switches = {room: next(engine.fresh) for room in self._rooms()}
        for run in _constraints(self.puzzle()).runs:
            engine.add([[-switches[self.room_at[divmod(run[1] - 1, self.board.cols)]], *run]])
        for room in self.numbers:
            encode_count(engine, self._count(room), switches[room])
        return engine, switches

    def _rooms_beside(self, cells: Iterable[Cell]) -> list[Room]:
        near = {(row + down, col + right) for row, col in cells for down, right in STEPS}
        return sorted({self.room_at[cell] for cell in near if cell in self.room_at}, key=min)

    def _rebuild(self, spots: list[Cell]) -> None:
        """Lay new rooms around each of these cells, and rub out the numbers there."""
        cells = {cell for spot in spots for room in self._rooms_beside(self.room_at[spot]) for cell in room}
        for room in self._rooms_beside(cells):
            self.numbers.pop(room, None)
        self._lay_out(cells)

    def _lay_out(self, cells: set[Cell]) -> None:
        new_rooms = []
        for area in self.board.areas(bits_of(_variables(self.board, cells))):
            tilings = [list(_tiling(set(_cells(self.board, area)), self.rng)) for _ in range(TILINGS)]
            wanted = area.bit_count() / min(MEAN_ROOM, self.board.size / MIN_ROOMS)
            new_rooms += min(tilings, key=lambda tiling: abs(len(tiling) - wanted))
        for room in new_rooms:
            self.room_at.update(dict.fromkeys(room, room))
        missing = self.irregular - sum(not _is_rectangle(room) for room in self._rooms())
        for room in self.rng.sample(new_rooms, len(new_rooms)) if missing > 0 else ():
            if missing and self.room_at[min(room)] == room and self._merge(room, new_rooms):
                missing -= 1

    def _merge(self, room: Room, candidates: list[Room]) -> bool:
        """Join a room to one of the candidates beside it, if that makes a small room that is no rectangle."""
        for other in self._rooms_beside(room):
            merged = room | other
            if other in candidates and len(merged) <= MAX_MERGED and not _is_rectangle(merged):
                self.room_at.update(dict.fromkeys(merged, merged))
                return True
        return False
