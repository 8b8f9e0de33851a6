"""From the lines of a typed grid to its genre, clues and walls."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from solver.errors import PuzzleError
from solver.formats.lines import Line, typed_clue
from solver.formats.typed import drawn, labels
from solver.formats.typed.heading import LABELLED, Heading, check_no_row_is_lost, unclear_title
from solver.formats.typed.rows import (
    TOO_TALL,
    check_no_empty_cell,
    check_one_grid,
    commonest,
    split_at_slashes,
)
from solver.letters import number_of
from solver.model import HAS_ROOMS, MAX_SIDE, Clue, Edge, cell_name

T = TypeVar("T")


class Grid(NamedTuple):
    """What ``Puzzle.from_walls`` takes."""

    genre: str
    clues: list[list[Clue]]
    walls: list[Edge]
    letter_a: int | None = None


def read_grid(body: list[Line], heading: Heading) -> Grid:
    """The grid in any notation. Where no title names the genre, the cells decide it."""
    if not drawn.START.match(body[0].text):
        return _read_rows(split_at_slashes(body), heading)
    if not HAS_ROOMS.get(heading.genre or "") and (rows := drawn.table_rows(body)):
        return _read_rows(rows, heading)
    clues, walls = drawn.read(body)
    _check_stated_size(heading, body[-1], len(clues), len(clues[0]))
    return Grid(heading.genre or "heyawake", clues, walls)


def _read_rows(body: list[Line], heading: Heading) -> Grid:
    rows, clue_lines, has_gaps = _rows_and_clue_lines(body, heading)
    if len(rows) > MAX_SIDE:
        raise rows[MAX_SIDE].error(TOO_TALL)
    check_no_empty_cell(rows)
    table = [row.tokens() for row in rows]
    cols = commonest(map(len, table))
    letters = [match[1] for row in table for token in row if (match := LABELLED.fullmatch(token))]
    is_lettered = 2 * len(letters) > sum(map(len, table))
    _parsed(rows, cols, str, "a cell")
    if not _is_stated_size(heading, len(rows), cols):
        check_no_row_is_lost(heading, len(rows), cols, max(map(len, letters)) if is_lettered else 0, has_gaps)
        _check_stated_size(heading, rows[-1], len(rows), cols)
        check_one_grid(rows, cols)
        if is_lettered and not has_gaps and _could_be_a_word(table):
            raise unclear_title(rows[0]._replace(text="".join(table[0])))
    genre = heading.genre
    if genre is None:
        genre = (
            "heyawake" if clue_lines or (is_lettered and not labels.is_lettered_hitori(table)) else "hitori"
        )
    if HAS_ROOMS[genre]:
        return Grid(genre, *_rooms(rows, cols, clue_lines))
    if clue_lines:
        raise clue_lines[0].error(f"a {genre.title()} has no rooms to give clues for")
    values = labels.letter_values(table)
    clues = _parsed(rows, cols, lambda token: values.get(token) or typed_clue(token), "a number, '?' or '.'")
    letter_a = next((value - number_of(letter, 0) for letter, value in values.items()), None)
    return Grid(genre, clues, [], letter_a)


def _rows_and_clue_lines(body: list[Line], heading: Heading) -> tuple[list[Line], list[Line], bool]:
    """The rows, with a gap between their cells; the lines of clues under them; whether the gaps were typed."""
    count = next((at for at, line in enumerate(body) if at and labels.is_clue_line(line)), len(body))
    is_line = heading.size is not None and 1 in heading.size
    if not is_line:
        words = next((at for at, line in enumerate(body[:count]) if not line.text.isalpha()), count)
        if (
            words > 1
            and words >= count - 1
            and len(body[0].text) > 1
            and not _is_like(body[count - 1], body[0])
        ):
            count = words  # under rows with no gaps, clues need no "="
    rows = body[:count]
    has_gaps = is_line or len(rows) == 1 or any(row.width > 1 for row in rows)
    if not has_gaps and all(LABELLED.fullmatch(row.text) for row in rows):
        has_gaps = not all(row.text.isalpha() for row in rows)  # one column of labels and clues
    return rows if has_gaps else [row.spaced() for row in rows], body[count:], has_gaps


def _is_like(line: Line, row: Line) -> bool:
    """Whether a line is another row with no gaps, perhaps a mistyped one, and not a clue such as ``b1``."""
    return line.width == 1 and (len(line.text) == len(row.text) or not LABELLED.fullmatch(line.text))


def _could_be_a_word(table: list[list[str]]) -> bool:
    """Whether the first of these rows of letters is unlike the rest, as a title of their length would be."""
    first, rest = "".join(table[0]), "".join(map("".join, table[1:]))
    return len(first) > 3 and (
        (first.istitle() and (rest.islower() or rest.isupper()))
        or 2 * len(set(first) - set(rest)) > len(first)
    )


def _rooms(rows: list[Line], cols: int, clue_lines: list[Line]) -> tuple[list[list[Clue]], list[Edge]]:
    cells = _parsed(rows, cols, labels.labelled_cell, "a room's letter and any clue, such as b or b2")
    names = [[label for label, _ in row] for row in cells]
    clues = [[clue for _, clue in row] for row in cells]
    walls = labels.walls_of(names)
    for (row, col), clue in labels.clues_below(clue_lines, names).items() if clue_lines else ():
        if clues[row][col] is not None:
            raise PuzzleError(f"The room at {cell_name((row, col))} has a clue in the grid and one below it.")
        clues[row][col] = clue
    return clues, walls


def _parsed(rows: list[Line], cols: int, read: Callable[[str], T], expected: str) -> list[list[T]]:
    try:
        first = rows[0].row(cols, read, expected)
    except PuzzleError as error:
        could_be_title = len(rows) > 1 and not rows[0].part and rows[0].width != cols
        raise PuzzleError(f"{error} If it is a title, delete it." if could_be_title else str(error)) from None
    return [first, *(row.row(cols, read, expected) for row in rows[1:])]


def _is_stated_size(heading: Heading, rows: int, cols: int) -> bool:
    return heading.size in ((rows, cols), (cols, rows))


def _check_stated_size(heading: Heading, last: Line, rows: int, cols: int) -> None:
    if heading.size and not _is_stated_size(heading, rows, cols):
        raise last.error(
            f"the heading says {heading.size[0]}x{heading.size[1]}, but the grid is {rows}x{cols}"
        )
