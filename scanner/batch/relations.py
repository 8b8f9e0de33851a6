"""What a grid is to the others: the reprint of one, or its printed answer. And its rating, which can wait."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath

from scanner.batch.collection import distinct_entries, gather, records_of
from scanner.batch.entries import Entry
from scanner.batch.records import AnswerRecord, Json, Outcome, page_of
from scanner.batch.store import Store
from scanner.match.evidence import Location, PuzzleGrid, TurnedAnswer, agreement
from scanner.match.pairing import AnswerGrid, pair
from scanner.match.sketch import Sketch

AT_A_TIME = 100  # pages that are changed in one transaction
UPRIGHT = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]  # stands for the corners of a typed puzzle


def relate(store: Store, afresh: bool) -> None:
    """Bring them all up to date. Unless `afresh`, a puzzle keeps its answer, and only loose answers are tied."""
    entries = distinct_entries(gather(store))
    wanted: dict[str, Json] = {each: {"printed": None, "answer_to": None} for each in entries}
    first: dict[str, str] = {}
    for entry in entries.values():
        original = first.setdefault(entry.identity, entry.id) if entry.identity else entry.id
        wanted[entry.id]["duplicate_of"] = None if original == entry.id else original
    for puzzle, printed in _ties(store, entries, afresh).items():
        wanted[puzzle]["printed"], wanted[printed.id]["answer_to"] = printed, puzzle
    unrated = [each for each in entries.values() if each.status == "solved" and each.rating is None]
    for entry, grid, outcome in records_of(store, unrated):
        wanted[entry.id]["rating"] = rating_of(outcome, grid.options)
    by_page: dict[str, dict[str, Json]] = defaultdict(dict)
    for grid_id, fields in wanted.items():
        if any(getattr(entries[grid_id], name) != value for name, value in fields.items()):
            by_page[page_of(grid_id)][grid_id] = fields
    keys = list(by_page)
    for at in range(0, len(keys), AT_A_TIME):
        with store.writing():
            for page in filter(None, map(store.page, keys[at : at + AT_A_TIME])):
                changes = by_page[page.key]
                grids = [  # One that was corrected meanwhile waits for the next round.
                    replace(grid, **changes[grid.id])
                    if grid.id in changes and grid.lines == entries[grid.id].lines
                    else grid
                    for grid in page.grids
                ]
                store.save_page(replace(page, grids=grids))


def rating_of(outcome: Outcome, options: Json) -> str:
    """That of a solved puzzle. It is empty if the time runs out."""
    import solver

    finding = outcome.finding or {}
    puzzle = solver.Puzzle.from_json(finding["puzzle"])
    try:
        return solver.rate(solver.walk(puzzle, None, finding["corridor"], options["timeout"]))
    except solver.HintError:
        return ""


def compared(store: Store, printed: AnswerRecord | None, finding: Json | None) -> AnswerRecord | None:
    """The printed answer, held against the puzzle as it now stands. None if it cannot be this puzzle's."""
    page = store.page(page_of(printed.id)) if printed else None
    answer = (
        next((each.outcome for each in page.grids if each.id == printed.id), None)
        if page and printed
        else None
    )
    if not (printed and finding and answer and answer.sketch):
        return None
    puzzle_grid = PuzzleGrid(
        Location("", "", 0, ()), finding["puzzle"], finding["solution"], finding["corridor"]
    )
    turned = TurnedAnswer(Sketch(**answer.sketch), printed.turn)
    if turned.size != puzzle_grid.size:
        return None
    agrees, differences = agreement(puzzle_grid, turned)
    return replace(printed, agrees=agrees, differences=differences)


def _ties(store: Store, entries: Mapping[str, Entry], afresh: bool) -> dict[str, AnswerRecord]:
    """Each puzzle's printed answer, by the puzzle's ID."""
    ties = {}
    for entry in () if afresh else entries.values():
        answer = entries.get(entry.printed.id) if entry.printed else None
        if entry.identity and entry.printed and answer and answer.is_answer:
            ties[entry.id] = replace(entry.printed, **_whereabouts(answer))
    tied, order = {each.id for each in ties.values()}, {grid_id: n for n, grid_id in enumerate(entries)}
    loose = [each for each in entries.values() if each.is_answer and each.id not in tied]
    sizes = {frozenset((each.rows, each.cols)) for each in loose}
    untied = [each for each in entries.values() if each.identity and each.id not in ties]
    puzzle_grids, answers = dict[PuzzleGrid, Entry](), dict[AnswerGrid, Entry]()
    for entry, _, outcome in records_of(
        store, [each for each in untied if {each.rows, each.cols} in sizes] + loose
    ):
        folder, corners = str(PurePath(entry.file.path).parent), outcome.sighting.corners or UPRIGHT
        place, number = Location(folder, entry.file.name, order[entry.id], corners), entry.label.number
        if found := outcome.finding:
            puzzle_grids[PuzzleGrid(place, found["puzzle"], found["solution"], found["corridor"], number)] = (
                entry
            )
        elif outcome.sketch:
            answers[AnswerGrid(place, replace(Sketch(**outcome.sketch), number=number))] = entry
    for puzzle_grid, tie in pair([*puzzle_grids], [*answers]).items():
        ties[puzzle_grids[puzzle_grid].id] = AnswerRecord(
            **_whereabouts(answers[tie.answer]),
            corners=[*map(list, tie.answer.place.corners)],
            turn=tie.turn,
            agrees=tie.agrees,
            differences=tie.differences,
        )
    return ties


def _whereabouts(answer: Entry) -> Json:
    file = answer.file
    return {"id": answer.id, "page": answer.page, "crop": answer.crop} | {
        "source": file.source,
        "public_source": file.public_source,
        "paged": file.survey.paged,
    }
