"""From a reading or a typed puzzle, and what the user says about it, to the finding. No picture is needed."""

import time
from dataclasses import replace
from typing import TypeAlias

from scanner.interpret.corrections import corrected
from scanner.interpret.marks import with_marks
from scanner.interpret.slips import with_large_numbers_doubted
from scanner.interpret.typed import TypedPuzzle, solve_typed
from scanner.interpret.verdict import interpret
from scanner.model.corrections import NO_CORRECTIONS, Corrections
from scanner.model.finding import Finding, Skipped
from scanner.model.label import Label
from scanner.model.notes import Note, NoteKind, Skip
from scanner.model.options import Options
from scanner.model.reading import Reading
from solver.model import HAS_ROOMS, Status
from solver.solving import other_corridor_solves

AnyGrid: TypeAlias = "Reading | TypedPuzzle"

CORRECT, CONFIRM, EITHER = map(Note, (NoteKind.CORRECT_IT, NoteKind.CONFIRM_IT, NoteKind.CORRECT_OR_CONFIRM))


def answer(grid: AnyGrid, options: Options, corrections: Corrections = NO_CORRECTIONS) -> Finding | Skipped:
    """The puzzle in a grid, corrected and solved, or the reason why it is skipped.

    A reading must already lie where the corrections place it, as one from `read_placed` does.
    """
    started, said = time.monotonic(), corrections.checked()
    if said.reject:
        return Skipped.of(grid if isinstance(grid, Reading) else None, Note(Skip.REJECTED))
    options = replace(options, genre=said.genre or options.genre, corridor=said.corridor or options.corridor)
    deadline = started + options.timeout
    corrections = _in_numbers(grid, options, said) if isinstance(grid, Reading) else said
    if said.genre and not HAS_ROOMS[said.genre]:  # Its walls wait until it is taken for their genre again.
        corrections = replace(corrections, walls={})
    if not isinstance(grid, Reading):
        found = solve_typed(grid, options, corrections)
    elif isinstance(outcome := _read_as(grid, _until(deadline, options), corrections), Skipped):
        return outcome
    else:
        found = replace(outcome, label=grid.label)
    found = with_large_numbers_doubted(found, corrections)
    return replace(
        found,
        notes=_with_next_step(found, _until(deadline, options), said),
        label=replace(found.label or Label(), **said.label) if said.label else found.label,
        corrections=said,
        seconds=time.monotonic() - started,
    )


def _until(deadline: float, options: Options) -> Options:
    return replace(options, timeout=deadline - time.monotonic())


def _first_half(options: Options) -> Options:
    """For a first look at the grid, which must leave time for the search that follows it."""
    return replace(options, timeout=options.timeout / 2)


def _in_numbers(reading: Reading, options: Options, corrections: Corrections) -> Corrections:
    """What a letter in a correction stands for depends on the rest of the grid, so that is read first."""
    if not corrections.letters:
        return corrections
    rest = {cell: clue for cell, clue in corrections.clues.items() if cell not in corrections.letters}
    found = _read_as(reading, _first_half(options), replace(corrections, clues=rest))
    return corrections.in_numbers(found.puzzle if isinstance(found, Finding) else None)


def _read_as(reading: Reading, options: Options, corrections: Corrections) -> Finding | Skipped:
    """A transcription that the user vouches for is solved as though it were typed."""
    deadline = time.monotonic() + options.timeout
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
        outcome = interpret(reading, _first_half(options) if corrections.confirm else options, corrections)
        if isinstance(outcome, Skipped) or not corrections.confirm:
            return outcome
        found = outcome
    found = solve_typed(found, _until(deadline, options), corrections)
    return with_marks(found, corrected(reading, Corrections(marks=corrections.marks)))


def _with_next_step(found: Finding, options: Options, corrections: Corrections) -> tuple[str, ...]:
    """The notes, and what else the user may say where a finding is not solved."""
    no_single_solution = found.status in (Status.MULTIPLE, Status.UNSOLVABLE)
    if no_single_solution and other_corridor_solves(found.puzzle, found.corridor, options.timeout):
        other = "rooms" if found.corridor == "borders" else "borders"
        return (*found.notes, Note(NoteKind.OTHER_CORRIDOR, corridor=other))
    if found.status != Status.UNCERTAIN:
        return found.notes
    # An earlier report brings its own next step, as a plain sentence.
    notes = tuple(note for note in found.notes if note not in (CORRECT, CONFIRM, EITHER))
    says_how_to_correct = any("--set" in note for note in notes)
    if corrections.confirm or any(doubt.used == "?" for doubt in found.doubts):  # Confirming would not help.
        return notes if says_how_to_correct else (*notes, CORRECT)
    return (*notes, CONFIRM if says_how_to_correct else EITHER)
