"""What the review page shows of the collection, and of one entry, as JSON."""

import re
from dataclasses import replace

from scanner.batch.entries import Entry
from scanner.batch.records import Json
from scanner.batch.requests import amended
from scanner.batch.tally import counted
from scanner.match.evidence import Laid, Place, Question, agreement
from scanner.match.sketch import Sketch
from scanner.model.corrections import Corrections
from scanner.model.finding import Finding
from scanner.model.notes import FLAGS
from scanner.model.report import finding_from_json
from scanner.review.desk import Current, Snapshot
from scanner.review.foresight import with_puzzle
from scanner.web.views import CONTROLS, grid_view

HERE = replace(
    CONTROLS,
    correct="in the grid",
    set_clue="in the grid",
    set_mark="in the grid",
    choose_genre="choose its genre above",
    other_corridor="the other rule for white runs, which `batch --corridor` chooses",
    longer_timeout="`batch --timeout` allows longer",
)
# A record holds its notes as plain sentences, in the words of the command line.
REWORDING = [
    (re.compile(re.sub(r"\\\{\w+\\\}", r"\\w+", re.escape(getattr(words, name)))), ours)
    for name, ours in vars(HERE).items()
    for words in (FLAGS, CONTROLS)
]


def list_view(snapshot: Snapshot) -> Json:
    """The entries, most urgent first, and `notices` on what is no entry."""
    collection = snapshot.collection
    errors = sum(len(each.problems) for each in collection.files)
    blanks = sum(len(each.blank.pages) for each in collection.files if each.blank)
    others = [counted(errors, "error")] * bool(errors) + [f"{counted(blanks, 'page')} with no grid"] * bool(
        blanks
    )
    listed = sorted(snapshot.listed(), key=lambda each: (not each[0].needs_look, each[0].urgency))
    return {
        "title": snapshot.folder.root.resolve().name,
        "entries": [_row(entry, waiting) for entry, waiting in listed],
        "notices": [
            *dict.fromkeys(collection.stale),
            *[f"index.html also shows {' and '.join(others)}."] * bool(others),
        ],
    }


def _row(entry: Entry, waiting: bool) -> Json:
    shared = (
        "id",
        "stamp",
        "title",
        "source",
        "paged",
        "rows",
        "cols",
        "group",
        "needs_look",
        "verdict",
        "crop",
    )
    return {name: getattr(entry, name) for name in (*shared, "duplicate_of", "answer_to")} | {
        "facts": entry.facts(),
        "waiting": waiting,
    }


def entry_view(snapshot: Snapshot, current: Current, edits: Corrections) -> Json:
    """The editor's view of the entry. With edits, it shows what confirming them would give."""
    entry, grid = current.entry, current.grid
    view: Json = {"found": None, "tone": "warn", "headline": grid.status.title(), "lines": grid.remarks}
    if grid.puzzle:
        finding = finding_from_json(grid.puzzle)
        if edits:
            edited = with_puzzle(finding, amended(grid.puzzle["puzzle"], edits), current.file.recipe)
            finding = replace(edited, doubts=finding.doubts, repairs=finding.repairs, notes=())
        entry = _compared(snapshot, entry, finding)
        view = grid_view(finding)
        view["lines"] = [*replace(entry, remarks=[]).all_remarks(), *view["lines"]]
        if entry.group == "differs" and finding.status == "solved":
            view |= {"tone": "bad", "headline": "The answer differs"}
        view["found"]["mistakes"] = entry.printed.differences if entry.printed else []
    printed = entry.printed if grid.puzzle else None
    return view | {
        "lines": [_reworded(line) for line in view["lines"]],
        "row": _row(current.entry, current.waiting),
        "caption": entry.caption,
        "surroundings": grid.surroundings,
        "printed": printed and printed.to_json() | {"crop": printed.crop, "turn": printed.turn._asdict()},
    }


def _compared(snapshot: Snapshot, entry: Entry, finding: Finding) -> Entry:
    """The entry, with its printed answer held against the puzzle as it now stands."""
    if not (entry.printed and (sketch := snapshot.current(entry.printed.id).grid.sketch)):
        return entry
    question = Question(Place("", "", 0, ()), finding.puzzle.to_json(), finding.solution, finding.corridor)
    agrees, differences = agreement(question, Laid(Sketch(**sketch), entry.printed.turn))
    return replace(entry, printed=replace(entry.printed, agrees=agrees, differences=differences))


def _reworded(line: str) -> str:
    for pattern, ours in REWORDING:
        line = pattern.sub(ours, line)
    return line.replace(" with `shadescan correct`", "")
