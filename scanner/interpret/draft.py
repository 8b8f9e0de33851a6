"""A draft is one choice for every cell and edge of a reading. Costs are in nats: minus the log of the odds."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from scanner.model.notes import Mismatch, Note
from scanner.model.reading import Kind, Reading
from solver.model import Cell, Edge, Puzzle

# A cell's content is its number, or one of these.
BLANK, SYMBOL, HIDDEN = 100, 101, 102
FAINTEST_RIVAL = 1e-7  # odds beside the likeliest choice; the rules and the genre cannot outweigh lower ones
MOST_RIVALS = 200  # for cells; more than the search has time for

CellOrEdge = Cell | Edge


class Draft(NamedTuple):
    """The content of every cell that is not blank, and the edges that are walls."""

    contents: dict[Cell, int]
    walls: frozenset[Edge]

    def at(self, site: CellOrEdge) -> int:
        """A cell's content, or whether an edge is a wall."""
        return self.contents.get(site, BLANK) if len(site) == 2 else site in self.walls


class Change(NamedTuple):
    """Another choice at each of some sites, and how much less likely the picture makes that."""

    choices: frozenset[tuple[CellOrEdge, int]]
    cost: float


class Proposal(NamedTuple):
    """A draft as a puzzle: how unusual it is for its genre, and the sites that keep it from being certain."""

    puzzle: Puzzle
    cost: float
    flaws: tuple[CellOrEdge, ...]
    remarks: tuple[Note, ...] = ()  # on those flaws that break the genre's form


class Interpreter(NamedTuple):
    """What the scanner needs to know of a genre."""

    name: str
    has_walls: bool
    square_share: float  # of its published puzzles
    # What speaks against a grid being of this genre, in nats.
    signs: Callable[[Reading], dict[Mismatch, float]]
    usual_contents: Callable[[Reading], np.ndarray]  # the prior weight of each content
    propose: Callable[[Draft, int, int], Proposal]
    signs_in: Callable[[Puzzle], dict[Mismatch, float]] = lambda puzzle: {}  # more, if it has no one solution
    suits_larger: Callable[[Reading], bool] = lambda reading: False  # its numbers are those of a larger grid
    usual_oblongs: tuple[tuple[int, int], ...] = ()  # sizes, the shorter side first


def content_odds(reading: Reading) -> np.ndarray:
    """(rows, cols, 103): the probability of each content."""
    kinds = reading.kinds
    return np.concatenate(
        [reading.numbers * kinds[..., [Kind.NUMBER]], kinds[..., [Kind.BLANK, Kind.SYMBOL, Kind.HIDDEN]]],
        axis=2,
    )


def _runs(edges: Iterable[Edge], walls: frozenset[Edge]) -> list[list[Edge]]:
    """The straight runs of edges, given in reading order, that are all walls or all not, and that no wall meets."""
    runs: dict[Edge, list[Edge]] = {}  # by their last edge
    for edge in edges:
        r, c, r2, c2 = edge
        up, left = c2 - c, r2 - r
        last = r - up, c - left, r2 - up, c2 - left
        met = (*last[:2], r, c) in walls or (*last[2:], r2, c2) in walls
        goes_on = not met and (last in walls) == (edge in walls)
        runs[edge] = [*(runs.pop(last, ()) if goes_on else ()), edge]
    return list(runs.values())


def _wall_changes(odds: dict[Edge, float], walls: frozenset[Edge]) -> list[Change]:
    """For single edges and whole runs. What misleads at one edge of a run does so at all, so it costs their mean."""
    costs = {edge: abs(math.log(p / (1 - p))) if 0 < p < 1 else math.inf for edge, p in odds.items()}
    runs = [*([edge] for edge in odds), *(run for run in _runs(odds, walls) if len(run) > 1)]
    return [
        Change(frozenset((edge, edge not in walls) for edge in run), cost)
        for run in runs
        if (cost := sum(costs[edge] for edge in run) / len(run)) < -math.log(FAINTEST_RIVAL)
    ]


def first_draft(reading: Reading, genre: Interpreter) -> tuple[Draft, list[Change]]:
    """The likeliest draft, and every change that the picture allows, cheapest first."""
    weights = content_odds(reading) * genre.usual_contents(reading)
    best, odds = weights.argmax(axis=2), weights / weights.max(axis=2, keepdims=True)
    contents = {(r, c): int(best[r, c]) for r, c in np.argwhere(best != BLANK).tolist()}
    rivals = np.argwhere((odds > FAINTEST_RIVAL) & (np.arange(odds.shape[2]) != best[..., None]))
    costs = -np.log(odds[tuple(rivals.T)])
    cheapest = np.argsort(costs)[:MOST_RIVALS]
    changes = [
        Change(frozenset({((r, c), value)}), cost)
        for (r, c, value), cost in zip(rivals[cheapest].tolist(), costs[cheapest].tolist(), strict=True)
    ]
    walls = reading.wall_odds() if genre.has_walls else {}
    draft = Draft(contents, frozenset(edge for edge, p in walls.items() if p > 0.5))
    changes += _wall_changes(walls, draft.walls)
    return draft, sorted(changes, key=lambda change: change.cost)


def changed(draft: Draft, change: Change) -> Draft:
    """The draft after a change."""
    contents = draft.contents | {site: value for site, value in change.choices if len(site) == 2}
    switched = {site for site, _ in change.choices if len(site) == 4}
    return Draft({cell: value for cell, value in contents.items() if value != BLANK}, draft.walls ^ switched)
