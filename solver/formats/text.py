"""A plain grid that a person can type: a heading, then one line a row.

A cell is its clue, after a label of letters for its room in a genre that has rooms.
"""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from solver.errors import PuzzleError
from solver.formats.entry import Entry
from solver.formats.lines import Line, Lines, check_size_on, typed_clue, whole_number
from solver.genres import GENRES, Genre, genre_named
from solver.model import MAX_SIDE, Clue, Edge, Puzzle, Shading, cell_name, quoted, walls_between

# A heading is a word of four letters or more, and a label has three at most.
_HEADING = re.compile(r"([a-z][a-z-]{3,})[\s:,;]*(?:(\d{1,9})\s*[x×]\s*(\d{1,9}))?", re.IGNORECASE)
_LABELLED = re.compile(r"([a-zA-Z]{1,3})(\d{1,9}|\?)?")
_WALL = re.compile(r"wall[\s,;]+(?=\d)", re.IGNORECASE)
_SOLUTION = re.compile(r"solution:?", re.IGNORECASE)
_MARKS = re.compile(r"marks:?", re.IGNORECASE)
_SHADING = re.compile(r"[#.\s,;]+")


def read(text: str) -> Iterator[Entry]:
    """Each puzzle of the text. The first may go without its heading."""
    lines = Lines(text)
    lines.skip_comments()
    while lines.ahead:
        puzzle = _read_one(lines)
        _skip_solution(lines)
        yield Entry(puzzle, _marks(lines, puzzle))
        _skip_solution(lines)


def _read_one(lines: Lines) -> Puzzle:
    genre, size = _heading(lines)
    body = _grid_lines(lines)
    genre = genre or genre_named("heyawake" if _LABELLED.fullmatch(body[0].tokens()[0]) else "hitori")
    if not genre.has_rooms and len(body) > 1 and not (size and 1 in size):
        body = _spread(body)
    cols = _width(body, size)
    if genre.has_rooms:
        cells = [line.row(cols, _labelled, "a room's letter and any clue, such as b or b2") for line in body]
        clues = [[clue for _, clue in line] for line in cells]
        walls = _walls_of([[label for label, _ in line] for line in cells])
    else:
        clues, walls = [line.row(cols, typed_clue, "a number, '?' or '.'") for line in body], []
    while lines.ahead and _WALL.match(lines.ahead.text):
        walls.append(_wall(lines.take(), len(body), cols))
        lines.skip_comments()
    return Puzzle.from_walls(genre.name, clues, walls)


def _heading(lines: Lines) -> tuple[Genre | None, tuple[int, int] | None]:
    """The genre and the size, each where it is given."""
    match = _HEADING.fullmatch(lines.ahead.text) if lines.ahead else None
    if not match:
        return None, None
    line = lines.take()
    if match[1].lower() not in GENRES:
        raise line.error(f"expected a grid or a genre ({' or '.join(GENRES)}), found {quoted(match[1])}")
    size = (int(match[2]), int(match[3])) if match[2] else None
    if size:
        check_size_on(line, *size)
    return genre_named(match[1]), size


def _grid_lines(lines: Lines) -> list[Line]:
    """The lines up to the next heading, wall or solution."""
    lines.skip_comments()
    body = [lines.take("the rows of the grid")]
    lines.skip_comments()
    while lines.ahead and not (_HEADING.fullmatch(lines.ahead.text) or _WALL.match(lines.ahead.text)):
        if len(body) == MAX_SIDE:
            raise lines.ahead.error(f"the grid has over {MAX_SIDE} rows; the limit is {MAX_SIDE}x{MAX_SIDE}")
        body.append(lines.take())
        lines.skip_comments()
    return body


def _spread(body: list[Line]) -> list[Line]:
    """Rows typed with nothing between their digits, as rows of one digit a cell."""
    if any(len(line.tokens()) > 1 for line in body):
        return body
    return [Line(line.number, " ".join(line.text[: MAX_SIDE + 1])) for line in body]


def _width(body: list[Line], size: tuple[int, int] | None) -> int:
    """The number of columns: as most rows have it, so that the error is about the odd one out."""
    widths = [len(line.tokens()) for line in body]
    cols = max(widths, key=widths.count)
    if size and size not in ((len(body), cols), (cols, len(body))):
        raise body[-1].error(f"the heading says {size[0]}x{size[1]}, but the grid is {len(body)}x{cols}")
    return cols


def _labelled(token: str) -> tuple[str, Clue]:
    match = _LABELLED.fullmatch(token)
    if not match:
        raise ValueError(token)
    return match[1], typed_clue(match[2] or ".")


def _walls_of(labels: list[list[str]]) -> list[Edge]:
    walls = walls_between(labels)
    for r, c, r2, c2 in walls:
        if labels[r][c].lower() == labels[r2][c2].lower():
            raise PuzzleError(
                f"'{labels[r][c]}' at {cell_name((r, c))} touches '{labels[r2][c2]}'. "
                "Use one case if they are one room, and another letter if they are two."
            )
    return walls


def _wall(line: Line, rows: int, cols: int) -> Edge:
    numbers = Line(line.number, _WALL.sub("", line.text, count=1))
    r, c, r2, c2 = (number - 1 for number in numbers.row(4, whole_number, "a row or column number"))
    if abs(r - r2) + abs(c - c2) != 1 or min(r, c, r2, c2) < 0 or max(r, r2) >= rows or max(c, c2) >= cols:
        raise line.error("expected the row and column, from 1, of two cells side by side")
    return r, c, r2, c2


def _marks(lines: Lines, puzzle: Puzzle) -> Shading | None:
    """The rows under the word ``marks``. There, a line that is mostly marks is never a comment."""
    if not (lines.ahead and _MARKS.fullmatch(lines.ahead.text)):
        return None
    heading = lines.take()
    rows: list[str] = []
    while lines.ahead and len(rows) <= puzzle.rows:
        if _HEADING.fullmatch(lines.ahead.text) and lines.ahead.text.strip("oO"):
            break
        line = lines.take()
        if line.is_mostly("#oO.") or not line.text.startswith("#"):
            spaced = Line(line.number, " ".join("".join(line.tokens())[: MAX_SIDE + 1].lower()))
            signs = spaced.row(puzzle.cols, "#o.".index, "'#' for shaded, 'o' for kept or '.'")
            rows.append("".join("#o."[sign] for sign in signs))
    if len(rows) != puzzle.rows:
        found = "more" if len(rows) > puzzle.rows else len(rows)
        raise heading.error(f"expected {puzzle.rows} rows of marks, found {found}")
    return tuple(rows)


def _skip_solution(lines: Lines) -> None:
    if lines.ahead and _SOLUTION.fullmatch(lines.ahead.text):
        lines.take()
        while lines.ahead and (_SHADING.fullmatch(lines.ahead.text) or lines.ahead.text.startswith("#")):
            lines.take()


def write(puzzle: Puzzle, solution: Sequence[str] | None, marks: Sequence[str] | None) -> str:
    """The grid in even columns, then any inner walls, marks and solution."""
    cells = [["" if clue is None else str(clue) for clue in line] for line in puzzle.clues]
    for room, members in enumerate(puzzle.room_cells):
        for row, col in members:
            cells[row][col] = _label(room) + cells[row][col]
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


def _label(room: int) -> str:
    """a to z, then aa, ab and so on."""
    rest, letter = divmod(room, len(ascii_lowercase))
    return (_label(rest - 1) if rest else "") + ascii_lowercase[letter]
