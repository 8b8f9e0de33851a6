"""Game IDs of Singles, the Hitori in Simon Tatham's puzzle collection: ``COLSxROWS:CELLS`` or ``SIDE:CELLS``."""

import re

from solver.errors import PuzzleError
from solver.model import Puzzle, cell_name, check_size, quoted

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
SIDES = range(2, len(DIGITS) + 1)  # that Singles accepts

START = re.compile(r"(\d{1,9})(?:[x×](\d{1,9})|(?=\S++$))(?:d[a-z])?([:#])", re.IGNORECASE)


def read(game_id: str) -> Puzzle:
    """The Hitori in a game ID."""
    match = START.match(game_id)
    if not match:
        raise PuzzleError(f"Expected a game ID like 2x2:1122, found {quoted(game_id)}.")
    if match[3] == "#":
        raise PuzzleError(
            "This is a random seed, which only Singles can turn into a puzzle. Copy the game ID."
        )
    cols, rows, cells = int(match[1]), int(match[2] or match[1]), game_id[match.end() :].strip()
    check_size(rows, cols)
    if len(cells) != rows * cols:
        raise PuzzleError(
            f"Expected {rows * cols} cells after the colon of a Singles ID, found {len(cells)}."
        )
    for index, sign in enumerate(cells):
        if sign not in DIGITS:
            place = cell_name(divmod(index, cols))
            raise PuzzleError(f"Expected a digit or a letter for {place}, found {quoted(sign)}.")
    clues = tuple(tuple(map(DIGITS.index, cells[at : at + cols])) for at in range(0, len(cells), cols))
    return Puzzle("hitori", rows, cols, clues)


def write(puzzle: Puzzle) -> str:
    """An ID that Singles accepts."""
    if puzzle.genre != "hitori":
        raise PuzzleError(f"Tatham's Singles plays only Hitori, and this is a {puzzle.genre.capitalize()}.")
    if puzzle.rows not in SIDES or puzzle.cols not in SIDES:
        raise PuzzleError(f"Tatham's Singles plays only grids with sides from {SIDES[0]} to {SIDES[-1]}.")
    largest = min(max(puzzle.rows, puzzle.cols), len(DIGITS) - 1)
    signs = []
    for row, line in enumerate(puzzle.clues):
        for col, clue in enumerate(line):
            if not isinstance(clue, int) or not 1 <= clue <= largest:
                raise PuzzleError(
                    f"Tatham's Singles needs a number from 1 to {largest} in every cell of this grid, "
                    f"and {cell_name((row, col))} has {'none' if clue is None else clue}."
                )
            signs.append(DIGITS[clue])
    return f"{puzzle.cols}x{puzzle.rows}:{''.join(signs)}"
