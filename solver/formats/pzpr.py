"""What the links and the files of pzprjs, the program behind puzz.link, have in common."""

from collections.abc import Sequence

from solver.genres import Genre, genre_named
from solver.model import Cell, Clue, Edge, Puzzle

_ALIASES = {"heyawacky": "heyawake"}


def pzpr_genre(name: str) -> Genre:
    """The genre that pzprjs calls by this name."""
    return genre_named(_ALIASES.get(name.lower(), name))


def edge_rows(rows: int, cols: int) -> tuple[list[list[Edge]], list[list[Edge]]]:
    """The upright edges, rows x (cols - 1), and the level ones, (rows - 1) x cols."""
    upright = [[(r, c, r, c + 1) for c in range(cols - 1)] for r in range(rows)]
    level = [[(r, c, r + 1, c) for c in range(cols)] for r in range(rows - 1)]
    return upright, level


def clue_cell(puzzle: Puzzle, room: Sequence[Cell]) -> Cell:
    """The cell with the one clue that pzprjs allows a room: its number, or else a ``?``, or else any cell."""
    rank: dict[Clue, int] = {"?": 1, None: 2}
    return min(room, key=lambda cell: rank.get(puzzle.clues[cell[0]][cell[1]], 0))
