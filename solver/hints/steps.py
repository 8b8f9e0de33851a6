"""A hint as people and programs get it, and the rating of a list of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from solver.errors import ShadescanError
from solver.hints.deduction import Level
from solver.hints.logic import GENRES
from solver.model import Cell

MISTAKE, SUPPOSE, SEARCH = "mistake", "suppose", "search"

LEVELS = {
    **{technique.name: technique.level for genre in GENRES.values() for technique in genre.techniques},
    MISTAKE: Level.EASY,
    SUPPOSE: Level.HARD,
    SEARCH: Level.EXPERT,
}


class HintError(ShadescanError):
    """The puzzle has no single solution to lead to, or time ran out."""

    exit_code = 1


@dataclass(frozen=True)
class Step:
    """One deduction. Cells count from 0; `text` counts from 1 and may have several lines."""

    technique: str
    shade: tuple[Cell, ...]
    keep: tuple[Cell, ...]
    because: tuple[Cell, ...]
    """The other cells that the reason involves."""
    text: str

    def to_json(self) -> dict[str, Any]:
        """An item of a report's ``steps``."""
        return {
            "technique": self.technique,
            "shade": [list(cell) for cell in self.shade],
            "keep": [list(cell) for cell in self.keep],
            "because": [list(cell) for cell in self.because],
            "text": self.text,
        }


def rate(steps: Iterable[Step]) -> str:
    """'easy', 'medium', 'hard' or 'expert', by the hardest technique among the steps."""
    return max((LEVELS[step.technique] for step in steps), default=Level.EASY).name.lower()
