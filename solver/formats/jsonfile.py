"""Our JSON: a puzzle object, a report, a list of either, or several of those one after another."""

import json
import re
from collections.abc import Iterator, Sequence

from solver.errors import PuzzleError, UsageError
from solver.formats.marked import MarkedPuzzle
from solver.model import Puzzle, Shading, check_format, check_marks, quoted

START = re.compile(r"\{|\[\s*+(\{|\]|\Z)")
MAX_EMPTY_VALUES = 100_000  # empty lists, and reports without a puzzle; junk is refused after so many
_GAP = re.compile(r"[\s\ufeff]*")


def read(text: str, at: int, with_marks: bool, allow_reports: bool) -> Iterator[MarkedPuzzle]:
    """Each puzzle of each JSON value in the text, from the position ``at``.

    The scanner keeps a report's doubts only if the text is JSON alone. So a report under a title or in a
    Markdown fence must be refused, or an uncertain reading would pass for a sure one.
    """
    decoder = json.JSONDecoder()
    empty = 0
    while at < len(text):
        try:
            value, end = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise PuzzleError(
                f"Line {error.lineno}, column {error.colno}: broken JSON ({error.msg})."
            ) from None
        except (RecursionError, ValueError):
            raise PuzzleError("The JSON is nested too deeply, or has a number that is too long.") from None
        try:
            items = value if isinstance(value, list) else [value]
            empty += not items
            for item in items:
                entries = _entries(item, with_marks, allow_reports)
                empty += not entries
                yield from entries
            if empty > MAX_EMPTY_VALUES:
                raise PuzzleError(
                    f"The JSON is over the limit of {MAX_EMPTY_VALUES:,} values with no puzzle."
                )
        except PuzzleError as error:
            line = text.count("\n", 0, at) + 1
            raise PuzzleError(f"Line {line}: {error}" if line > 1 else str(error)) from None
        at = _past_gap(text, end)


def _past_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _entries(value: object, with_marks: bool, allow_reports: bool) -> list[MarkedPuzzle]:
    entries: object = [value]
    if isinstance(value, dict) and "puzzles" in value and "genre" not in value:
        check_format(value)
        entries = value["puzzles"]
    if not isinstance(entries, list):
        raise PuzzleError(f'Expected a list as the "puzzles" of a report, found {quoted(entries)}.')
    found = []
    for entry in entries:
        is_wrapped = isinstance(entry, dict) and "puzzle" in entry and "clues" not in entry
        if is_wrapped and not allow_reports:
            raise PuzzleError("A report must be JSON alone. Delete the title, comment or fence around it.")
        puzzle = Puzzle.from_json(entry["puzzle"] if is_wrapped else entry)
        found.append(MarkedPuzzle(puzzle, _marks(puzzle, entry.get("marks")) if with_marks else None))
    return found


def _marks(puzzle: Puzzle, rows: object) -> Shading | None:
    if rows is None:
        return None
    if not isinstance(rows, list):
        raise PuzzleError(f'Expected a list of strings as "marks", found {quoted(rows)}.')
    try:
        return check_marks(puzzle, rows)
    except UsageError as error:
        raise PuzzleError(str(error)) from None


def write(puzzle: Puzzle, solution: Sequence[str] | None, marks: Sequence[str] | None) -> str:
    """A puzzle object on one line."""
    extras = {key: list(rows) for key, rows in (("marks", marks), ("solution", solution)) if rows}
    return json.dumps(puzzle.to_json() | extras)
