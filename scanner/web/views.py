"""What the page shows of a scan, and of one of its grids, as JSON. The sentences are the command line's."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from scanner.draw.overlay import Drawable, finding_of
from scanner.interpret import interpret
from scanner.interpret.coaching import Check, Hint
from scanner.model import summary
from scanner.model.finding import Finding, Skipped
from scanner.model.options import Options
from scanner.model.report import Report, finding_to_json
from scanner.web.questions import Question
from scanner.web.scans import Scan
from solver.formats import write
from solver.model import Status

GLANCE = 0.5  # seconds of search for each grid, while they are only being listed
HEADLINES = {  # each with the tone that picks its badge
    Status.SOLVED: ("good", "Solved"),
    Status.MULTIPLE: ("warn", "Several solutions"),
    Status.UNSOLVABLE: ("bad", "No solution"),
    Status.UNCERTAIN: ("warn", "Uncertain"),
    Status.TIMEOUT: ("warn", "Out of time"),
}
EDITOR = "“Correct the reading”"
_CORRECTION = r"--(?:set|wall|no-wall|mark)(?: r\d+c\d+[=:]\w+)?"
_CORRECTIONS = rf"{_CORRECTION}(?:(?:,| or| and) (?:{_CORRECTION}|=\w+))*"
CONTROLS = {  # where a sentence names a flag, the page names its own control
    rf" \({_CORRECTIONS} corrects? them\)|(?:, as in| with) {_CORRECTIONS}": f" under {EDITOR}",
    _CORRECTIONS: EDITOR,
    r"--genre(?: (?:heyawake|hitori))?": "choosing its genre",
    r"--corridor \w+": f"the other rule for white runs, under {EDITOR}",
}


def in_page_words(sentence: str) -> str:
    """A line for the terminal as a whole sentence, with controls in place of flags."""
    for flags, control in CONTROLS.items():
        sentence = re.sub(flags, control, sentence)
    sentence = re.sub(r"^[a-z](?!\d)", lambda first: first[0].upper(), sentence)  # but not the r of r3c4
    return re.sub(r"(?<=\w)$", ".", sentence)


def scan_view(scan: Scan, options: Options) -> dict[str, Any]:
    """The grids to choose from. `message` says why none is a puzzle, if so."""
    outcomes = [interpret(reading, replace(options, timeout=GLANCE)) for reading in scan.readings]
    skipped = tuple(each for each in outcomes if isinstance(each, Skipped))
    nothing = summary.nothing_found(Report(scan.upload.name, (scan.page,), skipped=skipped))
    grids = [
        {
            "title": summary.title(outcome) if isinstance(outcome, Finding) else None,
            "lattice": reading.lattice.crossings.astype(float).round(1).tolist(),
        }
        for reading, outcome in zip(scan.readings, outcomes, strict=True)
    ]
    message = in_page_words(nothing) if len(skipped) == len(outcomes) else None
    return {**vars(scan.page), "page_count": scan.page_count, "grids": grids, "message": message}


def outcome_of(scan: Scan, index: int, question: Question) -> Drawable | Skipped:
    """One grid, solved again from its reading."""
    found = interpret(scan.reading(index), question.request.options, question.request.corrections)
    return found if isinstance(found, Skipped) else question.answer(found)


def grid_view(item: Drawable | Skipped) -> dict[str, Any]:
    """`found` is the report's item for the puzzle, with more that the page draws; None for a skipped grid."""
    if isinstance(item, Skipped):
        return {"found": None, **_told("warn", "Not read as a puzzle", [f"Skipped: {item.reason}."])}
    finding = finding_of(item)
    found = {
        **(finding_to_json(item) if isinstance(item, Finding) else item.to_json()),
        "marks": finding.marks,
        "unsure_marks": finding.unsure_marks,
        "walls": sorted(finding.puzzle.walls),
        "title": summary.title(finding),
        "file": write(finding.puzzle, "json"),
    }
    if isinstance(item, Finding):
        return {"found": found, **_told_answer(item)}
    notes = () if finding.status == Status.UNCERTAIN else finding.notes  # An uncertain text holds them.
    remarks = [*map(summary.repair, finding.repairs), *notes]
    tone, headline = _hint_headline(item) if isinstance(item, Hint) else _check_headline(item)
    return {"found": found, **_told(tone, headline, item.text.splitlines(), remarks)}


def _told(tone: str, headline: str, lines: Iterable[str], remarks: Iterable[str] = ()) -> dict[str, Any]:
    said, added = ([*map(in_page_words, sentences)] for sentences in (lines, remarks))
    return {"tone": tone, "headline": headline, "lines": said, "remarks": added}


def _told_answer(finding: Finding) -> dict[str, Any]:
    unique = ["It has exactly one solution."] if finding.status == Status.SOLVED else []
    return _told(*HEADLINES[finding.status], unique + summary.explanation(finding))


def _hint_headline(hint: Hint) -> tuple[str, str]:
    if hint.failed:
        return "warn", "No hint"
    if hint.finding.status == Status.UNCERTAIN:
        return HEADLINES[Status.UNCERTAIN]
    if not hint.steps:
        return "good", "Finished"
    return ("bad", "A mistake first") if hint.steps[0].technique == "mistake" else ("hint", "Hint")


def _check_headline(check: Check) -> tuple[str, str]:
    if check.mistakes:
        return "bad", "Not quite"
    if check.finished:
        return "good" if check.certain else "warn", "Finished"
    return ("good", "So far, so good") if check.certain else ("warn", "Not fully checked")
