"""Puzzles as text. The first line of a text says which format it is in."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from solver.errors import PuzzleError, UsageError
from solver.formats import janko, jsonfile, pzprv3, svg, tatham, url
from solver.formats import text as plain
from solver.formats.lines import Lines
from solver.model import Puzzle, check_shading, quoted

FORMATS = ("json", "url", "pzprv3", "tatham", "text", "svg")  # that can be written
ONE_LINE_FORMATS = ("json", "url", "tatham")
MAX_TEXT_BYTES = 10_000_000  # as UTF-8

_PUZZLE_WRITERS: dict[str, Callable[[Puzzle], str]] = {"url": url.write, "tatham": tatham.write}
_SOLUTION_WRITERS: dict[str, Callable[[Puzzle, Sequence[str] | None], str]] = {
    "json": jsonfile.write,
    "pzprv3": pzprv3.write,
    "text": plain.write,
    "svg": svg.write,
}


def parse(text: str) -> Puzzle:
    """The one puzzle in a text of any format that can be read. Raises PuzzleError for anything else."""
    puzzles = list(islice(_read(text), 2))
    if len(puzzles) != 1:
        raise PuzzleError(f"Expected one puzzle, and the text holds {'several' if puzzles else 'none'}.")
    return puzzles[0]


def parse_all(text: str) -> list[Puzzle]:
    """The puzzles of a text, in order. A report may hold none."""
    return list(_read(text))


def write(puzzle: Puzzle, format: str, solution: Sequence[str] | None = None) -> str:
    """The puzzle in one of FORMATS, with no newline at the end.

    Raises PuzzleError, saying why, if the format cannot hold the puzzle, and UsageError if it cannot hold a
    solution. ``solution`` is one string a row, with ``#`` for a shaded cell.
    """
    if format not in FORMATS:
        raise UsageError(f"The format is {quoted(format)}; expected one of {', '.join(FORMATS)}.")
    if solution is not None:
        check_shading(puzzle, solution)
    if format in _SOLUTION_WRITERS:
        return _SOLUTION_WRITERS[format](puzzle, solution)
    if solution is not None:
        raise UsageError(
            f"The {format} format cannot hold a solution. Use one of {', '.join(_SOLUTION_WRITERS)}."
        )
    return _PUZZLE_WRITERS[format](puzzle)


def _read(text: str) -> Iterator[Puzzle]:
    if len(text) > MAX_TEXT_BYTES or len(text.encode(errors="replace")) > MAX_TEXT_BYTES:
        raise PuzzleError(f"The text is over the limit of {MAX_TEXT_BYTES // 10**6} MB.")
    lines = Lines(text)
    lines.skip_comments()
    if lines.ahead is None:
        raise PuzzleError("The text is empty; expected a puzzle.")
    first = lines.ahead.text
    for module in (jsonfile, pzprv3, janko):
        if module.START.match(first):
            yield from module.read(text)
            return
    if url.START.match(first) or tatham.START.match(first):
        yield from _read_links(lines)
    elif janko.is_counted(text):
        yield janko.read_counted(text)
    else:
        yield from plain.read(text)


def _read_links(lines: Lines) -> Iterator[Puzzle]:
    """Links and game IDs, in any mix."""
    while lines.ahead:
        line = lines.take()
        lines.skip_comments()
        try:
            yield tatham.read(line.text) if tatham.START.match(line.text) else url.read(line.text)
        except PuzzleError as error:
            is_alone = line.number == 1 and not lines.ahead
            raise PuzzleError(str(error) if is_alone else f"Line {line.number}: {error}") from None
