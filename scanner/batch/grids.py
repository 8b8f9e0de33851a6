"""The grids of one page: each is matched with its stored corrections, and answered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scanner import core
from scanner.batch.corrections import Correction
from scanner.batch.records import Verdict
from scanner.errors import UsageError
from scanner.model.corrections import Corrections
from scanner.model.finding import Doubt, Finding, Skipped
from scanner.model.label import Label
from scanner.model.lattice import Lattice
from scanner.model.notes import Note, NoteKind
from scanner.model.options import Options
from scanner.model.page import Page
from scanner.model.reading import Reading
from solver.genres import genre_named
from solver.model import Puzzle, Status

SAME_PLACE = 0.2  # diagonals between the centres of two sightings of one grid
SAME_EXTENT = 1.5  # the ratio of their diagonals
SAME_CELLS = 0.5  # cells that a corner may move, while every cell keeps its row and column
NO_GRID = "no grid is found at its place any more"
OTHER_CELLS = "the grid is now read with another size or turn; check it, then confirm or reject it"


@dataclass(frozen=True)
class Outcome:
    """One grid under its corrections. `stale` has a sentence for each that does not fit it."""

    result: Finding | Skipped
    lattice: Lattice
    caption: str | None
    verdict: Verdict | None = None
    stale: tuple[str, ...] = ()
    label: Label | None = None


def outcomes(
    page: Page, readings: Sequence[Reading], options: Options, corrections: Sequence[Correction]
) -> tuple[list[Outcome], list[str]]:
    """Every grid of the page, and a sentence for each correction that is not applied."""
    places = [(reading.lattice.corners, list[Correction]()) for reading in readings]
    for correction in corrections:
        corners = _on(page, correction, correction.corners)
        history = next((history for place, history in places if _same_place(place, corners)), None)
        if history is None:
            places.append((corners, [correction]))
        else:
            history.append(correction)
    found, stale = [], list[str]()
    for index, (_, history) in enumerate(places):
        outcome = _outcome(page, readings[index] if index < len(readings) else None, options, history)
        if outcome:
            found.append(outcome)
            stale += outcome.stale
        elif history[-1].verdict != "rejected":  # A rejected grid that is no longer found needs no word.
            stale += [each.unapplied(NO_GRID) for each in history]
    return found, stale


def _outcome(
    page: Page, reading: Reading | None, options: Options, history: list[Correction]
) -> Outcome | None:
    """The latest correction decides. A rejected puzzle is worked out too, as the user may take it back."""
    label = reading.label if reading else None
    for each in history:
        label = replace(label or Label(), **each.label) if each.label else label
    history = [each for each in history if not each.only_label]
    standing = [each for each in history if each.verdict != "rejected"]
    if standing and standing[-1].verdict == "confirmed":
        outcome = _confirmed(page, reading, options, standing[-1])
    elif reading:
        outcome = _edited(page, reading, options, standing)
    else:
        return None
    result = replace(outcome.result, label=label) if isinstance(outcome.result, Finding) else outcome.result
    outcome = replace(outcome, result=result, label=label)
    if history and history[-1].verdict == "rejected":
        return replace(outcome, verdict="rejected", stale=())
    return outcome


def _confirmed(page: Page, reading: Reading | None, options: Options, correction: Correction) -> Outcome:
    """The stored puzzle stands, whatever is read now, and even where no grid is found."""
    lattice = Lattice(_on(page, correction, correction.lattice))
    caption, engines = (reading.caption, reading.engines) if reading else (None, ())
    found = confirmed_finding(Puzzle.from_json(correction.puzzle), options)
    found = replace(found, page=page.number, lattice=lattice, engines=engines, caption=caption)
    return Outcome(found, lattice, caption, "confirmed")


def confirmed_finding(puzzle: Puzzle, options: Options) -> Finding:
    """The solver alone gives the status, but a transcription with an unknown clue is not yet whole."""
    found = core.answer(puzzle, replace(options, genre=None))
    assert isinstance(found, Finding)
    hidden = [(r, c) for r, row in enumerate(puzzle.clues) for c, clue in enumerate(row) if clue == "?"]
    if not hidden:
        return found
    doubts = tuple(Doubt(cell, None, "?", "?", 1.0) for cell in hidden)
    return replace(
        found, status=Status.UNCERTAIN, doubts=doubts, notes=(Note(NoteKind.STILL_HIDDEN, cells=hidden),)
    )


def _edited(page: Page, reading: Reading, options: Options, history: list[Correction]) -> Outcome:
    """Edits add up. One that no longer fits makes the puzzle uncertain, as it was once misread."""
    edits, stale = Corrections(), []
    for correction in history:
        options, new = replace(options, genre=correction.genre or options.genre), correction.edits
        if new and not _same_cells(page, correction, reading.lattice):
            stale.append(correction.unapplied(OTHER_CELLS))
        else:
            edits = Corrections({**edits.clues, **new.clues}, {**edits.walls, **new.walls})
    if options.genre and not genre_named(options.genre).has_rooms:
        edits = Corrections(edits.clues)  # Its walls date from when the grid was taken for another genre.
    try:
        result = core.answer(reading, options, edits)
    except UsageError as error:  # from a line that was edited by hand
        stale += [each.unapplied(str(error).rstrip(".")) for each in history if each.edits]
        result = core.answer(reading, options)
    if stale and isinstance(result, Finding):
        result = replace(result, status=Status.UNCERTAIN, notes=(*result.notes, *stale))
    return Outcome(result, reading.lattice, reading.caption, "edited" if history else None, tuple(stale))


def _on(page: Page, correction: Correction, points: object) -> np.ndarray:
    """A correction's (..., 2) positions on the page, which another release may render at another size."""
    return np.asarray(np.array(points, float) * (page.width, page.height) / np.array(correction.size))


def _same_place(one: np.ndarray, other: np.ndarray) -> bool:
    """Whether two sets of (4, 2) corners frame one grid, give or take a row and a turn."""
    small, large = sorted(float(np.linalg.norm(corners[2] - corners[0])) for corners in (one, other))
    apart = float(np.linalg.norm(one.mean(axis=0) - other.mean(axis=0)))
    return apart < SAME_PLACE * small and large < SAME_EXTENT * small


def _same_cells(page: Page, correction: Correction, lattice: Lattice) -> bool:
    moved = float(np.linalg.norm(_on(page, correction, correction.corners) - lattice.corners, axis=1).max())
    same_size = (correction.rows, correction.cols) == (lattice.rows, lattice.cols)
    return same_size and moved < SAME_CELLS * lattice.cell_size
