"""The collection as the reviewer sees it, which is with every stored correction, applied yet or not.

It never takes the folder's lock, so a running batch cannot hold it up: records are replaced whole.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scanner.batch.collection import Collection, gather, grid_of
from scanner.batch.corrections import ByPage, Correction, add_corrections, load_corrections, not_yet_applied
from scanner.batch.entries import Entry, entry_of
from scanner.batch.folder import CORRECTIONS, FILES, RESULTS, Folder
from scanner.batch.records import FileRecord, Grid, PageRecord, fingerprint, stamp_of
from scanner.batch.requests import CorrectionRequest, correction_for
from scanner.review.foresight import foreseen
from scanner.web.refusals import Refusal


@dataclass(frozen=True)
class Current:
    """One entry with its records. `waiting` tells that the folder's outputs do not show it so yet."""

    entry: Entry
    file: FileRecord
    page: PageRecord
    grid: Grid
    waiting: bool


@dataclass(frozen=True)
class Snapshot:
    """`entries` has each ID once, though copies of a file share theirs."""

    folder: Folder
    collection: Collection
    files: dict[str, FileRecord]
    entries: dict[str, Entry]
    corrections: ByPage

    def current(self, grid_id: str) -> Current:
        entry = self.entries.get(grid_id)
        if not (entry and (record := grid_of(self.folder, entry))):
            raise Refusal(409, "A batch has just changed this entry; look at it again.")
        file, (page, grid) = self.files[entry.path], record
        waiting = [each for each in self._waiting(entry, page.corrections) if each.id == grid_id]
        for correction in waiting:
            grid = foreseen(grid, correction, file.recipe)
        now = entry_of(file, entry.key, entry.page, grid)
        now = replace(now, duplicate_of=entry.duplicate_of, printed=entry.printed, answer_to=entry.answer_to)
        return Current(now, file, page, grid, bool(waiting))

    def listed(self) -> list[tuple[Entry, bool]]:
        """Every entry, and whether a correction to it waits. Only for those is a record read."""
        result = []
        for entry in self.entries.values():
            applied = self.collection.applied[self.files[entry.path].survey.sha256 or "", entry.page]
            if any(each.id == entry.id for each in self._waiting(entry, applied)):
                current = self.current(entry.id)
                result.append((current.entry, current.waiting))
            else:
                result.append((entry, False))
        return result

    def _waiting(self, entry: Entry, applied: str) -> Sequence[Correction]:
        history = self.corrections.get((self.files[entry.path].survey.sha256 or "", entry.page), [])
        return not_yet_applied(history, applied)


class Desk:
    """Any thread may use it."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        self._latest: tuple[str, Snapshot] | None = None

    def version(self) -> str:
        """Changes whenever the collection or its corrections do."""
        return self._stamp(RESULTS, FILES, CORRECTIONS)

    def snapshot(self) -> Snapshot:
        with self._lock:
            stamp = self._stamp(RESULTS, FILES)
            if self._latest is None or self._latest[0] != stamp:
                files = self.folder.files()
                collection = gather(self.folder, files.values())
                entries = dict[str, Entry]()
                for entry in collection.entries:
                    entries.setdefault(entry.id, entry)
                self._latest = stamp, Snapshot(self.folder, collection, files, entries, {})
            return replace(self._latest[1], corrections=load_corrections(self.folder))

    def correct(self, stamps: dict[str, str], request: CorrectionRequest) -> None:
        """Store the request for each of these IDs, or for none. Each stamp is that of the grid as it was shown."""
        with self._lock:
            snapshot, corrections = self.snapshot(), []
            for grid_id, stamp in stamps.items():
                current = snapshot.current(grid_id)
                if current.entry.stamp != stamp:
                    raise Refusal(409, f"{grid_id} has changed since it was shown; look at it again.")
                corrections.append(correction_for(current.file, current.page, current.grid, request))
            add_corrections(self.folder, corrections)

    def _stamp(self, *paths: str) -> str:
        return fingerprint([stamp_of(self.folder.root / path) for path in paths])
