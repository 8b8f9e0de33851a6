"""The files in overlays/, puzzles/ and crops/. Only one that is still as the collection wrote it is replaced
or deleted. Any other is the user's, and an output that wants its name gets a numbered one.
"""

import hashlib
import json
import os
from collections import defaultdict
from contextlib import suppress
from itertools import count
from pathlib import Path

from scanner.batch.folder import CROPS, OVERLAYS, PUZZLES, STATE, comparable
from scanner.batch.records import digest_of, encoded
from scanner.batch.store import Store
from scanner.files.writing import PARTIAL_SUFFIX, rename

AT_A_TIME = 200  # files that are noted in one transaction


class Outputs:
    """One pass over them all, under the publishing lock. What is not put or kept before `sweep` is deleted.

    A file's digest is stored before it is written, so that no kill leaves one of ours to pass for the user's.
    """

    def __init__(self, store: Store) -> None:
        self._store, self._folder = store, store.folder
        self._digests: dict[str, list[str]] = defaultdict(list)
        for path, digest in store.rows("SELECT path, digest FROM outputs"):
            self._digests[json.loads(path)].append(digest)
        self._wanted: dict[str, str | None] = {}  # with its digest, where it was put in this pass
        self._waiting: list[tuple[str, str, bytes]] = []

    def keep(self, path: str) -> bool:
        """Spare what was written at `path`, and tell whether it is still there."""
        there = path in self._wanted or (path in self._digests and self._folder.has(path))
        if there:
            self._wanted.setdefault(path, None)
        return there

    def put(self, stem: str, ending: str, data: bytes) -> str:
        """Give the path at which the data will lie, after the next `flush` at the latest."""
        digest = hashlib.sha256(data).hexdigest()
        path, is_there = self._place(stem, ending, digest)
        if not is_there:
            self._waiting.append((path, digest, data))
            if len(self._waiting) >= AT_A_TIME:
                self.flush()
        return path

    def put_file(self, stem: str, ending: str, draft: Path) -> str:
        """As `put`, for a file that is too large for memory. It is moved."""
        with self._folder.making():
            path, _ = self._place(stem, ending, digest := digest_of(draft))
            self._store.note_outputs([(path, digest)])
            (self._folder.root / path).parent.mkdir(parents=True, exist_ok=True)
            rename(draft, self._folder.root / path)
        return path

    def put_at(self, path: str, data: bytes) -> str | None:
        """Write a file that must have this very name. One that the user has changed gets the name that is given."""
        digest, root, aside = hashlib.sha256(data).hexdigest(), self._folder.root, None
        self._wanted[path] = None  # Should the writing fail, what lies there is still known.
        if self._digest_at(path) not in (None, digest, *self._digests.get(path, [])):
            names = (f"{Path(path).stem} (earlier {n}){Path(path).suffix}" for n in count(1))
            aside = next(name for name in names if not self._folder.has(name))
            with self._folder.making():
                rename(root / path, root / aside)
        self._store.note_outputs([(path, digest)])
        self._folder.write(path, data)
        self._wanted[path] = digest
        return aside

    def _place(self, stem: str, ending: str, digest: str) -> tuple[str, bool]:
        """The first name that is free or ours, and whether this content is known to be there."""
        paths = (f"{stem}{f' ({n})' * (n > 1)}{ending}" for n in count(1))
        while True:
            path = next(paths)
            if self._wanted.get(path) == digest:
                return path, True
            exists, known = self._folder.has(path), self._digests.get(path, [])
            is_there = exists and known == [digest]
            if is_there or not exists or self._digest_at(path) in (digest, *known):
                self._wanted[path] = digest
                return path, is_there

    def _digest_at(self, path: str) -> str | None:
        file = self._folder.root / path
        with suppress(OSError):
            return digest_of(file) if file.is_file() and not file.is_symlink() else None
        return None

    def flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        if waiting:
            self._store.note_outputs((path, digest) for path, digest, _ in waiting)
        for path, _, data in waiting:
            self._folder.write(path, data)

    def sweep(self) -> None:
        """Delete our files that are not wanted, the half-written ones, and the folders that this leaves empty."""
        self.flush()
        root, forgotten = self._folder.root, []
        # A name that differs from a wanted one only in case or Unicode form may be the same file.
        kept = {comparable(path): path for path in self._wanted}
        for path, digests in self._digests.items():
            if path in self._wanted:
                forgotten += [(path, each) for each in digests if self._wanted[path] not in (None, each)]
                continue
            with suppress(OSError):
                if self._digest_at(path) in digests:
                    twin = kept.get(comparable(path))
                    if not (twin and (root / path).samefile(root / twin)):
                        _delete(root, root / path)
                forgotten += [(path, each) for each in digests]
        for start in range(0, len(forgotten), AT_A_TIME):
            with self._store.writing():
                for path, digest in forgotten[start : start + AT_A_TIME]:
                    self._store.rows(
                        "DELETE FROM outputs WHERE path = ? AND digest = ?", encoded(path), digest
                    )
        places = [(str(root), os.listdir(root))]  # noqa: PTH208 - only the names are needed
        places += (
            (at, names) for tree in (OVERLAYS, PUZZLES, CROPS, STATE) for at, _, names in os.walk(root / tree)
        )
        for at, names in places:
            for name in names:
                if name.endswith(PARTIAL_SUFFIX):
                    with suppress(OSError):
                        _delete(root, Path(at, name))


def _delete(root: Path, file: Path) -> None:
    file.unlink()
    with suppress(OSError):
        for parent in file.relative_to(root).parents[:-1]:
            (root / parent).rmdir()
