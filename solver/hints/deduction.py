"""What a technique is, and what it finds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from solver.hints.board import Board, Grid
from solver.model import Corridor, Puzzle


class Reason(NamedTuple):
    """Why a deduction holds."""

    premises: int
    """The cells whose being shaded or kept it rests on."""
    clause: str
    """Words that ", so r1c1 stays white" can follow."""
    scene: int = 0
    """Further cells worth looking at, such as the rest of a room."""
    chain: tuple[Board, ...] = ()
    """A supposition, and then the cells that each numbered line settles."""
    contradiction: int = 0
    """Where the chain breaks a rule."""
    cases: tuple[tuple[Board, int], ...] = ()
    """A pattern's cases, each with the cells at which it breaks a rule, if it does."""


class Deduction(NamedTuple):
    """Open cells that a technique settles; none at all means that the board breaks a rule.

    Few deductions are ever told, so the reason is worked out only when `why` is called.
    """

    shade: int
    keep: int
    why: Callable[[], Reason]


Finder = Callable[[Any, Board, int], Iterator[Deduction]]
"""(the genre's grid, board, fresh) -> deductions. It need only look near `fresh`, the newly settled cells."""


class Level(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3
    EXPERT = 4


@dataclass(frozen=True)
class Technique:
    name: str
    level: Level
    find: Finder
    in_chains: Finder | None = None
    """How it is applied under a supposition. Patterns of clues alone are used up before any is made."""
    obvious: str = ""
    """For keeps that many people never dot: a few words that remind them why the cell is white."""


@dataclass(frozen=True)
class Genre:
    """All that the engine knows of a genre."""

    grid: Callable[[Puzzle, Corridor], Grid]
    techniques: tuple[Technique, ...]
    """Easiest first."""
    breaches: tuple[Finder, ...]
    """One for each way in which a partly solved board can break a rule."""


def broken(why: Callable[[], Reason]) -> Deduction:
    return Deduction(0, 0, why)
