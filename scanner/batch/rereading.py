"""Adds what a batch has just read on a page to what is known of it. Nothing is known less well afterwards.

Every grid stays, with its ID and its corrections. It takes the new reading only where that is as good as its own.
"""

from collections.abc import Sequence
from dataclasses import replace

from scanner.batch.history import covers, same_cells, same_place
from scanner.batch.records import GridRecord, Json, Outcome, Sighting
from scanner.batch.relations import rating_of
from scanner.batch.revising import PageEditor
from scanner.errors import InputError, UsageError
from scanner.model.corrections import Corrections
from scanner.model.page import Page
from scanner.model.reading import Reading


def take_readings(editor: PageEditor, page: Page, readings: Sequence[Reading]) -> None:
    """The editor's page has the options that they were read with."""
    known, options = [*editor.grids], editor.page.options
    for reading in readings:
        sighting = editor.sight(page, reading, options["captions"])
        grid_id = _grid_at([editor.grids[each] for each in known], sighting) or editor.new_grid()
        before = editor.grids[grid_id]
        grid = _with_reading(editor, before, sighting)
        editor.grids[grid_id] = _with_label(grid, reading, options, before.options["lang"])
    editor.settle_all()
    for grid_id, grid in editor.grids.items():
        if grid.outcome and grid.status == "solved" and not grid.rating:
            editor.grids[grid_id] = replace(grid, rating=rating_of(grid.outcome, options))


def _grid_at(grids: Sequence[GridRecord], new: Sighting) -> str | None:
    """The grid that lies there, or of which it is a part."""
    alike = (grid.id for grid in grids if any(same_place(each, new) for each in grid.sightings))
    around = (grid.id for grid in grids if grid.outcome and covers(grid.outcome.sighting, new))
    return next(alike, None) or next(around, None)


def _with_reading(editor: PageEditor, grid: GridRecord, sighting: Sighting) -> GridRecord:
    """The grid with the new sighting, or as it was."""
    found, said = grid.found, editor.said(grid.id)
    if not (found and grid.outcome):
        return replace(grid, found=sighting, options=grid.options if grid.placed else editor.page.options)
    if said.corners or (editor.history(grid.id).names_cells and not same_cells(sighting, found)):
        return grid
    headings = sighting.surroundings or found.surroundings
    renewed = replace(grid, found=replace(sighting, surroundings=headings), options=editor.page.options)
    if found.item and said.puzzle:  # It had no reading, and is confirmed whatever this one says.
        return renewed
    # They are compared without a confirmation, which Undo may take back.
    said = Corrections(said.clues, said.walls, genre=said.genre, corridor=said.corridor)
    try:
        editor.grids[grid.id] = replace(grid, rival=None)
        old = editor.outcome(grid.id, said)
        editor.grids[grid.id] = replace(renewed, rival=None)
        new = editor.outcome(grid.id, said)
    except (UsageError, InputError):  # Its corrections do not fit this reading, as walls in a Hitori.
        return grid
    contradicts = old.finding and _status(old) == "solved" and old.identity != new.identity
    if not _is_as_good(new, old, bool(said)) or (contradicts and (said or grid.verdict)):
        return grid
    return replace(renewed, rival=old.finding["puzzle"]) if old.finding and contradicts else renewed


def _status(outcome: Outcome) -> str:
    return outcome.finding["status"] if outcome.finding else "answer" if outcome.sketch else "skipped"


def _is_as_good(new: Outcome, old: Outcome, is_puzzle: bool) -> bool:
    """`is_puzzle` tells that the user has treated the grid as one."""
    was, now = _status(old), _status(new)
    if was in (now, "skipped"):
        return True
    if was == "solved" or now in ("skipped", "timeout"):
        return False
    if now == "answer":
        return not is_puzzle
    return not (now == "uncertain" and new.identity == old.identity)


def _with_label(grid: GridRecord, reading: Reading, options: Json, language: str) -> GridRecord:
    """A field that is not read this time stays, unless it is doubtful. `language` is that of the earlier reading."""
    label, earlier = reading.label.to_json() if reading.label else {}, grid.read_label or {}
    if grid.doubtful_label and options["captions"] and options["lang"] == language and not grid.verdict:
        grid, earlier = replace(grid, doubtful_label=False), {}
    merged = {name: label.get(name) or earlier.get(name) for name in earlier | label}
    return replace(grid, caption=reading.caption or grid.caption, read_label=merged or None)
