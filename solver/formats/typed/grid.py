"""From the lines of a typed grid to its genre, clues and walls."""

from collections.abc import Callable
from statistics import mode
from typing import TypeVar

from solver.errors import PuzzleError
from solver.formats.lines import Line, typed_clue
from solver.formats.typed import drawn, labels
from solver.formats.typed.heading import LABELLED, Heading, check_no_row_is_lost, unclear_title
from solver.formats.typed.rows import TOO_TALL, check_no_empty_cell, check_one_grid, split_at_slashes
from solver.letters import number_of
from solver.model import HAS_ROOMS, MAX_SIDE, Puzzle

T = TypeVar("T")


def read_grid(body: list[Line], heading: Heading) -> Puzzle:
    """The grid in any notation. Where no title names the genre, the cells decide it."""
    if not drawn.START.match(body[0].text):
        return _read_rows(split_at_slashes(body), heading)
    if not HAS_ROOMS.get(heading.genre or "") and (rows := drawn.table_rows(body)):
        return _read_rows(rows, heading)
    clues, walls = drawn.read(body)
    heading.check_size(body[-1], len(clues), len(clues[0]))
    return Puzzle.from_walls(heading.genre or "heyawake", clues, walls)


def _read_rows(body: list[Line], heading: Heading) -> Puzzle:
    is_line = 1 in (heading.size or ())
    count = labels.count_rows(body, may_lack_gaps=not is_line)
    rows, clue_lines = body[:count], body[count:]
    if count > MAX_SIDE:
        raise rows[MAX_SIDE].error(TOO_TALL)
    has_gaps = is_line or count == 1 or any(row.width > 1 for row in rows)
    if not has_gaps:
        rows = [row.spaced() for row in rows]
    check_no_empty_cell(rows)
    cols = mode(row.width for row in rows)  # so that an error is about the odd one out
    table = _parsed(rows, cols, str, "a cell")
    letters = [match[1] for row in table for token in row if (match := LABELLED.fullmatch(token))]
    is_lettered = 2 * len(letters) > count * cols
    if heading.size not in ((count, cols), (cols, count)):
        check_no_row_is_lost(heading, count, cols, max(map(len, letters)) if is_lettered else 0, has_gaps)
        heading.check_size(rows[-1], count, cols)
        check_one_grid(rows, table)
        if is_lettered and not has_gaps and _could_be_a_word(table):
            raise unclear_title(body[0])
    has_rooms = clue_lines or (is_lettered and not heading.genre and not labels.is_lettered_hitori(table))
    genre = heading.genre or ("heyawake" if has_rooms else "hitori")
    if HAS_ROOMS[genre]:
        cells = _parsed(rows, cols, labels.labelled_cell, "a room's letter and any clue, such as b or b2")
        return labels.with_rooms(genre, cells, clue_lines)
    if clue_lines:
        raise clue_lines[0].error(f"a {genre.title()} has no rooms to give clues for")
    values = labels.letter_values(table)
    clues = _parsed(rows, cols, lambda token: values.get(token) or typed_clue(token), "a number, '?' or '.'")
    letter_a = next((value - number_of(letter, 0) for letter, value in values.items()), None)
    return Puzzle.from_walls(genre, clues, [], letter_a)


def _could_be_a_word(table: list[list[str]]) -> bool:
    """Whether the first of these rows of letters is unlike the rest, as a title of their length would be."""
    first, rest = "".join(table[0]), "".join(map("".join, table[1:]))
    return len(first) > 3 and (
        (first.istitle() and (rest.islower() or rest.isupper()))
        or 2 * len(set(first) - set(rest)) > len(first)
    )


def _parsed(rows: list[Line], cols: int, read: Callable[[str], T], expected: str) -> list[list[T]]:
    try:
        first = rows[0].row(cols, read, expected)
    except PuzzleError as error:
        could_be_title = len(rows) > 1 and not rows[0].part and rows[0].width != cols
        raise PuzzleError(f"{error} If it is a title, delete it." if could_be_title else str(error)) from None
    return [first, *(row.row(cols, read, expected) for row in rows[1:])]
