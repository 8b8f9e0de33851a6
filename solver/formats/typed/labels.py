"""Grids of letters: the rooms of a Heyawake with their clues, or a Hitori that has letters for numbers."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from solver.errors import PuzzleError
from solver.formats.lines import GAP, Line, typed_clue
from solver.formats.typed.heading import LABELLED
from solver.letters import ALONE, BESIDE_DIGITS, LETTERS, is_letter, number_of
from solver.model import Cell, Clue, Puzzle, cell_name, quoted, rooms_from_walls, walls_between

MAX_CLUE_LINE = 100_000  # characters

_PREFIX = re.compile(r"(clues?|numbers?)\b\s*+[:=]?", re.IGNORECASE)
_PAIR = re.compile(r"([a-zA-Z]{1,3})\s*+[=:]?\s*+(\d{1,9}|\?)(?!\d)")
_ASSIGNMENT = re.compile(r"[a-zA-Z]{1,3}\s*+[=:]\s*+(\d{1,9}|\?)(?![\d\s,]*+(?<=[\s,])\d)")


def labelled_cell(token: str) -> tuple[str, Clue]:
    """The room's label and the clue in a token such as ``b2``."""
    match = LABELLED.fullmatch(token)
    if not match:
        raise ValueError(token)
    return match[1], typed_clue(match[2] or ".")


def room_label(room: int) -> str:
    """a to z, then aa, ab and so on."""
    rest, letter = divmod(room, len(ascii_lowercase))
    return (room_label(rest - 1) if rest else "") + ascii_lowercase[letter]


def is_clue_line(line: Line) -> bool:
    """Whether a line starts like ``a=2 c=0`` or ``clues: a2 c0``, as no row does."""
    return bool(_PREFIX.match(line.text) or _ASSIGNMENT.match(line.text))


def count_rows(body: Sequence[Line], may_lack_gaps: bool) -> int:
    """How many lines are rows, and not the clues under them. Under rows with no gaps, one line needs no ``=``."""
    count = next((at for at, line in enumerate(body) if at and is_clue_line(line)), len(body))
    *rows, last = body[:count]
    if may_lack_gaps and len(rows) > 1 and all(row.text.isalpha() and row.text[1:] for row in rows):
        is_one_clue = _PAIR.fullmatch(last.text) and len(last.text) != len(rows[0].text)
        return count - bool(last.width > 1 or is_one_clue)
    return count


def with_rooms(genre: str, cells: Sequence[Sequence[tuple[str, Clue]]], clue_lines: Sequence[Line]) -> Puzzle:
    """The puzzle whose cells have these labels and clues. A clue from below goes in its room's first cell."""
    labels = [[label for label, _ in row] for row in cells]
    clues = [[clue for _, clue in row] for row in cells]
    walls = walls_between(labels)
    for r, c, r2, c2 in walls:
        if labels[r][c].lower() == labels[r2][c2].lower():
            raise PuzzleError(
                f"'{labels[r][c]}' at {cell_name((r, c))} touches '{labels[r2][c2]}'. "
                "Use one case if they are one room, and another letter if they are two."
            )
    rooms: dict[str, list[tuple[Cell, ...]]] = {}
    for room in Puzzle.from_walls(genre, clues, walls).room_cells:
        rooms.setdefault(labels[room[0][0]][room[0][1]], []).append(room)
    for line in clue_lines:
        for label, clue in _pairs(line, list(rooms)):
            if len(rooms.get(label, ())) != 1:
                holders = "several rooms have" if label in rooms else "no room has"
                raise line.error(f"there is a clue for '{label}', but {holders} that letter")
            (room,) = rooms[label]
            if any(clues[row][col] is not None for row, col in room):
                raise line.error(f"room '{label}' has two clues; expected one at most")
            clues[room[0][0]][room[0][1]] = clue
    return Puzzle.from_walls(genre, clues, walls)


def _pairs(line: Line, labels: list[str]) -> list[tuple[str, Clue]]:
    """Each label with its clue. Clues without labels are for every room in turn."""
    prefix = _PREFIX.match(line.text)
    text = GAP.sub(" ", line.text[prefix.end() if prefix else 0 : MAX_CLUE_LINE + 1]).strip()
    if len(line.text) <= MAX_CLUE_LINE:
        if not _PAIR.sub("", text).strip():
            return [(label, typed_clue(clue)) for label, clue in _PAIR.findall(text)]
        is_in_order = labels == sorted(labels) and len(text.split()) == len(labels)
        if is_in_order and re.fullmatch(r"((\d{1,9}|[?._-]) )++", f"{text} "):
            return list(zip(labels, map(typed_clue, text.split()), strict=True))
    raise line.error(f"expected each clue with its room's letter, such as a=2 c=0, found {quoted(line.text)}")


def is_lettered_hitori(grid: Sequence[Sequence[str]]) -> bool:
    """Whether a grid with no heading and no clue is a Hitori, whose letters are scattered, and not rooms."""
    tokens = [token for row in grid for token in row]
    if min(len(grid), len(grid[0])) < 2 or any(len(token) > 1 for token in tokens):
        return False
    rooms = 1 + max(map(max, rooms_from_walls(len(grid), len(grid[0]), walls_between(grid))))
    if rooms == len(set(tokens)) or 3 * rooms <= len(tokens):
        return False
    if 3 * rooms > 2 * len(tokens):
        return True
    raise PuzzleError(
        "These letters could be a Hitori, or the rooms of a Heyawake with no numbers. "
        "Put a line 'hitori' or 'heyawake' at the top."
    )


def letter_values(grid: Sequence[Sequence[str]]) -> dict[str, int]:
    """The number that each letter in a Hitori stands for: from a=1 if it has no digits, or else from a=10.

    A letter among digits is more likely a slip, so there it must be a number that this grid could hold.
    """
    numbers = [token for row in grid for token in row if token[:1].isdigit()]
    side = max(len(grid), len(grid[0]))
    letter_a = BESIDE_DIGITS if numbers else ALONE
    if side >= letter_a + len(LETTERS) or any(len(number) > 1 for number in numbers):
        return {}
    values = {token: number_of(token, letter_a) for row in grid for token in row if is_letter(token)}
    return {letter: value for letter, value in values.items() if not numbers or value <= side}
