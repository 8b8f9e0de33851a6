"""What the review page shows of the collection, and of one entry, as JSON."""

import base64
import json
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from scanner.batch.collection import FileEntries, distinct_entries, files_holding, gather
from scanner.batch.entries import GROUPS, Entry, entry_of
from scanner.batch.history import History, in_words
from scanner.batch.log import unapplied
from scanner.batch.publishing import is_published
from scanner.batch.records import GridRecord, Json, Outcome, page_of
from scanner.batch.revising import PageEditor
from scanner.batch.store import Store
from scanner.batch.tally import Blank, counted
from scanner.model.corrections import Corrections
from scanner.model.finding import Skipped
from scanner.model.lattice import Lattice, regular, spanned
from scanner.model.notes import FLAGS, NoteKind
from scanner.model.report import finding_from_json
from scanner.web.views import CONTROLS, grid_view, points

NEW = "0"  # in place of a grid's number in an ID: the grid that is about to be placed on that page
HERE = replace(
    CONTROLS,
    correct="in the grid",
    set_clue="in the grid",
    set_mark="in the grid",
    choose_genre="choose its genre above",
    other_corridor="the other rule for white runs, under “Rules”",
    longer_timeout="`batch --timeout` allows longer",
    adjust_grid="check its corners, rows and columns under “Grid”",
    turn_grid="turn it under “Grid”",
    confirm="confirm it",
)
# The blanks in stored notes; and the page's own phrases, in the sentences that `grid_view` adds to those.
PHRASES = {f"<{name}>": ours for name, ours in vars(HERE).items()}
PHRASES |= {getattr(words, name): ours for name, ours in vars(HERE).items() for words in (FLAGS, CONTROLS)}


def list_view(store: Store, since: int) -> bytes:
    """The rows of the pages that have changed after that revision. Where it says `whole`, those are all."""
    revision = store.fact("revision")
    since = since if store.fact("removal") <= since <= revision else 0
    files = gather(store, since) if since < revision else []
    view = {"revision": revision, "whole": not since, "published": is_published(store)}
    if since:
        view["pages"] = [key for held in files for key in held.pages.values()]
    else:
        errors = sum(len(each.problems) for each in files)
        notices = unapplied(store) + [f"index.html also shows {counted(errors, 'error')}."] * bool(errors)
        view |= {"title": store.folder.root.resolve().name, "notices": notices, "groups": GROUPS}
    compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
    rows = b",".join(compact(each).encode() for each in _rows(files))
    return b'%s, "rows": [%s]}' % (json.dumps(view).encode()[:-1], rows)


def _rows(files: list[FileEntries]) -> Iterator[Json]:
    yield from map(_row, distinct_entries(files).values())
    blanks = {blank.key: blank for held in reversed(files) for blank in reversed(held.blanks)}
    yield from map(_blank_row, reversed(blanks.values()))


def _row(entry: Entry) -> Json:
    shared = (
        "id",
        "stamp",
        "title",
        "group",
        "needs_look",
        "repaired",
        "verdict",
        "duplicate_of",
        "answer_to",
    )
    row = {name: getattr(entry, name) for name in shared} | {
        "source": entry.file.public_source,
        "paged": entry.file.survey.paged,
        "crop": entry.crop,
        "facts": entry.facts(),
    }
    return {name: value for name, value in row.items() if value}


def _blank_row(blank: Blank) -> Json:
    source = blank.file.public_source
    row: Json = {
        "id": f"{blank.key}-{NEW}",
        "stamp": "",
        "title": "Page",
        "group": "no grid",
        "source": source,
    }
    return row | {
        "paged": blank.file.survey.paged,
        "crop": blank.thumbnail,
        "facts": {"page": blank.page, "text": source},
    }


def entry_view(editor: PageEditor, grid_id: str, drafted: GridRecord | None) -> Json:
    """The editor's view of an entry. `drafted` is what its unsaved corrections would make of it."""
    page = editor.page
    held = files_holding(editor.store, key=page.key)[0]
    number, stored = next(iter(held.pages)), next((each for each in page.grids if each.id == grid_id), None)
    history = editor.stored_history(grid_id)
    said = history.said(stored.found) if stored else Corrections()
    view: Json = {
        "row": _row(entry_of(held.file, number, stored, stored.outcome))
        if stored and stored.outcome
        else _blank_row(Blank(held.file, number, page.key, page.thumbnail)),
        "corrections": replace(said, reject=False, label={}).to_json(),
        "history": _history(history),
        "page": {"href": f"pages/{page.key}", "width": page.width, "height": page.height}
        if page.width
        else None,
    }
    grid = drafted or stored
    if not (grid and grid.outcome):
        lines = ["Drag the four handles to the corners of a grid, and have it read."]
        return view | {"found": None, "lattice": None, "tone": "warn", "headline": "No grid", "lines": lines}
    entry, sighting = entry_of(held.file, number, grid, grid.outcome), grid.outcome.sighting
    printed = grid.printed if grid.outcome.finding else None
    view |= _verdict(entry, grid.outcome) | {
        "lattice": points(lattice_of(grid.outcome)),
        "rows": sighting.rows,
        "cols": sighting.cols,
        "flat": _picture(editor, page.key, sighting.crop),
        "surroundings": _picture(editor, page.key, sighting.surroundings),
        "printed": printed
        and printed.to_report()
        | {"crop": _picture(editor, page_of(printed.id), printed.crop), "turn": printed.turn._asdict()},
    }
    if view["found"]:
        view["found"]["mistakes"] = printed.differences if printed else []
    return view


def lattice_of(outcome: Outcome) -> Lattice:
    sighting = outcome.sighting
    if outcome.finding and outcome.finding["lattice"]:
        return Lattice(np.array(outcome.finding["lattice"]))
    size = sighting.rows, sighting.cols
    return spanned(np.array(sighting.corners), *size) if sighting.corners else regular(*size)


def _verdict(entry: Entry, outcome: Outcome) -> Json:
    """The page has its own Confirm, so the editor is offered none."""
    notes = [note for note in outcome.notes if note != NoteKind.CONFIRM_IT.value.format(confirm="<confirm>")]
    if outcome.finding:
        view = grid_view(replace(finding_from_json(outcome.finding), notes=tuple(notes)))
        view["lines"] = [*entry.printed_remarks(), *view["lines"]]
    else:
        view = grid_view(Skipped(entry.page, " ".join(notes), ()))
    if entry.group == "differs" and entry.status == "solved":
        view |= {"tone": "bad", "headline": "The answer differs"}
    if entry.status == "rejected":
        view |= {"tone": "warn", "headline": "Rejected"}
    return view | {"lines": [*map(_reworded, view["lines"])], "offers": []}


def _reworded(line: str) -> str:
    for phrase, ours in PHRASES.items():
        line = line.replace(phrase, ours)
    return line


def _history(history: History) -> list[Json]:
    standing = history.standing()
    return [
        {"time": line.time, "words": in_words(line), "stands": position in standing}
        for position, (line, _) in enumerate(history.lines)
        if not line.undo
    ]


def _picture(editor: PageEditor, key: str, name: str | None) -> str | None:
    """Its address. That of a placing which is not saved yet holds the picture itself."""
    if name in editor.blobs:
        return f"data:image/jpeg;base64,{base64.b64encode(editor.blobs[name]).decode()}"
    return name and f"pictures/{key}/{name}"
