"""What a text says of one puzzle."""

from dataclasses import dataclass

from solver.model import Puzzle, Shading


@dataclass(frozen=True)
class MarkedPuzzle:
    """A puzzle, and the marks of someone who is solving it.

    ``marks`` is one string a row: ``#`` shaded, ``o`` kept, ``.`` untouched. It is None if the text has none.
    """

    puzzle: Puzzle
    marks: Shading | None = None
