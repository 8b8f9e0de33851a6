"""The one bounded loop over the solver: weighs the likeliest drafts by the picture, the genre and the rules.

A published puzzle has one solution, so a draft without one pays for it. It is not ruled out, because
misprints exist, and a draft with one is not proved, because a wrong number can leave one too.
"""

import heapq
import math
import time
from collections.abc import Iterator
from typing import NamedTuple

from scanner.interpret.draft import HIDDEN, Change, Draft, Interpreter, Proposal, changed, first_draft
from scanner.model.reading import Reading
from solver import other_corridor_solves, solve
from solver.model import Corridor, Puzzle, Result, Status

# All in nats.
MISPRINT = 6.0  # a draft with no solution, or with several
OPEN_QUESTION = 1.0  # one whose solutions cannot be counted: a clue is unknown, or time ran out
OTHER_CORRIDOR = 1.0  # one that has a single solution only under the other reading of the corridor rule
UNTRIED = 1.5  # one that was not solved: about a quarter of changes leave a puzzle its one solution
NEGLIGIBLE = 6.5  # behind the best draft
#: This much further behind, a draft is still expanded: one repair can raise the cost before a second lowers it
DETOUR = 7.5

MOST_DRAFTS = 400
MOST_SOLVES = 80
MOST_CHANGES = 60  # tried on any one draft


class Candidate(NamedTuple):
    """A draft that has been solved, and its whole cost."""

    draft: Draft
    proposal: Proposal
    result: Result
    cost: float


def _meaning(puzzle: Puzzle) -> object:
    """A puzzle apart from which cell of its room holds each clue, which one that stands on a line leaves open."""
    if not puzzle.rooms:
        return puzzle
    return puzzle.walls, [{puzzle.clues[r][c] for r, c in room} - {None} for room in puzzle.room_cells]


class Weighing(NamedTuple):
    """The candidates, best first."""

    candidates: tuple[Candidate, ...]
    unreached: float  # the probability that the page shows a draft for which there was no time
    surprise: float  # how much more the best costs than the likeliest draft did before it was solved

    @property
    def complete(self) -> bool:
        return self.unreached < 0.5

    @property
    def rivals(self) -> list[tuple[Candidate, float]]:
        """The candidates that are another puzzle than the best, each with its share."""
        best = _meaning(self.candidates[0].proposal.puzzle)
        return [(each, share) for each, share in self.shares() if _meaning(each.proposal.puzzle) != best]

    @property
    def rival_share(self) -> float:
        return sum(share for _, share in self.rivals)

    def shares(self) -> Iterator[tuple[Candidate, float]]:
        """Each candidate with the probability that it is what the page shows."""
        weights = [math.exp(self.candidates[0].cost - each.cost) for each in self.candidates]
        return zip(self.candidates, (weight / sum(weights) for weight in weights), strict=True)


def _rules_cost(puzzle: Puzzle, status: Status, hidden: bool) -> float:
    """An unknown clue excuses several solutions only where a `hidden` cell was seen in the picture."""
    if status == Status.SOLVED:
        return 0.0
    unknown = hidden and status == Status.MULTIPLE and any("?" in row for row in puzzle.clues)
    return OPEN_QUESTION if unknown or status == Status.TIMEOUT else MISPRINT


class _Queue:
    """Drafts not yet solved, cheapest by picture and genre first. Each is a change to the first draft."""

    def __init__(self, reading: Reading, genre: Interpreter) -> None:
        self._size, self._genre = (reading.rows, reading.cols), genre
        self._first, self._changes = first_draft(reading, genre)
        self.hidden = HIDDEN in self._first.contents.values()
        self._seen: set[object] = set()  # the choices of each
        self.heap: list[tuple[float, int, Change, Draft, Proposal]] = []
        # The lowest cost, by the picture, of a draft for which there was no room.
        self.overflowed_at = math.inf
        self._push(Change(frozenset(), 0.0))

    def _push(self, change: Change) -> None:
        self._seen.add(change.choices)
        draft = changed(self._first, change)
        proposal = self._genre.propose(draft, *self._size)
        heapq.heappush(self.heap, (change.cost + proposal.cost, len(self._seen), change, draft, proposal))

    def extend(self, so_far: Change, dearest: float) -> None:
        """Add the drafts that are one change further on, up to a cost by the picture."""
        sites = {site for site, _ in so_far.choices}
        for rank, change in enumerate(self._changes):
            both = Change(so_far.choices | change.choices, so_far.cost + change.cost)
            if both.cost > dearest:
                return
            if both.choices in self._seen or any(site in sites for site, _ in change.choices):
                continue
            if len(self._seen) >= MOST_DRAFTS or rank >= MOST_CHANGES:
                self.overflowed_at = min(self.overflowed_at, both.cost)
                return
            self._push(both)


def weigh(reading: Reading, genre: Interpreter, corridor: Corridor, deadline: float) -> Weighing:
    """Solve drafts, likeliest first, until the rest are negligible or the budget is spent."""
    queue = _Queue(reading, genre)
    results: dict[Puzzle, Result] = {}
    candidates: list[Candidate] = []
    best, usual = math.inf, 0.0  # the best cost so far, and the part of it that its rivals will pay too
    cheapest = math.inf  # by picture and genre alone
    while queue.heap and queue.heap[0][0] < best + NEGLIGIBLE + DETOUR:
        if candidates and (len(results) >= MOST_SOLVES or time.monotonic() > deadline):
            break
        cost, _, change, draft, proposal = heapq.heappop(queue.heap)
        cheapest = min(cheapest, cost)
        if cost < best + NEGLIGIBLE:
            puzzle = proposal.puzzle
            if puzzle not in results:
                results[puzzle] = solve(puzzle, corridor, deadline - time.monotonic(), explain=False)
            rules = _rules_cost(puzzle, results[puzzle].status, queue.hidden)
            if rules == MISPRINT and other_corridor_solves(puzzle, corridor, deadline - time.monotonic()):
                rules = OTHER_CORRIDOR
            cost += rules
            candidates.append(Candidate(draft, proposal, results[puzzle], cost))
            if cost < best:
                best, usual = cost, 0.0 if proposal.flaws else proposal.cost
        queue.extend(change, best - usual + NEGLIGIBLE)
    unreached = min(queue.heap[0][0] if queue.heap else math.inf, queue.overflowed_at + usual)
    share = 1 / (1 + math.exp(min(unreached + UNTRIED - best, 100)))
    return Weighing(tuple(sorted(candidates, key=lambda each: each.cost)), share, best - cheapest)
