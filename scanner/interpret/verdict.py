"""Chooses the genre, weighs the drafts, and gives the status that the evidence supports."""

import time

from scanner.interpret import decision, doubts, skipping
from scanner.interpret.corrections import corrected
from scanner.interpret.draft import Interpreter, first_draft
from scanner.interpret.heyawake import HEYAWAKE
from scanner.interpret.hitori import HITORI
from scanner.interpret.marks import read_marks, right_marks
from scanner.interpret.weigh import Weighing, weigh
from scanner.model.corrections import NO_CORRECTIONS, Corrections
from scanner.model.finding import Finding, Skipped
from scanner.model.notes import Mismatch, Note, NoteKind, Skip
from scanner.model.options import Options
from scanner.model.reading import Reading
from solver import other_corridor_solves, solve
from solver.genres import genre_named
from solver.model import Status

INTERPRETERS = {each.name: each for each in (HEYAWAKE, HITORI)}
UNSETTLED = (Status.MULTIPLE, Status.UNSOLVABLE)


def interpret(
    reading: Reading, options: Options, corrections: Corrections = NO_CORRECTIONS
) -> Finding | Skipped:
    """The puzzle that a reading shows, solved, or the reason why it shows none. The corrections are checked ones."""
    deadline = time.monotonic() + options.timeout
    may_skip = not (options.genre or corrections.insists)
    corrections.check_fit(reading.rows, reading.cols, options.genre, reading.numbers.shape[2] - 1)
    seen = corrected(reading, corrections)
    genre, signs = _genre(seen, options.genre)
    if may_skip:
        # The search is spared where even one solution would not change the decision.
        at_best = decision.chances(seen, genre, signs, -decision.BY_CHANCE).reason_to_skip()
        if reason := _printed_answer(seen, genre, options) or at_best:
            return Skipped.of(reading, reason)
    corrections.check_fit(reading.rows, reading.cols, genre.name)
    weighing = weigh(seen, genre, options.corridor, deadline)
    best = weighing.candidates[0]
    solution = best.result.solution if may_skip and not options.shading_is_work else None
    if solution and skipping.shows_solution(seen, solution):
        return Skipped.of(reading, Note(Skip.PRINTED_ANSWER))
    rules = decision.against_the_rules(weighing)
    if best.result.status in UNSETTLED:
        signs |= genre.signs_in(best.proposal.puzzle)
        if other_corridor_solves(best.proposal.puzzle, options.corridor, deadline - time.monotonic()):
            rules = -decision.BY_CHANCE
    odds = decision.chances(seen, genre, signs, rules)
    if may_skip and (reason := odds.reason_to_skip()):
        return Skipped.of(reading, reason)
    # The words for no solution, or several, already say that it may be another genre.
    flaws = decision.flaws(odds, weighing, not options.genre and best.result.status == Status.SOLVED)
    return _finding(reading, seen, genre, weighing, flaws, options, corrections, deadline)


def _genre(reading: Reading, chosen: str | None) -> tuple[Interpreter, dict[Mismatch, float]]:
    """The chosen genre, or else the one with the least against it, and what speaks against it."""
    names = [genre_named(chosen).name] if chosen else list(INTERPRETERS)
    signs = {name: INTERPRETERS[name].signs(reading) for name in names}
    name = min(signs, key=lambda each: sum(signs[each].values()))
    return INTERPRETERS[name], signs[name] | skipping.common_signs(reading)


def _printed_answer(reading: Reading, genre: Interpreter, options: Options) -> Note | None:
    if options.shading_is_work or reading.cut_off:
        return None
    puzzle = genre.propose(first_draft(reading, genre)[0], reading.rows, reading.cols).puzzle
    return Note(Skip.PRINTED_ANSWER) if skipping.is_answer(reading, puzzle, options.corridor) else None


def _finding(
    reading: Reading,
    seen: Reading,
    genre: Interpreter,
    weighing: Weighing,
    flaws: dict[NoteKind, float],
    options: Options,
    corrections: Corrections,
    deadline: float,
) -> Finding:
    best = weighing.candidates[0]
    puzzle, result = best.proposal.puzzle, best.result
    # A wall may dangle if both the picture and the user say so. One that only the user drew is unfinished.
    printed = {edge for edge, odds in reading.wall_odds().items() if odds > 0.5}
    sites = doubts.unsettled_sites(best, {*printed.intersection(corrections.walls)})
    if (sites and best.proposal.remarks) or result.status == Status.TIMEOUT:
        del flaws[NoteKind.TOO_UNCLEAR]  # The remarks, or the status, say more.
    confidence = decision.confidence(flaws, weighing)
    notes, rivals = [], set()
    if 1 - confidence > decision.MOST_DOUBT:
        notable = min(decision.MOST_DOUBT / 2, max(weighing.rival_share, *flaws.values()))
        notes = [
            Note(kind, remedies=doubts.remedies(seen)) for kind, chance in flaws.items() if chance >= notable
        ]
        rivals = doubts.rival_sites(weighing) if weighing.rival_share >= notable else set()
    doubted = doubts.describe(seen, best.draft, sites | rivals)
    if result.status in UNSETTLED:
        explained = solve(puzzle, options.corridor, deadline - time.monotonic())
        result = explained if explained.status == result.status else result
    uncertain = bool(doubted or notes)
    marks, unsure_marks = read_marks(seen, () if uncertain else right_marks(result.solution, result.forced))
    return Finding(
        page=reading.page,
        status=Status.UNCERTAIN if uncertain else result.status,
        puzzle=puzzle,
        corridor=options.corridor,
        solution=result.solution,
        forced=result.forced,
        conflict=result.conflict,
        lattice=reading.lattice,
        engines=reading.engines,
        repairs=doubts.describe(seen, best.draft, doubts.repaired_sites(seen, genre, best.draft)),
        doubts=doubted,
        flawed=bool(notes),
        notes=(*notes, *(best.proposal.remarks if doubted else ()), *doubts.advice(seen, doubted)),
        caption=reading.caption,
        marks=marks,
        unsure_marks=unsure_marks,
        reading=reading,
        confidence=0.0 if sites else confidence,
    )
