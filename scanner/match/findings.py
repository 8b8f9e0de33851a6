"""Printed answers within one input."""

from collections.abc import Sequence
from dataclasses import replace

from scanner.match.evidence import Location, PuzzleGrid
from scanner.match.pairing import AnswerGrid, pair
from scanner.match.sketch import Sketch, sketch_of
from scanner.model.finding import Finding, PrintedAnswer, Skipped
from scanner.model.notes import Skip


def answer_sketch(grid: Finding | Skipped) -> Sketch | None:
    """The sketch of a grid that is a printed answer."""
    is_answer = isinstance(grid, Skipped) and grid.kind == Skip.PRINTED_ANSWER
    return sketch_of(grid.reading) if is_answer and grid.reading else None


def with_printed_answers(grids: Sequence[Finding | Skipped], source: str | None) -> list[Finding | Skipped]:
    """The grids, which are in reading order, with `printed_answer` on each puzzle that has one among them."""
    puzzle_grids, answers = dict[PuzzleGrid, Finding](), dict[AnswerGrid, Skipped]()
    for order, grid in enumerate(grids):
        if isinstance(grid, Finding) and grid.lattice:
            place, number = (
                Location("", "", order, grid.lattice.corners.tolist()),
                grid.label.number if grid.label else None,
            )
            puzzle_grids[PuzzleGrid(place, grid.puzzle.to_json(), grid.solution, grid.corridor, number)] = (
                grid
            )
        elif isinstance(grid, Skipped) and (sketch := answer_sketch(grid)):
            answers[AnswerGrid(Location("", "", order, grid.corners), sketch)] = grid
    result = list(grids)
    for puzzle_grid, tie in pair(list(puzzle_grids), list(answers)).items():
        grid = answers[tie.answer]
        printed = PrintedAnswer(source, grid.page, grid.corners, tie.agrees, tuple(tie.differences))
        result[puzzle_grid.place.order] = replace(puzzle_grids[puzzle_grid], printed_answer=printed)
    return result
