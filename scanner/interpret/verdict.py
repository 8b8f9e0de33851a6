"""Chooses the genre, weighs the drafts, and gives the status that the evidence supports."""

import time

import numpy as np

from scanner.interpret import doubts, skipping
from scanner.interpret.corrections import corrected
from scanner.interpret.draft import Interpreter, first_draft
from scanner.interpret.heyawake import HEYAWAKE
from scanner.interpret.hitori import HITORI
from scanner.interpret.weigh import Weighing, weigh
from scanner.model.corrections import NO_CORRECTIONS, Corrections, checked_corrections
from scanner.model.finding import Finding, Skipped
from scanner.model.notes import Mismatch, Note, NoteKind, Skip
from scanner.model.options import Options
from scanner.model.reading import Mark, Reading
from solver import other_corridor_solves, solve
from solver.genres import genre_named
from solver.model import Cell, Status

INTERPRETERS = {each.name: each for each in (HEYAWAKE, HITORI)}
SURE_MARK = 0.97  # probability, below which a mark is never called a mistake


def interpret(
    reading: Reading, options: Options, corrections: Corrections = NO_CORRECTIONS
) -> Finding | Skipped:
    """The puzzle that a reading shows, solved, or the reason why it shows none."""
    deadline = time.monotonic() + options.timeout
    corrections = checked_corrections(corrections, reading.rows, reading.cols, options.genre)
    seen = corrected(reading, corrections)
    if options.genre:
        genre = INTERPRETERS[genre_named(options.genre).name]
    else:
        genre = max(INTERPRETERS.values(), key=lambda each: each.fit(seen))
        if reason := _objection(seen, genre, options):
            return _skipped(reading, reason)
        checked_corrections(
            corrections, reading.rows, reading.cols, genre.name
        )  # now that the genre is known
    weighing = weigh(seen, genre, options.corridor, deadline)
    best = weighing.candidates[0]
    if not options.genre and best.result.status in (Status.MULTIPLE, Status.UNSOLVABLE):
        cut = seen.open_ended and not doubts.doubted_sites(weighing, set())
        reason = Note(Skip.MAYBE_CUT_OFF) if cut else _other_genre(genre.suspicion(best.proposal.puzzle))
        if reason and not other_corridor_solves(
            best.proposal.puzzle, options.corridor, deadline - time.monotonic()
        ):
            return _skipped(reading, reason)
    return _finding(reading, seen, genre, weighing, options, corrections, deadline)


def _objection(reading: Reading, genre: Interpreter, options: Options) -> Note | None:
    if reading.cut_off:
        return Note(Skip.CUT_OFF)
    if reading.vague:
        return Note(Skip.UNCLEAR_LINES)
    if skipping.has_symbols(reading):
        return _other_genre(Mismatch.SYMBOLS)
    if not options.finished:
        puzzle = genre.propose(first_draft(reading, genre)[0], reading.rows, reading.cols).puzzle
        if skipping.is_answer(reading, puzzle, options.corridor):
            return Note(Skip.PRINTED_ANSWER)
    return _other_genre(genre.objection(reading))


def _other_genre(mismatch: Mismatch | None) -> Note | None:
    return Note(Skip.OTHER_GENRE, mismatch=mismatch) if mismatch else None


def _skipped(reading: Reading, reason: Note) -> Skipped:
    corners = tuple((x, y) for x, y in reading.lattice.corners.astype(float).round(1).tolist())
    return Skipped(reading.page, reason, corners, reading, Skip(reason.kind))


def _marks(reading: Reading) -> tuple[tuple[str, ...], tuple[Cell, ...]]:
    """The rows of marks, and the cells whose mark is unclear."""
    odds = reading.marks[..., : Mark.SOLID].copy()
    odds[..., Mark.SHADED] += reading.marks[..., Mark.SOLID]
    rows = tuple("".join(".o#"[mark] for mark in row) for row in odds.argmax(axis=2).tolist())
    unsure = (odds.max(axis=2) < SURE_MARK) & (odds.argmax(axis=2) != Mark.NONE)
    return rows, tuple((r, c) for r, c in np.argwhere(unsure).tolist())


def _finding(
    reading: Reading,
    seen: Reading,
    genre: Interpreter,
    weighing: Weighing,
    options: Options,
    corrections: Corrections,
    deadline: float,
) -> Finding:
    best = weighing.candidates[0]
    puzzle, result = best.proposal.puzzle, best.result
    doubted = doubts.describe(seen, best.draft, doubts.doubted_sites(weighing, set(corrections.walls)))
    flaws = list(seen.flaws)
    if seen.cut_off:
        flaws.append(Note(NoteKind.CUT_OFF))
    remarks = best.proposal.remarks if doubted else ()
    if not (weighing.complete or remarks or result.status == Status.TIMEOUT):
        flaws.append(Note(NoteKind.TOO_UNCLEAR))
    if result.status in (Status.MULTIPLE, Status.UNSOLVABLE):
        explained = solve(puzzle, options.corridor, deadline - time.monotonic())
        result = explained if explained.status == result.status else result
    marks, unsure_marks = _marks(seen)
    return Finding(
        page=reading.page,
        status=Status.UNCERTAIN if doubted or flaws else result.status,
        puzzle=puzzle,
        corridor=options.corridor,
        solution=result.solution,
        forced=result.forced,
        conflict=result.conflict,
        lattice=reading.lattice,
        engines=reading.engines,
        repairs=doubts.describe(seen, best.draft, doubts.repaired_sites(seen, genre, best.draft)),
        doubts=doubted,
        flawed=bool(flaws),
        notes=(*flaws, *remarks, *doubts.advice(seen, doubted)),
        caption=reading.caption,
        marks=marks,
        unsure_marks=unsure_marks,
        reading=reading,
    )
