"""The grids of one page: each is matched with its stored corrections, answered, and made into a record."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from scanner import core
from scanner.batch.corrections import Correction
from scanner.batch.folder import Folder
from scanner.batch.records import Grid, Verdict, fingerprint
from scanner.errors import UsageError
from scanner.model import summary
from scanner.model.corrections import Corrections
from scanner.model.finding import Finding, Skipped
from scanner.model.lattice import Lattice
from scanner.model.notes import Note, Skip
from scanner.model.options import Options
from scanner.model.page import Page
from scanner.model.reading import Reading
from scanner.model.report import finding_to_json, skipped_to_json
from scanner.read.flatten import sample
from solver import write
from solver.genres import genre_named
from solver.model import Puzzle, Status

SAME_PLACE = 0.2  # diagonals between the centres of two sightings of one grid
SAME_EXTENT = 1.5  # the ratio of their diagonals
SAME_CELLS = 0.5  # cells that a corner may move, while every cell keeps its row and column
NO_GRID = "no grid is found at its place any more"
OTHER_CELLS = "the grid is now read with another size or turn; check it, then confirm or reject it"
CROP_PITCH = 36  # pixels a cell
CROP_MARGIN = 0.25  # cells, as around the transcription, so that the two line up
CROP_QUALITY = 80
BEYOND = 64  # the grey of what lies outside the picture


@dataclass(frozen=True)
class Outcome:
    """One grid under its corrections. `stale` has a sentence for each that does not fit it."""

    result: Finding | Skipped
    lattice: Lattice
    caption: str | None
    verdict: Verdict | None = None
    stale: tuple[str, ...] = ()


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
    standing = [each for each in history if each.verdict != "rejected"]
    if standing and standing[-1].verdict == "confirmed":
        outcome = _confirmed(page, reading, options, standing[-1])
    elif reading:
        outcome = _edited(page, reading, options, standing)
    else:
        return None
    if history and history[-1].verdict == "rejected":
        return replace(outcome, verdict="rejected", stale=())
    return outcome


def _confirmed(page: Page, reading: Reading | None, options: Options, correction: Correction) -> Outcome:
    """The stored puzzle stands, whatever is read now, and even where no grid is found."""
    lattice = Lattice(_on(page, correction, correction.lattice))
    caption, engines = (reading.caption, reading.engines) if reading else (None, ())
    found = core.answer(Puzzle.from_json(correction.puzzle), replace(options, genre=None))
    found = replace(found, page=page.number, lattice=lattice, engines=engines, caption=caption)
    return Outcome(found, lattice, caption, "confirmed")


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


def keep_grid(folder: Folder, page: Page, grid_id: str, outcome: Outcome) -> Grid:
    """Write the grid's pictures, and give its record."""
    result, lattice = outcome.result, outcome.lattice
    corners = lattice.corners.astype(float).round(1).tolist()
    finding = result if isinstance(result, Finding) else None
    if outcome.verdict == "rejected":
        result = Skipped(page.number, Note(Skip.REJECTED), tuple(corners), kind=Skip.REJECTED)
    return Grid(
        id=grid_id,
        rows=lattice.rows,
        cols=lattice.cols,
        corners=corners,
        caption=outcome.caption,
        finding=finding_to_json(finding) if finding else None,
        skipped=skipped_to_json(result) if isinstance(result, Skipped) else None,
        verdict=outcome.verdict,
        remarks=summary.explanation(result) if isinstance(result, Finding) else [result.reason],
        fingerprint=puzzle_fingerprint(finding.puzzle) if finding else None,
        crop=folder.add_picture(_crop(page, lattice), ".jpg"),
        transcription=folder.add_picture(write(finding.puzzle, "svg").encode(), ".svg") if finding else None,
    )


def puzzle_fingerprint(puzzle: Puzzle) -> str:
    """Where in its room a number is printed makes no other puzzle."""
    by_room = [
        [clue for r, c in room if (clue := puzzle.clues[r][c]) is not None] for room in puzzle.room_cells
    ]
    return fingerprint([puzzle.genre, puzzle.rooms, puzzle.inner_walls, by_room or puzzle.clues])


def _crop(page: Page, lattice: Lattice) -> bytes:
    """The grid, flat and upright, as a JPEG."""
    grey = page.grey(CROP_PITCH / lattice.cell_size)
    flat, inside = sample(grey, lattice.scaled(grey.shape[1] / page.width), CROP_PITCH, CROP_MARGIN)
    flat[~inside] = BEYOND
    return cv2.imencode(".jpg", flat, [cv2.IMWRITE_JPEG_QUALITY, CROP_QUALITY])[1].tobytes()
