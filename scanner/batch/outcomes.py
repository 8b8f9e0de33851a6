"""What a collection keeps of a grid's answer, and the answer of a grid that has no reading."""

from collections.abc import Iterator
from dataclasses import fields, replace

from scanner import core
from scanner.batch.records import Json, Outcome, Sighting
from scanner.match.findings import answer_sketch
from scanner.match.turns import identity
from scanner.model import summary
from scanner.model.corrections import Corrections
from scanner.model.finding import Doubt, Finding, Skipped
from scanner.model.notes import Note, NoteKind, Vocabulary, cell_code, edge_code, worded
from scanner.model.options import Options
from scanner.model.report import finding_from_json, finding_to_json, skipped_to_json
from solver.model import Puzzle, Status

BLANKS = Vocabulary(**{each.name: f"<{each.name}>" for each in fields(Vocabulary)})


def outcome_of(result: Finding | Skipped, sighting: Sighting, basis: str) -> Outcome:
    if isinstance(result, Finding):
        notes, remarks = (
            [worded(each, BLANKS) for each in result.notes],
            [*map(str, summary.explanation(result))],
        )
        return Outcome(
            basis, sighting, finding_to_json(result), None, remarks, notes, identity(result.puzzle)
        )
    sketch, reason = answer_sketch(result), result.reason
    skipped, notes = skipped_to_json(result), [worded(reason, BLANKS)]
    return Outcome(
        basis, sighting, None, skipped, [str(reason)], notes, sketch=vars(sketch) if sketch else None
    )


def words_in(said: Corrections) -> list[str]:
    """A name for each thing in it that changes a finding."""
    whole = [name for name in ("genre", "confirm") if getattr(said, name)]
    return [*map(cell_code, said.clues), *map(edge_code, said.walls), *whole]


def item_serves(sighting: Sighting, said: Corrections) -> bool:
    """Whether the sighting's item can give the answer. Only a reading can show it as another genre."""
    if not (item := sighting.item):
        return False
    if not sighting.corners or said.puzzle:
        return "puzzle" in item
    if "puzzle" not in item:
        return not said
    return said.genre in (None, item["puzzle"]["genre"]) and {*sighting.settled} <= {*words_in(said)}


def item_outcome(sighting: Sighting, options: Options, said: Corrections, basis: str) -> Outcome:
    """An uncertain item is settled by a confirmation, or by edits that leave no doubt and one solution."""
    item = dict(sighting.item or {})
    if "puzzle" not in item:
        sketch, reasons = item.pop("sketch", None), [item["reason"]]
        return Outcome(basis, sighting, None, item, reasons, reasons, sketch=sketch)
    stored = finding_from_json(item)
    if not said:
        return outcome_of(stored, sighting, basis)
    options, edited = replace(options, genre=None), {*said.clues, *said.walls}
    if sighting.corners and said.confirm:  # As for any picture, a clue that is still "?" keeps it uncertain.
        stored = replace(stored, status=Status.UNCERTAIN)
    elif stored.doubts and not stored.flawed and all((d.cell or d.edge) in edited for d in stored.doubts):
        result = core.answer(replace(stored, status=Status.SOLVED), options, said)
        if isinstance(result, Finding) and result.status == Status.SOLVED and "?" not in said.clues.values():
            return outcome_of(result, sighting, basis)
    return outcome_of(core.answer(stored, options, said), sighting, basis)


def disputed(result: Finding | Skipped, rival: Json) -> Finding | Skipped:
    """Of two solved readings of one grid, one is wrong, and only the user can say which."""
    if not (isinstance(result, Finding) and result.status == Status.SOLVED):
        return result
    doubts, notes = (
        tuple(_differences(result.puzzle, Puzzle.from_json(rival))),
        (Note(NoteKind.READ_OTHERWISE),),
    )
    return replace(
        result, status=Status.UNCERTAIN, doubts=doubts, flawed=not doubts, notes=notes, confidence=0.5
    )


def _differences(ours: Puzzle, theirs: Puzzle) -> Iterator[Doubt]:
    if (ours.rows, ours.cols) == (theirs.rows, theirs.cols):
        for r, row in enumerate(ours.clues):
            yield from (Doubt((r, c), None, n, n, 0.5) for c, n in enumerate(row) if n != theirs.clues[r][c])
        for edge in sorted(ours.walls ^ theirs.walls):
            used = "wall" if edge in ours.walls else "none"
            yield Doubt(None, edge, used, used, 0.5)


def not_applied(outcome: Outcome, why: str) -> Outcome:
    """The outcome without its corrections. The user has said that it is wrong, so it cannot be trusted."""
    note = str(Note(NoteKind.NOT_APPLIED, sentences=[why]))
    finding = outcome.finding and outcome.finding | {"status": "uncertain", "flawed": True, "notes": [note]}
    return replace(outcome, basis="", finding=finding, remarks=[note], notes=[note])
