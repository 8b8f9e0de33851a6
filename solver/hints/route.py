"""Choose the moves: the easiest one again and again, or those that lead to some cells."""

import math
from collections.abc import Callable, Iterable, Iterator

from solver.hints.board import Board, each
from solver.hints.chains import Chains, Trial
from solver.hints.deduction import Choice, Deduction, Move, Reason, Technique
from solver.hints.lessons import LESSONS, SEARCH, SUPPOSE
from solver.hints.logic import Logic
from solver.hints.patterns import find_pattern
from solver.hints.words import names


class Route:
    """The moves of one puzzle. `solution`, its shaded cells, is used only where no technique applies."""

    def __init__(self, logic: Logic, solution: int, look_at_clock: Callable[[], None]) -> None:
        self._logic, self._grid = logic, logic.grid
        self._solution, self._look_at_clock = solution, look_at_clock
        self._barren: set[Choice] = set()

    def onward(self, board: Board, preferred: int = 0) -> Iterator[Move]:
        """The easiest move until every cell is settled. Of equally easy ones, one that settles a `preferred` cell."""
        chains, everywhere = Chains(self._logic, self._look_at_clock), self._grid.all
        while self._grid.open(board):
            self._look_at_clock()
            move = self._first(board, self._logic.genre.direct, preferred) if preferred else None
            move = move or self._without_supposing(board, everywhere)
            if move is None:
                chain = chains.suppose(board, everywhere)
                move = Move(SUPPOSE, chain) if chain else Move(SEARCH, self._search(board))
            yield move
            board = board.plus(move.deduction.shade, move.deduction.keep)

    def towards(self, board: Board, cells: int) -> list[Move]:
        """The easiest moves that it takes to settle one of these open cells. The board has its obvious keeps."""
        if move := self._first(board, self._logic.genre.direct, cells):
            return [move]
        options = [[move]] if (move := self._without_supposing(board, cells)) else []
        options.append(needed_for(self.onward(board, cells), lambda move: bool(move.deduction.cells & cells)))
        best = min(options, key=_effort)
        most_links = _effort(best) - LESSONS[SUPPOSE].effort - 1
        chain = Chains(self._logic, self._look_at_clock).suppose(board, cells, most_links)
        return [Move(SUPPOSE, chain)] if chain else best

    def _without_supposing(self, board: Board, cells: int) -> Move | None:
        genre = self._logic.genre
        return (
            self._first(board, genre.direct, cells)
            or find_pattern(self._logic, board, cells, self._look_at_clock, self._barren)
            or self._first(board, genre.counting, cells)
        )

    def _first(self, board: Board, techniques: Iterable[Technique], cells: int) -> Move | None:
        """A move of the first technique that settles one of `cells`, and as few other cells as it can."""
        for technique in techniques:
            moves: Iterator[Move] = (
                move for move in self._logic.moves(board, [technique]) if move.deduction.cells & cells
            )
            if cells != self._grid.all:
                moves = iter(sorted(moves, key=lambda move: (move.deduction.cells & ~cells).bit_count()))
            if move := next(moves, None):
                return move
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


def _effort(moves: list[Move]) -> int:
    """The points of the moves, and one for each line that there is to read."""
    return sum(LESSONS[name].effort + max(1, len(deduction.why().chain)) for name, deduction in moves)


def needed_for(moves: Iterable[Move], is_goal: Callable[[Move], bool]) -> list[Move]:
    """The first move that is a goal (or else the last), after those of the earlier moves that it rests on."""
    earlier = []
    for move in moves:
        earlier.append(move)
        if is_goal(move):
            break
    needed = [earlier.pop()]
    premises = needed[0].deduction.why().premises
    for move in reversed(earlier):
        if move.deduction.cells & premises:
            needed.append(move)
            premises |= move.deduction.why().premises
    return needed[::-1]
