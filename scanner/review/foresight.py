"""What a correction will make of a grid, worked out from its record alone, without reading the page again."""

from dataclasses import replace
from functools import lru_cache

from scanner.batch.corrections import Correction
from scanner.batch.grids import confirmed_finding
from scanner.batch.records import Grid, Json, Recipe
from scanner.batch.requests import amended
from scanner.errors import UsageError
from scanner.match.turns import identity
from scanner.model import summary
from scanner.model.finding import Finding
from scanner.model.label import Label
from scanner.model.notes import Note, Skip
from scanner.model.options import Options
from scanner.model.report import finding_from_json, finding_to_json
from solver.model import Puzzle, Status

REMEMBERED = 512  # solved puzzles, since the list asks for each waiting one every time

_solved = lru_cache(REMEMBERED)(confirmed_finding)


def with_puzzle(finding: Finding, puzzle: Json, recipe: Recipe) -> Finding:
    """The finding as it would be if this puzzle were confirmed."""
    found = _solved(
        Puzzle.from_json(puzzle),
        Options(**{name: each for name, each in recipe.options.items() if name != "finished"}),
    )
    return replace(found, page=finding.page, lattice=finding.lattice, label=finding.label)


def foreseen(grid: Grid, correction: Correction, recipe: Recipe) -> Grid:
    """Only the page can settle an edit's other doubts, or show the grid as another genre, so those stay."""
    if correction.label:
        grid = replace(grid, label=Label.from_json((grid.label or {}) | correction.label).to_json())
    if correction.only_label:
        return grid
    if correction.verdict == "rejected":
        reason = Note(Skip.REJECTED)
        return replace(grid, verdict="rejected", skipped={"reason": reason}, remarks=[reason])
    if not grid.finding or correction.genre not in (None, grid.finding["puzzle"]["genre"]):
        waiting = f"It is being read again as a {(correction.genre or 'puzzle').title()}."
        return replace(grid, verdict="edited", finding=None, skipped={"reason": waiting}, remarks=[waiting])
    before, edits = finding_from_json(grid.finding), correction.edits
    try:
        found = with_puzzle(before, correction.puzzle or amended(grid.finding["puzzle"], edits), recipe)
    except UsageError:  # Alone, the edits leave no puzzle; the page's reading will make the best of them.
        found = before
    if correction.verdict == "edited":
        left = tuple(
            each for each in before.doubts if (each.cell or each.edge) not in {*edits.clues, *edits.walls}
        )
        if left or before.flawed:
            found = replace(
                found, status=Status.UNCERTAIN, doubts=left, flawed=before.flawed, notes=before.notes
            )
    return replace(
        grid,
        verdict=correction.verdict,
        finding=finding_to_json(found),
        skipped=None,
        remarks=summary.explanation(found),
        identity=identity(found.puzzle),
    )
