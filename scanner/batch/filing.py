"""Gives a file whose pages are read its record: a new one, or that of the file which it was before.

No record is lost on the way. One gives way only to a file that shows all of its pages.
"""

import os
from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from scanner.batch.folder import comparable
from scanner.batch.inputs import free_name
from scanner.batch.records import FileRecord, stamp_of
from scanner.batch.store import Store


class Filing:
    """Use it under the reading lock. `seen` has the SHA-256 of what lies at each path that this run looked at."""

    def __init__(self, store: Store) -> None:
        self.seen: dict[str, str | None] = {}
        self._store = store
        self._at: dict[str, FileRecord] = {}
        self._sources: dict[str, str] = {}  # each one's name
        self._names: set[str] = set()
        for file in store.files():
            self._list(file)

    def at(self, path: str) -> FileRecord | None:
        return self._at.get(path)

    def forget_failures(self) -> None:
        """A file that could not be read holds nothing, so its error need not outlast its deletion or move."""
        contents = set(self.seen.values())
        for file in list(self._at.values()):
            if self._is_gone(file) and not self._store.pages_of(file.survey.sha256):
                in_view = os.path.isdir(self._store.folder.scan_at(file.path).parent)  # noqa: PTH112 - Path's raises where it may not look
                if in_view or file.survey.sha256 in contents:
                    self._drop(file)

    def file(self, new: FileRecord) -> FileRecord:
        """Store it, under the name that it wishes for or a numbered one."""
        here = self.at(new.path)
        if here and replace(new, name=here.name, overlay=here.overlay) == here:
            return here
        with self._store.writing():
            here = here and self._store.file(here.name)  # A correction may have had its overlay drawn.
            before = self._earlier_self(new, here)
            if before:
                self._unlist(before)
            if here and here != before:
                if self._store.pages_of(here.survey.sha256):
                    self._save(replace(here, replaced=True))
                else:
                    self._drop(here)
            self._free_source(new.source)
            name = here.name if here and here == before else free_name(new.name, self._names)
            new = replace(new, name=name)
            if before and (before.name, before.survey.suffix) == (name, new.survey.suffix):
                new = replace(new, overlay=before.overlay)
            self._save(new)
            if before and before.name != name:
                self._store.drop_file(before)
        return new

    def adopt(self, files: Iterable[FileRecord]) -> None:
        """Store records as they are, whose names differ already."""
        for file in files:
            self._free_source(file.source)
            self._save(file)

    def _free_source(self, source: str) -> None:
        """`remove` goes by the source, so each must name one file."""
        if other := self._store.file(self._sources.get(source, "")):
            sources = (f"{source} (earlier {n})" for n in count(1))
            self._save(replace(other, source=next(each for each in sources if each not in self._sources)))

    def _earlier_self(self, new: FileRecord, here: FileRecord | None) -> FileRecord | None:
        """The record of this file before it was saved again, moved, or copied along with the collection."""
        pages = set(self._store.pages_of(new.survey.sha256).values())
        others = {each.name: each for key in sorted(pages) for each in self._store.files(showing=key)}
        left = [each for each in others.values() if self._has_left(each, new)]
        left.sort(key=lambda each: (each.survey.sha256 != new.survey.sha256, each.name != new.name))
        for each in filter(None, [here, *left]):
            held = self._store.pages_of(each.survey.sha256).values()
            if held and pages.issuperset(held):
                return each
        return None

    def _has_left(self, file: FileRecord, new: FileRecord) -> bool:
        if file.replaced or not file.path:
            return True
        if file.path in self.seen:
            return self.seen[file.path] != file.survey.sha256
        return self._is_gone(file) or new.name == file.name or new.source == file.source

    def _is_gone(self, file: FileRecord) -> bool:
        return stamp_of(self._store.folder.scan_at(file.path)) is None

    def _save(self, file: FileRecord) -> None:
        if stored := self._store.file(file.name):
            self._unlist(stored)
        self._store.save_file(file)
        self._list(file)

    def _drop(self, file: FileRecord) -> None:
        self._store.drop_file(file)
        self._unlist(file)

    def _list(self, file: FileRecord) -> None:
        self._names.add(comparable(file.name))
        self._sources[file.source] = file.name
        if file.path and not file.replaced:
            self._at[file.path] = file

    def _unlist(self, file: FileRecord) -> None:
        self._names.discard(comparable(file.name))
        if self._sources.get(file.source) == file.name:
            del self._sources[file.source]
        if (listed := self.at(file.path)) and listed.name == file.name:
            del self._at[file.path]
