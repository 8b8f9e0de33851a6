"""What one printed grid holds, whatever its genre, before it has a look."""

from dataclasses import dataclass, field, replace
from string import ascii_uppercase

import numpy as np

from solver import Puzzle

Cell = tuple[int, int]
SHAPES = "○●△□◆↑→"  # drawn by the press, since few fonts have them
OPERATORS = "++–-×÷"
REMARKS = "✓?"  # written by hand, beside the numbers
#: How often each mishap is met.
MISHAPS = {"": 0.86, "stray line": 0.03, "streak": 0.06, "faded band": 0.025, "shadow": 0.025}


@dataclass(frozen=True)
class Sheet:
    """A grid's content. `rooms` gives each cell's room, and walls stand between different rooms."""

    rooms: np.ndarray
    texts: dict[Cell, str]
    marks: dict[Cell, str] = field(default_factory=dict)  # shaded, kept, erased, solid
    blots: dict[Cell, str] = field(default_factory=dict)  # ink, finger
    notes: dict[Cell, str] = field(default_factory=dict)  # handwritten numbers, and REMARKS
    mishap: str = ""  # what else has befallen the page: one of those in `mishaps.py`
    on_lines: dict[Cell, Cell] = field(default_factory=dict)  # half cells, down and across, to a cell's text

    @property
    def shape(self) -> tuple[int, int]:
        return self.rooms.shape[0], self.rooms.shape[1]

    @property
    def cells(self) -> list[Cell]:
        return [(r, c) for r in range(self.shape[0]) for c in range(self.shape[1])]

    @property
    def firsts(self) -> list[Cell]:
        """The first cell of each room."""
        return [divmod(int(i), self.shape[1]) for i in np.unique(self.rooms, return_index=True)[1]]


def of_puzzle(puzzle: Puzzle) -> Sheet:
    """A puzzle as it is printed."""
    rooms = np.array(puzzle.rooms) if puzzle.rooms else np.zeros((puzzle.rows, puzzle.cols), int)
    clues = {(r, c): clue for r, row in enumerate(puzzle.clues) for c, clue in enumerate(row)}
    return Sheet(rooms, {cell: str(clue) for cell, clue in clues.items() if clue is not None})


def in_letters(sheet: Sheet, rng: np.random.Generator) -> Sheet:
    """A sheet of numbers from 1 with letters for them all or, more often where there are any, for those over 9."""
    numbers = {cell: int(text) for cell, text in sheet.texts.items()}
    alone = max(numbers.values()) < 10 or rng.random() < 0.4
    signs = ascii_uppercase if alone else "123456789" + ascii_uppercase
    signs = signs.lower() if rng.random() < 0.4 else signs
    return replace(sheet, texts={cell: signs[number - 1] for cell, number in numbers.items()})


def with_numbers_in(sheet: Sheet, where: str, towards: Cell, rng: np.random.Generator) -> Sheet:
    """The sheet with each room's one number moved. One on a line belongs to the cell above it and to its left."""
    if not where or len({sheet.rooms[cell] for cell in sheet.texts}) < len(sheet.texts):
        return sheet
    texts, on_lines = {}, {}
    for cell, text in sheet.texts.items():
        room = np.argwhere(sheet.rooms == sheet.rooms[cell])
        low, high = room.min(axis=0), room.max(axis=0)
        halves = np.zeros(2, int)
        if where == "anywhere":
            r, c = room[rng.integers(len(room))]
        elif len(room) < np.prod(high - low + 1):
            r, c = cell
        elif where == "middle":
            (r, c), halves = np.divmod(low + high, 2)
        else:
            r, c = np.where(towards[::-1], high, low)
        texts[int(r), int(c)] = text
        if halves.any():
            on_lines[int(r), int(c)] = int(halves[0]), int(halves[1])
    return replace(sheet, texts=texts, on_lines=on_lines)


def random_mishap(rng: np.random.Generator) -> str:
    return str(rng.choice(list(MISHAPS), p=list(MISHAPS.values())))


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


def random_number(rng: np.random.Generator, two_digits: float) -> str:
    if rng.random() >= two_digits:
        return str(rng.integers(10))
    return str(rng.integers(10, rng.choice([20, 30, 100], p=[0.7, 0.2, 0.1])))


def random_symbol(rng: np.random.Generator) -> str:
    kind = rng.random()
    if kind < 0.5:
        return str(rng.choice(list("ABCDEFGHJKLMNPQRSTUVWXYZSGBAadehkmnrtuwy")))
    if kind < 0.85:
        return str(rng.choice(list(SHAPES)))
    return random_number(rng, 0.1) + str(rng.choice(list("↑→")))


def random_sheet(rows: int, cols: int, rng: np.random.Generator) -> Sheet:
    """A grid that looks like one of our genres or a neighbour of theirs. It need not have a solution."""
    kinds = ["rooms", "full", "boxes", "sparse", "symbols", "sums", "kakuro", "letters"]
    kind = rng.choice(kinds, p=[0.43, 0.31, 0.08, 0.02, 0.03, 0.015, 0.01, 0.105])
    rooms = np.zeros((rows, cols), int)
    if kind in ("rooms", "symbols", "sums"):
        rooms = random_rooms(rows, cols, rng)
    elif kind == "boxes":
        rooms = np.arange(rows)[:, None] // 3 * cols + np.arange(cols) // 3
    sheet = Sheet(rooms, {})
    cells, firsts = sheet.cells, sheet.firsts
    if kind == "rooms":
        share, extra = min(rng.uniform(0.15, 1.3), 1), rng.choice([0, 0.04, 0.25], p=[0.76, 0.12, 0.12])
        share = extra if extra and rng.random() < 0.4 else share
        chosen = [cell for cell in cells if rng.random() < (share if cell in firsts else extra)]
        texts = {cell: random_number(rng, 0.12) if rng.random() < 0.995 else "?" for cell in chosen}
    elif kind == "sums":
        texts = {cell: random_number(rng, 0.3) + str(rng.choice(list(OPERATORS))) for cell in firsts}
    elif kind == "symbols":
        share = rng.choice([0.08, 0.4, 1])
        texts = {cell: random_symbol(rng) for cell in cells if rng.random() < share}
    elif kind == "kakuro":
        return _kakuro(sheet, rng)
    elif kind == "letters":
        largest = rng.choice([8, 9, 10, 12, 15, 17, 20, 26])
        full = replace(sheet, texts={cell: str(rng.integers(largest) + 1) for cell in cells})
        texts = in_letters(full, rng).texts
    else:
        share = rng.choice([1, 0.97], p=[0.85, 0.15]) if kind == "full" else rng.uniform(0.15, 0.6)
        two_digits = 0 if kind == "boxes" else rng.choice([0, 0.3, 0.6])
        texts = {cell: random_number(rng, two_digits) for cell in cells if rng.random() < share}
    if kind in ("rooms", "sparse") and rng.random() < 0.06:  # a start and a goal, or the like
        texts |= {cells[i]: random_symbol(rng) for i in rng.integers(len(cells), size=2)}
    sheet = replace(sheet, texts=texts, mishap=random_mishap(rng))
    return (
        _filled_in(sheet, rng)
        if kind in ("boxes", "sparse") and rng.random() < 0.6
        else worked_on(sheet, rng)
    )


def _filled_in(sheet: Sheet, rng: np.random.Generator) -> Sheet:
    """A sudoku with some or all of its free cells filled by hand, a few of them with candidates."""
    share = min(rng.uniform(0.1, 1.3), 1)
    free = [cell for cell in sheet.cells if cell not in sheet.texts and rng.random() < share]
    digits = (rng.integers(1, 10, rng.choice([1, 2, 3], p=[0.86, 0.1, 0.04])) for _ in free)
    return replace(
        sheet, notes={cell: "".join(map(str, each)) for cell, each in zip(free, digits, strict=True)}
    )


def _kakuro(sheet: Sheet, rng: np.random.Generator) -> Sheet:
    blocks = [cell for cell in sheet.cells if 0 in cell or rng.random() < 0.2]
    texts = (
        {cell: random_number(rng, 0) for cell in sheet.cells if cell not in blocks}
        if rng.random() < 0.6
        else {}
    )
    texts |= {cell: "\\".join(rng.choice(["", random_number(rng, 0.7)]) for _ in range(2)) for cell in blocks}
    return replace(sheet, texts=texts, marks=dict.fromkeys(blocks, "solid") if rng.random() < 0.7 else {})


def with_notes(sheet: Sheet, rng: np.random.Generator) -> Sheet:
    """The sheet with someone's counts where a clue could stand, or with their numbers and signs anywhere."""
    counts = rng.random() < 0.6 and len(sheet.texts) < sheet.rooms.size / 2
    where = (
        [cell for cell in sheet.firsts if cell not in sheet.texts]
        if counts and sheet.rooms.any()
        else sheet.cells
    )
    where = [cell for cell in where if not (counts and cell in sheet.texts)]
    chosen = rng.permutation(len(where))[: rng.choice([1, 2, 4, 8, 30], p=[0.25, 0.25, 0.25, 0.2, 0.05])]
    signs = 0 if counts else rng.choice([0, 0.5, 1], p=[0.6, 0.15, 0.25])
    notes = {
        where[i]: REMARKS[int(rng.random() < 0.3)] if rng.random() < signs else random_number(rng, 0.03)
        for i in chosen
    }
    return replace(sheet, notes=notes)


def worked_on(sheet: Sheet, rng: np.random.Generator) -> Sheet:
    """The sheet as it is, or with marks, solid cells, notes or accidents."""
    cells = sheet.cells
    full = len(sheet.texts) > len(cells) / 2  # A number under a mark is the hardest to learn.
    work = rng.choice(["none", "shaded", "solid"], p=[0.22, 0.68, 0.1] if full else [0.38, 0.5, 0.12])
    marks: dict[Cell, str] = {}
    kept = rng.choice([0, 0.5, 0.95]) if work == "shaded" else rng.choice([0, 0, 0, 0, 0.5])
    done = 0 if work == "none" else int(len(cells) * min(1, rng.uniform(0.1, 1.8)))
    for r, c in cells[:done]:
        touches = work in (marks.get((r - 1, c)), marks.get((r, c - 1)))
        apart = 0.75 if (r, c) in sheet.texts else 0.55
        # People's slips often touch, and a network that seldom saw that would doubt just those marks.
        if rng.random() < (0.15 if touches and work == "shaded" else 0.03 if touches else apart):
            marks[r, c] = str(work)
        elif rng.random() < kept:
            marks[r, c] = "kept"
        elif work == "shaded" and rng.random() < 0.08:
            marks[r, c] = "erased"
    if work == "solid" and rng.random() < 0.15:  # an answer without its numbers
        sheet = replace(sheet, texts={})
    accidents = rng.integers(1, 3) if rng.random() < 0.13 else 0
    blots = {cells[rng.integers(len(cells))]: str(rng.choice(["ink", "finger"])) for _ in range(accidents)}
    sheet = replace(sheet, marks=marks, blots=blots)
    return (
        with_notes(sheet, rng)
        if work != "solid" and rng.random() < (0.45 if work == "none" else 0.2)
        else sheet
    )
