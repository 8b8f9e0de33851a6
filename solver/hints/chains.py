"""Suppose that a cell were shaded, or white, and follow the techniques to a broken rule."""

from collections.abc import Callable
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


class Chain(NamedTuple):
    supposed: Board
    links: list[Link]
    """The last is the broken rule."""


class Trial:
    """The consequences of one supposition, found a round at a time so that near ones come first."""

    def __init__(self, logic: Logic, supposed: Board) -> None:
        self._logic, self._supposed = logic, supposed
        self._trail: list[Deduction] = []
        self._rounds = 0
        self.found = supposed
        """The cells that the supposition settles, itself included."""
        self.fresh = supposed.settled
        """Those of the last round; 0 once nothing more follows."""
        self.chain: Chain | None = None

    def advance(self, board: Board, rounds: float) -> None:
        """Go on until `rounds` have been taken in all, a rule breaks, or nothing more follows."""
        while self.fresh and self._rounds < rounds:
            self._rounds += 1
            self._round(Board(board.shaded | self.found.shaded, board.kept | self.found.kept))

    def _round(self, board: Board) -> None:
        (shaded, kept), still_open = self.found, ~board.settled
        fresh, self.fresh = self.fresh, 0
        for shade, keep, why in self._logic.consequences(board, fresh):
            if not shade | keep:
                self.chain = self._trace(why())
                return
            # Where two deductions disagree the first stands; the next round finds the other's rule broken.
            if (shade | keep) & still_open:
                self._trail.append(Deduction(shade & still_open, keep & still_open, why))
                shaded |= shade & still_open
                kept |= keep & still_open
                still_open &= ~(shade | keep)
        self.found, self.fresh = Board(shaded, kept), (shaded | kept) & ~board.settled

    def _trace(self, breach: Reason) -> Chain:
        """The steps on which the broken rule rests, and then that rule."""
        links, needed = [Link(0, 0, breach)], breach.premises
        for shade, keep, why in reversed(self._trail):
            if (shade | keep) & needed:
                links.append(Link(shade & needed, keep & needed, why()))
                needed |= links[-1].reason.premises
        return Chain(self._supposed, links[::-1])


class Chains:
    """Finds the shortest chain on each of a series of boards, each of which adds to the one before.

    A trial is carried over while nothing is settled near it, which makes a long walk several times faster.
    """

    def __init__(self, logic: Logic, look_at_clock: Callable[[], None]) -> None:
        self._logic, self._look_at_clock = logic, look_at_clock
        self._trials: dict[Board, Trial] = {}
        self._settled = 0

    def suppose(self, board: Board) -> Deduction | None:
        """Settle the cell whose opposite has the shortest chain to a broken rule."""
        near = self._logic.near(board, board.settled & ~self._settled)
        carried = {key: trial for key, trial in self._trials.items() if not trial.found.settled & near}
        self._settled = board.settled
        chain = self._shortest(board, carried)
        if chain is None and carried:  # A change can matter from afar, so look afresh before giving up.
            chain = self._shortest(board, {})
        if chain is None:
            return None
        keep, shade = chain.supposed
        return Deduction(shade, keep, partial(_why_chain, self._logic.grid, board, chain))

    def _shortest(self, board: Board, carried: dict[Board, Trial]) -> Chain | None:
        """Advance all trials together. A round adds a link, so stop at the length of the best chain."""
        self._trials = {
            supposed: carried.get(supposed) or Trial(self._logic, supposed)
            for cell in each(self._logic.grid.open(board))
            for supposed in (Board(shaded=cell), Board(kept=cell))
        }
        trials, rounds = list(self._trials.values()), 0
        best: Chain | None = None
        while trials and (best is None or rounds < len(best.links)):
            rounds += 1
            for trial in trials:
                self._look_at_clock()
                trial.advance(board, rounds)
                if trial.chain:
                    best = min(best or trial.chain, trial.chain, key=_effort)
            trials = [trial for trial in trials if trial.fresh]
        return best


def _effort(chain: Chain) -> tuple[int, bool, int]:
    """Fewest links; then a supposed shading, which is the more natural thing to try; then fewest words."""
    return len(chain.links), not chain.supposed.shaded, sum(len(link.reason.clause) for link in chain.links)


def _why_chain(grid: Grid, board: Board, chain: Chain) -> Reason:
    supposed, links = chain
    lines = [f"(1) Suppose {names(grid, supposed.settled)} were {'shaded' if supposed.shaded else 'white'}."]
    involved = 0
    for number, (shade, keep, reason) in enumerate(links, 2):
        involved |= reason.premises
        clause = (
            f"{reason.clause}, so {conclusion(grid, shade, keep)}" if shade | keep else f"now {reason.clause}"
        )
        lines.append(f"({number}) {sentence(clause)}")
    return Reason(
        involved & board.settled,
        "\n".join([*lines, "This is a dead end"]),
        involved,
        chain=(supposed, *(Board(link.shade, link.keep) for link in links[:-1])),
        contradiction=links[-1].reason.scene or links[-1].reason.premises,
    )
