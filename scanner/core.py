"""The one path of every front end: read a page, answer a grid, and give the shapes that show the answer.

It opens no user's file, starts no thread or process, and needs no Pillow, so it also runs in a browser.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias, TypeVar

import numpy as np

from scanner.draw.overlay import overlay as shapes
from scanner.errors import UsageError
from scanner.interpret import interpret
from scanner.interpret.coaching import check, hint
from scanner.interpret.corrections import corrected
from scanner.interpret.marks import read_marks, right_marks
from scanner.interpret.slips import with_large_numbers_doubted
from scanner.interpret.typed import TypedPuzzle, solve_typed
from scanner.model.answers import Answer
from scanner.model.corrections import NO_CORRECTIONS, Corrections
from scanner.model.finding import Finding, Skipped
from scanner.model.label import Label
from scanner.model.notes import Note, NoteKind, Skip, phrases_in
from scanner.model.options import Options, Request
from scanner.model.page import Page
from scanner.model.placement import Placement
from scanner.model.question import Question
from scanner.model.reading import Reading
from solver.model import HAS_ROOMS, Status
from solver.solving import other_corridor_solves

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
AnyGrid: TypeAlias = "Reading | TypedPuzzle"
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


def read_placed(
    page: Page,
    corrections: Corrections,
    found: Reading | None = None,
    second_opinion: SecondOpinion | None = None,
) -> Reading:
    """Read the grid where the corrections place it. Without corners, they resize or turn the `found` one."""
    from scanner.read.place import place

    reading, flat = place(
        page, corrections.checked().placement or Placement(), found.lattice if found else None
    )
    return second_opinion(reading, flat) if second_opinion else reading


def answer(grid: AnyGrid, options: Options, corrections: Corrections = NO_CORRECTIONS) -> Finding | Skipped:
    """The puzzle in a grid, corrected and solved, or the reason why it is skipped.

    A reading must already lie where the corrections place it, as one from `read_placed` does.
    """
    started, said = time.monotonic(), corrections.checked()
    if said.reject:
        return Skipped.of(grid if isinstance(grid, Reading) else None, Note(Skip.REJECTED))
    options = replace(options, genre=said.genre or options.genre, corridor=said.corridor or options.corridor)
    corrections = _in_numbers(grid, options, said) if isinstance(grid, Reading) else said
    if said.genre and not HAS_ROOMS[said.genre]:  # Its walls wait until it is taken for their genre again.
        corrections = replace(corrections, walls={})
    if not isinstance(grid, Reading):
        found = solve_typed(grid, options, corrections)
    elif isinstance(outcome := _read_as(grid, options, corrections), Skipped):
        return outcome
    else:
        found = replace(outcome, label=grid.label)
    found = with_large_numbers_doubted(found, corrections)
    way_on = _way_on(found, replace(options, timeout=started + options.timeout - time.monotonic()), said)
    return replace(
        found,
        notes=(*found.notes, *(note for note in way_on if note not in found.notes)),
        label=replace(found.label or Label(), **said.label) if said.label else found.label,
        corrections=said,
        seconds=time.monotonic() - started,
    )


def _in_numbers(reading: Reading, options: Options, corrections: Corrections) -> Corrections:
    """What a letter in a correction stands for depends on the rest of the grid, so that is read first."""
    if not corrections.letters:
        return corrections
    rest = {cell: clue for cell, clue in corrections.clues.items() if cell not in corrections.letters}
    found = _read_as(reading, options, replace(corrections, clues=rest))
    return corrections.in_numbers(found.puzzle if isinstance(found, Finding) else None)


def _read_as(reading: Reading, options: Options, corrections: Corrections) -> Finding | Skipped:
    """A transcription that the user vouches for is solved as though it were typed."""
    if pinned := corrections.puzzle:
        found = Finding(
            reading.page,
            Status.UNCERTAIN,
            pinned,
            options.corridor,
            engines=reading.engines,
            caption=reading.caption,
        )
        if (pinned.rows, pinned.cols) != (reading.rows, reading.cols):
            return solve_typed(found, options, corrections)
        found = replace(found, lattice=reading.lattice, reading=reading, confidence=1.0)
    else:
        outcome = interpret(reading, options, corrections)
        if isinstance(outcome, Skipped) or not corrections.confirm:
            return outcome
        found = outcome
    found = solve_typed(found, options, corrections)
    right = () if found.status == Status.UNCERTAIN else right_marks(found.solution, found.forced)
    marks, unsure = read_marks(corrected(reading, Corrections(marks=corrections.marks)), right)
    return replace(found, marks=marks, unsure_marks=unsure)


def _way_on(found: Finding, options: Options, corrections: Corrections) -> list[Note]:
    """What else the user may say, where a finding is not solved."""
    if found.status in (Status.MULTIPLE, Status.UNSOLVABLE):
        other = "rooms" if found.corridor == "borders" else "borders"
        solves = other_corridor_solves(found.puzzle, found.corridor, options.timeout)
        return [Note(NoteKind.OTHER_CORRIDOR, corridor=other)] * solves
    if found.status != Status.UNCERTAIN:
        return []
    named = {phrase for note in found.notes for phrase in phrases_in(note)}
    notes = [] if named & {"correct", "set_clue"} else [Note(NoteKind.CORRECT_IT)]
    if corrections.confirm or any(doubt.used == "?" for doubt in found.doubts):  # Confirming would not help.
        return notes
    return [*notes, Note(NoteKind.CONFIRM_IT)]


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
    readings: Sequence[Reading], request: Request, source: str | None, placed: Callable[[Reading], Reading]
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
