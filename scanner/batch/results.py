"""results.jsonl, the puzzle files and the crops, with one page in memory at a time; then the gallery and the table."""

import json
from collections.abc import Container, Sequence
from typing import BinaryIO

from scanner.batch.collection import FileEntries, gather
from scanner.batch.entries import Entry, entry_of, remarks_of
from scanner.batch.folder import CROPS, PUZZLES, RESULTS, TABLE, Say
from scanner.batch.gallery import Gallery
from scanner.batch.outputs import Outputs
from scanner.batch.records import GridRecord, Json, Outcome, fingerprint, page_of
from scanner.batch.store import Store
from scanner.batch.table import table_of, table_row
from scanner.batch.tally import Tally
from scanner.errors import OutputError

REPORT_FORMAT = 1  # that of `scanner.model.report`, whose import would load NumPy


def write_results(
    store: Store, outputs: Outputs, counting: Container[str], notices: Sequence[str], say: Say
) -> Tally:
    """Give the tally of the files whose names are in `counting`."""
    writer, tally, files = _Writer(store, outputs), Tally(), gather(store)[::-1]
    with store.folder.writing(RESULTS) as stream:
        while files:
            held = files.pop()
            writer.write_report(stream, held)
            if held.file.name in counting:
                writer.count(tally, held)
        outputs.flush()
    writer.gallery.write(store.folder, notices)
    try:
        if aside := outputs.put_at(TABLE, table_of(writer.rows)):
            say(f"{TABLE} may hold changes of yours, so it is kept as {aside}.")
    except OutputError as error:
        if not isinstance(error.__cause__, PermissionError):  # as Windows answers for a file that is open
            raise
        tally.unwritten = (
            f"{store.folder.root / TABLE} is out of date, because another program, such as Excel, holds it open. "
            "Close it there, and run the batch again; all else is written."
        )
    return tally


class _Writer:
    def __init__(self, store: Store, outputs: Outputs) -> None:
        self.gallery, self.rows = Gallery(), list[list[str]]()
        self._store, self._outputs = store, outputs
        self._listed: set[str] = set()  # the IDs of the puzzles so far
        self._reason = ""  # for skipping a grid of the latest file

    def write_report(self, stream: BinaryIO, held: FileEntries) -> None:
        """One line. Its puzzles are written as they come, and all that is small follows."""
        file, sizes, skipped, count = held.file, [], [], 0
        if file.overlay.path and held.shows:
            self._outputs.keep(file.overlay.path)
        overlay = held.overlay if held.overlay and self._outputs.keep(held.overlay) else None
        stream.write(_encoded({"format": REPORT_FORMAT, "source": file.source})[:-1] + b', "puzzles": [')
        held.entries = []  # They are made again from the records, which may be newer.
        for number, key in held.pages.items():
            if not (page := self._store.page(key)):
                continue
            sizes += [{"page": number, "width": page.width, "height": page.height}] * bool(file.path)
            for grid in page.grids:
                if not grid.outcome:
                    continue
                held.entries.append(entry := entry_of(file, number, grid, grid.outcome))
                item = self._item(entry, grid, grid.outcome, overlay)
                if grid.puzzle:
                    stream.write(b", " * bool(count) + _encoded(item))
                    count += 1
                else:
                    skipped.append(item)
        self._reason = skipped[0]["reason"] if skipped else ""
        problems = held.problems
        self.gallery.add_others(
            problems, [(each, self._picture(each.key, each.thumbnail)) for each in held.blanks]
        )
        rest = {
            "pages": sizes,
            "skipped": skipped,
            "error": " ".join(f"Page {p.page}: {p.message}" if p.page else p.message for p in problems)
            or None,
            "failed_pages": list(held.failed),
            "sha256": file.survey.sha256,
            "overlay": overlay,
        }
        stream.write(b"], " + _encoded(rest)[1:] + b"\n")

    def count(self, tally: Tally, held: FileEntries) -> None:
        """Call it after the file's report is written."""
        entries = held.entries
        tally.files += 1
        tally.pages += len(held.pages)
        tally.problems += held.problems
        tally.blanks += len(held.blanks)
        tally.statuses.update(each.status for each in entries)
        tally.answers.update(each.printed.word for each in entries if each.printed and each.identity)
        tally.duplicates += sum(each.duplicate_of is not None for each in entries)
        if held.pages and all(each.status == "skipped" and not each.is_answer for each in entries):
            why = f"skipped. {self._reason}" if entries else "no grid was found."
            tally.barren.append(f"{held.file.source}: {why}")

    def _item(self, entry: Entry, grid: GridRecord, outcome: Outcome, overlay: str | None) -> Json:
        """Write the grid's own files, list it, and give it as an item of the report's `puzzles` or `skipped`."""
        found, printed, path = grid.puzzle, entry.printed, None
        item: Json = {"page": entry.page, "id": grid.id, "verdict": grid.verdict}
        if found:
            if grid.id in self._listed:  # Its file is a copy.
                entry.duplicate_of = entry.duplicate_of or grid.id
            self._listed.add(grid.id)
            stem = f"{PUZZLES}/{entry.file.name}.p{entry.page}-{grid.id.rpartition('-')[2]}"
            path = self._outputs.put(stem, ".json", f"{json.dumps(found['puzzle'] | grid.extras)}\n".encode())
            self.rows.append(table_row(entry, found["url"], path))
            item = (
                found
                | item
                | {"duplicate_of": entry.duplicate_of, "file": path, "rating": grid.rating or None}
            )
            item |= {
                "caption": grid.caption,
                "label": grid.label,
                "printed_answer": printed and printed.to_report(),
            }
        else:
            rejection = {
                "reason": remarks_of(grid)[0],
                "kind": "rejected",
                "corners": outcome.sighting.corners,
            }
            reasons = rejection if grid.verdict == "rejected" else outcome.skipped or {}
            item = reasons | item | {"answer_to": grid.answer_to}
        pictures = [
            self._picture(page_of(grid.id), entry.crop),
            outcome.finding and self._transcription(outcome.finding["puzzle"]),
            self._picture(page_of(printed.id), printed.crop)
            if found and printed and not printed.agrees
            else None,
        ]
        self.gallery.add(entry, grid, [each or None for each in pictures], path, overlay if found else None)
        return item

    def _picture(self, key: str, name: str | None) -> str | None:
        if name and self._outputs.keep(f"{CROPS}/{name}"):
            return f"{CROPS}/{name}"
        data = self._store.blob(key, name)
        return (
            self._outputs.put(f"{CROPS}/{name.removesuffix('.jpg')}", ".jpg", data) if name and data else None
        )

    def _transcription(self, puzzle: Json) -> str:
        stem = f"{CROPS}/{fingerprint(puzzle)}"
        if self._outputs.keep(f"{stem}.svg"):
            return f"{stem}.svg"
        import solver

        return self._outputs.put(stem, ".svg", solver.write(solver.Puzzle.from_json(puzzle), "svg").encode())


def _encoded(value: Json) -> bytes:
    """UTF-8. The bytes of a file name that is not text come out as JSON escapes, as do line separators."""
    text = json.dumps(value, ensure_ascii=False)
    for separator in "\x85\u2028\u2029":
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return text.encode(errors="backslashreplace")
