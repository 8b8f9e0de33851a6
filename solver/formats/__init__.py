"""Puzzles as text. The first line after any title says which format it is in."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from solver.errors import PuzzleError, UsageError
from solver.formats import janko, jsonfile, links, pencilbox, pzprv3, svg, tatham, url
from solver.formats import text as plain
from solver.formats.lines import Lines
from solver.formats.marked import MarkedPuzzle
from solver.formats.typed.heading import read_heading
from solver.model import Puzzle, check_marks, check_puzzle, check_shading, quoted

FORMATS = ("json", "url", "pzprv3", "tatham", "text", "svg")  # that can be written
ONE_LINE_FORMATS = ("json", "url", "tatham")
MAX_TEXT_BYTES = 10_000_000  # as UTF-8

_FENCE = re.compile(r"\n[ \t\ufeff]*+(?:```|~~~)[`~]*+[\w-]*+[ \t]*+(?=\n|\Z)")  # of a Markdown code block
_PUZZLE_WRITERS = {"url": url.write, "tatham": tatham.write}
_MARK_WRITERS = {"json": jsonfile.write, "pzprv3": pzprv3.write, "text": plain.write}
MARK_FORMATS = tuple(_MARK_WRITERS)  # that can hold marks


def parse(text: str) -> Puzzle:
    """The one puzzle in a text of any format that can be read. Raises PuzzleError for anything else."""
    puzzles = [entry.puzzle for entry in islice(_read(text, with_marks=False), 2)]
    if len(puzzles) != 1:
        raise PuzzleError(f"Expected one puzzle, and the text holds {'several' if puzzles else 'none'}.")
    return puzzles[0]


def parse_all(text: str) -> list[Puzzle]:
    """The puzzles of a text, in order. A report may hold none."""
    return [entry.puzzle for entry in _read(text, with_marks=False)]


def read_all(text: str) -> list[MarkedPuzzle]:
    """As ``parse_all``, with the marks of each puzzle. Broken marks are a PuzzleError too."""
    return list(_read(text, with_marks=True))


def write(
    puzzle: Puzzle, format: str, solution: Sequence[str] | None = None, *, marks: Sequence[str] | None = None
) -> str:
    """The puzzle in one of FORMATS, with no newline at the end.

    Raises PuzzleError, saying why, if the format cannot hold the puzzle, and UsageError if it cannot hold the
    solution or the marks. Both are one string a row: ``#`` shaded, and in marks ``o`` kept and ``.`` untouched.
    """
    check_puzzle(puzzle)
    if not isinstance(format, str) or format not in FORMATS:
        raise UsageError(f"The format is {quoted(format)}; expected one of {', '.join(FORMATS)}.")
    if solution is not None:
        solution = check_shading(puzzle, solution)
    if marks is not None:
        marks = check_marks(puzzle, marks)
    if format in MARK_FORMATS:
        return _MARK_WRITERS[format](puzzle, solution, marks)
    if marks is not None:
        raise UsageError(f"The {format} format cannot hold marks. Use one of {', '.join(MARK_FORMATS)}.")
    if format == "svg":
        return svg.write(puzzle, solution)
    if solution is not None:
        raise UsageError(
            f"The {format} format cannot hold a solution. Use one of {', '.join(MARK_FORMATS)}, svg."
        )
    return _PUZZLE_WRITERS[format](puzzle)


def _read(text: str, with_marks: bool) -> Iterator[MarkedPuzzle]:
    """Without ``with_marks``, a file's marks are not needed, so a fault in them does not matter."""
    if not isinstance(text, str):
        raise UsageError(f"Expected the puzzle's text as a string, found {type(text).__name__}.")
    if len(text) > MAX_TEXT_BYTES or len(text.encode(errors="replace")) > MAX_TEXT_BYTES:
        raise PuzzleError(f"The text is over the limit of {MAX_TEXT_BYTES // 10**6} MB.")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    bare = _FENCE.sub("\n", f"\n{text}")[1:]
    lines = Lines(bare)
    if janko.is_in(bare):
        return map(MarkedPuzzle, janko.read(lines))
    heading = read_heading(lines)
    first = lines.ahead.text if lines.ahead else ""
    if not first and not heading.titles:
        raise PuzzleError("The text is empty; expected a puzzle.")
    if first and jsonfile.START.match(bare, lines.offset):
        is_alone = bare == text and not text[: lines.offset].replace("\ufeff", "").strip()
        return jsonfile.read(bare, lines.offset, with_marks, allow_reports=is_alone)
    if pzprv3.START.match(first):
        return pzprv3.read(bare, with_marks)
    if links.is_link(first):
        return links.read(lines, with_marks)
    if pencilbox.is_next(lines):
        return iter([pencilbox.read(lines)])
    if janko.is_counted(lines, has_heading=bool(heading.genre or heading.size)):
        return iter([MarkedPuzzle(janko.read_counted(lines))])
    return plain.read(lines, heading)
