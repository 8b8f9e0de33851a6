"""Corrections: all that the user says about one grid, as one value with one JSON form."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from scanner.errors import UsageError
from scanner.model import notation
from scanner.model.label import LABEL_FIELDS
from scanner.model.notation import MARKS
from scanner.model.notes import cell_code, edge_code
from scanner.model.placement import Corners, Placement, checked_placement, is_whole
from solver.errors import PuzzleError
from solver.letters import BESIDE_DIGITS, is_letter, number_of
from solver.model import (
    HAS_ROOMS,
    MAX_CLUE,
    Cell,
    Clue,
    Corridor,
    Edge,
    Puzzle,
    check_corridor,
    quoted,
)

FLAG_NAMES = ("set", "wall", "no-wall", "mark", "corners", "size", "turn", "confirm")
MARK_NAMES = {sign: name for name, sign in MARKS.items()}


@dataclass(frozen=True)
class Corrections:
    """What the user says about one grid. Rows and columns count from 0, in the grid as it is placed."""

    clues: Mapping[Cell, Clue | str] = field(default_factory=dict)  # in a Hitori, also a letter
    walls: Mapping[Edge, bool] = field(default_factory=dict)
    marks: Mapping[Cell, str] = field(default_factory=dict)  # "#" shaded, "o" kept, "." untouched
    genre: str | None = None  # this and `corridor` overrule the options
    corridor: Corridor | None = None
    corners: Corners | None = None  # this and the next two are its `placement`
    size: tuple[int, int] | None = None
    turn: int | None = None
    confirm: bool = False  # the transcription is right, so its doubts are dropped
    puzzle: Puzzle | None = None  # a transcription that stands whatever is read; `clues` and `walls` amend it
    reject: bool = False  # it is no puzzle to keep
    label: Mapping[str, str | None] = field(default_factory=dict)  # only the fields that it changes

    def __bool__(self) -> bool:
        return self != Corrections()

    @property
    def placement(self) -> Placement | None:
        placement = Placement(self.corners, self.size, self.turn)
        return None if placement == Placement() else placement

    @property
    def insists(self) -> bool:
        """Whether the user has said that this is a puzzle, which is then never skipped."""
        return bool(self.genre or self.placement or self.confirm)

    @property
    def vouches(self) -> bool:
        """Whether the user has said that the transcription is right."""
        return self.confirm or self.puzzle is not None

    @property
    def letters(self) -> dict[Cell, str]:
        """The clues that are given as letters."""
        return {cell: str(clue) for cell, clue in self.clues.items() if is_letter(clue)}

    def in_numbers(self, puzzle: Puzzle | None) -> Corrections:
        """With each letter as the number that it stands for in this puzzle. Beside digits, A is 10."""
        if self.letters and puzzle and HAS_ROOMS[genre := self.genre or puzzle.genre]:
            raise UsageError(f"The clues of a {genre.title()} are counts; give a number, not a letter.")
        letter_a = (puzzle and puzzle.letter_a) or BESIDE_DIGITS
        numbers = {cell: number_of(letter, letter_a) for cell, letter in self.letters.items()}
        return replace(self, clues={**self.clues, **numbers})

    def then(self, later: Corrections) -> Corrections:
        """Both as one, where the later wins. After a new placement, these must first be `carried` to its cells.

        Another genre or placement ends a confirmation, and any word but a label ends a rejection.
        """
        base, genre = self, self.puzzle.genre if self.puzzle else self.genre
        if later.genre not in (None, genre) or later.placement not in (None, self.placement):
            base = replace(base, confirm=False, puzzle=None)
        if later.puzzle:
            base = replace(base, clues={}, walls={})
        if later.corners:
            base = replace(base, size=None, turn=None)
        if later.turn is not None:
            base = replace(base, size=None, corners=None)
        if replace(later, label={}):
            base = replace(base, reject=False)
        said = later._said()
        joined: dict[str, Any] = {
            name: {**getattr(base, name), **said[name]} for name in said if isinstance(said[name], Mapping)
        }
        return replace(base, **(said | joined))

    def to_json(self) -> dict[str, Any]:
        """Only what was said. Cells are named as in flags, so that people can read it."""
        written: dict[str, Callable[[Any], object]] = {
            "clues": lambda clues: {cell_code(cell): clue for cell, clue in clues.items()},
            "walls": lambda walls: {edge_code(edge): wall for edge, wall in walls.items()},
            "marks": lambda marks: {cell_code(cell): MARK_NAMES[mark] for cell, mark in marks.items()},
            "corners": lambda corners: [*map(list, corners)],
            "size": list,
            "puzzle": Puzzle.to_json,
            "label": dict,
        }
        return {name: written[name](said) if name in written else said for name, said in self._said().items()}

    @classmethod
    def from_json(cls, data: object) -> Corrections:
        """The reverse of `to_json`. Raises UsageError for anything else, as no word may be dropped unseen."""
        read: dict[str, Callable[[Any], object]] = {
            "clues": lambda clues: {notation.parse_cell(cell): clue for cell, clue in clues.items()},
            "walls": lambda walls: {notation.parse_edge(edge): wall for edge, wall in walls.items()},
            "marks": lambda marks: dict(
                notation.parse_mark(f"{cell}={mark}") for cell, mark in marks.items()
            ),
            "puzzle": Puzzle.from_json,
        }
        if not isinstance(data, Mapping):
            raise UsageError(f"The corrections are {quoted(data)}; expected an object.")
        given: dict[str, Any] = {}
        for name, said in data.items():
            if name not in (each.name for each in fields(cls)):
                raise UsageError(f"The corrections hold {quoted(name)}, which needs a newer Shadescan.")
            try:
                if said is not None:
                    given[name] = read[name](said) if name in read else said
            except (AttributeError, PuzzleError) as error:
                raise UsageError(f'The corrections have {quoted(said)} as their "{name}".') from error
        return cls(**given).checked()

    def checked(self) -> Corrections:
        """The same in plain values, each edge's upper or left cell first. Refuses what no grid could take."""
        if self.genre not in (None, *HAS_ROOMS):
            raise UsageError(f"The genre is {quoted(self.genre)}; expected {' or '.join(HAS_ROOMS)}.")
        check_corridor("borders" if self.corridor is None else self.corridor)
        sound = {
            "confirm": self.confirm in (True, False),
            "reject": self.reject in (True, False),
            "puzzle": isinstance(self.puzzle, Puzzle | None),
            "label": isinstance(self.label, Mapping)
            and all(key in LABEL_FIELDS and isinstance(text, str | None) for key, text in self.label.items()),
        }
        for name in sound:
            if not sound[name]:
                raise UsageError(f'The corrections have {quoted(getattr(self, name))} as their "{name}".')
        return replace(
            self,
            clues={_cell(cell): _clue(clue) for cell, clue in self.clues.items()},
            walls=dict(_wall(edge, wall) for edge, wall in self.walls.items()),
            marks={_cell(cell): _mark(mark) for cell, mark in self.marks.items()},
            confirm=bool(self.confirm),
            reject=bool(self.reject),
            **checked_placement(self.corners, self.size, self.turn)._asdict(),
        )

    def check_fit(self, rows: int, cols: int, genre: str | None = None, largest: int = MAX_CLUE) -> None:
        """Refuse checked corrections that this grid cannot take. `largest` is its largest possible clue."""
        for row, col in (*self.clues, *self.marks, *(edge[2:] for edge in self.walls)):
            if row >= rows or col >= cols:
                size = f"{rows} rows and {cols} columns"
                raise UsageError(f"There is no cell {cell_code((row, col))}: the grid has {size}.")
        for clue in self.clues.values():
            _clue(clue, largest)
        if self.walls and genre and not HAS_ROOMS[genre]:
            walled = next(name for name, has_rooms in HAS_ROOMS.items() if has_rooms)
            raise UsageError(f"A {genre.title()} has no walls; if this grid has, add --genre {walled}.")

    def _said(self) -> dict[str, Any]:
        nothing = vars(Corrections())
        return {name: said for name, said in vars(self).items() if said != nothing[name]}


NO_CORRECTIONS = Corrections()


def parse_corrections(flags: Mapping[str, Any]) -> Corrections:
    """From the values of the flags in `FLAG_NAMES`. The first four are lists, in which the later counts."""
    added, removed = (
        {notation.parse_edge(text, f"--{name}") for text in flags.get(name, ())}
        for name in ("wall", "no-wall")
    )
    if both := added & removed:
        raise UsageError(f"{edge_code(min(both))} is given as both --wall and --no-wall; keep one.")
    parsers = {"corners": notation.parse_corners, "size": notation.parse_size, "turn": notation.parse_turn}
    placement: dict[str, Any] = {
        name: parse(flags[name]) for name, parse in parsers.items() if flags.get(name) is not None
    }
    return Corrections(
        clues=dict(map(notation.parse_clue, flags.get("set", ()))),
        walls={edge: edge in added for edge in sorted(added | removed)},
        marks=dict(map(notation.parse_mark, flags.get("mark", ()))),
        confirm=bool(flags.get("confirm")),
        **placement,
    ).checked()


def _cell(cell: object) -> Cell:
    if not (isinstance(cell, tuple) and len(cell) == 2 and all(is_whole(n) and n >= 0 for n in cell)):
        raise UsageError(f"A cell is (row, col), counted from 0, not {quoted(cell)}.")
    return int(cell[0]), int(cell[1])


def _clue(clue: object, largest: int = MAX_CLUE) -> Clue | str:
    if is_letter(clue):
        return str(clue).upper()
    if clue in (None, "?"):
        return "?" if clue else None
    if not (is_whole(clue) and 0 <= clue <= largest):
        raise UsageError(f'A clue here is a number from 0 to {largest}, "?" or none, not {quoted(clue)}.')
    return int(clue)


def _wall(edge: object, wall: object) -> tuple[Edge, bool]:
    if not (isinstance(edge, tuple) and len(edge) == 4 and wall in (True, False)):
        raise UsageError(f"A wall is (r, c, r2, c2): True or False, not {quoted(edge)}: {quoted(wall)}.")
    (r, c), (r2, c2) = sorted([_cell(edge[:2]), _cell(edge[2:])])
    if r2 - r + abs(c2 - c) != 1:
        raise UsageError(f"There is no edge {edge_code(edge)}: the two cells must be neighbours.")
    return (r, c, r2, c2), bool(wall)


def _mark(mark: object) -> str:
    if mark not in MARKS.values():
        raise UsageError(f'A mark is "#", "o" or ".", not {quoted(mark)}.')
    return str(mark)
