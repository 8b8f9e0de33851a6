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


def clue_cell(room: Sequence[Cell]) -> Cell:
    """Where pzprjs keeps a room's clue: at the top of its leftmost column."""
    return min(room, key=lambda cell: (cell[1], cell[0]))


def room_clue(puzzle: Puzzle, room: Sequence[Cell]) -> Clue:
    """The one clue that pzprjs allows a room: its number, or else a ``?`` if it has any."""
    clues = [clue for row, col in room if (clue := puzzle.clues[row][col]) is not None]
    return next((clue for clue in clues if clue != "?"), clues[0] if clues else None)


def placed_clues(puzzle: Puzzle, room_clues: Sequence[Clue]) -> list[list[Clue]]:
    """A grid of the puzzle's size, with one clue for each room in the cell where pzprjs keeps it."""
    grid: list[list[Clue]] = [[None] * puzzle.cols for _ in range(puzzle.rows)]
    for room, clue in zip(puzzle.room_cells, room_clues, strict=True):
        row, col = clue_cell(room)
        grid[row][col] = clue
    return grid
