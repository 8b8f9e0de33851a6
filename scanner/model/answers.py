"""The three answers to a grid: the finding itself, a hint, and a check of the user's marks."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, get_args

from scanner.errors import UsageError
from scanner.model.finding import Finding
from scanner.model.report import finding_to_json
from solver.model import Cell, Status, quoted

if TYPE_CHECKING:
    from solver import hints

Reveal = Literal["where", "technique", "cells"]  # how much of a hint is given away, from the least


@dataclass(frozen=True)
class Hint:
    """The next step, or all of them with their `rating`. With no steps, `text` says why there are none."""

    finding: Finding
    steps: tuple[hints.Step, ...]
    text: str
    rating: str | None = None
    failed: bool = False  # there is no single solution to lead to, or time ran out
    reveal: Reveal = "cells"  # how much the text and the picture give away; `steps` are always whole
    near: bool = False  # some cells were asked about, so having no step does not mean that all is done
    part: int | None = None  # from 1: the only part of its step that the text and the picture show

    @property
    def is_walk(self) -> bool:
        return self.rating is not None or len(self.steps) > 1

    @property
    def shown_step(self) -> hints.Step | None:
        """The step of a single hint that is given away whole."""
        return self.steps[0] if self.steps and not self.is_walk and self.reveal == "cells" else None

    @property
    def shown_part(self) -> hints.Part | None:
        """The part that was asked for, or else a step's only one."""
        parts = self.shown_step.parts if self.shown_step else ()
        return parts[(self.part or 1) - 1] if parts and (self.part or len(parts) == 1) else None

    @property
    def ok(self) -> bool:
        """Whether the hint can be relied on."""
        return self.finding.status == Status.SOLVED and not self.failed

    def to_json(self) -> dict[str, Any]:
        """An item of `puzzles` in `hint --json`."""
        steps = [step.to_json() for step in self.steps]
        return {
            **finding_to_json(self.finding),
            "marks": list(marks_of(self.finding)),
            "unsure_marks": [list(cell) for cell in self.finding.unsure_marks],
            "steps": steps,
            "rating": self.rating,
            "text": str(self.text),
        }


@dataclass(frozen=True)
class Check:
    """The verdict on a finding's marks. It is `certain` when marks were seen, and no mistake can be missing."""

    finding: Finding
    mistakes: tuple[Cell, ...]
    text: str
    finished: bool = False
    certain: bool = False
    count_only: bool = False  # the text and the picture do not say where the mistakes are

    @property
    def ok(self) -> bool:
        """The all-clear: there is no mistake under any plausible reading of the clues and marks."""
        return self.certain and not self.mistakes

    def to_json(self) -> dict[str, Any]:
        """An item of `puzzles` in `check --json`."""
        return {
            **finding_to_json(self.finding),
            "marks": list(marks_of(self.finding)),
            "unsure_marks": [list(cell) for cell in self.finding.unsure_marks],
            "mistakes": [list(cell) for cell in self.mistakes],
            "all_clear": self.ok,
            "finished": self.finished,
            "text": str(self.text),
        }


def check_reveal(reveal: object, all_steps: bool, part: object = None) -> None:
    """Refuse a stage or a part that does not exist, or that a walk cannot have."""
    if part is not None and (type(part) is not int or part < 1):
        raise UsageError(f"The part is {quoted(part)}; expected a whole number from 1.")
    if part and (all_steps or reveal != "cells"):
        raise UsageError(
            "Only one whole hint has parts; ask for a part, or for all steps or a stage, not both."
        )
    if reveal not in get_args(Reveal):
        raise UsageError(f"The stage to reveal is {quoted(reveal)}; expected where, technique or cells.")
    if all_steps and reveal != "cells":
        raise UsageError(
            f"A walk through all the steps gives the cells away; ask for that or for {reveal!r}, not both."
        )


def marks_of(finding: Finding) -> tuple[str, ...]:
    """Its rows of marks, untouched where it has none."""
    return finding.marks or ("." * finding.puzzle.cols,) * finding.puzzle.rows


Answer = Finding | Hint | Check


def finding_of(answer: Answer) -> Finding:
    return answer if isinstance(answer, Finding) else answer.finding


def answer_to_json(answer: Answer) -> dict[str, Any]:
    """An item of a report's `puzzles`, with the keys that `hint` and `check` add."""
    return finding_to_json(answer) if isinstance(answer, Finding) else answer.to_json()
