"""What a user may ask of a scan, the same from the command line, a batch, the web page and Python."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

from scanner.errors import UsageError
from solver.genres import GENRES
from solver.model import Cell, Clue, Corridor, Edge, check_corridor, quoted

Ocr = Literal["auto", "net", "tesseract"]


@dataclass(frozen=True)
class Corrections:
    """Where the user overrules the eye in one puzzle. Rows and columns count from 0, as the page reads upright."""

    clues: Mapping[Cell, Clue] = field(default_factory=dict)
    walls: Mapping[Edge, bool] = field(default_factory=dict)
    marks: Mapping[Cell, str] = field(default_factory=dict)  # "#" shaded, "o" kept, "." untouched

    def __bool__(self) -> bool:
        return bool(self.clues or self.walls or self.marks)


@dataclass(frozen=True)
class Options:
    """How grids are read and solved."""

    genre: str | None = None
    corridor: Corridor = "borders"
    timeout: float = 10.0  # seconds for one puzzle, repairs included
    ocr: Ocr = "auto"
    captions: bool = False
    lang: str = "eng"
    finished: bool = False  # take a whole shading of solid cells as the user's work, not as a printed answer


@dataclass(frozen=True)
class Request:
    options: Options = field(default_factory=Options)
    corrections: Corrections = field(default_factory=Corrections)
    pages: tuple[int, ...] | None = None
    puzzle: int | None = None  # from 1, in reading order
    corridor: Corridor | None = None  # set only where the user chose one, which then overrules a report's
    debug: Path | None = None
    solve_text: bool = True  # a conversion of text needs no search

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
