"""Plain text: a heading, a grid, then any inner walls, marks and solution. ``typed`` reads the grid."""

import re
from collections.abc import Iterator, Sequence

from solver.formats.lines import Line, Lines, whole_number
from solver.formats.marked import MarkedPuzzle
from solver.formats.typed.grid import read_grid
from solver.formats.typed.heading import SECTION, Heading, is_title, read_heading
from solver.formats.typed.labels import letter_values, room_label
from solver.formats.typed.rows import take_body
from solver.letters import symbol_of
from solver.model import Edge, Puzzle, Shading

_SHADING = re.compile(r"[#.\s,;\"]++")


def read(lines: Lines, heading: Heading) -> Iterator[MarkedPuzzle]:
    """Each puzzle of the text. The heading of the first has been read."""
    yield _read_one(lines, heading)
    while lines.ahead:
        lines.finish_puzzle()
        yield _read_one(lines, read_heading(lines))


def _read_one(lines: Lines, heading: Heading) -> MarkedPuzzle:
    puzzle = read_grid(take_body(lines, heading), heading)
    rows, cols = puzzle.rows, puzzle.cols
    walls, marks = list[Edge](), None
    while lines.ahead and (section := SECTION.match(lines.ahead.text)):
        line = lines.take()
        keyword = section[0].lower()
        if keyword.startswith("wall"):
            walls.append(_wall(Line(line.number, line.text[section.end() :]), rows, cols))
        elif keyword.startswith("solution"):
            while lines.ahead and (lines.ahead.is_comment or _SHADING.fullmatch(lines.ahead.text)):
                lines.take()
        elif marks is None:
            marks = _marks(lines, line, rows, cols)
        else:
            raise line.error("this puzzle has its marks already")
        lines.skip_comments()
    if walls:
        puzzle = Puzzle.from_walls(puzzle.genre, puzzle.clues, [*puzzle.walls, *walls])
    return MarkedPuzzle(puzzle, marks)


def _wall(numbers: Line, rows: int, cols: int) -> Edge:
    r, c, r2, c2 = (number - 1 for number in numbers.row(4, whole_number, "a row or column number"))
    if abs(r - r2) + abs(c - c2) != 1 or min(r, c, r2, c2) < 0 or max(r, r2) >= rows or max(c, c2) >= cols:
        raise numbers.error("expected the row and column, from 1, of two cells side by side")
    return r, c, r2, c2


def _marks(lines: Lines, keyword: Line, rows: int, cols: int) -> Shading:
    """The rows under the word ``marks``. There, a line that is mostly marks is never a comment."""
    marks: list[str] = []
    while (line := lines.ahead) and len(marks) <= rows:
        if not line.is_mostly("#oO."):
            if line.is_comment:
                lines.take()
                continue
            if SECTION.match(line.text) or is_title(line):
                break
        signs = lines.take().spaced().row(cols, "#oO.".index, "'#' for shaded, 'o' for kept or '.'")
        marks.append("".join("#oo."[sign] for sign in signs))
    if len(marks) != rows:
        raise keyword.error(
            f"expected {rows} rows of marks, found {'more' if len(marks) > rows else len(marks)}"
        )
    return tuple(marks)


def write(puzzle: Puzzle, solution: Sequence[str] | None, marks: Sequence[str] | None) -> str:
    """The grid in even columns, then any inner walls, marks and solution."""
    cells = _symbols(puzzle)
    for room, members in enumerate(puzzle.room_cells):
        for row, col in members:
            cells[row][col] = room_label(room) + cells[row][col]
    width = max(len(cell) for line in cells for cell in line)
    pad = str.ljust if puzzle.rooms else str.rjust
    lines = [f"{puzzle.genre} {puzzle.rows}x{puzzle.cols}"]
    lines += [" ".join(pad(cell or ".", width) for cell in line).rstrip() for line in cells]
    lines += ["wall " + " ".join(str(number + 1) for number in edge) for edge in puzzle.inner_walls]
    if marks:
        lines += ["marks", *marks]
    if solution:
        lines += ["solution", *(re.sub("[^#]", ".", line) for line in solution)]
    return "\n".join(lines)


def _symbols(puzzle: Puzzle) -> list[list[str]]:
    """The clues as printed, or in digits where the letters would be read back as other numbers."""
    cells = [list(map(puzzle.symbol, line)) for line in puzzle.clues]
    letters = {sign: number for number, sign in (puzzle.symbols or {}).items() if sign.isalpha()}
    if letters == letter_values(cells):
        return cells
    return [[symbol_of(clue, None) for clue in line] for line in puzzle.clues]
