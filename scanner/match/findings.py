"""Printed answers within one input."""

from collections.abc import Sequence
from dataclasses import replace

from scanner.match.evidence import Place, Question
from scanner.match.pairing import Answer, pair
from scanner.match.sketch import Sketch, sketch_of
from scanner.model.finding import Finding, PrintedAnswer, Skipped
from scanner.model.notes import Skip


def answer_sketch(grid: Finding | Skipped) -> Sketch | None:
    """The sketch of a grid that is a printed answer."""
    is_answer = isinstance(grid, Skipped) and grid.kind == Skip.PRINTED_ANSWER
    return sketch_of(grid.reading) if is_answer and grid.reading else None


def with_printed_answers(grids: Sequence[Finding | Skipped], source: str | None) -> list[Finding | Skipped]:
    """The grids, which are in reading order, with `printed_answer` on each puzzle that has one among them."""
    questions, answers = dict[Question, Finding](), dict[Answer, Skipped]()
    for order, grid in enumerate(grids):
        if isinstance(grid, Finding) and grid.lattice:
            place, number = (
                Place("", "", order, grid.lattice.corners.tolist()),
                grid.label.number if grid.label else None,
            )
            questions[Question(place, grid.puzzle.to_json(), grid.solution, grid.corridor, number)] = grid
        elif isinstance(grid, Skipped) and (sketch := answer_sketch(grid)):
            answers[Answer(Place("", "", order, grid.corners), sketch)] = grid
    result = list(grids)
    for question, tie in pair(list(questions), list(answers)).items():
        grid = answers[tie.answer]
        printed = PrintedAnswer(source, grid.page, grid.corners, tie.agrees, tuple(tie.differences))
        result[question.place.order] = replace(questions[question], printed_answer=printed)
    return result
