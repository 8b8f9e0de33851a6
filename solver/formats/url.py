"""puzz.link and pzv.jp links: ``...?GENRE/COLS/ROWS/BODY``. A link is decoded, and never fetched."""

import re
from collections.abc import Sequence
from itertools import chain, groupby

from solver.errors import PuzzleError
from solver.formats.lines import NUMBER
from solver.formats.pzpr import clue_cell, edge_rows, pzpr_genre
from solver.genres import Genre
from solver.model import Clue, Edge, Puzzle, cell_name, check_size, quoted

SITE = "https://puzz.link/p?"
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
WALLS_PER_DIGIT = 5
LONGEST_GAP = 20  # rooms with no clue that one letter stands for, from "g" for 1 to "z"
MAX_ROOM_CLUE = 16**3 - 1
MAX_CELL_CLUE = 36**2 - 1
MAX_PARAMETERS = 50  # of a link, that are looked at

START = re.compile(r"<?(https?://|[\w.-]+\.[a-z]+/|\??[a-z_]+/(v:|\d))", re.IGNORECASE)
_ROOM_TOKEN = re.compile(r"[0-9a-z.]|-[0-9a-f]{2}|\+[0-9a-f]{3}")
_CELL_TOKEN = re.compile(r"[0-9a-z.%@]|-[0-9a-z]{2}")
_WALL_TOKEN = re.compile(r"[0-9a-v]")


class _Body:
    """A cursor over the last part of a link."""

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def take(self, pattern: re.Pattern[str], expected: str) -> str:
        match = pattern.match(self._text, self._at)
        if match:
            self._at = match.end()
            return match[0]
        if self._at == len(self._text):
            raise PuzzleError(f"The link ends before {expected}. Was it cut short?")
        found = quoted(self._text[self._at : self._at + 4])
        raise PuzzleError(f"Character {self._at + 1} of the link's data: expected {expected}, found {found}.")

    def finish(self) -> None:
        if self._at < len(self._text):
            raise PuzzleError(
                f"The link goes on after the puzzle is complete: {quoted(self._text[self._at :])}."
            )


def read(link: str) -> Puzzle:
    """The puzzle in a link."""
    genre, rows, cols, body = _parts(link)
    puzzle = _read_rooms(genre, rows, cols, body) if genre.has_rooms else _read_cells(genre, rows, cols, body)
    body.finish()
    return puzzle


def _parts(link: str) -> tuple[Genre, int, int, _Body]:
    address, mark, query = link.strip("<>").lower().partition("#")[0].partition("?")
    if not mark and "." not in address.partition("/")[0] and "://" not in address:
        query = address
    # Sites that pass a link on add parameters of their own, escape its slashes, or end it with "=".
    payloads = (
        part.replace("%2f", "/") if "/" not in part else part for part in query.split("&", MAX_PARAMETERS)
    )
    payload = next((part.rstrip("=/") for part in payloads if re.match(r"[\w-]+/", part)), None)
    if payload is None:
        raise PuzzleError(
            f"Expected a link like {SITE}hitori/4/4/..., found {quoted(link)}. Links are not fetched."
        )
    name, *rest = payload.split("/", 5)
    genre = pzpr_genre(name.removesuffix("_edit").removesuffix("_play"))
    if rest and rest[0].startswith("v:"):
        raise PuzzleError(
            f"The link is to a {genre.name.title()} with variant rules, which Shadescan does not know."
        )
    if rest and rest[0].isalpha():  # flags, of which our genres have none that changes the rules
        del rest[0]
    if len(rest) < 2 or not all(map(NUMBER.fullmatch, rest[:2])):
        raise PuzzleError(f"Expected COLUMNS/ROWS after the link's genre, found {quoted('/'.join(rest))}.")
    cols, rows = int(rest[0]), int(rest[1])
    check_size(rows, cols)
    return genre, rows, cols, _Body("/".join(rest[2:]))


def _read_cells(genre: Genre, rows: int, cols: int, body: _Body) -> Puzzle:
    def clue(row: int, col: int) -> Clue:
        token = body.take(_CELL_TOKEN, f"the clue at {cell_name((row, col))}")
        if token == ".":
            return None
        return "?" if token in "%@" else int(token.lstrip("-"), 36)

    return Puzzle(genre.name, rows, cols, tuple(tuple(clue(r, c) for c in range(cols)) for r in range(rows)))


def _read_rooms(genre: Genre, rows: int, cols: int, body: _Body) -> Puzzle:
    walls = [wall for edges in edge_rows(rows, cols) for wall in _read_walls(list(chain(*edges)), body)]
    blank = Puzzle.from_walls(genre.name, [[None] * cols] * rows, walls)
    count = len(blank.room_cells)
    clues: list[Clue] = []
    while len(clues) < count:
        token = body.take(_ROOM_TOKEN, f"the clue of room {len(clues) + 1} of {count}")
        if token == ".":
            clues.append("?")
        elif token >= "g":
            clues += [None] * (int(token, 36) - 15)
        else:
            clues.append(int(token.lstrip("-+"), 16))
    grid: list[list[Clue]] = [[None] * cols for _ in range(rows)]
    for room, clue in zip(blank.room_cells, clues, strict=False):  # the last gap may overshoot
        col, row = min((col, row) for row, col in room)  # as puzz.link shows it: atop the leftmost column
        grid[row][col] = clue
    return Puzzle.from_walls(genre.name, grid, walls)


def _read_walls(edges: Sequence[Edge], body: _Body) -> list[Edge]:
    digits = (body.take(_WALL_TOKEN, "the rest of the walls") for _ in range(0, len(edges), WALLS_PER_DIGIT))
    bits = "".join(f"{int(digit, 32):05b}" for digit in digits)
    return [edge for edge, bit in zip(edges, bits, strict=False) if bit == "1"]


def write(puzzle: Puzzle) -> str:
    """A link on which to play the puzzle."""
    if puzzle.rooms is None:
        body = "".join(_cell_token(clue) for line in puzzle.clues for clue in line)
    else:
        upright, level = (list(chain(*edges)) for edges in edge_rows(puzzle.rows, puzzle.cols))
        body = _wall_digits(puzzle, upright) + _wall_digits(puzzle, level) + _room_tokens(puzzle)
    ending = "" if body[-1].isalnum() else "/"  # mail and chat programs cut punctuation off a link's end
    return f"{SITE}{puzzle.genre}/{puzzle.cols}/{puzzle.rows}/{body}{ending}"


def _cell_token(clue: Clue) -> str:
    if not isinstance(clue, int):
        return "%" if clue else "."  # every version of pzprjs reads "%", and only some read "@"
    _check_fits(clue, MAX_CELL_CLUE)
    return DIGITS[clue] if clue < 36 else f"-{DIGITS[clue // 36]}{DIGITS[clue % 36]}"


def _wall_digits(puzzle: Puzzle, edges: Sequence[Edge]) -> str:
    bits = "".join("1" if edge in puzzle.walls else "0" for edge in edges)
    groups = (bits[at : at + WALLS_PER_DIGIT] for at in range(0, len(bits), WALLS_PER_DIGIT))
    return "".join(DIGITS[int(group.ljust(WALLS_PER_DIGIT, "0"), 2)] for group in groups)


def _room_tokens(puzzle: Puzzle) -> str:
    tokens = ""
    cells = (clue_cell(puzzle, room) for room in puzzle.room_cells)
    for clue, alike in groupby(puzzle.clues[row][col] for row, col in cells):
        count = len(list(alike))
        if clue is None:
            full, rest = divmod(count, LONGEST_GAP)
            tokens += "z" * full + (DIGITS[15 + rest] if rest else "")
        elif clue == "?":
            tokens += "." * count
        else:
            _check_fits(clue, MAX_ROOM_CLUE)
            tokens += (f"{clue:x}" if clue < 16 else f"-{clue:x}" if clue < 256 else f"+{clue:x}") * count
    return tokens


def _check_fits(clue: int, limit: int) -> None:
    if clue > limit:
        raise PuzzleError(
            f"A link holds numbers up to {limit}, and this puzzle has {clue}. Use json or text."
        )
