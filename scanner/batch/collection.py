"""The collection as a whole: its files in the order of their names, each with its entries in reading order."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from scanner.batch.entries import Entry
from scanner.batch.inputs import in_order
from scanner.batch.records import FileRecord, GridRecord, Outcome, fingerprint, page_of
from scanner.batch.store import Store
from scanner.batch.tally import Blank, Problem

EVERYTHING = """
SELECT name, record, number, failure, key, listing
FROM files LEFT JOIN contents USING (sha256) LEFT JOIN pages ON page = key
"""
CHANGED = f"""
{EVERYTHING} WHERE files.revision > ?1 UNION
SELECT name, record, number, failure, key, listing
FROM pages CROSS JOIN contents ON page = key CROSS JOIN files USING (sha256) WHERE pages.revision > ?1
"""


@dataclass(slots=True)
class FileEntries:
    """What the collection has from one file."""

    file: FileRecord
    pages: dict[int, str] = field(default_factory=dict)  # the key of each that has been read
    entries: list[Entry] = field(default_factory=list)
    blanks: list[Blank] = field(default_factory=list)
    failed: dict[int, str] = field(default_factory=dict)  # why, for each page that could not be read

    @property
    def shows(self) -> str:
        """The fingerprint of what its overlay should show. It is empty if the file has no puzzle."""
        puzzles = [(each.page, each.shows) for each in self.entries if each.identity]
        return fingerprint(puzzles) if puzzles else ""

    @property
    def overlay(self) -> str | None:
        """The path of its overlay, unless that is out of date."""
        overlay = self.file.overlay
        return overlay.path if overlay.shows == self.shows and not overlay.failure else None

    @property
    def problems(self) -> list[Problem]:
        """The file's own failure, those of its pages, and that of its overlay."""
        file, survey = self.file, self.file.survey
        found = [Problem(file, None, survey.failure.message)] if survey.failure else []
        found += [Problem(file, page if survey.paged else None, why) for page, why in self.failed.items()]
        if file.overlay.failure:
            found.append(Problem(file, None, f"It was read, but has no overlay. {file.overlay.failure}"))
        return found


def gather(store: Store, since: int = 0) -> list[FileEntries]:
    """Every file. With `since`, only the files and pages that have changed after that revision."""
    return _gathered(store.rows(CHANGED, since) if since else store.rows(EVERYTHING))


def files_holding(store: Store, *, sha256: str | None = None, key: str | None = None) -> list[FileEntries]:
    """The files of one content; or those that show one page, with that page alone."""
    return _gathered(store.rows(f"{EVERYTHING} WHERE {'page' if key else 'sha256'} = ?", key or sha256))


def _gathered(rows: list[tuple[str, str, int, str | None, str | None, str]]) -> list[FileEntries]:
    files: dict[str, FileEntries] = {}
    rows.sort(key=lambda row: row[2] or 0, reverse=True)
    while rows:  # Each row is freed as it is used.
        name, record, number, failure, key, listing = rows.pop()
        if name not in files:
            files[name] = FileEntries(FileRecord.from_json(json.loads(record)))
        held = files[name]
        if failure:
            held.failed[number] = json.loads(failure)["message"]
        if key:
            held.pages[number], page = key, json.loads(listing)
            held.entries += (Entry.from_json(held.file, number, each) for each in page["entries"])
            if not page["entries"]:
                held.blanks.append(Blank(held.file, number, key, page["thumbnail"]))
    return sorted(files.values(), key=lambda each: in_order(each.file.name))


def distinct_entries(files: Iterable[FileEntries]) -> dict[str, Entry]:
    """Each grid once, by its ID, as the first file shows it."""
    entries: dict[str, Entry] = {}
    for held in files:
        for entry in held.entries:
            entries.setdefault(entry.id, entry)
    return entries


def records_of(store: Store, entries: Iterable[Entry]) -> Iterator[tuple[Entry, GridRecord, Outcome]]:
    """It holds one page in memory at a time."""
    for key, on_page in groupby(entries, lambda each: page_of(each.id)):
        page = store.page(key)
        grids = {grid.id: grid for grid in page.grids} if page else {}
        for entry in on_page:
            if (grid := grids.get(entry.id)) and grid.outcome:
                yield entry, grid, grid.outcome
