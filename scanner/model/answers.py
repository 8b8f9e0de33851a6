"""The three answers to a grid: the finding itself, a hint, and a check of the user's marks."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from scanner.model.finding import Finding
from scanner.model.report import finding_to_json
from solver.model import Cell, Status

if TYPE_CHECKING:
    from solver import hints


@dataclass(frozen=True)
class Hint:
    """The next step, or all of them with their `rating`. With no steps, `text` says why there are none."""

    finding: Finding
    steps: tuple[hints.Step, ...]
    text: str
    rating: str | None = None
    failed: bool = False  # there is no single solution to lead to, or time ran out

    @property
    def ok(self) -> bool:
        """Whether the hint can be relied on."""
        return self.finding.status == Status.SOLVED and not self.failed

    def to_json(self) -> dict[str, Any]:
        """An item of `puzzles` in `hint --json`."""
        steps = [step.to_json() for step in self.steps]
        return {
            **finding_to_json(self.finding),
            "steps": steps,
            "rating": self.rating,
            "text": str(self.text),
        }


@dataclass(frozen=True)
class Check:
    """The verdict on a finding's marks. It is `certain` when every clear mark that is wrong is listed."""

    finding: Finding
    mistakes: tuple[Cell, ...]
    text: str
    finished: bool = False
    certain: bool = False

    @property
    def ok(self) -> bool:
        """Whether there is surely no mistake."""
        return self.certain and not self.mistakes

    def to_json(self) -> dict[str, Any]:
        """An item of `puzzles` in `check --json`."""
        return {
            **finding_to_json(self.finding),
            "marks": list(marks_of(self.finding)),
            "unsure_marks": [list(cell) for cell in self.finding.unsure_marks],
            "mistakes": [list(cell) for cell in self.mistakes],
            "finished": self.finished,
            "text": str(self.text),
        }


def marks_of(finding: Finding) -> tuple[str, ...]:
    """Its rows of marks, untouched where it has none."""
    return finding.marks or ("." * finding.puzzle.cols,) * finding.puzzle.rows


Answer = Finding | Hint | Check


def finding_of(answer: Answer) -> Finding:
    return answer if isinstance(answer, Finding) else answer.finding


def answer_to_json(answer: Answer) -> dict[str, Any]:
    """An item of a report's `puzzles`, with the keys that `hint` and `check` add."""
    return finding_to_json(answer) if isinstance(answer, Finding) else answer.to_json()
