"""Writes results.jsonl, puzzles.csv and index.html from the records, with one page in memory at a time."""

import json
from collections.abc import Container, Iterable, Sequence
from typing import BinaryIO

from scanner.batch.collection import Shelved, gather
from scanner.batch.corrections import ByPage
from scanner.batch.entries import Entry
from scanner.batch.folder import RESULTS, TABLE, Folder, overlay_path
from scanner.batch.gallery import write_index
from scanner.batch.records import FileRecord, Grid, Json
from scanner.batch.table import write_table
from scanner.batch.tally import Tally
from scanner.errors import OutputError

REPORT_FORMAT = 1  # that of `scanner.model.report`, whose import would load NumPy


def publish(
    folder: Folder, files: Iterable[FileRecord], corrections: ByPage, counting: Container[str], sweep: bool
) -> Tally:
    """Give the tally of the files whose paths are in `counting`."""
    collection, tally = gather(folder, files), Tally()
    with folder.writing(RESULTS) as stream:
        for each in collection.files:
            entries = collection.entries[each.entries]
            pages = _write_report(stream, folder, each, entries)
            if each.file.path in counting:
                _count(tally, each, entries, pages)
    tally.stale = list(dict.fromkeys([*collection.stale, *collection.unapplied(corrections)]))
    write_index(folder, collection, tally.stale)
    try:
        write_table(folder, collection.entries)
    except OutputError as error:
        if not isinstance(
            error.__cause__, PermissionError
        ):  # as Windows answers for a file that Excel has open
            raise
        tally.unwritten = (
            f"{folder.root / TABLE} is out of date, because another program, such as Excel, holds it open. "
            "Close it there, and run the batch again; all else is written."
        )
    if sweep:
        folder.sweep(collection.wanted)
    return tally


def _count(tally: Tally, shelved: Shelved, entries: Sequence[Entry], pages: int) -> None:
    tally.files += 1
    tally.pages += pages
    tally.problems += shelved.problems
    tally.blanks += filter(None, [shelved.blank])
    tally.statuses.update(each.status for each in entries)
    tally.answers.update(each.printed.word for each in entries if each.printed)
    tally.duplicates += sum(each.duplicate_of is not None for each in entries)


def _write_report(stream: BinaryIO, folder: Folder, shelved: Shelved, entries: Sequence[Entry]) -> int:
    """One line, and how many pages it has. Its puzzles are written as they come, and all that is small follows."""
    file, by_id = shelved.file, {each.id: each for each in entries}
    sizes, skipped, failed, count = [], [], [], 0
    stream.write(_encoded({"format": REPORT_FORMAT, "source": file.source})[:-1] + b', "puzzles": [')
    for page in filter(None, map(folder.page, file.page_keys().values())):
        if page.failure:
            failed.append(page.page)
        else:
            sizes.append({"page": page.page, "width": page.width, "height": page.height})
        for grid in page.grids:
            if grid.puzzle:
                stream.write(b", " * bool(count) + _encoded(_item(grid, by_id[grid.id])))
                count += 1
            else:
                skipped.append(_item(grid, by_id[grid.id]))
    errors = (f"Page {each.page}: {each.message}" if each.page else each.message for each in shelved.problems)
    rest = {
        "pages": sizes,
        "skipped": skipped,
        "error": " ".join(errors) or None,
        "failed_pages": failed,
        "sha256": file.survey.sha256,
        "overlay": overlay_path(file) if count and file.delivered else None,
    }
    stream.write(b"], " + _encoded(rest)[1:] + b"\n")
    return len(sizes)


def _item(grid: Grid, entry: Entry) -> Json:
    """The grid as an item of the report's `puzzles` or `skipped`."""
    item = {**(grid.puzzle or grid.skipped or {}), "id": grid.id, "verdict": grid.verdict}
    if not grid.puzzle:
        return item | {"answer_to": entry.answer_to}
    return item | {
        "duplicate_of": entry.duplicate_of,
        "file": entry.file,
        "label": grid.label,
        "rating": grid.rating,
        "printed_answer": entry.printed and entry.printed.to_json(),
    }


def _encoded(value: Json) -> bytes:
    """UTF-8. The bytes of a file name that is not text come out as JSON escapes, as do line separators."""
    text = json.dumps(value, ensure_ascii=False)
    for separator in "\x85\u2028\u2029":
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return text.encode(errors="backslashreplace")
