"""A grid drawn with ``+``, ``-`` and ``|``: lines of edges and lines of cells, in turn."""

import re
from math import gcd

from solver.errors import PuzzleError
from solver.formats.lines import Line, check_size_on, typed_clue
from solver.model import Clue, Edge, quoted

START = re.compile(r"\+ ?-")
CELL_WIDTHS = range(2, 7)  # characters, from one crossing to the next


def table_rows(body: list[Line]) -> list[Line] | None:
    """The rows, if the drawing is only a table: every line is ruled, and nearly every cell holds something."""
    top = body[0].text
    rows = [line for line in body if line.text != top]
    ruled = re.fullmatch(r"(\+-++){1,100}\+", top) and top.replace("+", "|").replace("-", " ")
    if not rows or any(re.sub(r"[^|]", " ", line.text) != ruled for line in rows):
        return None
    cells = [[cell.strip() or "." for cell in line.text.split("|")[1:-1]] for line in rows]
    if 2 * sum(row.count(".") for row in cells) >= len(rows) * len(cells[0]):
        return None
    return [Line(line.number, " ".join(row)) for line, row in zip(rows, cells, strict=True)]


def read(body: list[Line]) -> tuple[list[list[Clue]], list[Edge]]:
    """The clues and the walls."""
    width = _cell_width(body)
    rows, cols = len(body) // 2, len(body[0].text) // width
    check_size_on(body[0], rows, cols)
    clues, walls = [], []
    for row in range(rows):
        cells, edges = body[2 * row + 1], body[2 * row + 2]
        clues.append([_clue(cells, col * width + 1, width) for col in range(cols)])
        walls += [(row, col - 1, row, col) for col in range(1, cols) if _has_bar(cells, col * width)]
        below = [(row, col, row + 1, col) for col in range(cols) if _has_dash(edges, col * width, width)]
        if row < rows - 1:
            walls += below
        elif len(below) < cols:
            raise edges.error("expected the bottom of the frame, all of '+' and '-'")
    return clues, walls


def _cell_width(body: list[Line]) -> int:
    """The step between the places where ``+`` and ``|`` stand."""
    length = len(body[0].text)
    check_size_on(body[0], 1, max(1, length // CELL_WIDTHS[-1]))
    for line in body:
        if len(line.text) != length or line.text[0] not in "+|" or line.text[-1] not in "+|":
            raise line.error(f"expected {length} characters as in the top line, with '|' or '+' at both ends")
    if len(body) < 3 or len(body) % 2 == 0:
        raise body[-1].error("expected a line of edges above and below each row, even where it has no wall")
    width = 0
    for line in body:
        for match in re.finditer(r"[+|]", line.text):
            width = gcd(width, match.start())
        if width < CELL_WIDTHS[0]:
            raise line.error("a '+' or '|' is out of line. Draw all cells equally wide")
    if width not in CELL_WIDTHS:
        raise body[0].error("the columns cannot be counted. Put a '+' at each crossing of the top line")
    return width


def _clue(line: Line, start: int, width: int) -> Clue:
    text = line.text[start : start + width - 1].strip()
    try:
        return typed_clue(text or ".")
    except ValueError:
        raise _unexpected(line, start, "a number, '?', '.' or spaces", text) from None


def _has_bar(line: Line, at: int) -> bool:
    if line.text[at] not in "| ":
        raise _unexpected(line, at, "'|' or a space between two cells", line.text[at])
    return line.text[at] == "|"


def _has_dash(line: Line, crossing: int, width: int) -> bool:
    edge = line.text[crossing + 1 : crossing + width]
    if line.text[crossing] not in "+-| " or edge.strip("- "):
        raise _unexpected(line, crossing, "a line of edges, with '-' for a wall", line.text[crossing] + edge)
    return "-" in edge


def _unexpected(line: Line, at: int, expected: str, found: str) -> PuzzleError:
    return PuzzleError(f"{line.place}, character {at + 1}: expected {expected}, found {quoted(found)}.")
