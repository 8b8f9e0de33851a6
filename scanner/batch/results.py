"""Writes results.jsonl, puzzles.csv and index.html from the records, with one page in memory at a time."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

from scanner.batch.corrections import ByPage, fingerprint_of
from scanner.batch.entries import Entry, entry_of
from scanner.batch.folder import (
    RESULTS,
    Folder,
    file_record_path,
    overlay_path,
    page_record_path,
    puzzle_path,
)
from scanner.batch.gallery import write_index
from scanner.batch.inputs import in_order
from scanner.batch.records import FileRecord, Grid, Json, PageRecord
from scanner.batch.table import write_table
from scanner.batch.tally import Problem, Tally, problems_of

REPORT_FORMAT = 1  # that of `scanner.model.report`, whose import would load NumPy
NOT_READ = "that page is not in the collection; the file may have been changed or removed"
WAITING = "it waits until a batch finds the file again"


@dataclass
class _Collection:
    """What is gathered on the way through the files."""

    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)
    originals: dict[str, str] = field(default_factory=dict)  # each puzzle's first ID, by fingerprint
    applied: dict[tuple[str, int], str] = field(default_factory=dict)  # each page's `corrections`
    wanted: set[str] = field(default_factory=set)  # paths within the folder


def publish(
    folder: Folder, files: Iterable[FileRecord], corrections: ByPage, counting: Collection[str], sweep: bool
) -> Tally:
    """Give the tally of the files whose paths are in `counting`. Files that are half read are left out."""
    collection, tally = _Collection(), Tally()
    with folder.writing(RESULTS) as stream:
        for file in sorted(files, key=lambda file: in_order(file.name)):
            keys = file.page_keys().values()
            collection.wanted.update([file_record_path(file), *map(page_record_path, keys)])
            if all(folder.has(page_record_path(key)) for key in keys):
                pages = filter(None, map(folder.page, keys))
                _write_report(stream, file, pages, collection, tally if file.path in counting else Tally())
    tally.stale = list(dict.fromkeys([*collection.stale, *_unapplied(corrections, collection.applied)]))
    write_table(folder, collection.entries)
    write_index(folder, collection.entries, collection.problems, tally.stale)
    if sweep:
        folder.sweep(collection.wanted)
    return tally


def _write_report(
    stream: BinaryIO, file: FileRecord, pages: Iterable[PageRecord], collection: _Collection, tally: Tally
) -> None:
    """One line. Its puzzles are written as they come, and all that is small follows them."""
    sizes, skipped, failed, count = [], [], [], 0
    stream.write(_encoded({"format": REPORT_FORMAT, "source": file.source})[:-1] + b', "puzzles": [')
    for page in pages:
        collection.applied[file.survey.sha256 or "", page.page] = page.corrections
        collection.stale += page.stale
        if page.failure:
            failed.append(page)
        else:
            sizes.append({"page": page.page, "width": page.width, "height": page.height})
        for grid in page.grids:
            item = _enter(file, page, grid, collection, tally)
            if grid.puzzle:
                stream.write(b", " * bool(count) + _encoded(item))
                count += 1
            else:
                skipped.append(item)
    problems = problems_of(file, failed)
    rest = {
        "pages": sizes,
        "skipped": skipped,
        "error": " ".join(f"Page {p.page}: {p.message}" if p.page else p.message for p in problems) or None,
        "failed_pages": [page.page for page in failed],
        "sha256": file.survey.sha256,
        "overlay": overlay_path(file) if count and file.delivered else None,
    }
    stream.write(b"], " + _encoded(rest)[1:] + b"\n")
    collection.problems += problems
    tally.problems += problems
    tally.files += 1
    tally.pages += len(sizes)


def _enter(file: FileRecord, page: PageRecord, grid: Grid, collection: _Collection, tally: Tally) -> Json:
    """Add a grid to the collection, and give it as an item of the report's `puzzles` or `skipped`."""
    item = {**(grid.puzzle or grid.skipped or {}), "id": grid.id, "verdict": grid.verdict}
    original = None
    if grid.puzzle and grid.fingerprint:
        original = collection.originals.get(grid.fingerprint)
        collection.originals.setdefault(grid.fingerprint, grid.id)
        item |= {"duplicate_of": original, "file": puzzle_path(file, grid)}
        collection.wanted.update([puzzle_path(file, grid), *[overlay_path(file)] * bool(file.delivered)])
    collection.entries.append(entry_of(file, page.page, grid, original))
    collection.wanted.update(grid.pictures)
    tally.statuses[grid.status] += 1
    tally.duplicates += original is not None
    return item


def _unapplied(corrections: ByPage, applied: dict[tuple[str, int], str]) -> Iterator[str]:
    """A sentence for each correction whose page has not been read with it."""
    for place, history in corrections.items():
        if place not in applied:
            yield from (each.unapplied(NOT_READ) for each in history)
        elif applied[place] != fingerprint_of(history):
            done = [n for n in range(len(history)) if fingerprint_of(history[:n]) == applied[place]]
            yield from (each.unapplied(WAITING) for each in history[max(done, default=0) :])


def _encoded(value: Json) -> bytes:
    """UTF-8. The bytes of a file name that is not text come out as JSON escapes, as do line separators."""
    text = json.dumps(value, ensure_ascii=False)
    for separator in "\x85\u2028\u2029":
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return text.encode(errors="backslashreplace")
