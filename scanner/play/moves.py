"""What each move does. A move is a few words, of which the first is its kind:

mark #r1c1 or1c2 .r2c2     shade, keep and clear cells
hint 9f3a01bc #r1c1 or1c2  the same, from a hint. It counts only for the reading that has this `tag`
reveal r3c4                mark a cell as every solution has it
asked                      a hint was looked at, which marks nothing
"""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from scanner.errors import UsageError
from scanner.interpret.coaching import trusted_marks
from scanner.interpret.marks import right_marks
from scanner.model.answers import Check, Hint, marks_of
from scanner.model.finding import Finding
from solver.formats import parse, write
from solver.model import MAX_SIDE, Cell, Corridor, Puzzle, Status, check_marks, quoted

MOST_MOVES = 50_000
_CELL = r"r[1-9][0-9]{0,2}c[1-9][0-9]{0,2}"
_MOVE = re.compile(rf"(?:mark|hint (?P<tag>[0-9a-f]{{8}}))(?: [#o.]{_CELL})*|reveal {_CELL}|asked", re.ASCII)


class Move(NamedTuple):
    signs: tuple[tuple[Cell, str], ...]
    """The new mark of each cell, or "" for the one that the solution has."""
    tag: str | None


@dataclass(frozen=True)
class Opening:
    """All that a game needs of a finding. The page keeps it, so that a move needs no picture and no search."""

    file: str  # the puzzle, as JSON text
    corridor: Corridor
    status: str
    marks: Sequence[str]  # to start from: those that were read clearly
    unclear: Sequence[Cell]
    right: Sequence[str]  # as `right_marks` gives them

    @classmethod
    def of(cls, finding: Finding) -> "Opening":
        return cls(
            write(finding.puzzle, "json"),
            finding.corridor,
            finding.status,
            trusted_marks(finding),
            finding.unsure_marks,
            right_marks(finding.solution, finding.forced),
        )

    @classmethod
    def from_json(cls, data: Any) -> "Opening":
        try:
            opening = cls(**data)
            puzzle = opening.puzzle
            return replace(
                opening,
                status=Status(opening.status),
                marks=check_marks(puzzle, opening.marks),
                unclear=[(int(row), int(col)) for row, col in opening.unclear],
                right=check_marks(puzzle, opening.right) if opening.right else (),
            )
        except (TypeError, ValueError):
            raise UsageError(f"The opening is {quoted(data)}; expected the one that a view gave.") from None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def puzzle(self) -> Puzzle:
        return _puzzle_in(self.file)

    @property
    def tag(self) -> str:
        """Names the reading. A correction changes it, which sets aside the hints for the reading before."""
        return f"{zlib.crc32(f'{self.corridor}{self.file}'.encode()):08x}"


class Position(NamedTuple):
    marks: tuple[str, ...]
    unclear: tuple[Cell, ...]
    """The unclear pencil marks that no move has settled."""
    hints: int
    """How many of those that were taken count for this reading."""


def position_after(opening: Opening, moves: object) -> Position:
    """Where a list of moves leads."""
    parsed = _parsed(moves)
    changed = {cell: sign for signs in _effects(opening, parsed) for cell, sign in signs}
    marks = [list(row) for row in opening.marks]
    for (row, col), sign in changed.items():
        marks[row][col] = sign
    unclear = tuple(cell for cell in opening.unclear if cell not in changed)
    return Position(tuple(map("".join, marks)), unclear, [move.tag for move in parsed].count(opening.tag))


def with_moves(finding: Finding, moves: object) -> Finding:
    """The finding with the game's marks in place of those that were read, for a hint, a check or a picture."""
    if not _parsed(moves):
        return finding
    position = position_after(Opening.of(finding), moves)
    return replace(finding, marks=position.marks, unsure_marks=position.unclear)


def last_right(opening: Opening, moves: object, answer: Hint | Check) -> int | None:
    """The most moves after which there was no mistake. None if the answer finds none, or there always was one."""
    if isinstance(answer, Check):
        mistakes = answer.mistakes
    else:
        mistakes = tuple(
            cell for step in answer.steps if step.technique == "mistake" for cell in step.shade + step.keep
        )
    if not mistakes:
        return None
    marks = marks_of(answer.finding)
    wrong = {((row, col), marks[row][col]) for row, col in mistakes}
    if opening.status == Status.SOLVED:  # Then a mistake that has been mended since is known too.
        wrong |= {
            ((r, c), "#" if sign == "o" else "o")
            for r, row in enumerate(opening.right)
            for c, sign in enumerate(row)
        }
    faulty = {cell for cell, sign in wrong if opening.marks[cell[0]][cell[1]] == sign}
    latest = None if faulty else 0
    for done, signs in enumerate(_effects(opening, _parsed(moves)), 1):
        for cell, sign in signs:
            (faulty.add if (cell, sign) in wrong else faulty.discard)(cell)
        latest = latest if faulty else done
    return latest


def _effects(opening: Opening, moves: Sequence[Move]) -> Iterator[list[tuple[Cell, str]]]:
    """For each move, the marks that it makes under this reading."""
    rows, cols, tag = len(opening.marks), len(opening.marks[0]), opening.tag
    right = opening.right or ["." * cols] * rows
    for move in moves:
        yield [
            ((row, col), sign or right[row][col])
            for (row, col), sign in (move.signs if move.tag in (None, tag) else ())
            if row < rows and col < cols and (sign or right[row][col] != ".")
        ]


def _parsed(moves: object) -> list[Move]:
    if not isinstance(moves, list | tuple) or not all(isinstance(move, str) for move in moves):
        raise UsageError(f"The moves are {quoted(moves)}; expected a list of strings.")
    if len(moves) > MOST_MOVES:
        raise UsageError(
            f"The game has over {MOST_MOVES:,} moves. Save its position as a puzzle file, and open that."
        )
    return [_move_in(move) for move in moves]


@lru_cache(maxsize=MAX_SIDE * MAX_SIDE)  # Each request repeats all the moves so far.
def _move_in(text: str) -> Move:
    if not (found := _MOVE.fullmatch(text)):
        raise UsageError(f"The move {quoted(text)} is not understood; it may need a newer Shadescan.")
    signs = re.findall(r" ([#o.]?)r(\d+)c(\d+)", text)
    return Move(tuple(((int(row) - 1, int(col) - 1), sign) for sign, row, col in signs), found["tag"])


_puzzle_in = lru_cache(maxsize=4)(parse)
