"""A draft is one choice for every cell and edge of a reading. Costs are in nats: minus the log of the odds."""

from collections.abc import Callable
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
    """Another choice at one site, and how much less likely the picture makes it."""

    site: CellOrEdge
    value: int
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


def first_draft(reading: Reading, genre: Interpreter) -> tuple[Draft, list[Change]]:
    """The likeliest draft, and every change that the picture allows, cheapest first."""
    weights = content_odds(reading) * genre.usual_contents(reading)
    best, odds = weights.argmax(axis=2), weights / weights.max(axis=2, keepdims=True)
    contents = {(r, c): int(best[r, c]) for r, c in np.argwhere(best != BLANK).tolist()}
    rivals = np.argwhere((odds > FAINTEST_RIVAL) & (np.arange(odds.shape[2]) != best[..., None]))
    costs = -np.log(odds[tuple(rivals.T)])
    cheapest = np.argsort(costs)[:MOST_RIVALS]
    changes = [
        Change((r, c), value, cost)
        for (r, c, value), cost in zip(rivals[cheapest].tolist(), costs[cheapest].tolist(), strict=True)
    ]
    walls = reading.wall_odds() if genre.has_walls else {}
    changes += [
        Change(edge, p <= 0.5, abs(float(np.log(p / (1 - p)))))
        for edge, p in walls.items()
        if FAINTEST_RIVAL < p < 1 - FAINTEST_RIVAL
    ]
    draft = Draft(contents, frozenset(edge for edge, p in walls.items() if p > 0.5))
    return draft, sorted(changes, key=lambda change: change.cost)


def changed(draft: Draft, changes: list[Change]) -> Draft:
    """The draft after these changes."""
    contents = draft.contents | {change.site: change.value for change in changes if len(change.site) == 2}
    switched = {change.site for change in changes if len(change.site) == 4}
    return Draft({cell: value for cell, value in contents.items() if value != BLANK}, draft.walls ^ switched)
