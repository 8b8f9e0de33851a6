"""What the page shows of a scan, and of one of its grids, as JSON or pixels. It needs neither a server nor Pillow."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from scanner import core
from scanner.interpret.typed import puzzle_of
from scanner.model import summary
from scanner.model.answers import Answer, Check, Hint, answer_to_json, finding_of
from scanner.model.corrections import NO_CORRECTIONS
from scanner.model.finding import Finding, Skipped
from scanner.model.lattice import Lattice
from scanner.model.notes import Note, NoteKind, Vocabulary, phrases_in, worded
from scanner.model.reading import Reading
from scanner.read.flatten import sample
from scanner.web.misprints import mends
from scanner.web.scans import Scan
from solver.formats import write
from solver.model import Status

GLANCE = 0.5  # seconds of search for each grid, while they are only being listed
FLAT_PITCH = 64  # pixels a cell, for a grid small enough
FLAT_SIDE = 2000  # pixels
FLAT_MARGIN = 0.5  # cells, which is what editor.js expects by default
HEADLINES = {  # each with the tone that picks its badge
    Status.SOLVED: ("good", "Solved"),
    Status.MULTIPLE: ("warn", "Multiple solutions"),
    Status.UNSOLVABLE: ("bad", "Unsolvable"),
    Status.UNCERTAIN: ("warn", "Uncertain"),
    Status.TIMEOUT: ("warn", "Timeout"),
}
ADVICE = {
    Status.UNSOLVABLE: "Compare the reading with your page.",
    Status.MULTIPLE: "Compare the reading with your page: a number or a wall may be missing.",
}
MENDS_ADVICE = "If it is printed so, each guess below gives one solution."
IN_EDITOR = "under “Correct the reading”"
CONTROLS = Vocabulary(
    correct=IN_EDITOR,
    set_clue=IN_EDITOR,
    set_mark=IN_EDITOR,
    choose_genre="choose its genre",
    other_corridor=f"the other rule for white runs, {IN_EDITOR}",
    longer_timeout="on a computer, `shadescan solve --timeout` allows longer",
    place_grid="choose “Place a grid”",
    adjust_grid="check its corners, rows and columns under “Adjust the grid”",
    turn_grid="turn it under “Adjust the grid”",
    confirm="choose “The reading is right”",
)
OFFERS = {  # the control that each phrase names
    **dict.fromkeys(("correct", "set_clue", "set_mark", "other_corridor"), "correct"),
    **dict.fromkeys(("place_grid", "adjust_grid"), "place"),
    "turn_grid": "turn",
    "choose_genre": "genre",
    "confirm": "confirm",
}


def scan_view(scan: Scan) -> dict[str, Any]:
    """The grids to choose from. `message` says why none is a puzzle, if so."""
    outcomes = [
        core.answer(grid, replace(scan.options, timeout=GLANCE))
        if isinstance(grid, Reading)
        else Finding(1, Status.TIMEOUT, puzzle_of(grid))  # Only its title is needed.
        for grid in scan.grids
    ]
    skipped = [each for each in outcomes if isinstance(each, Skipped)]
    grids = [
        {
            "title": summary.title(outcome) if isinstance(outcome, Finding) else None,
            "lattice": points(scan.layout(grid, NO_CORRECTIONS)[0]),
        }
        for grid, outcome in zip(scan.grids, outcomes, strict=True)
    ]
    message = worded(summary.all_skipped(skipped), CONTROLS) if len(skipped) == len(outcomes) else None
    about = {"page_count": scan.page_count, "typed": not scan.photo, "grids": grids, "message": message}
    return vars(scan.page) | about


def points(lattice: Lattice) -> Any:
    return lattice.crossings.astype(float).round(1).tolist()


def flat_view(pixels: np.ndarray, lattice: Lattice) -> np.ndarray:
    """One grid of a picture, straightened through its lattice, for the editor."""
    return sample(
        pixels, lattice, min(FLAT_PITCH, FLAT_SIDE // max(lattice.rows, lattice.cols)), FLAT_MARGIN
    )[0]


def grid_view(item: Answer | Skipped) -> dict[str, Any]:
    """`found` is the report's item for the puzzle, with more that the page draws; None for a skipped grid."""
    if isinstance(item, Skipped):
        return {"found": None, **_message("warn", "Not read as a puzzle", [item.reason])}
    finding = finding_of(item)
    found = {
        **answer_to_json(item),
        "marks": finding.marks,
        "unsure_marks": finding.unsure_marks,
        "walls": sorted(finding.puzzle.walls),
        "title": summary.title(finding),
        "file": write(finding.puzzle, "json"),
    }
    if isinstance(item, Finding):
        return {"found": found, **_finding_message(item), **_next_step(finding)}
    tone, headline = _hint_headline(item) if isinstance(item, Hint) else _check_headline(item)
    message = _message(tone, headline, [item.text], summary.remarks(finding))
    return {"found": found, **message, "cautions": _cautions(item), **_next_step(finding)}


def _cautions(item: Hint | Check) -> list[str]:
    """Those of its lines that doubt the reading. They are shown even while the rest is held back."""
    parts = item.text.facts.get("lines", ()) if isinstance(item.text, Note) else ()
    return _sentences(part for part in parts if isinstance(part, Note))


def _next_step(finding: Finding) -> dict[str, Any]:
    """The `advice` on a puzzle with no solution or several, and the `mends` that the user may try."""
    found = mends(finding) if finding.status == Status.UNSOLVABLE else []
    advice = [ADVICE[finding.status]] if finding.status in ADVICE else []
    return {
        "advice": [f"{advice[0]} {MENDS_ADVICE}"] if found else advice,
        "mends": [mend._asdict() for mend in found],
    }


def _message(tone: str, headline: str, lines: Sequence[str], remarks: Sequence[str] = ()) -> dict[str, Any]:
    """`offers` are the controls that its sentences name."""
    named = (OFFERS.get(phrase) for note in (*lines, *remarks) for phrase in phrases_in(note))
    words = {"tone": tone, "headline": headline, "lines": _sentences(lines), "remarks": _sentences(remarks)}
    return words | {"offers": [*dict.fromkeys(filter(None, named))]}


def _sentences(notes: Iterable[str]) -> list[str]:
    """Each line of the notes in the page's words. The solver's short verdicts get a capital and a full stop."""
    lines = [line for note in notes for line in worded(note, CONTROLS).splitlines()]
    # r3c4 stays small.
    lines = [line if line[1:2].isdigit() else line[:1].upper() + line[1:] for line in lines]
    return [f"{line}." if line[-1:].isalnum() else line for line in lines]


def _finding_message(finding: Finding) -> dict[str, Any]:
    unique = [Note(NoteKind.ONE_SOLUTION)] if finding.status == Status.SOLVED else []
    return _message(*HEADLINES[finding.status], [*unique, *summary.explanation(finding)])


def _hint_headline(hint: Hint) -> tuple[str, str]:
    if hint.failed:
        return "warn", "No hint"
    if hint.finding.status == Status.UNCERTAIN:
        return HEADLINES[Status.UNCERTAIN]
    if not hint.steps:
        return ("hint", "Nothing to mark there") if hint.near else ("good", "Finished")
    return ("bad", "A mistake first") if hint.steps[0].technique == "mistake" else ("hint", "Hint")


def _check_headline(check: Check) -> tuple[str, str]:
    if check.mistakes:
        return "bad", "Not quite"
    if check.finished:
        return "good" if check.ok else "warn", "Finished"
    return ("good", "So far, so good") if check.ok else ("warn", "Not fully checked")
