"""Heyawake and Hitori: the puzzle model, rule checker, search, hints and text formats."""

from solver.checker import violations
from solver.errors import PuzzleError, ShadescanError, UsageError
from solver.genres import GENRES
from solver.model import Cell, Clue, Corridor, Edge, Puzzle, Result, Status, Violation, rooms_from_walls
from solver.solving import other_corridor_solves, solve

__all__ = [
    "GENRES",
    "Cell",
    "Clue",
    "Corridor",
    "Edge",
    "Puzzle",
    "PuzzleError",
    "Result",
    "ShadescanError",
    "Status",
    "UsageError",
    "Violation",
    "other_corridor_solves",
    "rooms_from_walls",
    "solve",
    "violations",
]
