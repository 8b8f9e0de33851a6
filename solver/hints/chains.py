"""Suppose that a cell were shaded, or white, and follow the techniques to a broken rule."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from solver.hints.board import Board, Grid, each
from solver.hints.deduction import Deduction, Reason
from solver.hints.logic import Logic
from solver.hints.words import conclusion, names, sentence


class Link(NamedTuple):
    """One step of a chain, cut down to the cells that later steps use."""

    shade: int
    keep: int
    reason: Reason


class Trial:
    """The consequences of one supposition, found a round at a time so that near ones come first."""

    def __init__(self, logic: Logic, board: Board, supposed: Board) -> None:
        self._logic = logic
        self.supposed = supposed
        self.board = Board(board.shaded | supposed.shaded, board.kept | supposed.kept)
        self.fresh = supposed.settled
        self.breach: Deduction | None = None
        self._trail: list[Deduction] = []

    def advance(self) -> None:
        """Draw what follows from the last round. `fresh` is 0 once nothing more will."""
        shaded, kept = self.board
        before = shaded | kept
        for deduction in self._logic.consequences(self.board, self.fresh):
            shade, keep, why = deduction
            if not shade | keep:
                self.breach, self.fresh = deduction, 0
                return
            # Where two deductions disagree the first stands; the next round finds the other's rule broken.
            if (shade | keep) & (still_open := ~(shaded | kept)):
                self._trail.append(Deduction(shade & still_open, keep & still_open, why))
                shaded |= shade & still_open
                kept |= keep & still_open
        self.board, self.fresh = Board(shaded, kept), (shaded | kept) ^ before

    def chain(self, breach: Deduction) -> list[Link]:
        """The steps on which the broken rule rests, and then that rule."""
        links = [Link(0, 0, breach.why())]
        needed = links[0].reason.premises
        for shade, keep, why in reversed(self._trail):
            if (shade | keep) & needed:
                links.append(Link(shade & needed, keep & needed, why()))
                needed |= links[-1].reason.premises
        return links[::-1]


def suppose(logic: Logic, board: Board, look_at_clock: Callable[[], None]) -> Deduction | None:
    """Settle the cell whose opposite has the shortest chain to a broken rule.

    All trials advance together. A chain found in round n has about n links or more, so the search stops
    once the rounds outnumber the links of the best chain.
    """
    trials = [Trial(logic, board, supposed) for supposed in _suppositions(logic.grid, board)]
    best: tuple[Board, list[Link]] | None = None
    rounds = 0
    while trials and (best is None or rounds + 1 < len(best[1])):
        rounds += 1
        for trial in trials:
            look_at_clock()
            trial.advance()
            if trial.breach:
                links = trial.chain(trial.breach)
                if best is None or len(links) < len(best[1]):
                    best = trial.supposed, links
        trials = [trial for trial in trials if trial.fresh]
    if best is None:
        return None
    supposed, links = best
    return Deduction(supposed.kept, supposed.shaded, partial(_why_chain, logic.grid, board, supposed, links))


def _suppositions(grid: Grid, board: Board) -> Iterator[Board]:
    """Shading comes first, and so wins a tie: it is the more natural thing to try."""
    yield from (Board(shaded=cell) for cell in each(grid.open(board)))
    yield from (Board(kept=cell) for cell in each(grid.open(board)))


def _why_chain(grid: Grid, board: Board, supposed: Board, links: list[Link]) -> Reason:
    lines = [f"Suppose {names(grid, supposed.settled)} were {'shaded' if supposed.shaded else 'white'}."]
    involved = 0
    for number, (shade, keep, reason) in enumerate(links, 1):
        involved |= reason.premises
        clause = (
            f"{reason.clause}, so {conclusion(grid, shade, keep)}" if shade | keep else f"now {reason.clause}"
        )
        lines.append(f"({number}) {sentence(clause)}")
    return Reason(involved & board.settled, "\n".join([*lines, "That breaks the rules"]), involved)
