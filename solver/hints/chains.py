"""Suppose that a cell were shaded, or white, and follow the techniques to a broken rule."""

import math
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from solver.hints import shading
from solver.hints.board import Board, Geometry, each, union
from solver.hints.deduction import Deduction, Reason
from solver.hints.logic import Logic
from solver.hints.parts import MaskedPart
from solver.hints.words import conclusion, names, next_to_shading, sentence

MOST_REPLAYS = 8
"""A chain that still changes after being worked out again this often is not told."""
MOST_COMPARED = 4
"""Working a chain out again can change its length, so this many of the shortest are, before one is chosen."""
IDLE_WORDS = 40
"""What it costs to learn a cell from which no shading follows, since another hard step must then be read."""
LOOK_AHEAD = 2
"""The rounds in which shading has to follow."""
EXTRA_ROUNDS = 1
"""A chain with this many more links than the fewest may still have fewer words."""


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
            self._round(board.plus(*self.found))

    def _round(self, board: Board) -> None:
        (shaded, kept), still_open = self.found, ~board.settled
        fresh, self.fresh = self.fresh, 0
        for shade, keep, why in self._logic.consequences(board, fresh):
            if not shade | keep:
                self.chain = Chain(self._supposed, _trace(self._trail, why()))
                return
            # Where two deductions disagree the first stands; the next round finds the other's rule broken.
            if (shade | keep) & still_open:
                self._trail.append(Deduction(shade & still_open, keep & still_open, why))
                shaded |= shade & still_open
                kept |= keep & still_open
                still_open &= ~(shade | keep)
        self.found, self.fresh = Board(shaded, kept), (shaded | kept) & ~board.settled


class Chains:
    """Finds the chain that is shortest to read on each of a series of boards, each of which adds to the one before.

    A trial is carried over while nothing is settled near it, which makes a long walk several times faster.
    """

    def __init__(self, logic: Logic, look_at_clock: Callable[[], None]) -> None:
        self._logic, self._look_at_clock = logic, look_at_clock
        self._trials: dict[Board, Trial] = {}
        self._settled = 0

    def suppose(self, board: Board, cells: int, most_links: float = math.inf) -> Deduction | None:
        """Settle the one of `cells` whose opposite has the shortest chain to a broken rule."""
        near = self._logic.near(board, board.settled & ~self._settled)
        carried = {key: trial for key, trial in self._trials.items() if not trial.found.settled & near}
        self._settled = board.settled
        chain = self._shortest(board, cells, carried, most_links)
        if chain is None and carried:  # A change can matter from afar, so look afresh before giving up.
            chain = self._shortest(board, cells, {}, most_links)
        if chain is None:
            return None
        keep, shade = chain.supposed
        return Deduction(shade, keep, partial(_why_chain, self._logic.grid, board, chain))

    def _shortest(
        self, board: Board, cells: int, carried: dict[Board, Trial], most_links: float
    ) -> Chain | None:
        """Advance all trials together. A round adds a link, so stop soon after the length of the best chain."""
        self._trials = {
            supposed: carried.get(supposed) or Trial(self._logic, supposed)
            for cell in each(cells & self._logic.grid.open(board))
            for supposed in (Board(shaded=cell), Board(kept=cell))
        }
        trials, rounds = list(self._trials.values()), 0
        found: list[Chain] = []
        while trials and rounds < min([most_links, *(len(chain.links) + EXTRA_ROUNDS for chain in found)]):
            rounds += 1
            for trial in trials:
                self._look_at_clock()
                trial.advance(board, rounds)
            found += [trial.chain for trial in trials if trial.chain]
            trials = [trial for trial in trials if trial.fresh]
        effort = partial(self._effort, board)
        allowed = sorted((chain for chain in found if len(chain.links) <= most_links), key=effort)
        replayed = filter(None, (_in_order(self._logic, board, chain) for chain in allowed))
        return min(islice(replayed, MOST_COMPARED), key=effort, default=None)

    def _effort(self, board: Board, chain: Chain) -> tuple[int, bool]:
        """Fewest words; then a supposed shading, which is the more natural thing to try."""
        outcome = Trial(self._logic, Board(chain.supposed.kept, chain.supposed.shaded))
        outcome.advance(board, LOOK_AHEAD)
        words = sum(len(part.text.split()) for part in _lines(self._logic.grid, chain))
        return words + (0 if outcome.found.shaded else IDLE_WORDS), not chain.supposed.shaded


def _trace(trail: list[Deduction], breach: Reason) -> list[Link]:
    """The steps on which the broken rule rests, and then that rule."""
    links, needed = [Link(0, 0, breach)], breach.premises
    for shade, keep, why in reversed(trail):
        if (shade | keep) & needed:
            links.append(Link(shade & needed, keep & needed, why()))
            needed |= links[-1].reason.premises
    return links[::-1]


def _in_order(logic: Logic, board: Board, chain: Chain) -> Chain | None:
    """The chain with each link worked out again, on the board exactly as the links before it leave it.

    A trial makes all the deductions of a round from one board, so one link can take for open a cell that
    another has just settled. Working them out again can show a shorter way, so repeat until nothing changes.
    """
    for _ in range(MOST_REPLAYS):
        if not (replayed := _replay(logic, board, chain)):
            break
        trail, breach = replayed
        chain = Chain(chain.supposed, _trace(trail, breach))
        if [step[:2] for step in trail] == [link[:2] for link in chain.links[:-1]]:
            return chain
    return None


def _replay(logic: Logic, board: Board, chain: Chain) -> tuple[list[Deduction], Reason] | None:
    """Settle the chain's cells in their order, one deduction at a time, up to the first broken rule."""
    trail: list[Deduction] = []
    before, board = board.settled, board.plus(*chain.supposed)
    while True:
        options = []
        for deduction in logic.consequences(board, board.settled & ~before):
            if not deduction.cells:
                return trail, deduction.why()
            options.append(deduction)
        if not options:
            return None
        # The neighbours of a cell come straight after it, to be told in the same line.
        white = union(link.keep for link in chain.links)
        beside = (
            one._replace(keep=one.keep & white)
            for one in shading.neighbours(logic.grid, board, board.shaded & ~before)
            if one.keep & white
        )
        as_told = (
            Deduction(shade & link.shade, keep & link.keep, why)
            for link in chain.links
            for shade, keep, why in options
            if shade & link.shade or keep & link.keep
        )
        trail.append(next(beside, None) or next(as_told, options[0]))
        board = board.plus(trail[-1].shade, trail[-1].keep)


def _lines(grid: Geometry, chain: Chain) -> list[MaskedPart]:
    """The numbered lines, each with all that is supposed by its end. The neighbours of a shaded cell share its line."""
    supposed, (*links, end) = chain
    opening = f"suppose {names(grid, supposed.settled)} were {'shaded' if supposed.shaded else 'white'}"
    groups = [(Link(*supposed, Reason(0, opening)), 0)]
    for link in links:
        last, beside = groups[-1]
        if not link.shade and not link.keep & ~grid.beside(last.shade):
            groups[-1] = last, beside | link.keep
        else:
            groups.append((link, 0))
    lines: list[MaskedPart] = []
    state = Board()
    for number, ((shade, keep, reason), beside) in enumerate([*groups, (end, 0)], 1):
        if reason.aside:
            lines.append(reason.aside._replace(if_shaded=state.shaded, if_white=state.kept))
        state, new = state.plus(shade, keep | beside), shade | keep | beside
        if not new:
            line = reason.shown(f"but now {reason.clause}", contradiction=reason.scene or reason.premises)
        else:
            line = reason.shown(f"{reason.clause}, so {conclusion(grid, shade, keep)}" if lines else opening)
        text = f"({number}) {line.text}"
        if beside:
            text += f" {next_to_shading(grid.cells(beside), shade.bit_count(), alone=not keep)}"
        lines.append(line._replace(text=text, if_shaded=state.shaded, if_white=state.kept, new=new))
    return lines


def _why_chain(grid: Geometry, board: Board, chain: Chain) -> Reason:
    lines, (keep, shade) = _lines(grid, chain), chain.supposed
    involved = union(link.reason.premises for link in chain.links)
    verdict = MaskedPart(sentence(f"that cannot be, so {conclusion(grid, shade, keep)}"), shade, keep)
    return Reason(
        involved & board.settled,
        "that cannot be",
        involved,
        parts=(*lines, verdict),
        primer=next((link.reason.primer for link in chain.links if link.reason.primer), ()),
        chain=tuple(Board(line.new & line.if_shaded, line.new & line.if_white) for line in lines if line.new),
        contradiction=lines[-1].contradiction,
    )
