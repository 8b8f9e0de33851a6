"""Find the rows of a typed grid: one to a line, parted by ``/``, or in a list of lists."""

import re
from itertools import islice, pairwise
from math import isqrt

from solver.formats.lines import Line, Lines, trimmed
from solver.formats.typed.heading import SECTION, Heading, are_letter_rows, is_title, names_genre
from solver.formats.typed.labels import is_clue_line
from solver.model import MAX_SIDE, quoted

MAX_BODY = 5 * MAX_SIDE  # lines: a drawing has two for each row, and clues may follow one to a line
TOO_TALL = f"the grid has over {MAX_SIDE} rows; the limit is {MAX_SIDE}x{MAX_SIDE}"

_LIST_START = re.compile(r"(\w{1,50}\s*+=\s*+)?([\w.]{1,50}\()?\[")  # as in grid = np.array([
_INNER_LIST = re.compile(r"\[([^\[\]]*+)\]")
_LIST_FRAME = re.compile(r"[\s,]*+(\[[\s,]*+\])?(,\s*+dtype=[\w.]++)?\)?")  # what is left around the rows
_LIST_WORDS = {"None": ".", "null": "."}


def take_body(lines: Lines, heading: Heading) -> list[Line]:
    """The lines of the grid, up to a keyword or the next puzzle's title. Comments go to the heading."""
    if lines.ahead is None and heading.titles:
        raise heading.titles[0].error(
            f"expected a puzzle, found only words: {quoted(heading.titles[0].text)}"
        )
    body: list[Line] = []
    while not body or (lines.ahead and not _ends_grid(lines.ahead, body[-1])):
        if lines.ahead and "://" in lines.ahead.text:
            raise lines.ahead.error("a link needs a line of its own, in a text with only links")
        if lines.ahead and _LIST_START.match(lines.ahead.text):
            body += _take_list(lines, len(body))
        else:
            body.append(lines.take("the rows of the grid"))
        heading.comments += lines.skip_comments()
        if len(body) > MAX_BODY:
            raise body[MAX_SIDE].error(TOO_TALL)
    return body


def _ends_grid(line: Line, last: Line) -> bool:
    """A title ends the grid after a blank line, or if it names a genre. Other words are a mistyped row."""
    if SECTION.match(line.text) or names_genre(line):
        return True
    is_apart = line.number > last.number + 1 or last.part > 0  # a list ends at its bracket
    return is_apart and is_title(line) and not (are_letter_rows([last.text, line.text]) or is_clue_line(line))


def _take_list(lines: Lines, rows_before: int) -> list[Line]:
    """One row in brackets, or a list of such rows, which may run over many lines."""
    taken = [lines.take()]
    depth = 0
    while (depth := depth + taken[-1].text.count("[") - taken[-1].text.count("]")) > 0:
        taken.append(lines.take("the closing ']'"))
    first = taken[0]
    text = first.text[first.text.index("[") :]
    text += "".join("\n" * (line.number - before.number) + line.text for before, line in pairwise(taken))
    matches = list(islice(_INNER_LIST.finditer(text), MAX_SIDE + 1))
    if len(matches) > MAX_SIDE:
        raise first.error(TOO_TALL)
    if not matches or not _LIST_FRAME.fullmatch(_INNER_LIST.sub("", text)):
        raise first.error("expected a list of rows, such as [[1, 2], [2, 1]]")
    if rows_before and matches[0].start():
        raise first.error("expected one list of rows. Put a line with the genre above each puzzle")
    rows = []
    for part, match in enumerate(matches, rows_before + 1):
        number = first.number + text.count("\n", 0, match.start())
        row = Line(number, trimmed(match[1].replace("'", " ").replace("\n", " ")), part=part)
        rows.append(row._replace(text=" ".join(_LIST_WORDS.get(token, token) for token in row.tokens())))
    return rows


def split_at_slashes(body: list[Line]) -> list[Line]:
    """The rows of a grid that is on one line. A line of clues may follow it."""
    first = body[0]
    if "/" not in first.text or not all(map(is_clue_line, body[1:])):
        return body
    parts = filter(None, map(trimmed, first.text.split("/", MAX_BODY)))
    return [Line(first.number, text, part=part) for part, text in enumerate(parts, 1)] + body[1:] or body


def check_no_empty_cell(rows: list[Line]) -> None:
    """Refuse a spreadsheet with a hole in it, which would move the cells after it to the left."""
    for separator in ",;\t":
        table = [row.raw.split(separator, 2 * MAX_SIDE) for row in rows]
        if len({len(fields) for fields in table}) > 1 or len(table[0]) == 1:
            continue
        filled = [{col for col, field in enumerate(fields) if trimmed(field)} for fields in table]
        used = set().union(*filled)
        for row, cols in zip(rows, filled, strict=True):
            if cols != used and len(cols) == row.width:
                raise row.error(
                    f"cell {min(used - cols) + 1} is empty. Fill it in, with '?' for an unknown number"
                )


def check_one_grid(rows: list[Line], table: list[list[str]]) -> None:
    """Refuse rows that are more likely something else than one grid of this size, which no heading states."""
    cols = len(table[0])
    insist = f"put a line '{len(rows)}x{cols}' at the top"
    if len(rows) == 1 and cols >= 16 and isqrt(cols) ** 2 == cols:
        raise rows[0].error(f"all {cols} cells are in one row. Part the rows with '/', or {insist}")
    if cols < 3:
        return
    if len(rows) == cols + 1 and _counts_up(table[0]):
        raise rows[0].error(f"this row looks like the numbers of the columns. Delete it, or {insist}")
    if cols == len(rows) + 1 > 3 and _counts_up([row[0] for row in table]):
        raise rows[0].error(f"the first column looks like the numbers of the rows. Delete it, or {insist}")
    if len(rows) == cols + 1 and any(all(row.raw.count(sign) == cols for row in rows) for sign in ",;\t"):
        raise rows[0].error(f"one column of this square sheet is empty. Fill it in, or {insist}")
    after_gaps = [at for at in range(1, len(rows)) if rows[at].number > rows[at - 1].number + 1]
    if after_gaps and len(rows) % cols == 0 and after_gaps == list(range(cols, len(rows), cols)):
        raise rows[cols].error(
            f"a second grid seems to start here. Put its genre on a line above it, or {insist}"
        )


def _counts_up(tokens: list[str]) -> bool:
    return tokens in ([str(first + n) for n in range(len(tokens))] for first in (0, 1))
