"""The one path of every front end: read a page, answer a grid, and give the shapes that show the answer.

It opens no user's file, starts no thread or process, and needs no Pillow, so it also runs in a browser.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from scanner.draw.overlay import overlay as shapes
from scanner.errors import UsageError
from scanner.interpret.answering import answer
from scanner.interpret.coaching import check, hint
from scanner.model.answers import Answer
from scanner.model.corrections import Corrections
from scanner.model.finding import Finding, Skipped
from scanner.model.options import ScanRequest
from scanner.model.page import Page
from scanner.model.placement import Placement
from scanner.model.question import Question
from scanner.model.reading import Reading

if TYPE_CHECKING:
    from scanner.read.page import Stages

__all__ = [
    "answer",
    "answer_chosen",
    "check",
    "choose",
    "hint",
    "read_page",
    "read_placed",
    "respond",
    "shapes",
]

T = TypeVar("T")
SecondOpinion = Callable[[Reading, np.ndarray], Reading]  # takes a reading and its flat picture


def read_page(
    page: Page,
    second_opinion: SecondOpinion | None = None,
    observer: Callable[[Page, Stages], None] | None = None,
) -> list[Reading]:
    """Find and read every grid on a page, upright and in reading order. `observer` is shown each stage."""
    from scanner.read.page import run_stages  # Late, as typed puzzles need no OpenCV.

    stages = run_stages(page)
    if second_opinion:
        stages = stages._replace(
            read=[(second_opinion(reading, flat), flat) for reading, flat in stages.read]
        )
    if observer:
        observer(page, stages)
    return [reading for reading, _ in stages.read]


def read_placed(
    page: Page,
    corrections: Corrections,
    found: Reading | None = None,
    second_opinion: SecondOpinion | None = None,
    observer: Callable[[Page, Reading, np.ndarray], None] | None = None,
) -> Reading:
    """Read the grid where the corrections place it. Without corners, they resize or turn the `found` one."""
    from scanner.read.place import place

    reading, flat = place(
        page, corrections.checked().placement or Placement(), found.lattice if found else None
    )
    if second_opinion:
        reading = second_opinion(reading, flat)
    if observer:
        observer(page, reading, flat)
    return reading


def respond(finding: Finding, question: Question, timeout: float) -> Answer:
    """The finding itself, a hint or a check, in what is left of the `timeout` that it was found under."""
    timeout -= finding.seconds
    if question.command == "hint":
        return hint(
            finding,
            all_steps=question.all_steps,
            timeout=timeout,
            reveal=question.reveal,
            near=question.near,
            uniqueness=question.uniqueness,
            part=question.part,
        )
    if question.command == "check":
        return check(finding, timeout=timeout, count_only=question.count_only)
    return finding


def answer_chosen(
    readings: Sequence[Reading],
    request: ScanRequest,
    source: str | None,
    placed: Callable[[Reading], Reading],
) -> list[Finding | Skipped]:
    """Every grid's answer, or only that of the chosen puzzle. Corrections go to the chosen or only puzzle.

    A puzzle is tied to its printed answer, if that is among the grids. `source` names their file, and `placed`
    reads a grid again under the corrections' placement.
    """
    options, corrections = request.options, request.corrections

    def corrected_answer(reading: Reading) -> Finding | Skipped:
        return answer(placed(reading) if corrections.placement else reading, options, corrections)

    if len(readings) == 1 and request.puzzle in (None, 1):
        return [corrected_answer(readings[0])]
    outcomes = [answer(reading, options) for reading in readings]
    puzzles = [index for index, each in enumerate(outcomes) if isinstance(each, Finding)]
    if readings and corrections and not puzzles:
        raise UsageError(
            f"All {len(readings)} grids were skipped; to correct one, add --genre and --puzzle, or its --corners."
        )
    if not puzzles or not (corrections or request.puzzle):
        return _with_printed_answers(outcomes, source)
    index = choose(puzzles, request.puzzle)
    if corrections:
        outcomes[index] = corrected_answer(readings[index])
    outcomes = _with_printed_answers(outcomes, source)
    return [outcomes[index]] if request.puzzle else outcomes


def _with_printed_answers(grids: list[Finding | Skipped], source: str | None) -> list[Finding | Skipped]:
    if not any(isinstance(grid, Skipped) for grid in grids):
        return grids
    from scanner.match.findings import with_printed_answers  # Late, as most photos show one puzzle alone.

    return with_printed_answers(grids, source)


def choose(puzzles: Sequence[T], number: int | None) -> T:
    """The puzzle with this number, from 1. Without a number there must be only one."""
    count = len(puzzles)
    if number is None and count > 1:
        raise UsageError(f"There are {count} puzzles; say which one to correct with --puzzle 1 to {count}.")
    if not 1 <= (number or 1) <= count:
        raise UsageError(f"There is no puzzle {number}: the input has {count}.")
    return puzzles[(number or 1) - 1]
