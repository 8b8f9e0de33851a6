"""Reading text line by line, with errors that name the line."""

import io
import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from solver.errors import PuzzleError
from solver.model import MAX_SIDE, Clue, check_size, quoted

T = TypeVar("T")

NUMBER = re.compile(r"\d{1,9}")
_SEPARATORS = re.compile(r"[\s,;]+")
_PADDING = " \t\n,;\ufeff\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}"  # spreadsheets pad short rows with commas


class Line(NamedTuple):
    """A line that is not blank, without the padding at its ends. ``number`` counts from 1."""

    number: int
    text: str

    def tokens(self) -> list[str]:
        """What stands between spaces, tabs, commas and semicolons."""
        tokens = _SEPARATORS.split(self.text, MAX_SIDE)
        if len(tokens) > MAX_SIDE:
            raise self.error(f"a row has over {MAX_SIDE} cells; the limit is {MAX_SIDE}x{MAX_SIDE}")
        return tokens

    def row(self, cols: int, read: Callable[[str], T], expected: str) -> list[T]:
        """A row of ``cols`` cells. ``read`` raises ValueError for a token that is not the ``expected``."""
        tokens = self.tokens()
        if len(tokens) != cols:
            raise self.error(f"expected {cols} cells, found {len(tokens)}")
        cells = []
        for index, token in enumerate(tokens, 1):
            try:
                cells.append(read(token))
            except ValueError:
                place = f"Line {self.number}, cell {index}"
                raise PuzzleError(f"{place}: expected {expected}, found {quoted(token)}.") from None
        return cells

    def is_mostly(self, signs: str) -> bool:
        """Whether over half of the line, its gaps aside, is these signs."""
        return 2 * sum(map(self.text.count, signs)) > len(self.text) - sum(map(self.text.count, _PADDING))

    def error(self, fault: str) -> PuzzleError:
        """An error about this line."""
        return PuzzleError(f"Line {self.number}: {fault}.")


class Lines:
    """A cursor over the lines of a text that are not blank. ``ahead`` is the next one, or None at the end."""

    def __init__(self, text: str) -> None:
        stripped = (line.strip(_PADDING).strip() for line in io.StringIO(text, newline=None))
        self._rest = (Line(number, line) for number, line in enumerate(stripped, 1) if line)
        self._taken = 0
        self.ahead = next(self._rest, None)

    def take(self, expected: str = "more") -> Line:
        """The next line, which must exist."""
        line = self.ahead
        if line is None:
            raise PuzzleError(f"The text ends after line {self._taken}; expected {expected}.")
        self._taken, self.ahead = line.number, next(self._rest, None)
        return line

    def skip_comments(self) -> None:
        """Pass over lines that begin with ``#``."""
        while self.ahead and self.ahead.text.startswith("#"):
            self.take()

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
    """A token of digits alone, where ``int`` would also take signs and underscores."""
    if not NUMBER.fullmatch(token):
        raise ValueError(token)
    return int(token)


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
        raise PuzzleError(f"Line {line.number}: {error}") from None
