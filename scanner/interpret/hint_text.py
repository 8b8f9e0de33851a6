"""The words of a hint: as much of a step as was asked for, or a whole walk."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from scanner.errors import UsageError
from scanner.model.answers import Reveal

if TYPE_CHECKING:
    from solver import Step


def step_text(step: Step, reveal: Reveal, part: int | None = None) -> str:
    from solver.hints.words import counted, with_key  # Late, as a plain answer need not wait for the hints.

    if reveal == "where":
        return with_key(step.look)
    if reveal == "technique":
        return with_key(f"{step.look}\n{_heading(step)}\n{step.idea}")
    if part is not None:
        if part > len(step.parts):
            raise UsageError(f"There is no part {part}: this hint has {counted(len(step.parts), 'part')}.")
        heading = f"{_heading(step)}, part {part} of {len(step.parts)}"
        return with_key(f"{heading}\n{step.parts[part - 1].written}")
    return step.text if step.technique == "mistake" else f"{_heading(step)}\n{step.text}"


def walk_text(steps: Sequence[Step]) -> list[str]:
    """Each step with its number. The harder ones are named; routine steps speak for themselves."""
    from solver.hints.folding import folded

    steps = folded(steps)
    width = len(str(len(steps)))
    indent = "\n" + " " * (width + 2)
    texts = (step_text(step, "cells") if step.cases or step.parts[1:] else step.text for step in steps)
    return [f"{number:{width}}. " + text.replace("\n", indent) for number, text in enumerate(texts, 1)]


def _heading(step: Step) -> str:
    return f"Technique: {step.name}"
