"""Pencilbox's text, which puzz.link also saves; read only. It starts with the size, and names no genre."""

from solver.errors import PuzzleError
from solver.formats.lines import NUMBER, Lines, check_size_on, whole_number
from solver.formats.marked import MarkedPuzzle
from solver.formats.pzprv3 import read_marks
from solver.model import Cell, Clue, Puzzle, cell_name, walls_between


def is_next(lines: Lines) -> bool:
    """Whether one to three lines of one number come next, and then a line of several."""
    return 1 <= _count_numbers(lines) <= 3


def _count_numbers(lines: Lines) -> int:
    for count, line in enumerate(lines.peek(4)):
        if not NUMBER.fullmatch(line.text):
            return count if line.text[0] != "#" and line.width > 1 and line.is_mostly("0123456789.") else 0
    return 0


def read(lines: Lines) -> MarkedPuzzle:
    """The rows, the columns unless they are the same, and then a Hitori's numbers or a Heyawake's rooms."""
    count = _count_numbers(lines)
    first = lines.take()
    rows = int(first.text)
    cols = lines.number("the number of columns") if count > 1 else rows
    check_size_on(first, rows, cols)
    puzzle = _heyawake(lines, rows, cols) if count == 3 else _hitori(lines, rows, cols)
    marks = read_marks(lines, puzzle)
    lines.expect_end()
    return MarkedPuzzle(puzzle, marks)


def _hitori(lines: Lines, rows: int, cols: int) -> Puzzle:
    clues = lines.grid(
        rows, cols, lambda token: None if token == "." else whole_number(token) or None, "a number"
    )
    if 2 * sum(line.count(None) for line in clues) > rows * cols:
        raise PuzzleError("Most cells of this Pencilbox file are empty, so it is another genre than Hitori.")
    return Puzzle.from_walls("hitori", clues, [])


def _heyawake(lines: Lines, rows: int, cols: int) -> Puzzle:
    """Each room is a line: its top, left, bottom and right cell, from 0, and any clue."""
    count = lines.number("the number of rooms")
    clues: list[list[Clue]] = [[None] * cols for _ in range(rows)]
    rooms: dict[Cell, int] = {}
    for room in range(count):
        line = lines.take(f"room {room + 1} of {count}")
        numbers = line.row(5 if line.width > 4 else 4, whole_number, "a number")
        top, left, bottom, right = numbers[:4]
        if not (top <= bottom < rows and left <= right < cols):
            raise line.error("expected the top, left, bottom and right of a room inside the grid")
        clues[top][left] = numbers[4] if numbers[4:] else None
        for cell in ((row, col) for row in range(top, bottom + 1) for col in range(left, right + 1)):
            if rooms.setdefault(cell, room) != room:
                raise line.error("two rooms overlap. Pencilbox holds only rectangles; save as pzprv3 instead")
    if missing := {(row, col) for row in range(rows) for col in range(cols)} - rooms.keys():
        raise PuzzleError(f"The cell at {cell_name(min(missing))} is in no room of this Pencilbox file.")
    labels = [[rooms[row, col] for col in range(cols)] for row in range(rows)]
    return Puzzle.from_walls("heyawake", clues, walls_between(labels))
