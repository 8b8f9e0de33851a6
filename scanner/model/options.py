"""What a user may ask of a scan, the same from the command line, a batch, the web page and Python."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

from scanner.errors import UsageError
from scanner.model.corrections import Corrections
from scanner.model.notation import match_typed
from solver.genres import GENRES
from solver.model import Corridor, check_corridor, quoted

Ocr = Literal["auto", "net", "tesseract"]
MAX_PAGES = 2_000  # a file


@dataclass(frozen=True)
class Options:
    """How grids are read and solved."""

    genre: str | None = None
    corridor: Corridor = "borders"
    timeout: float = 10.0  # seconds for one puzzle, repairs included
    ocr: Ocr = "auto"
    captions: bool = False
    lang: str = "eng"
    shading_is_work: bool = False  # a whole shading of solid cells is the user's, and no printed answer


@dataclass(frozen=True)
class DebugFolder:
    """Where the pictures of each stage go, and whether they may replace files that are no earlier outputs."""

    path: Path
    force: bool = False


@dataclass(frozen=True)
class ScanRequest:
    """All that a user asks of one input. It is checked before any work starts."""

    options: Options = field(default_factory=Options)
    corrections: Corrections = field(default_factory=Corrections)
    pages: tuple[int, ...] | None = None
    puzzle: int | None = None  # from 1, in reading order
    corridor: Corridor | None = None  # set only where the user chose one, which then overrules a report's
    debug: DebugFolder | None = None

    def __post_init__(self) -> None:
        if self.puzzle is not None and (type(self.puzzle) is not int or self.puzzle < 1):
            raise UsageError(f"The puzzle is {quoted(self.puzzle)}; expected a whole number from 1.")
        if self.pages is not None and not (self.pages and all(type(page) is int for page in self.pages)):
            raise UsageError(f"The pages are {quoted(self.pages)}; expected whole numbers from 1.")


def checked(options: Options) -> Options:
    """The options, if they make sense."""
    check_corridor(options.corridor)
    if options.genre not in (None, *GENRES):
        raise UsageError(f"The genre is {quoted(options.genre)}; expected {' or '.join(GENRES)}.")
    if options.ocr not in get_args(Ocr):
        raise UsageError(f"The engine is {quoted(options.ocr)}; expected one of {', '.join(get_args(Ocr))}.")
    if not (isinstance(options.timeout, int | float) and options.timeout > 0):
        raise UsageError(f"The timeout is {quoted(options.timeout)}; expected a number of seconds above 0.")
    return options


def parse_pages(text: str) -> tuple[int, ...]:
    """(3, 4, 5, 12) for '3-5,12'."""
    pages: set[int] = set()
    for part in text.split(","):
        found = match_typed(r"([0-9]{1,9})(?:[-–]([0-9]{1,9}))?", part, "--pages", "3-7,12")
        first, last = int(found[1]), int(found[2] or found[1])
        if not 1 <= first <= last <= MAX_PAGES:
            raise UsageError(f"--pages {part.strip()}: pages count upwards, from 1 to {MAX_PAGES:,}.")
        pages.update(range(first, last + 1))
    return tuple(sorted(pages))
