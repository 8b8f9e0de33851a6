"""Hints and checks for a finding: the solver's, held back where the reading is in doubt."""

import time
from collections.abc import Sequence
from dataclasses import replace

import solver
from scanner.interpret.hint_text import step_text, walk_text
from scanner.interpret.marks import right_marks
from scanner.model.answers import Check, Hint, Reveal, check_reveal, marks_of
from scanner.model.finding import Finding
from scanner.model.notes import Note, NoteKind
from scanner.model.summary import place
from solver.model import Cell, Puzzle, Status


def hint(
    finding: Finding,
    *,
    all_steps: bool = False,
    timeout: float = 10.0,
    reveal: Reveal = "cells",
    near: Sequence[Cell] | None = None,
    uniqueness: bool = True,
    part: int | None = None,
) -> Hint:
    """The easiest next deduction from the finding's marks, or with `all_steps` the walk to the end.

    `reveal` is how much of one step to give away. With `near`, the steps are those that lead to these cells.
    `part` picks one part of the step, from 1.
    """
    check_reveal(reveal, all_steps, part)
    deadline = time.monotonic() + timeout
    caution = [_uncertainty(finding)] if finding.status == Status.UNCERTAIN else []
    marks = trusted_marks(finding)
    try:
        find = solver.walk if all_steps else solver.hint
        steps = find(finding.puzzle, marks, finding.corridor, timeout, near, uniqueness)
    except solver.HintError as error:
        why = _hidden_clues(finding, deadline - time.monotonic()) or str(error)
        return Hint(finding, (), _text([why, *caution]), failed=True)
    rating = solver.rate(steps) if all_steps and steps and near is None else None
    lines = walk_text(steps) if all_steps else [step_text(step, reveal, part) for step in steps]
    if rating:
        lines.append(
            Note(NoteKind.RATING_OF_REST if "".join(marks).strip(".") else NoteKind.RATING, rating=rating)
        )
    lines = lines or [Note(NoteKind.NOTHING_LEFT if near is None else NoteKind.NOTHING_LEFT_THERE)]
    return Hint(
        finding,
        steps,
        _text([*lines, *_unclear(finding), *caution]),
        rating,
        reveal=reveal,
        near=near is not None,
        part=part,
    )


def check(finding: Finding, *, timeout: float = 10.0, count_only: bool = False) -> Check:
    """The mistakes in the finding's marks. Nothing that is in doubt is held against the user."""
    deadline = time.monotonic() + timeout
    puzzle = _sure_puzzle(finding, timeout)
    if puzzle is None:
        return Check(finding, (), _text([Note(NoteKind.NOT_CHECKED), _uncertainty(finding)]))
    verdict = solver.check(
        puzzle, trusted_marks(finding), finding.corridor, deadline - time.monotonic(), count_only
    )
    if verdict.finished and _only_shaded_numbers_hidden(finding):
        return Check(finding, (), Note(NoteKind.FINISHED_UNSEEN), finished=True)
    uncertain = finding.status == Status.UNCERTAIN
    mistakes = _likeliest_wrong(finding, verdict.mistakes)
    unmarked = not (finding.unsure_marks or "".join(marks_of(finding)).strip("."))
    if unmarked:
        headline: str = Note(NoteKind.NO_MARKS)
    else:
        headline = Note(NoteKind.NO_CLEAR_MISTAKE) if finding.unsure_marks and not mistakes else verdict.text
    lines = [headline, *_unclear(finding), *([_uncertainty(finding)] if uncertain else [])]
    certain = verdict.certain and not (uncertain or unmarked or finding.unsure_marks)
    return Check(finding, mistakes, _text(lines), verdict.finished, certain, count_only)


def _likeliest_wrong(finding: Finding, suspects: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Of marks that break a rule together, those that the best reading's solutions do not bear out."""
    known, marks = right_marks(finding.solution, finding.forced), marks_of(finding)
    return tuple((r, c) for r, c in suspects if not known or known[r][c] != marks[r][c])


def trusted_marks(finding: Finding) -> tuple[str, ...]:
    """The marks without the unclear ones, unless with them the shading is a whole solution."""
    marks = marks_of(finding)
    doubted = (
        "#o" if finding.unsure_marks and solver.violations(finding.puzzle, marks, finding.corridor) else "o"
    )
    return tuple(
        "".join(
            "." if mark in doubted and (r, c) in finding.unsure_marks else mark for c, mark in enumerate(row)
        )
        for r, row in enumerate(marks)
    )


def _sure_puzzle(finding: Finding, timeout: float) -> Puzzle | None:
    """The puzzle with each doubted or repaired clue unknown; None where the doubt is not about those alone.

    If it has no solution even so, another clue may be misread.
    """
    if finding.status != Status.UNCERTAIN:
        return finding.puzzle
    if finding.flawed or not finding.doubts or any(doubt.edge for doubt in finding.doubts):
        return None
    doubted = {doubt.cell for doubt in (*finding.doubts, *finding.repairs)}
    clues = tuple(
        tuple("?" if (r, c) in doubted else clue for c, clue in enumerate(row))
        for r, row in enumerate(finding.puzzle.clues)
    )
    puzzle = replace(finding.puzzle, clues=clues)
    broken = solver.solve(puzzle, finding.corridor, timeout, explain=False).status == Status.UNSOLVABLE
    return None if broken else puzzle


def _only_shaded_numbers_hidden(finding: Finding) -> bool:
    """Whether it is a Hitori whose doubts the rules do not need: they ignore the number of a shaded cell."""
    marks = marks_of(finding)
    shaded = [doubt.cell and marks[doubt.cell[0]][doubt.cell[1]] == "#" for doubt in finding.doubts]
    return finding.status == Status.UNCERTAIN and not finding.puzzle.rooms and all(shaded)


def _text(lines: Sequence[str]) -> Note:
    return Note(NoteKind.LINES, lines=lines)


def _hidden_clues(finding: Finding, timeout: float) -> Note | None:
    """The note for a puzzle that has hidden clues and several solutions."""
    puzzle = finding.puzzle
    cells = [(r, c) for r, row in enumerate(puzzle.clues) for c, clue in enumerate(row) if clue == "?"]
    if cells and solver.solve(puzzle, finding.corridor, timeout, explain=False).status == Status.MULTIPLE:
        return Note(NoteKind.HINT_NEEDS_CLUES, cells=cells)
    return None


def _unclear(finding: Finding) -> list[Note]:
    return [Note(NoteKind.UNCLEAR_MARKS, cells=finding.unsure_marks)] if finding.unsure_marks else []


def _uncertainty(finding: Finding) -> Note:
    """That the reading is uncertain, where, and what would settle it."""
    sentences = finding.notes or (Note(NoteKind.CORRECT_IT),)
    if finding.doubts:
        return Note(NoteKind.UNCERTAIN_AT, places=[*map(place, finding.doubts)], sentences=sentences)
    return Note(NoteKind.UNCERTAIN, sentences=sentences)
