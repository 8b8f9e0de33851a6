"""Choose the inferences: the easiest one again and again, or those that lead to some cells."""

import math
from collections.abc import Callable, Iterable, Iterator

from solver.hints.board import Board, each
from solver.hints.catalogue import CATALOGUE, SEARCH, SUPPOSE
from solver.hints.chains import Chains, Trial
from solver.hints.deduction import Choice, Deduction, Inference, Reason, Technique
from solver.hints.logic import Logic
from solver.hints.patterns import find_pattern
from solver.hints.words import names


class Route:
    """The inferences of one puzzle. `solution`, its shaded cells, is used only where no technique applies."""

    def __init__(self, logic: Logic, solution: int, look_at_clock: Callable[[], None]) -> None:
        self._logic, self._grid = logic, logic.grid
        self._solution, self._look_at_clock = solution, look_at_clock
        self._barren: set[Choice] = set()

    def onward(self, board: Board, preferred: int = 0) -> Iterator[Inference]:
        """The easiest inference, until all is settled. Of equally easy ones, one that settles a `preferred` cell."""
        chains, direct = Chains(self._logic, self._look_at_clock), self._logic.genre.direct
        while self._grid.open(board):
            self._look_at_clock()
            inference = self._first(board, direct, preferred) if preferred else None
            wanted = self._logic.worth_settling(board)
            inference = inference or self._first(board, direct, wanted) or self._beyond_direct(board, wanted)
            if inference is None:
                chain = chains.suppose(board, wanted)
                inference = Inference(SUPPOSE, chain) if chain else Inference(SEARCH, self._search(board))
            yield inference
            board = board.plus(inference.deduction.shade, inference.deduction.keep)

    def towards(self, board: Board, cells: int) -> list[Inference]:
        """The easiest inferences that it takes to settle one of these open cells. The board has its obvious keeps."""
        if inference := self._first(board, self._logic.genre.direct, cells):
            return [inference]
        options = [[inference]] if (inference := self._beyond_direct(board, cells)) else []
        options.append(
            needed_for(self.onward(board, cells), lambda inference: bool(inference.deduction.cells & cells))
        )
        best = min(options, key=_effort)
        most_links = _effort(best) - CATALOGUE[SUPPOSE].effort - 1
        chain = Chains(self._logic, self._look_at_clock).suppose(board, cells, most_links)
        return [Inference(SUPPOSE, chain)] if chain else best

    def _beyond_direct(self, board: Board, cells: int) -> Inference | None:
        """A pattern, or else a count."""
        pattern = find_pattern(self._logic, board, cells, self._look_at_clock, self._barren)
        return pattern or self._first(board, self._logic.genre.counting, cells)

    def _first(self, board: Board, techniques: Iterable[Technique], cells: int) -> Inference | None:
        """An inference of the first technique that settles one of `cells`, and as few other cells as it can."""
        for technique in techniques:
            inferences: Iterator[Inference] = (
                inference
                for inference in self._logic.inferences(board, [technique])
                if inference.deduction.cells & cells
            )
            if cells != self._grid.all:
                inferences = iter(
                    sorted(inferences, key=lambda inference: (inference.deduction.cells & ~cells).bit_count())
                )
            if inference := next(inferences, None):
                return inference
        return None

    def _search(self, board: Board) -> Deduction:
        """The cell of the solution from which the techniques get furthest."""

        def progress(given: Board) -> int:
            self._look_at_clock()
            trial = Trial(self._logic, given)
            trial.advance(board, math.inf)
            return trial.found.settled.bit_count()

        cells = each(self._grid.open(board))
        shade, keep = max(
            (Board(cell & self._solution, cell & ~self._solution) for cell in cells), key=progress
        )
        clause = (
            "found by search, as no technique or chain of them applies here. "
            f"The puzzle has no solution with {names(self._grid, shade | keep)} {'white' if shade else 'shaded'}"
        )
        return Deduction(shade, keep, lambda: Reason(0, clause))


def _effort(inferences: list[Inference]) -> int:
    """The points of the inferences, and one for each line that there is to read."""
    return sum(CATALOGUE[name].effort + max(1, len(deduction.why().chain)) for name, deduction in inferences)


def needed_for(inferences: Iterable[Inference], is_goal: Callable[[Inference], bool]) -> list[Inference]:
    """The first inference that is a goal (or else the last), after those of the earlier inferences that it rests on."""
    earlier = []
    for inference in inferences:
        earlier.append(inference)
        if is_goal(inference):
            break
    needed = [earlier.pop()]
    premises = needed[0].deduction.why().premises
    for inference in reversed(earlier):
        if inference.deduction.cells & premises:
            needed.append(inference)
            premises |= inference.deduction.why().premises
    return needed[::-1]
