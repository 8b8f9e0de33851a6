"""Heyawake and Hitori: the puzzle model, rule checker, search, hints and text formats.

Every function may be called from several threads, prints nothing, and raises only ShadescanError on bad
input. Each name is loaded on first use, so that importing the package costs next to nothing.
"""

from importlib import import_module

TYPE_CHECKING = False  # type checkers take this name as true, and importing typing for it takes milliseconds
if TYPE_CHECKING:
    from solver.checker import broken_rules, violations
    from solver.errors import PuzzleError, ShadescanError, UsageError
    from solver.formats import FORMATS, parse, parse_all, write
    from solver.genres import GENRES
    from solver.hints import Check, HintError, Part, Step, check, hint, rate, walk
    from solver.model import Cell, Clue, Corridor, Edge, Puzzle, Result, Status, Violation, rooms_from_walls
    from solver.solving import other_corridor_solves, solve

__all__ = [
    "FORMATS",
    "GENRES",
    "Cell",
    "Check",
    "Clue",
    "Corridor",
    "Edge",
    "HintError",
    "Part",
    "Puzzle",
    "PuzzleError",
    "Result",
    "ShadescanError",
    "Status",
    "Step",
    "UsageError",
    "Violation",
    "broken_rules",
    "check",
    "hint",
    "other_corridor_solves",
    "parse",
    "parse_all",
    "rate",
    "rooms_from_walls",
    "solve",
    "violations",
    "walk",
    "write",
]

_MODULES = ("errors", "model", "genres", "solving", "checker", "formats", "hints")  # lowest layer first

if not TYPE_CHECKING:

    def __getattr__(name):
        if name in __all__:
            for module in _MODULES:
                names = vars(import_module(f"{__name__}.{module}"))
                if name in names:
                    return globals().setdefault(name, names[name])
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
