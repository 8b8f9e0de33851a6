"""The one path of every front end: read a page, answer a grid, and give the shapes that show the answer.

It opens no user's file, starts no thread or process, and needs no Pillow, so it also runs in a browser.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar, overload

import numpy as np

from scanner.draw.overlay import overlay as shapes
from scanner.errors import UsageError
from scanner.interpret import interpret
from scanner.interpret.coaching import check, hint
from scanner.interpret.typed import TypedPuzzle, solve_typed
from scanner.model.corrections import NO_CORRECTIONS, Corrections
from scanner.model.finding import Finding, Skipped
from scanner.model.notes import Note, NoteKind
from scanner.model.options import Options, Request
from scanner.model.page import Page
from scanner.model.reading import Reading
from solver.model import Status
from solver.solving import other_corridor_solves

if TYPE_CHECKING:
    from scanner.read.page import Stages

__all__ = ["answer", "answer_chosen", "check", "choose", "hint", "read_page", "shapes"]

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
        stages = replace(
            stages, read=[(second_opinion(reading, flat), flat) for reading, flat in stages.read]
        )
    if observer:
        observer(page, stages)
    return [reading for reading, _ in stages.read]


@overload
def answer(grid: Reading, options: Options, corrections: Corrections = ...) -> Finding | Skipped: ...
@overload
def answer(grid: TypedPuzzle, options: Options, corrections: Corrections = ...) -> Finding: ...
def answer(
    grid: Reading | TypedPuzzle, options: Options, corrections: Corrections = NO_CORRECTIONS
) -> Finding | Skipped:
    """The puzzle in a grid, corrected and solved, or the reason why it is skipped."""
    if isinstance(grid, Reading):
        found = interpret(grid, options, corrections)
        found = replace(found, label=grid.label) if isinstance(found, Finding) else found
    else:
        found = solve_typed(grid, options, corrections)
        if isinstance(grid, Finding) and found.solution != grid.solution:  # The report's comparison is void.
            found = replace(found, printed_answer=None)
    if (
        isinstance(found, Finding)
        and found.status in (Status.MULTIPLE, Status.UNSOLVABLE)
        and other_corridor_solves(found.puzzle, found.corridor, options.timeout)
    ):
        other = "rooms" if found.corridor == "borders" else "borders"
        return replace(found, notes=(*found.notes, Note(NoteKind.OTHER_CORRIDOR, corridor=other)))
    return found


def answer_chosen(
    readings: Sequence[Reading], request: Request, source: str | None = None
) -> list[Finding | Skipped]:
    """Every grid's answer, or only that of the chosen puzzle. Corrections go to the chosen or only puzzle.

    A puzzle is tied to its printed answer, if that is among the grids. `source` names their file.
    """
    options, corrections = request.options, request.corrections
    if len(readings) == 1 and request.puzzle in (None, 1):
        return [answer(readings[0], options, corrections)]
    outcomes = [answer(reading, options) for reading in readings]
    puzzles = [index for index, each in enumerate(outcomes) if isinstance(each, Finding)]
    if readings and corrections and not puzzles:
        raise UsageError(f"All {len(readings)} grids were skipped; add --genre and --puzzle to correct one.")
    if not puzzles or not (corrections or request.puzzle):
        return _with_printed_answers(outcomes, source)
    index = choose(puzzles, request.puzzle)
    if corrections:
        outcomes[index] = answer(readings[index], options, corrections)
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
