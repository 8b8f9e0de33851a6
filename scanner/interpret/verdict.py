"""Chooses the genre, weighs the drafts, and gives the status that the evidence supports."""

import time
from dataclasses import replace

from scanner.fitted import fitted
from scanner.interpret import decision, doubts, skipping
from scanner.interpret.confidence import QUESTIONS, confidence, most_doubt, stress
from scanner.interpret.corrections import corrected
from scanner.interpret.draft import CellOrEdge, Interpreter
from scanner.interpret.heyawake import HEYAWAKE
from scanner.interpret.hitori import HITORI
from scanner.interpret.letters import in_numbers
from scanner.interpret.marks import with_marks
from scanner.interpret.weigh import Weighing, weigh
from scanner.model.corrections import NO_CORRECTIONS, Corrections
from scanner.model.finding import Finding, Skipped
from scanner.model.notes import Mismatch, Note, NoteKind, Skip
from scanner.model.options import Options
from scanner.model.reading import Reading
from scanner.model.summary import place
from solver import other_corridor_solves, solve
from solver.genres import genre_named
from solver.model import HAS_ROOMS, Status

INTERPRETERS = {each.name: each for each in (HEYAWAKE, HITORI)}
UNSETTLED = (Status.MULTIPLE, Status.UNSOLVABLE)


def interpret(
    reading: Reading, options: Options, corrections: Corrections = NO_CORRECTIONS
) -> Finding | Skipped:
    """The puzzle that a reading shows, solved, or the reason why it shows none. The corrections are checked ones."""
    deadline = time.monotonic() + options.timeout
    may_skip = not (options.genre or corrections.insists)
    corrections.check_fit(reading.rows, reading.cols, options.genre, reading.numbers.shape[2] - 1)
    numbered, letter_a = (reading, None) if HAS_ROOMS.get(options.genre or "") else in_numbers(reading)
    seen = corrected(numbered, corrections)
    genre, signs = _genre(seen, options.genre)
    if may_skip:
        # The search is spared where even one solution would not change the decision.
        at_best = decision.chances(seen, genre, signs, -decision.BY_CHANCE).reason_to_skip()
        if reason := _printed_answer(seen, genre, options) or at_best:
            return Skipped.of(reading, reason)
    corrections.check_fit(reading.rows, reading.cols, genre.name)
    weighing = weigh(seen, genre, options.corridor, deadline)
    best = weighing.candidates[0]
    puzzle = best.proposal.puzzle if genre.has_walls else replace(best.proposal.puzzle, letter_a=letter_a)
    solution = best.result.solution if may_skip and not options.shading_is_work else None
    if solution and skipping.shows_solution(seen, solution):
        return Skipped.of(reading, Note(Skip.PRINTED_ANSWER))
    rules = decision.against_the_rules(weighing)
    if best.result.status in UNSETTLED:
        signs |= genre.signs_in(puzzle)
        if other_corridor_solves(puzzle, options.corridor, deadline - time.monotonic()):
            rules = -decision.BY_CHANCE
    odds = decision.chances(seen, genre, signs, rules)
    if may_skip and (reason := odds.reason_to_skip()):
        return Skipped.of(reading, reason)
    result = best.result
    if result.status in UNSETTLED:
        explained = solve(puzzle, options.corridor, deadline - time.monotonic())
        result = explained if explained.status == result.status else result
    found = Finding(
        page=reading.page,
        status=result.status,
        puzzle=puzzle,
        corridor=options.corridor,
        solution=result.solution,
        forced=result.forced,
        conflict=result.conflict,
        lattice=reading.lattice,
        engines=reading.engines,
        caption=reading.caption,
        reading=reading,
    )
    # A wall may dangle if both the picture and the user say so. One that only the user drew is unfinished.
    meant = {edge for edge, p in reading.wall_odds().items() if p > 0.5 and edge in corrections.walls}
    repaired = doubts.repaired_sites(seen, genre, best.draft)
    accounted = {site for site in repaired if not (seen.misfits and seen.misfits.is_disputed(site))}
    settled = {*corrections.clues, *corrections.walls, *accounted}
    audit = {
        site: p
        for site, p in decision.unexplained(seen, genre, weighing, rules).items()
        if site not in settled
    }
    found = replace(found, repairs=doubts.describe(seen, best.draft, repaired))
    found = _with_doubts(
        found, seen, weighing, odds, audit, doubts.unsettled_sites(best, {*meant}), not options.genre
    )
    return with_marks(found, seen)


def _genre(reading: Reading, chosen: str | None) -> tuple[Interpreter, dict[Mismatch, float]]:
    """The chosen genre, or else the one with the least against it, and what speaks against it."""
    names = [genre_named(chosen).name] if chosen else list(INTERPRETERS)
    signs = {name: INTERPRETERS[name].signs(reading) for name in names}
    name = min(signs, key=lambda each: sum(signs[each].values()))
    return INTERPRETERS[name], signs[name] | skipping.common_signs(reading)


def _printed_answer(reading: Reading, genre: Interpreter, options: Options) -> Note | None:
    if options.shading_is_work or reading.cut_off:
        return None
    return Note(Skip.PRINTED_ANSWER) if skipping.is_answer(reading, genre, options.corridor) else None


def _causes(
    evidence: dict[str, float],
    flaws: dict[NoteKind, float],
    odds: decision.Chances,
    weighing: Weighing,
    audit: dict[CellOrEdge, float],
) -> tuple[list[NoteKind], set[CellOrEdge], set[CellOrEdge]]:
    """The flaws, the rivals' places and the audit's that a low confidence is due to. There is at least one."""
    lattice, content = (stress(question, evidence, fitted()) for question in QUESTIONS)
    times = {NoteKind.CUT_OFF: lattice, NoteKind.HARD_TO_FOLLOW: lattice, NoteKind.TOO_UNCLEAR: content}
    flaws = {kind: max(p * times.get(kind, 1), p * (p == odds.audited)) for kind, p in flaws.items()}
    audit, rival = {site: p * max(content, 1) for site, p in audit.items()}, weighing.rival_share * content
    notable = min(most_doubt(evidence, fitted()) / 2, max(rival, *flaws.values(), *audit.values()))
    return (
        [kind for kind, p in flaws.items() if p >= notable],
        doubts.rival_sites(weighing) if rival >= notable else set(),
        {site for site, p in audit.items() if p >= notable},
    )


def _with_doubts(
    found: Finding,
    seen: Reading,
    weighing: Weighing,
    odds: decision.Chances,
    audit: dict[CellOrEdge, float],
    unsettled: set[CellOrEdge],
    genre_is_open: bool,
) -> Finding:
    """The finding with its confidence and, where that is too low or a site is `unsettled`, as uncertain."""
    best = weighing.candidates[0]
    # The words for no solution, or several, already say that it may be another genre. That is not enough for a grid
    # that would have been skipped as one, had the user not placed it.
    said_already = found.status != Status.SOLVED and odds.other_genre <= 0.5
    flaws = decision.flaws(odds, weighing, genre_is_open and not said_already)
    if (unsettled and best.proposal.remarks) or found.status == Status.TIMEOUT:
        del flaws[NoteKind.TOO_UNCLEAR]  # The remarks, or the status, say more.
    evidence = decision.evidence(seen, odds, flaws, weighing, max(audit.values(), default=0))
    sure = confidence(evidence, fitted())
    kinds, rivals, unlike = (
        _causes(evidence, flaws, odds, weighing, audit)
        if 1 - sure > most_doubt(evidence, fitted())
        else ([], set(), set())
    )
    notes = [Note(kind, remedies=seen.advice) for kind in kinds]
    doubted = doubts.describe(seen, best.draft, unsettled | rivals | unlike)
    places = [place(doubt) for doubt in doubted if (doubt.cell or doubt.edge) in unlike]
    remarks = (*best.proposal.remarks, *([Note(NoteKind.UNEXPLAINED, places=places)] if places else []))
    return replace(
        found,
        status=Status.UNCERTAIN if doubted or notes else found.status,
        doubts=doubted,
        flawed=bool(notes),
        notes=(*notes, *(remarks if doubted else ()), *doubts.advice(seen, doubted)),
        confidence=0.0 if unsettled else sure,
        evidence={} if unsettled else evidence,
    )
