"""Seeded puzzles with exactly one solution, in the style of published ones.

The same arguments give the same puzzle, with the same version of python-sat.
"""

import math
import random
from collections.abc import Iterable, Iterator
from itertools import product

from solver import Cell, Puzzle, UsageError
from solver.genres import genre_named
from solver.model import check_size
from solver.search.board import BitGrid, bits_of, variables_of
from solver.search.constraints import Constraints, Count
from solver.search.encoding import encode, encode_count
from solver.search.engine import Engine

Room = frozenset[Cell]

MIN_SIDE = 3  # cells; smaller grids seldom have one solution
# How often a room has each height or width, in cells.
SIDE_WEIGHTS = {1: 4, 2: 32, 3: 48, 4: 22, 5: 8, 6: 2}
NUMBERED_SHARE = (0.45, 0.65)  # of the rooms; 0.58 in published puzzles
SLIVER_WEIGHT = 0.1  # the factor for a room that leaves a gap one cell wide
MAX_ROOM = 16  # cells
MIN_ROOMS = 3  # a small grid gets smaller rooms, to have this many
PASSES = 4  # over the spots of one layout, since mending one can spoil the next
MAX_MERGED = 14  # cells in a room that is no rectangle
ROUNDS = 2000  # of mending, before a request counts as impossible
TRIALS = 6  # shadings of one spot, before its rooms are laid out anew
EMPTY_SHARE = 0.2  # of the trials leave a room empty; the others chequer it
TILINGS = 3  # tried when rooms are laid anew; taking the fewest rooms keeps them from shrinking
STEPS = ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1))


def heyawake(rows: int, cols: int, seed: int, irregular: int = 0) -> Puzzle:
    """A Heyawake with rectangular rooms, but for ``irregular`` of them (fewer where they do not fit).

    Each number is in the first cell of its room.
    """
    rng = _random("heyawake", rows, cols, seed)
    layout = _Layout(BitGrid(rows, cols), rng, irregular)
    solution = _full_shading(layout.board, rng)
    for _ in range(ROUNDS):
        draft = _Draft(layout, solution, rng)
        stuck = draft.mend()
        if not stuck:
            return layout.puzzle(draft.needed_numbers(rng.uniform(*NUMBERED_SHARE)))
        solution = draft.solution
        for cell in stuck:
            layout.rebuild(cell)
    raise UsageError(f"Found no {rows}x{cols} Heyawake with one solution; try another size or seed.")


def hitori(rows: int, cols: int, seed: int) -> Puzzle:
    """A Hitori with the numbers from 1 to its longer side."""
    rng = _random("hitori", rows, cols, seed)
    board = BitGrid(rows, cols)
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
        loose = _loose_cells(engine, solution, [], rng)
        if not loose:
            return puzzle
    raise UsageError(f"Found no {rows}x{cols} Hitori with one solution; try another size or seed.")


def _random(genre: str, rows: int, cols: int, seed: int) -> random.Random:
    check_size(rows, cols)
    if min(rows, cols) < MIN_SIDE:
        raise UsageError(f"A generated puzzle needs at least {MIN_SIDE} rows and columns.")
    return random.Random(f"{genre} {rows} {cols} {seed}")


def _cells(board: BitGrid, bits: int) -> list[Cell]:
    return [divmod(variable - 1, board.cols) for variable in variables_of(bits)]


def _variables(board: BitGrid, cells: Iterable[Cell]) -> list[int]:
    return sorted(row * board.cols + col + 1 for row, col in cells)


def _full_shading(board: BitGrid, rng: random.Random, shaded: int = 0, closed: int = 0) -> int:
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


def _tiling(cells: set[Cell], rng: random.Random, largest: int) -> Iterator[Room]:
    """Random rectangles of up to ``largest`` cells that cover ``cells``, laid in reading order."""
    free = set(cells)
    for top, left in sorted(cells):
        if (top, left) in free:
            shapes = dict(_shapes(free, top, left, largest))
            [(height, width)] = rng.choices(list(shapes), list(shapes.values()))
            room = frozenset(product(range(top, top + height), range(left, left + width)))
            free -= room
            yield room


def _shapes(free: set[Cell], top: int, left: int, largest: int) -> Iterator[tuple[tuple[int, int], float]]:
    """Each (height, width) that fits at a corner, with its weight. One that leaves a sliver weighs little."""
    widest = len(SIDE_WEIGHTS)
    for height in SIDE_WEIGHTS:
        bottom = top + height
        widest = next((w for w in range(widest) if (bottom - 1, left + w) not in free), widest)
        for width in range(1, min(widest, largest // height) + 1):
            right = left + width
            slivers = (top, right) in free and (top, right + 1) not in free
            slivers_below = (bottom, left) in free and (bottom + 1, left) not in free
            weight = SIDE_WEIGHTS[height] * SIDE_WEIGHTS[width] * SLIVER_WEIGHT ** (slivers + slivers_below)
            yield (height, width), weight


def _is_rectangle(room: Room) -> bool:
    return len(room) == len({row for row, _ in room}) * len({col for _, col in room})


def _constraints(puzzle: Puzzle) -> Constraints:
    return genre_named(puzzle.genre).constraints(puzzle, "borders")


def _loose_cells(
    engine: Engine, shaded: int, assumed: list[int], rng: random.Random, limit: float = math.inf
) -> list[Cell]:
    """Cells of ``shaded`` that, once given, leave no solution that unshades any of it; ``limit`` at most."""
    loose: list[int] = []
    switch = next(engine.fresh)
    engine.add([[-switch, *(-variable for variable in variables_of(shaded))]])
    while len(loose) < limit and (rival := engine.find([*assumed, switch, *loose])) is not None:
        loose.append(rng.choice(variables_of(shaded & ~rival)))
    engine.add([(-switch,)])
    return _cells(engine.board, bits_of(loose))


class _Layout:
    """The rooms of a Heyawake in the making."""

    def __init__(self, board: BitGrid, rng: random.Random, irregular: int) -> None:
        self.board, self.rng, self.irregular = board, rng, irregular
        self.room_at: dict[Cell, Room] = {}
        self._lay_out(set(_cells(board, board.everything)))

    def rooms(self) -> list[Room]:
        """All the rooms, in reading order."""
        return sorted(set(self.room_at.values()), key=min)

    def rooms_beside(self, cells: Iterable[Cell]) -> list[Room]:
        """The rooms that hold or touch these cells."""
        near = {(row + down, col + right) for row, col in cells for down, right in STEPS}
        return sorted({self.room_at[cell] for cell in near if cell in self.room_at}, key=min)

    def puzzle(self, numbers: dict[Room, int]) -> Puzzle:
        """These rooms, with these numbers."""
        rows, cols = self.board.rows, self.board.cols
        labels = {room: label for label, room in enumerate(self.rooms())}
        clue_at = {min(room): number for room, number in numbers.items()}
        clues = tuple(tuple(clue_at.get((row, col)) for col in range(cols)) for row in range(rows))
        rooms = tuple(tuple(labels[self.room_at[row, col]] for col in range(cols)) for row in range(rows))
        return Puzzle("heyawake", rows, cols, clues, rooms)

    def rebuild(self, cell: Cell) -> None:
        """Lay new rooms over the room of this cell and one or two beside it."""
        room = self.room_at[cell]
        near = self.rooms_beside(room)
        self._lay_out(set(room).union(*self.rng.sample(near, min(len(near), 2))))

    def _lay_out(self, cells: set[Cell]) -> None:
        largest = min(MAX_ROOM, self.board.size // MIN_ROOMS)
        tilings = [list(_tiling(cells, self.rng, largest)) for _ in range(TILINGS if self.room_at else 1)]
        rooms = min(tilings, key=len)
        for room in rooms:
            self.room_at.update(dict.fromkeys(room, room))
        missing = self.irregular and self.irregular - sum(not _is_rectangle(room) for room in self.rooms())
        for room in self.rng.sample(rooms, len(rooms)):
            if missing > 0 and self.room_at[min(room)] == room and self._merge(room, rooms):
                missing -= 1

    def _merge(self, room: Room, candidates: list[Room]) -> bool:
        """Join a room to one of the candidates beside it, if that makes a small room that is no rectangle."""
        for other in self.rooms_beside(room):
            merged = room | other
            if other in candidates and len(merged) <= MAX_MERGED and not _is_rectangle(merged):
                self.room_at.update(dict.fromkeys(merged, merged))
                return True
        return False


class _Draft:
    """The search for a shading of one layout that its room counts pin down.

    A random shading nearly always has rivals with the same counts. They differ from it in small spots, so
    each spot is reshaded, with the rest held still, until it has fewer.
    """

    def __init__(self, layout: _Layout, solution: int, rng: random.Random) -> None:
        self.layout, self.board, self.solution, self.rng = layout, layout.board, solution, rng
        self.bits = {room: bits_of(_variables(self.board, room)) for room in layout.rooms()}
        self.runs = _constraints(layout.puzzle({})).runs
        self.shader, self.judge = Engine(self.board, math.inf), Engine(self.board, math.inf)
        self.shader.add(self.runs)
        self.judge.add(self.runs)
        self.switches: dict[tuple[Room, int], int] = {}

    def mend(self) -> list[Cell]:
        """Improve the solution. Returns the cells around which the rooms must change; none when done."""
        self.shader.prefer(self.board.literals(self.solution))
        solution = self.shader.find()
        if solution is None:
            return [self._dead_end()]
        self.solution = solution
        for _ in range(PASSES):
            loose = self._loose_in(list(self.bits), self.solution)
            stuck = [cell for cell in loose if not self._reshade(cell)]
            if stuck or not loose:
                return stuck
        return self._loose_in(list(self.bits), self.solution)

    def needed_numbers(self, share: float) -> dict[Room, int]:
        """Numbers for that share of the rooms, or for more where the one solution needs them."""
        numbers = {room: (self.solution & bits).bit_count() for room, bits in self.bits.items()}
        self.judge.add([self.board.literals(~self.solution)])
        for room in self.rng.sample(list(numbers), len(numbers)):
            if len(numbers) <= share * len(self.bits):
                break
            if self.judge.find([self._switch(*pair) for pair in numbers.items() if pair[0] != room]) is None:
                del numbers[room]
        return numbers

    def _switch(self, room: Room, number: int) -> int:
        """The variable that gives a room this number."""
        if (room, number) not in self.switches:
            switch = self.switches[room, number] = next(self.judge.fresh)
            cells = variables_of(self.bits[room])
            encode_count(self.judge, Count(cells[0], cells, number), switch)
        return self.switches[room, number]

    def _outside(self, window: int) -> list[int]:
        """Literals that hold the solution still outside a set of cells."""
        literals = self.board.literals(self.solution)
        for variable in variables_of(window):
            del literals[variable - 1]
        return literals

    def _loose_in(self, rooms: list[Room], solution: int, limit: float = math.inf) -> list[Cell]:
        """Shaded cells of these rooms that can move without changing a count, with the rest held still."""
        window = sum(self.bits[room] for room in rooms)
        switches = [self._switch(room, (solution & self.bits[room]).bit_count()) for room in rooms]
        loose = _loose_cells(self.judge, solution & window, self._outside(window) + switches, self.rng, limit)
        self.judge.prefer([-switch for switch in switches])
        return loose

    def _reshade(self, cell: Cell) -> bool:
        """Try other shadings near a cell. True if that leaves fewer loose cells, or there were none."""
        near = self.layout.rooms_beside(self.layout.room_at[cell])
        around = self.layout.rooms_beside(set().union(*near))
        before = len(self._loose_in(around, self.solution))
        if not before:
            return True
        window = sum(self.bits[room] for room in near)
        outside = self._outside(window)
        for _ in range(TRIALS):
            self.shader.prefer([literal for room in near for literal in self._pattern(room)])
            trial = self.shader.find(outside + self._pattern(self.layout.room_at[cell]))
            if trial is not None and len(self._loose_in(around, trial, before)) < before:
                self.solution = trial
                return True
        return False

    def _pattern(self, room: Room) -> list[int]:
        """Literals for a room that is empty or chequered. Such extreme counts leave little room to move."""
        parity = None if self.rng.random() < EMPTY_SHARE else self.rng.randrange(2)
        cols = self.board.cols
        return [
            (row * cols + col + 1) * (1 if (row + col) % 2 == parity else -1) for row, col in sorted(room)
        ]

    def _dead_end(self) -> Cell:
        """A cell where the walls alone allow no shading."""
        engine = Engine(self.board, math.inf)
        runs = {next(engine.fresh): run for run in self.runs}
        engine.add([-switch, *run] for switch, run in runs.items())
        engine.find(list(runs))
        return divmod(runs[self.rng.choice(sorted(engine.core()))][1] - 1, self.board.cols)
