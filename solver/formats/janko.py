"""The text of janko.at, read only: ``key value`` lines, then grids under ``problem`` and ``areas``."""

import re
from collections.abc import Iterator

from solver.errors import PuzzleError
from solver.formats.lines import NUMBER, Line, Lines, check_size_on, typed_clue, whole_number
from solver.genres import genre_named
from solver.model import MAX_SIDE, Clue, Puzzle, quoted, walls_between

_SIGN = re.compile(r"\n[ \t\ufeff\"]*+\[?(begin|setup|problem|areas)\]?[ \t,;\"]*+\n", re.IGNORECASE)
_BLOCK = re.compile(r"\[\w+\]|begin|problem|areas|solution|moves|end", re.IGNORECASE)
_COUNTED = re.compile(r"(\d{1,9})[\s,;]+(\d{1,9})")


def is_in(text: str) -> bool:
    """Whether a line of the text opens one of the site's blocks."""
    return bool(_SIGN.search(f"\n{text}\n"))


def read(lines: Lines) -> Iterator[Puzzle]:
    """Each puzzle from ``begin`` to ``end``. Authors, solutions and moves are passed over."""
    yield _puzzle(*_sections(lines))
    while lines.ahead:
        keys, blocks = _sections(lines)
        if blocks or "puzzle" in keys:  # and not just the rest of a web page
            yield _puzzle(keys, blocks)
            lines.finish_puzzle()


def _sections(lines: Lines) -> tuple[dict[str, Line], dict[str, list[Line]]]:
    """Up to the next ``end``: the value of each key, and the rows of ``problem`` and ``areas``."""
    keys: dict[str, Line] = {}
    blocks: dict[str, list[Line]] = {}
    block = "begin"
    while lines.ahead and block != "end":
        line = lines.take()
        if _BLOCK.fullmatch(line.text):
            block = line.text.strip("[]").lower()
            if block in blocks:
                raise line.error(f"expected 'end' before a second '{block}'")
        elif block in ("problem", "areas"):
            blocks.setdefault(block, []).append(line)
            check_size_on(line, len(blocks[block]), 1)
        elif block in ("begin", "setup"):
            key, value = [*line.text.split(None, 1), ""][:2]
            keys[key.lower()] = Line(line.number, value)
    return keys, blocks


def _puzzle(keys: dict[str, Line], blocks: dict[str, list[Line]]) -> Puzzle:
    unnamed = "heyawake" if "areas" in blocks else "hitori"
    genre = genre_named(keys["puzzle"].text if "puzzle" in keys else unnamed)
    needed = "areas" if genre.has_rooms else "problem"
    if needed not in blocks:
        raise PuzzleError(f"Expected a block called '{needed}' in this {genre.name.title()}.")
    rows = _side(keys, "rows", len(blocks[needed]))
    cols = _side(keys, "cols", len(blocks[needed][0].tokens()))
    for name, block in blocks.items():
        if len(block) != rows:
            raise block[-1].error(f"expected {rows} rows in '{name}', found {len(block)}")
    clues: list[list[Clue]] = [[None] * cols] * rows
    if "problem" in blocks:
        clues = [line.row(cols, typed_clue, "a number or '-'") for line in blocks["problem"]]
    return _from_labels(
        genre.name, clues, [line.row(cols, str, "a label") for line in blocks.get("areas", ())]
    )


def _side(keys: dict[str, Line], key: str, seen: int) -> int:
    """The number of rows or columns as stated, or else as seen."""
    line = keys.get(key) or keys.get("size")
    if line is None:
        return seen
    if not NUMBER.fullmatch(line.text):
        raise line.error(f"expected a size from 1 to {MAX_SIDE}, found {quoted(line.text)}")
    check_size_on(line, int(line.text), int(line.text))
    return int(line.text)


def is_counted(lines: Lines, has_heading: bool) -> bool:
    """Whether the short form of collections taken from the site comes next, which opens with ``ROWS COLS``.

    A typed grid of two columns opens the same way, so there a heading, the count of lines or an empty cell decides.
    """
    start = lines.peek(2)
    size = _COUNTED.fullmatch(start[0].text) if len(start) == 2 else None
    if not size or not start[1].is_mostly("0123456789-._?"):
        return False
    if start[1].width != 2:
        return start[1].width == int(size[2])
    rest = lines.peek(2 * MAX_SIDE + 2)[1:]
    if has_heading or int(size[2]) != 2 or len(rest) not in (int(size[1]), 2 * int(size[1])):
        return False
    if any("-" in line.text for line in rest):  # the site's empty cell
        return True
    raise start[0].error(
        f"{quoted(start[0].text)} could be the grid's size or its first row. "
        f"Delete it, or put a line '{len(rest) + 1}x2' at the top"
    )


def read_counted(lines: Lines) -> Puzzle:
    """The size, a grid of numbers and, for a Heyawake, a grid of room labels."""
    heading = lines.take()
    rows, cols = heading.row(2, whole_number, "a size")
    check_size_on(heading, rows, cols)
    clues = lines.grid(rows, cols, typed_clue, "a number or '-'")
    labels = lines.grid(rows, cols, str, "a label") if lines.ahead else []
    lines.expect_end()
    return _from_labels("heyawake" if labels else "hitori", clues, labels)


def _from_labels(genre: str, clues: list[list[Clue]], labels: list[list[str]]) -> Puzzle:
    """A puzzle with a wall wherever two labels differ, so rooms that do not touch may share a label."""
    return Puzzle.from_walls(genre, clues, walls_between(labels))
