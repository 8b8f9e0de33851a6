"""The rules that each genre adds to the two shared ones, in a module that has the genre's name."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import NamedTuple

from solver.model import HAS_ROOMS, Cell, Corridor, Puzzle, Violation, known_genre
from solver.search.constraints import Constraints

GENRES = tuple(HAS_ROOMS)


class Genre(NamedTuple):
    """A genre's own rules, stated twice with no code in common so that each can test the other.

    ``constraints`` is for the search. ``violations`` is for the checker, and takes the shaded and kept cells.
    """

    name: str
    has_rooms: bool
    constraints: Callable[[Puzzle, Corridor], Constraints]
    violations: Callable[[Puzzle, frozenset[Cell], frozenset[Cell], Corridor], Iterable[Violation]]


def genre_named(name: str) -> Genre:
    """The genre of that name, in upper or lower case."""
    name = known_genre(name)
    rules = import_module(f"{__name__}.{name}")
    return Genre(name, HAS_ROOMS[name], rules.constraints, rules.violations)
