"""One hint, or a walk to the end, for a solver's marks.

The solution is used for three things only: to refuse a puzzle that has not exactly one, to find the
solver's mistakes, and for the step that says it was found by search.
"""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import index

from solver.errors import UsageError
from solver.hints.board import SHADED, Board, union
from solver.hints.catalogue import MISTAKE, SEARCH, SUPPOSE
from solver.hints.deduction import Deduction, Inference, Reason
from solver.hints.logic import Logic
from solver.hints.parts import MaskedPart, Part
from solver.hints.route import Route, needed_for
from solver.hints.steps import HintError, Step, step_of
from solver.hints.words import agree, counted, hidden_numbers, names, with_key
from solver.letters import ALONE
from solver.model import Cell, Corridor, Puzzle, Status, cell_name, check_timeout, quoted
from solver.solving import solve

OUT_OF_TIME = "Time ran out while working out the hints; allow longer with --timeout."
MOST_RECALLED = 6
"""More undotted cells than this are not named."""
MOST_WORDS = 70
"""Of a part that is put together from two."""


def hint(
    puzzle: Puzzle,
    marks: Sequence[str] | None = None,
    corridor: Corridor = "borders",
    timeout: float = 10.0,
    near: Iterable[Cell] | None = None,
    uniqueness: bool = True,
) -> tuple[Step, ...]:
    """The one next step from `marks` (rows of '#', 'o' and '.'), or none if all the shading is done.

    Mistakes come first. Obvious keeps are passed over, and the text recalls those that it relies on.
    With `near`, the step settles one of those cells, or else is the first on the way to one; there is no step
    if they are all marked. With `uniqueness=False`, no step argues from the puzzle having one solution.
    Raises HintError unless the puzzle has exactly one solution, or after `timeout` seconds.
    """
    guide = _Guide(puzzle, marks, corridor, timeout, near, uniqueness)
    step = guide.correct_mistakes() or guide.next_step()
    return _finished(puzzle, [step] if step else [])


def walk(
    puzzle: Puzzle,
    marks: Sequence[str] | None = None,
    corridor: Corridor = "borders",
    timeout: float = 10.0,
    near: Iterable[Cell] | None = None,
    uniqueness: bool = True,
) -> tuple[Step, ...]:
    """Steps that correct any mistake in `marks`, then settle each open cell once. Raises as `hint` does.

    With `near`, only the steps that it takes to settle one of those cells.
    """
    guide = _Guide(puzzle, marks, corridor, timeout, near, uniqueness)
    steps = [mistake] if (mistake := guide.correct_mistakes()) else []
    return _finished(puzzle, steps + guide.all_steps())


def _of_letters(step: Step) -> Step:
    """The step as it is told of a grid that holds only letters."""
    name, idea, *texts = (
        text.replace("number", "letter")
        for text in (step.name, step.idea, *(part.text for part in step.parts))
    )
    parts = (replace(part, text=text) for part, text in zip(step.parts, texts, strict=True))
    return replace(step, name=name, idea=idea).with_parts(parts)


def _finished(puzzle: Puzzle, steps: list[Step]) -> tuple[Step, ...]:
    """The steps in the puzzle's own words. The first explains how cells are named."""
    if puzzle.letter_a == ALONE:
        steps = list(map(_of_letters, steps))
    return (*(replace(step, text=with_key(step.text)) for step in steps[:1]), *steps[1:])


class _Guide:
    def __init__(
        self,
        puzzle: Puzzle,
        marks: Sequence[str] | None,
        corridor: Corridor,
        timeout: float,
        near: Iterable[Cell] | None,
        uniqueness: bool,
    ) -> None:
        check_timeout(timeout)
        self._deadline = time.monotonic() + timeout
        self._logic = Logic(puzzle, corridor, uniqueness)
        self._grid = self._logic.grid
        self._board = self._logic.board(marks)
        self._near = None if near is None else self._grid.mask(_inside(puzzle, near))
        result = solve(puzzle, corridor=corridor, timeout=timeout, explain=False)
        if result.status == Status.TIMEOUT:
            raise HintError(OUT_OF_TIME)
        if result.status != Status.SOLVED or result.solution is None:
            raise HintError(_no_hint(puzzle, result.status))
        self._solution = self._grid.where(result.solution, SHADED)
        self._route = Route(self._logic, self._solution, self._look_at_clock)

    def correct_mistakes(self) -> Step | None:
        """Put every wrong mark right, and say so."""
        grid, (shaded, kept) = self._grid, self._board
        shade, keep = kept & self._solution, shaded & ~self._solution
        if not shade | keep:
            return None
        self._board = Board(shaded & ~keep | shade, kept & ~shade | keep)
        faults = (keep, "shaded but must stay white"), (shade, "marked white but must be shaded")
        parts = [
            f"{names(grid, cells)} {agree(cells, 'is', 'are')} {fault}" for cells, fault in faults if cells
        ]
        opening = agree(shade | keep, "There is a mistake", "There are mistakes")
        step = step_of(grid, Inference(MISTAKE, Deduction(shade, keep, lambda: Reason(0, opening))))
        return step.with_parts([Part(f"{opening}: {'; '.join(parts)}.", step.shade, step.keep)])

    def all_steps(self) -> list[Step]:
        inferences = self._route.onward(self._board) if self._near is None else self._way_to(self._near)
        taught: set[tuple[MaskedPart, ...]] = set()
        return [step_of(self._grid, inference, taught) for inference in inferences]

    def next_step(self) -> Step | None:
        if self._near is not None:
            return self._step_near(self._near)
        if self._board.shaded == self._solution:
            return None
        inferences = self._route.onward(self._with_obvious()[0])
        if self._dots():
            return self._told_alone(next(inferences))
        # Someone who leaves white cells undotted has made many keeps that the page does not show. Pass over
        # those that lead nowhere, or the same idle keep would be the hint every time.
        return self._told_alone(needed_for(inferences, _is_progress)[0])

    def _step_near(self, cells: int) -> Step | None:
        inferences = self._way_to(cells)
        if not inferences:
            return None
        *before, goal = inferences
        if not (before := [inference for inference in before if inference.technique not in self._reminders]):
            return self._told_alone(goal)
        step, cells = self._told_alone(before[0]), cells & self._grid.open(self._board)
        subject = agree(cells, f"{names(self._grid, cells)} cannot", "None of those cells can")
        notice = f"{subject} be settled yet: it takes {counted(len(before), 'other step')} first."
        return _opening(replace(step, look=f"{notice} {step.look}"), [f"{notice} Start here."])

    def _way_to(self, cells: int) -> list[Inference]:
        """The inferences that settle one of `cells`. An obvious keep is the goal only if nothing else is left there."""
        board, obvious = self._with_obvious()
        if still_open := cells & self._grid.open(board):
            inferences = self._route.towards(board, still_open)
            premises = union(inference.deduction.why().premises for inference in inferences)
            return _only(obvious, premises) + inferences
        return _only(obvious, cells)[:1]

    def _told_alone(self, inference: Inference) -> Step:
        """A step for someone who may not have dotted the obvious keeps that it rests on."""
        premises, obvious = inference.deduction.why().premises, self._with_obvious()[1]
        lines, recalled = [], 0
        for technique, reminder in self._reminders.items():
            if cells := premises & union(one.deduction.keep for one in obvious if one.technique == technique):
                count = cells.bit_count()
                which = names(self._grid, cells) if count <= MOST_RECALLED else f"{count} cells with no dot"
                lines.append(f"{which} {agree(cells, 'is', 'are')} white already ({reminder}).")
                recalled |= cells
        step = replace(step_of(self._grid, inference), recalled=self._grid.cells(recalled))
        if not step.shade:
            step = step.ending(f"Mark {agree(inference.deduction.keep, 'it', 'them')} with a dot.")
        return _opening(step, lines)

    @property
    def _reminders(self) -> dict[str, str]:
        return {
            technique.name: technique.obvious for technique in self._logic.genre.direct if technique.obvious
        }

    def _with_obvious(self) -> tuple[Board, list[Inference]]:
        """The board with its obvious keeps, and their inferences. They follow from shaded cells, in one pass."""
        board, made = self._board, []
        obvious = [technique for technique in self._logic.genre.direct if technique.obvious]
        for technique, deduction in self._logic.inferences(self._board, obvious):
            if keep := deduction.keep & ~board.kept:
                made.append(Inference(technique, deduction._replace(keep=keep)))
                board = board.plus(0, keep)
        return board, made

    def _dots(self) -> bool:
        """Whether the solver dots white cells, to judge by the neighbours of the shaded ones."""
        beside = self._grid.beside(self._board.shaded)
        return 2 * (beside & self._board.kept).bit_count() >= beside.bit_count()

    def _look_at_clock(self) -> None:
        if time.monotonic() > self._deadline:
            raise HintError(OUT_OF_TIME)


def _opening(step: Step, lines: list[str]) -> Step:
    """The step with these lines before its argument: in the first part of that if they fit, or else in their own."""
    if not lines:
        return step
    primer = [part for part in step.parts if part.example]
    first, *rest = step.parts[len(primer) :]
    joined = "\n".join([*lines, first.text])
    if len(joined.split()) <= MOST_WORDS:
        return step.with_parts([*primer, replace(first, text=joined), *rest])
    return step.with_parts([*primer, Part("\n".join(lines), because=step.recalled), first, *rest])


def _only(keeps: list[Inference], cells: int) -> list[Inference]:
    """The inferences that keep any of `cells`, cut down to those."""
    return [Inference(name, one._replace(keep=one.keep & cells)) for name, one in keeps if one.keep & cells]


def _is_progress(inference: Inference) -> bool:
    return bool(inference.deduction.shade) or inference.technique in (SUPPOSE, SEARCH)


def _inside(puzzle: Puzzle, cells: Iterable[Cell]) -> list[Cell]:
    try:
        checked = [(index(row), index(col)) for row, col in cells]
    except (TypeError, ValueError):
        raise UsageError(f"`near` is {quoted(cells)}; expected cells, such as [(2, 3)].") from None
    for row, col in checked:
        if not (0 <= row < puzzle.rows and 0 <= col < puzzle.cols):
            raise UsageError(
                f"There is no cell at {cell_name((row, col))} to ask about: "
                f"the grid has {counted(puzzle.rows, 'row')} and {counted(puzzle.cols, 'column')}."
            )
    return checked


def _no_hint(puzzle: Puzzle, status: Status) -> str:
    if status == Status.UNSOLVABLE:
        return "This puzzle has no solution, so there is no hint to give; check how it was read or typed."
    if hidden := hidden_numbers(puzzle):
        return (
            f"With {hidden}, this puzzle has several solutions; give what is hidden with --set to get a hint."
        )
    return (
        "This puzzle has several solutions, so reasoning cannot lead to one; check that no clue is missing."
    )
