"""Reading text line by line, with errors that name the line."""

import re
from collections.abc import Callable
from copy import copy
from typing import NamedTuple, TypeVar

from solver.errors import PuzzleError
from solver.model import MAX_SIDE, Clue, check_size, quoted

T = TypeVar("T")

MAX_PUZZLE_LINES = 100_000  # that are not blank, from one puzzle to the next; junk is refused after so many

NUMBER = re.compile(r"\d{1,9}")
_DECIMAL = re.compile(r"\d{1,9}(\.\d{0,20})?([eE]\+\d\d)?")  # as spreadsheets and NumPy write whole numbers
_PUNCTUATION = ',;"`，、\ufeff'  # between cells; spreadsheets also pad short rows with it
GAP = re.compile(rf"[\s{_PUNCTUATION}]+")
_PADDING = f"{_PUNCTUATION} \t\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}"
_CONTENT = re.compile(rf"[\s{_PUNCTUATION}]*+(.+)")


class Line(NamedTuple):
    """A line that is not blank.

    number  counts from 1
    text    the line without the padding at its ends
    raw     the line with it
    part    which row this is, from 1, where the rows are not one to a line; otherwise 0
    """

    number: int
    text: str
    raw: str = ""
    part: int = 0

    @property
    def place(self) -> str:
        """The line's name in a message."""
        return f"Line {self.number}, row {self.part}" if self.part else f"Line {self.number}"

    @property
    def is_comment(self) -> bool:
        """Whether it begins with ``#``."""
        return self.text.startswith("#")

    @property
    def width(self) -> int:
        """The number of its tokens, counted up to one past the limit."""
        return len(GAP.split(self.text, MAX_SIDE))

    def tokens(self) -> list[str]:
        """What stands between spaces, tabs, commas, semicolons and double quotes."""
        tokens = GAP.split(self.text, MAX_SIDE)
        if len(tokens) > MAX_SIDE:
            raise self.error(f"a row has over {MAX_SIDE} cells; the limit is {MAX_SIDE}x{MAX_SIDE}")
        return tokens

    def spaced(self) -> "Line":
        """The line with each character as a token of its own."""
        return self._replace(text=" ".join("".join(self.tokens())[: MAX_SIDE + 1]))

    def row(self, cols: int, read: Callable[[str], T], expected: str) -> list[T]:
        """A row of ``cols`` cells. ``read`` raises ValueError for a token that is not the ``expected``."""
        tokens = self.tokens()
        if len(tokens) != cols:
            raise self.error(f"expected {cols} cells, found {len(tokens)} in {quoted(self.text)}")
        cells = []
        for index, token in enumerate(tokens, 1):
            try:
                cells.append(read(token))
            except ValueError:
                place = f"{self.place}, cell {index}"
                raise PuzzleError(f"{place}: expected {expected}, found {quoted(token)}.") from None
        return cells

    def is_mostly(self, signs: str) -> bool:
        """Whether over half of the line, its gaps aside, is these signs."""
        return 2 * sum(map(self.text.count, signs)) > len(self.text) - sum(map(self.text.count, _PADDING))

    def error(self, fault: str) -> PuzzleError:
        """An error about this line."""
        return PuzzleError(f"{self.place}: {fault}.")


def trimmed(text: str) -> str:
    """The text without the padding at its ends."""
    return text.strip(_PADDING).strip()


class Lines:
    """A cursor over the lines of a text that are not blank.

    ``ahead`` is the next line, or None at the end, and ``offset`` is where in ``text`` it starts.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.offset = 0
        self._taken = 0  # the number of the last line taken
        self._count = 0  # of the lines taken for the current puzzle
        self.ahead = self._find(0, 1)

    def _find(self, at: int, number: int) -> Line | None:
        """The first line from the position ``at``, which is on the line ``number``."""
        match = _CONTENT.match(self.text, at)
        if not match:
            return None
        self.offset, self._end = match.span(1)
        raw = self.text[self.text.rfind("\n", at, self.offset) + 1 : self._end]
        return Line(number + self.text.count("\n", at, self.offset), trimmed(match[1]), raw)

    def take(self, expected: str = "more") -> Line:
        """The next line, which must exist."""
        line = self.ahead
        if line is None:
            raise PuzzleError(f"The text ends after line {self._taken}; expected {expected}.")
        self._count += 1
        if self._count > MAX_PUZZLE_LINES:
            raise line.error(f"the text is over the limit of {MAX_PUZZLE_LINES:,} lines for one puzzle")
        self._taken, self.ahead = line.number, self._find(self._end, line.number)
        return line

    def finish_puzzle(self) -> None:
        """Start counting the lines of the next puzzle."""
        self._count = 0

    def peek(self, count: int) -> list[Line]:
        """The next lines, up to ``count`` of them, which are still to be taken afterwards."""
        twin = copy(self)
        found: list[Line] = []
        while twin.ahead and len(found) < count:
            found.append(twin.take())
        return found

    def skip_comments(self) -> list[Line]:
        """Pass over lines that begin with ``#``, and return them."""
        comments = []
        while self.ahead and self.ahead.is_comment:
            comments.append(self.take())
        return comments

    def expect_end(self) -> None:
        """Refuse anything more but comments."""
        self.skip_comments()
        if self.ahead:
            raise self.ahead.error(f"expected the end of the puzzle, found {quoted(self.ahead.text)}")

    def number(self, expected: str) -> int:
        """A line that holds one whole number."""
        line = self.take(expected)
        if not NUMBER.fullmatch(line.text):
            raise line.error(f"expected {expected}, found {quoted(line.text)}")
        return int(line.text)

    def grid(self, rows: int, cols: int, read: Callable[[str], T], expected: str) -> list[list[T]]:
        """The next ``rows`` lines, each read as by ``Line.row``."""
        return [self.take(f"row {row + 1} of {rows}").row(cols, read, expected) for row in range(rows)]


def whole_number(token: str) -> int:
    """A token such as ``3`` or ``3.0``, where ``int`` would also take signs and underscores."""
    if NUMBER.fullmatch(token):
        return int(token)
    if not _DECIMAL.fullmatch(token) or not float(token).is_integer():
        raise ValueError(token)
    return int(float(token))


def typed_clue(token: str) -> Clue:
    """A number, ``?``, or ``.``, ``-`` or ``_`` for no clue."""
    if token in (".", "-", "_"):
        return None
    return "?" if token == "?" else whole_number(token)


def check_size_on(line: Line, rows: int, cols: int) -> None:
    """Refuse the size that a line states, before anything of that size is read."""
    try:
        check_size(rows, cols)
    except PuzzleError as error:
        raise PuzzleError(f"{line.place}: {error}") from None
