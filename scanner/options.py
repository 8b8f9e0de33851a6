"""What a user may say about a scan, the same from the command line, a batch, the web page and Python."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from solver.model import Cell, Clue, Corridor, Edge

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
