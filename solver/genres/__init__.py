"""The genre interface. Every genre has the two shared rules, and adds its own in one module."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from solver.errors import PuzzleError

if TYPE_CHECKING:
    from solver.model import Cell, Corridor, Puzzle, Violation
    from solver.search.constraints import Constraints

GENRES = ("heyawake", "hitori")  # modules of this package, each named as on puzz.link and holding a GENRE


@dataclass(frozen=True)
class Genre:
    """A genre's own rules, stated twice with no code in common so that each can test the other.

    ``constraints`` is for the search. ``violations`` is for the checker, and takes the shaded cells.
    """

    name: str
    has_rooms: bool
    constraints: Callable[[Puzzle, Corridor], Constraints]
    violations: Callable[[Puzzle, frozenset[Cell], Corridor], Iterable[Violation]]

    @property
    def title(self) -> str:
        """The name as a sentence spells it."""
        return self.name.capitalize()


def genre_named(name: object) -> Genre:
    """The genre of that name, in upper or lower case."""
    key = name.strip().lower() if isinstance(name, str) else None
    if key not in GENRES:
        raise PuzzleError(f"The genre is {reprlib.repr(name)}; Shadescan knows {' and '.join(GENRES)}.")
    return _load(key)


@cache
def _load(name: str) -> Genre:
    genre: Genre = import_module(f"{__name__}.{name}").GENRE
    return genre
