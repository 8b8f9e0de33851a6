"""Choose the next step, for one hint or for a walk to the end.

The solution is used for three things only: to refuse a puzzle that has not exactly one, to find the
solver's mistakes, and for the step that says it was found by search.
"""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from solver.errors import UsageError
from solver.hints.board import SHADED, Board, each
from solver.hints.chains import Chains, Trial
from solver.hints.deduction import Deduction, Reason, Technique
from solver.hints.lessons import LESSONS
from solver.hints.logic import Logic, after
from solver.hints.steps import MISTAKE, SEARCH, SUPPOSE, Case, HintError, Step, Supposed
from solver.hints.words import agree, conclusion, hidden_numbers, names, sentence, with_key
from solver.model import Cell, Corridor, Puzzle, Status
from solver.solving import solve

Named = tuple[str, Deduction]
"""A technique's name and what it found."""


def hint(
    puzzle: Puzzle,
    marks: Sequence[str] | None = None,
    corridor: Corridor = "borders",
    timeout: float = 10.0,
    near: Iterable[Cell] | None = None,
) -> tuple[Step, ...]:
    """The one next step from `marks` (rows of '#', 'o' and '.'), or none if all the shading is done.

    Mistakes come first. Obvious keeps are passed over, and the text recalls those that it relies on.
    With `near`, it is a step that settles one of those cells, or else the first step on the way to one;
    there is none if they are all marked.
    Raises HintError unless the puzzle has exactly one solution, or after `timeout` seconds.
    """
    guide = _Guide(puzzle, marks, corridor, timeout)
    if mistake := guide.correct():
        return _keyed([mistake])
    if guide.board.shaded == guide.solution:
        return ()
    return _keyed([guide.single_step()] if near is None else guide.towards(near)[:1])


def walk(
    puzzle: Puzzle, marks: Sequence[str] | None = None, corridor: Corridor = "borders", timeout: float = 10.0
) -> tuple[Step, ...]:
    """Steps that correct any mistake in `marks`, then settle each open cell once. Raises as `hint` does."""
    guide = _Guide(puzzle, marks, corridor, timeout)
    steps = [mistake] if (mistake := guide.correct()) else []
    steps += [guide.tell(name, deduction) for name, deduction in guide.onward(guide.board)]
    return _keyed(steps)


def _keyed(steps: list[Step]) -> tuple[Step, ...]:
    return (*(replace(step, text=with_key(step.text)) for step in steps[:1]), *steps[1:])


class _Guide:
    def __init__(
        self, puzzle: Puzzle, marks: Sequence[str] | None, corridor: Corridor, timeout: float
    ) -> None:
        self._timeout, self._deadline = timeout, time.monotonic() + timeout
        self._logic = Logic(puzzle, corridor)
        self._grid = self._logic.grid
        self.board = self._logic.board(marks)
        result = solve(puzzle, corridor=corridor, timeout=timeout, explain=False)
        if result.status == Status.TIMEOUT:
            raise self._out_of_time()
        if result.status != Status.SOLVED or result.solution is None:
            raise HintError(_no_hint(puzzle, result.status))
        self.solution = self._grid.where(result.solution, SHADED)

    def correct(self) -> Step | None:
        """Put every wrong mark right, and say so."""
        grid, (shaded, kept) = self._grid, self.board
        shade, keep = kept & self.solution, shaded & ~self.solution
        if not shade | keep:
            return None
        self.board = Board(shaded & ~keep | shade, kept & ~shade | keep)
        parts = [
            f"{names(grid, cells)} {agree(cells, 'is', 'are')} {fault}"
            for cells, fault in (
                (keep, "shaded but must stay white"),
                (shade, "marked white but must be shaded"),
            )
            if cells
        ]
        opening = agree(shade | keep, "There is a mistake", "There are mistakes")
        step = self.tell(MISTAKE, Deduction(shade, keep, lambda: Reason(0, "")))
        return replace(step, text=f"{opening}: {'; '.join(parts)}.")

    def onward(self, board: Board) -> Iterator[Named]:
        """The easiest deduction, again and again until every cell is settled."""
        chains = Chains(self._logic, self._look_at_clock)
        while self._grid.open(board):
            self._look_at_clock()
            if move := next(self._logic.moves(board), None):
                name, deduction = move.technique.name, move.deduction
            elif chain := chains.suppose(board):
                name, deduction = SUPPOSE, chain
            else:
                name, deduction = SEARCH, self._search(board)
            yield name, deduction
            board = after(board, deduction)

    def single_step(self) -> Step:
        """The first step that is not an obvious keep, told for someone who may not have dotted those."""
        board, passed = self._pass_obvious()
        steps = self.onward(board)
        name, deduction = next(steps) if self._dots() else _first_useful(steps)
        premises = deduction.why().premises
        reminders = [
            f"{names(self._grid, cells)} {agree(cells, 'is', 'are')} white already ({technique.obvious})."
            for technique, kept in passed.items()
            if (cells := kept & premises)
        ]
        step = self.tell(name, deduction)
        advice = "" if deduction.shade else f" Mark {agree(deduction.keep, 'it', 'them')} with a dot."
        return replace(step, text="\n".join([*reminders, step.text + advice]))

    def towards(self, near: Iterable[Cell]) -> list[Step]:
        """The steps that it takes to settle one of these cells."""
        grid, cells = self._grid, list(near)
        if not all(0 <= r < grid.rows and 0 <= c < grid.cols for r, c in cells):
            raise UsageError(f"A cell asked about is outside the grid of {grid.rows} by {grid.cols} cells.")
        needed = grid.mask(cells) & grid.open(self.board)
        if not needed:
            return []
        walked = []
        for name, deduction in self.onward(self.board):
            walked.append((name, deduction))
            if (deduction.shade | deduction.keep) & needed:
                break
        steps = []
        for name, deduction in reversed(walked):
            if (deduction.shade | deduction.keep) & needed:
                steps.append(self.tell(name, deduction))
                needed |= deduction.why().premises
        return steps[::-1]

    def tell(self, name: str, deduction: Deduction) -> Step:
        grid, (shade, keep, why) = self._grid, deduction
        reason = why()
        involved = reason.premises | reason.scene
        rows, cols = zip(*grid.cells(grid.beside(shade | keep) | shade | keep), strict=True)
        top, bottom, left, right = min(rows), max(rows), min(cols), max(cols)
        return Step(
            name,
            grid.cells(shade),
            grid.cells(keep),
            grid.cells(involved & ~(shade | keep)),
            sentence(f"{reason.clause}, so {conclusion(grid, shade, keep)}"),
            f"Look at rows {top + 1} to {bottom + 1}, columns {left + 1} to {right + 1}.",
            tuple((r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)),
            *LESSONS[name],
            chain=tuple(
                Supposed(cell, bool(grid.bit(cell) & line.shaded), number)
                for number, line in enumerate(reason.chain, 1)
                for cell in grid.cells(line.settled)
            ),
            contradiction=grid.cells(reason.contradiction),
            cases=tuple(Case(*map(grid.cells, (*case, fault))) for case, fault in reason.cases),
        )

    def _pass_obvious(self) -> tuple[Board, dict[Technique, int]]:
        """The board with its obvious keeps, and the cells that each technique kept.

        One pass is enough: these keeps follow from shaded cells alone.
        """
        board, passed = self.board, {}
        for technique in self._logic.genre.techniques:
            if technique.obvious:
                before = board
                for move in self._logic.moves(before, [technique]):
                    board = after(board, move.deduction)
                passed[technique] = board.kept ^ before.kept
        return board, passed

    def _dots(self) -> bool:
        """Whether the solver dots white cells, to judge by the neighbours of the shaded ones."""
        beside = self._grid.beside(self.board.shaded)
        return 2 * (beside & self.board.kept).bit_count() >= beside.bit_count()

    def _search(self, board: Board) -> Deduction:
        """The cell of the solution from which the techniques get furthest."""

        def progress(given: Board) -> int:
            self._look_at_clock()
            trial = Trial(self._logic, given)
            trial.advance(board, math.inf)
            return trial.found.settled.bit_count()

        cells = each(self._grid.open(board))
        shade, keep = max(
            (Board(cell & self.solution, cell & ~self.solution) for cell in cells), key=progress
        )
        opposite = "white" if shade else "shaded"
        clause = (
            "found by search, as no technique or chain of them applies here. "
            f"The puzzle has no solution with {names(self._grid, shade | keep)} {opposite}"
        )
        return Deduction(shade, keep, lambda: Reason(0, clause))

    def _look_at_clock(self) -> None:
        if time.monotonic() > self._deadline:
            raise self._out_of_time()

    def _out_of_time(self) -> HintError:
        return HintError(
            f"Working out the hints took more than {self._timeout:g} s; allow longer with --timeout."
        )


def _first_useful(steps: Iterator[Named]) -> Named:
    """The first step on the way to the next shaded cell or supposition.

    Someone who leaves white cells undotted has made many keeps that the page does not show. Those that
    lead nowhere are passed over, or the same idle keep would be the hint every time.
    """
    keeps: list[Named] = []
    for useful in steps:
        if useful[1].shade or useful[0] in (SUPPOSE, SEARCH):
            break
        keeps.append(useful)
    needed = useful[1].why().premises
    for name, deduction in reversed(keeps):
        if deduction.keep & needed:
            useful = name, deduction
            needed |= deduction.why().premises
    return useful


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
