"""Notes: what the user is told about a grid. A note is a kind and its facts.

To add a kind, add one line to `NoteKind` or `Skip`. Its sentence may name its facts, and the phrases of a
`Vocabulary`. `cells=` also gives `{cell}`, the first of them, and `{count}`. `remedies=` gives `{retake}`,
a further sentence that is left out where there are none.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, unique
from functools import partial
from typing import Any

from solver.model import Cell, Edge

MOST_NAMED = 8  # places in one sentence


@dataclass(frozen=True)
class Vocabulary:
    """How one front end names its controls. A phrase may use the facts of the note that it stands in."""

    correct: str
    set_clue: str
    set_mark: str
    choose_genre: str
    other_corridor: str
    longer_timeout: str
    place_grid: str
    adjust_grid: str
    turn_grid: str
    confirm: str


FLAGS = Vocabulary(  # for the command line, Python and the JSON
    correct="with --set, --wall or --no-wall",
    set_clue="with --set {cell}=2 or --set {cell}=none",
    set_mark="with --mark {cell}=shaded, =kept or =none",
    choose_genre="name its genre with --genre",
    other_corridor="--corridor {corridor}",
    longer_timeout="allow longer with --timeout",
    place_grid="say where it lies with --corners and --size",
    adjust_grid="say where it lies with --corners and --size",
    turn_grid="say so with --turn, or by the corner that --corners starts at",
    confirm="add --confirm",
)


@unique
class NoteKind(Enum):
    """Each kind's sentence. A pair holds the sentence for one cell, and that for several."""

    # Flaws: why a whole reading may be wrong.
    HARD_TO_FOLLOW = "The grid's lines are hard to follow, so its size may be wrong: {adjust_grid}.{retake}"
    MAYBE_OTHER_GENRE = "This may be another genre. If it is not, {choose_genre}."
    UNCLEAR_TURN = "It is not clear which way is up: {turn_grid}."
    CUT_OFF = (
        "The grid is cut off by the edge of the picture: take it again with the whole grid in view, "
        "or {adjust_grid}."
    )
    TOO_UNCLEAR = "Too many cells are unclear. Compare the reading with the page.{retake}"

    # Advice for a better picture: the `remedies` of other notes.
    COME_CLOSER = "come closer, or scan at a higher resolution"
    MORE_LIGHT = "use more light, without glare, and hold still"
    FACE_SQUARELY = "flatten the page, and face it squarely"

    # Doubts.
    DANGLING_WALL = "A wall ends inside a room. Draw the rest of it, or take it away, {correct}."
    SECOND_NUMBER = "A room has more than one number. Add the missing wall, or take a number away, {correct}."
    HIDDEN_CELLS = (
        "A cell is hidden, and may hold a number: give it {set_clue}.",
        "{count} cells are hidden, and each may hold a number: give it {set_clue}.",
    )
    UNEXPLAINED = "The picture does not look as it should at {places}, if it was read rightly."
    CHECK_DOUBTS = "Check the doubted places and correct them {correct}.{retake}"
    TOO_LARGE = (
        "The number given for {cells} is over {largest}, which is odd in this grid. Give it again {set_clue}.",
        "The numbers given for {cells} are over {largest}, which is odd in this grid. Give them again {set_clue}.",
    )
    STILL_UNCERTAIN = "The report was uncertain, and its picture is not at hand to settle that."
    CONFIRM_FIRST = "This report is uncertain. Before you turn or resize it, check it and {confirm}."
    CORRECT_IT = "Correct what is wrong {correct}."
    CONFIRM_IT = "If the reading is right as it stands, {confirm}."
    CORRECT_OR_CONFIRM = "Correct what is wrong {correct}, or if nothing is, {confirm}."

    # What a status means.
    ONE_SOLUTION = "It has exactly one solution."
    OTHER_CORRIDOR = "It has exactly one solution with {other_corridor}."
    REPAIRED = "{place} was read as {used}, though it looks {seen}."
    REPAIRED_LINE = "The line at {place} was read as {used}, though it looks {seen}."
    IN_DOUBT = "In doubt: {places}."
    SEVERAL = (
        "It has more than one solution, and this is one of them. It may be a misprint, or another genre."
    )
    SEVERAL_TYPED = "It has more than one solution, and this is one of them. It may not be complete yet."
    CLUES_CLASH = (
        "The clue at {cells} cannot be met. It may be a misprint, or another genre.",
        "The clues at {cells} clash. It may be a misprint, or another genre.",
    )
    WALLS_CLASH = "The walls alone allow no shading. It may be a misprint, or another genre."
    OUT_OF_TIME = "The search ran out of time; {longer_timeout}."

    # Printed answers, and confirmed puzzles.
    ANSWER_AGREES = "The answer printed on {place} agrees."
    ANSWER_DIFFERS = "The answer printed on {place} differs at {cells}. It is a misprint, or a misreading."
    ANSWER_UNCLEAR = "The answer printed on {place} cannot be read well enough to compare."
    READ_OTHERWISE = (
        "An earlier batch read this grid otherwise, and solved that too. Compare it with the page."
    )
    NOT_APPLIED = "Its corrections are not applied. {sentences}"
    STILL_HIDDEN = (
        "It is confirmed, but the clue at {cells} is still unknown: give it {set_clue}.",
        "It is confirmed, but the clues at {cells} are still unknown: give each {set_clue}.",
    )

    # A report without a puzzle.
    NO_GRID = "No Heyawake or Hitori was found. If there is one, {place_grid}, or take a closer picture."
    UNCOUNTED = "No lines can be counted between these corners, so the size is needed too: {adjust_grid}."
    NOT_ON_PAGES = "There is no puzzle on the chosen pages."
    ONE_SKIPPED = "No puzzle was found. One grid was skipped. {sentences}"
    ALL_SKIPPED = "No puzzle was found. {count} grids were skipped. {sentences}"

    # Hints and checks.
    LINES = "{lines}"
    UNCERTAIN = "The reading is uncertain. {sentences}"
    UNCERTAIN_AT = "The reading is uncertain at {places}. {sentences}"
    UNCLEAR_MARKS = (
        "The mark at {cells} is unclear; say what is there {set_mark}.",
        "The marks at {cells} are unclear; say what is there {set_mark}.",
    )
    HINT_NEEDS_CLUES = (
        "With the number at {cells} hidden, this puzzle has several solutions; give it {set_clue} for a hint.",
        "With {count} numbers hidden, this puzzle has several solutions; give each {set_clue} for a hint.",
    )
    RATING = "Rating: {rating}."
    RATING_OF_REST = "Rating of what is left: {rating}."
    NOTHING_LEFT_THERE = "There is nothing left to mark there."
    NOTHING_LEFT = "The puzzle is finished: there is nothing left to shade."
    NO_MARKS = "No marks were seen, so nothing was checked. If there are some, darken them or come closer."
    NO_CLEAR_MISTAKE = "No mistake was seen among the clear marks."
    NOT_CHECKED = "The marks were not checked."
    FINISHED_UNSEEN = "Finished, and no rule is broken. The numbers under the shading cannot be seen."


@unique
class Skip(Enum):
    """Why a grid is not a puzzle to solve. The name, in lower case, is the `kind` in a report."""

    CUT_OFF = (
        "The grid is cut off by the edge of the picture: take it again with the whole grid in view. "
        "To read it anyway, {adjust_grid}, or {choose_genre}."
    )
    UNCLEAR_LINES = (
        "The grid's lines and border cannot be followed. To read it anyway, {adjust_grid}, or {choose_genre}."
    )
    TOO_FAINT = (
        "The grid is so faint that it seems to show through from the other side of the leaf. "
        "To read it anyway, {choose_genre}."
    )
    PRINTED_ANSWER = "This is a printed answer. To read it anyway, {choose_genre}."
    OTHER_GENRE = (
        "This does not look like a Heyawake or a Hitori, as {mismatch.value}. "
        "To read it anyway, {choose_genre}."
    )
    REJECTED = "This grid was rejected with `shadescan correct`."


class Mismatch(Enum):
    """What shows that a grid is of another genre: the `mismatch` fact of `Skip.OTHER_GENRE`."""

    SYMBOLS = "its cells hold symbols"
    NO_ROOMS = "it has neither rooms nor a number in every cell"
    CROWDED_ROOM = "it has rooms with several numbers"
    BENT_ROOMS = "many of its rooms are not rectangles, and it has no single solution"
    EMPTY_CELLS = "it has empty cells, but not one number to a room"
    NO_DUPLICATES = "no number is repeated in a row or column"
    NO_NUMBERS = "it has no numbers"
    LARGE_NUMBERS = "its numbers do not suit its size"
    TOUCHING_SOLIDS = "it has black cells side by side"


class Note(str):
    """The sentence in the words of `FLAGS`, which remembers its kind and facts so that it can be reworded."""

    kind: NoteKind | Skip
    facts: Mapping[str, Any]

    def __new__(cls, kind: NoteKind | Skip, **facts: Any) -> Note:
        note = super().__new__(cls, _sentence(kind, facts, FLAGS))
        note.kind, note.facts = kind, facts
        return note

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Note, self.kind, **self.facts), ()


def worded(note: str, vocabulary: Vocabulary) -> str:
    """A note in a front end's words. A plain sentence, such as a stored report holds, stays as it is."""
    return _sentence(note.kind, note.facts, vocabulary) if isinstance(note, Note) else note


def phrases_in(note: str) -> list[str]:
    """The names of the `Vocabulary` phrases that a note uses, in order: the controls that get past it."""
    if not isinstance(note, Note):
        return []
    parts = [part for name in ("lines", "sentences") for part in note.facts.get(name, ())]
    own = [name for name in re.findall(r"{(\w+)}", str(note.kind.value)) if hasattr(FLAGS, name)]
    return [*own, *(name for part in parts for name in phrases_in(part))]


def printed_answer_note(place: str, agrees: bool | None, differences: Sequence[Cell]) -> Note:
    """What a puzzle's printed answer says of it. `place` is such as 'page 60'."""
    kinds = {True: NoteKind.ANSWER_AGREES, False: NoteKind.ANSWER_DIFFERS, None: NoteKind.ANSWER_UNCLEAR}
    return Note(kinds[agrees], place=place, cells=differences)


def cell_code(cell: Cell) -> str:
    """'r3c4' for (2, 3)."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def edge_code(edge: Edge) -> str:
    """'r3c4:r3c5' for (2, 3, 2, 4)."""
    return f"{cell_code(edge[:2])}:{cell_code(edge[2:])}"


def _sentence(kind: NoteKind | Skip, facts: Mapping[str, Any], vocabulary: Vocabulary) -> str:
    fields = dict(facts)
    if cells := facts.get("cells"):
        fields |= {"cells": _some([*map(cell_code, cells)]), "cell": cell_code(cells[0]), "count": len(cells)}
    if "places" in facts:
        fields["places"] = _some(facts["places"])
    for name, separator in (("lines", "\n"), ("sentences", " "), ("remedies", "; ")):  # lists of other notes
        fields[name] = separator.join(worded(part, vocabulary) for part in facts.get(name, ()))
    fields["retake"] = fields["remedies"] and f" Another picture may help: {fields['remedies']}."
    template = kind.value if isinstance(kind.value, str) else kind.value[fields["count"] > 1]
    phrases = {
        name: text.format_map(fields) for name, text in vars(vocabulary).items() if f"{{{name}}}" in template
    }
    return str(template.format_map(fields | phrases))


def _some(names: Sequence[str]) -> str:
    """'a, b and c', or the first few 'and 9 more'."""
    from solver.hints.words import listed  # Late: a solved puzzle names no places.

    spare = len(names) - MOST_NAMED
    return listed([*names[:MOST_NAMED], f"{spare} more"] if spare > 1 else names)
