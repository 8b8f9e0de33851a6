"""What one printed grid holds, whatever its genre, before it has a look."""

from dataclasses import dataclass, field, replace

import numpy as np

from solver import Puzzle

Cell = tuple[int, int]
SHAPES = "○●△□◆↑→"  # drawn by the press, since few fonts have them
OPERATORS = "++–-×÷"


@dataclass(frozen=True)
class Sheet:
    """A grid's content. `rooms` gives each cell's room, and walls stand between different rooms."""

    rooms: np.ndarray
    texts: dict[Cell, str]
    marks: dict[Cell, str] = field(default_factory=dict)  # shaded, kept, erased, solid
    blots: dict[Cell, str] = field(default_factory=dict)  # ink, finger
    tints: frozenset[Cell] = frozenset()

    @property
    def shape(self) -> tuple[int, int]:
        return self.rooms.shape[0], self.rooms.shape[1]


def of_puzzle(puzzle: Puzzle) -> Sheet:
    """A puzzle as it is printed."""
    rooms = np.array(puzzle.rooms) if puzzle.rooms else np.zeros((puzzle.rows, puzzle.cols), int)
    clues = {(r, c): clue for r, row in enumerate(puzzle.clues) for c, clue in enumerate(row)}
    return Sheet(rooms, {cell: str(clue) for cell, clue in clues.items() if clue is not None})


def random_rooms(rows: int, cols: int, rng: np.random.Generator) -> np.ndarray:
    """Rectangles laid greedily, from nearly all single cells to a few large ones; sometimes merged."""
    rooms = np.full((rows, cols), -1)
    longest = rng.choice([2, 3, 4, 5, 7], p=[0.15, 0.3, 0.3, 0.15, 0.1])
    singles, count = rng.choice([0, 0.3, 0.85], p=[0.7, 0.15, 0.15]), 0
    for r, c in np.ndindex(rows, cols):
        if rooms[r, c] < 0:
            height, width = rng.integers(1, 2 if rng.random() < singles else longest + 1, 2)
            free = int(np.argmax(np.append(rooms[r, c : c + width], 0) >= 0))
            rooms[r : r + height, c : c + free] = count
            count += 1
    for _ in range(count // 2 if rng.random() < 0.3 else 0):
        r, c = rng.integers(rows - 1), rng.integers(cols - 1)
        rooms[rooms == rooms[r, c]] = rooms[(r + 1, c) if rng.random() < 0.5 else (r, c + 1)]
    return rooms


def _number(rng: np.random.Generator, two_digits: float) -> str:
    if rng.random() >= two_digits:
        return str(rng.integers(10))
    return str(rng.integers(10, rng.choice([20, 30, 100], p=[0.7, 0.2, 0.1])))


def _symbol(rng: np.random.Generator) -> str:
    kind = rng.random()
    if kind < 0.5:
        return str(rng.choice(list("ABCDEFGHKLMNPRSTUVWXYSGBAadehkmn")))
    if kind < 0.85:
        return str(rng.choice(list(SHAPES)))
    return _number(rng, 0.1) + str(rng.choice(list("↑→")))


def random_sheet(rows: int, cols: int, rng: np.random.Generator) -> Sheet:
    """A grid that looks like one of our genres or a neighbour of theirs. It need not have a solution."""
    kind = rng.choice(
        ["rooms", "full", "boxes", "sparse", "symbols", "sums"], p=[0.42, 0.38, 0.07, 0.04, 0.05, 0.04]
    )
    cells = [(r, c) for r in range(rows) for c in range(cols)]
    rooms = np.zeros((rows, cols), int)
    if kind in ("rooms", "symbols", "sums"):
        rooms = random_rooms(rows, cols, rng)
    elif kind == "boxes":
        rooms = np.arange(rows)[:, None] // 3 * cols + np.arange(cols) // 3
    firsts = [cells[i] for i in np.unique(rooms, return_index=True)[1]]
    if kind == "rooms":
        share, extra = rng.uniform(0.2, 1), rng.choice([0, 0, 0.3])
        chosen = [cell for cell in cells if rng.random() < (share if cell in firsts else extra)]
        texts = {cell: _number(rng, 0.15) if rng.random() < 0.99 else "?" for cell in chosen}
    elif kind == "sums":
        texts = {cell: _number(rng, 0.3) + str(rng.choice(list(OPERATORS))) for cell in firsts}
    elif kind == "symbols":
        texts = {cell: _symbol(rng) for cell in cells if rng.random() < 0.4}
    else:
        share = 1 if kind == "full" else rng.uniform(0.15, 0.6)
        two_digits = 0 if kind == "boxes" else rng.choice([0, 0.3, 0.6])
        texts = {cell: _number(rng, two_digits) for cell in cells if rng.random() < share}
    tinted = rng.uniform(0.05, 0.5) if rng.random() < 0.08 else 0
    return _worked_on(Sheet(rooms, texts, tints=frozenset(c for c in cells if rng.random() < tinted)), rng)


def _worked_on(sheet: Sheet, rng: np.random.Generator) -> Sheet:
    """The sheet as it is, or with pencil work, solid cells or accidents."""
    cells = [(r, c) for r in range(sheet.shape[0]) for c in range(sheet.shape[1])]
    work = rng.choice(["none", "shaded", "solid"], p=[0.52, 0.39, 0.09])
    marks: dict[Cell, str] = {}
    kept = rng.choice([0, 0.5, 0.9]) if work == "shaded" else rng.choice([0, 0, 0, 0.5])
    for r, c in cells if work != "none" else []:
        touches = work in (marks.get((r - 1, c)), marks.get((r, c - 1)))
        if rng.random() < (0.05 if touches else 0.55):
            marks[r, c] = str(work)
        elif rng.random() < kept:
            marks[r, c] = "kept"
        elif work == "shaded" and rng.random() < 0.12:
            marks[r, c] = "erased"
    accidents = rng.integers(1, 4) if rng.random() < 0.2 else 0
    blots = {cells[rng.integers(len(cells))]: str(rng.choice(["ink", "finger"])) for _ in range(accidents)}
    return replace(sheet, marks=marks, blots=blots)
