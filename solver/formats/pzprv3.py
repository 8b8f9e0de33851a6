"""The files of pzprjs: ``pzprv3`` with room numbers, and ``pzprv3.1`` (read only) with wall flags."""

import re
from collections.abc import Iterator, Sequence

from solver.errors import PuzzleError, UsageError
from solver.formats.lines import Lines, whole_number
from solver.formats.marked import MarkedPuzzle
from solver.formats.pzpr import clue_cell, edge_rows, pzpr_genre
from solver.model import Clue, Edge, Puzzle, Shading, check_size, quoted, walls_between

START = re.compile(r"pzprv3", re.IGNORECASE)
ANSWER_SIGNS = "#+."  # for shaded, kept and untouched


def read(text: str, with_marks: bool) -> Iterator[MarkedPuzzle]:
    """The puzzle of each file in the text. Helper lines and history are passed over."""
    lines = Lines(text.replace("/", "\n"))
    while lines.ahead:
        if START.match(lines.ahead.text):
            puzzle = _read_one(lines)
            lines.finish_puzzle()
            yield MarkedPuzzle(puzzle, read_marks(lines, puzzle) if with_marks else None)
        else:
            lines.take()


def _read_one(lines: Lines) -> Puzzle:
    header = lines.take()
    version = header.text.lower()
    if version not in ("pzprv3", "pzprv3.1"):
        raise header.error(f"expected pzprv3 or pzprv3.1, found {quoted(header.text)}")
    genre = pzpr_genre(lines.take("the genre").text)
    rows, cols = lines.number("the number of rows"), lines.number("the number of columns")
    check_size(rows, cols)
    walls: list[Edge] = []
    if genre.has_rooms and version == "pzprv3":
        lines.number("the number of rooms")
        walls = walls_between(lines.grid(rows, cols, whole_number, "a room number"))
    elif genre.has_rooms:
        upright, level = edge_rows(rows, cols)
        for edges in filter(None, upright + level):
            flags = lines.take("a row of wall flags").row(len(edges), ("0", "1").index, "0 or 1")
            walls += [edge for edge, flag in zip(edges, flags, strict=True) if flag]
    return Puzzle.from_walls(genre.name, lines.grid(rows, cols, _read_clue, "a number, '.' or '-'"), walls)


def read_marks(lines: Lines, puzzle: Puzzle) -> Shading | None:
    """The marks in the answer grid, if one comes next and is not blank."""
    if not (lines.ahead and lines.ahead.is_mostly(ANSWER_SIGNS)):
        return None
    grid = lines.grid(puzzle.rows, puzzle.cols, list(ANSWER_SIGNS).index, "'#', '+' or '.'")
    marks = tuple("".join("#o."[sign] for sign in line) for line in grid)
    return marks if "".join(marks).strip(".") else None


def _read_clue(token: str) -> Clue:
    if token == ".":
        return None
    return "?" if token == "-" else whole_number(token)


def write(puzzle: Puzzle, solution: Sequence[str] | None, marks: Sequence[str] | None) -> str:
    """A plain ``pzprv3`` file, which every version of pzprjs reads."""
    if solution and marks:
        raise UsageError("A pzprv3 file holds either a solution or marks. Give one, or use json or text.")
    if puzzle.inner_walls:
        raise PuzzleError("A pzprv3 file cannot hold a wall inside a room. Use url, json or text.")
    heading = ["pzprv3", puzzle.genre, str(puzzle.rows), str(puzzle.cols)]
    clues = [list(line) for line in puzzle.clues]
    if puzzle.rooms is not None:
        heading.append(str(len(puzzle.room_cells)))
    for room in puzzle.room_cells:
        for row, col in set(room) - {clue_cell(puzzle, room)}:
            clues[row][col] = None
    signs = [["." if clue is None else "-" if clue == "?" else clue for clue in line] for line in clues]
    answer = [["#" if sign == "#" else "+" for sign in line] for line in solution or ()]
    grids: list[Sequence[object]] = [*(puzzle.rooms or ()), *signs]
    grids += answer or [line.replace("o", "+") for line in marks or ()] or ["." * puzzle.cols] * puzzle.rows
    return "\n".join(heading + ["".join(f"{token} " for token in line) for line in grids])
