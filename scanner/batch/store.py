"""collection.sqlite: the files, their pages, every grid's reading, and the pictures.

It keeps SQLite's rollback journal, since write-ahead logging is unsafe on a file server. A reader then holds
up every writer, so each query fetches its rows at once, and no slow work is done inside a transaction.
"""

import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Self

from scanner.batch.entries import listing_of
from scanner.batch.folder import STORE, Folder
from scanner.batch.records import Failure, FileRecord, PageRecord, encoded
from scanner.errors import ShadescanError

PATIENCE = 120.0  # seconds to wait for another process's transaction
SCHEMA = """
-- Names and paths are JSON strings, because a file's name need not be Unicode.
CREATE TABLE files (name TEXT PRIMARY KEY, sha256 TEXT, revision INTEGER, record TEXT);
CREATE INDEX files_by_content ON files (sha256);
CREATE INDEX files_by_revision ON files (revision);
-- Which page each page number of some content shows. It outlasts the file, as the log names pages by content.
CREATE TABLE contents (sha256 TEXT, number INTEGER, page TEXT, failure TEXT, PRIMARY KEY (sha256, number));
CREATE INDEX contents_by_page ON contents (page);
-- `behind` is set while the log says more of the page than its record shows. `listing` has its entries.
CREATE TABLE pages (key TEXT PRIMARY KEY, revision INTEGER, behind INTEGER, listing TEXT);
CREATE INDEX pages_by_revision ON pages (revision);
CREATE INDEX pages_behind ON pages (behind);
CREATE TABLE records (page TEXT PRIMARY KEY, record TEXT);
CREATE TABLE blobs (page TEXT, name TEXT, data BLOB, PRIMARY KEY (page, name));
-- A tiny copy of each page, by which it is found again in another file.
CREATE TABLE looks (page TEXT PRIMARY KEY, width INTEGER, height INTEGER, revision INTEGER, look BLOB);
-- corrections.jsonl, as it was last seen.
CREATE TABLE lines (position INTEGER PRIMARY KEY, sha256 TEXT, number INTEGER, digest TEXT, line BLOB);
CREATE INDEX lines_by_content ON lines (sha256, number);
-- What was written in the folder. Any other file there is the user's.
CREATE TABLE outputs (path TEXT, digest TEXT, PRIMARY KEY (path, digest));
CREATE TABLE facts (name TEXT PRIMARY KEY, value);
INSERT INTO facts VALUES ('revision', 0), ('removal', 0), ('published', 0), ('log', '')
"""


class Store:
    """Use it in a `with` block. Any thread may use it, and any number of processes may have it open.

    Each change raises the `revision`, and stamps its page or file with that.
    """

    def __init__(self, folder: Folder, name: str = STORE) -> None:
        self.folder, self._path, self._lock = folder, folder.root / name, threading.RLock()
        with self._errors():
            self._db = sqlite3.connect(self._path, PATIENCE, isolation_level=None, check_same_thread=False)
        try:
            if not self.rows("SELECT 1 FROM sqlite_master"):
                self._create()
        except BaseException:
            self._db.close()
            raise

    def _create(self) -> None:
        with self.writing():
            if not self.rows("SELECT 1 FROM sqlite_master"):  # Another process may have been quicker.
                for statement in SCHEMA.split(";\n"):
                    self.rows(statement)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if type(error) not in (sqlite3.DatabaseError, sqlite3.OperationalError):
                raise
            damaged = type(error) is sqlite3.DatabaseError
            advice = "Restore it from a backup" if damaged else "Check the disk and the folder's permissions"
            raise ShadescanError(f"Cannot use {self._path}: {error}. {advice}.") from error

    def rows(self, statement: str, *values: object) -> list[Any]:
        with self._lock, self._errors():
            return self._db.execute(statement, values).fetchall()

    def one(self, statement: str, *values: object) -> Any:
        """The first value of the first row, or None."""
        return next((row[0] for row in self.rows(statement, *values)), None)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction, which no other thread or process has at the same time. An inner one joins it."""
        with self._lock:
            if self._db.in_transaction:
                yield
                return
            try:
                self.rows("BEGIN IMMEDIATE")
                yield
                self.rows("COMMIT")
            finally:
                self._db.rollback()

    def fact(self, name: str) -> Any:
        return self.one("SELECT value FROM facts WHERE name = ?", name)

    def set_fact(self, name: str, value: object) -> None:
        self.rows("UPDATE facts SET value = ? WHERE name = ?", value, name)

    def next_revision(self) -> int:
        self.rows("UPDATE facts SET value = value + 1 WHERE name = 'revision'")
        return int(self.fact("revision"))

    def files(self, showing: str | None = None) -> list[FileRecord]:
        """Every file, or those that are `showing` one page."""
        where = " WHERE sha256 IN (SELECT sha256 FROM contents WHERE page = ?)" if showing else ""
        rows = self.rows(f"SELECT record FROM files{where}", *filter(None, [showing]))
        return [FileRecord.from_json(json.loads(record)) for (record,) in rows]

    def file(self, name: str) -> FileRecord | None:
        record = self.one("SELECT record FROM files WHERE name = ?", encoded(name))
        return FileRecord.from_json(json.loads(record)) if record else None

    def save_file(self, file: FileRecord) -> None:
        with self.writing():
            values = encoded(file.name), file.survey.sha256, self.next_revision(), encoded(file)
            self.rows("REPLACE INTO files VALUES (?, ?, ?, ?)", *values)

    def drop_file(self, file: FileRecord) -> None:
        """Forget the file, and those of its pages that no other file shows."""
        with self.writing():
            self.rows("DELETE FROM files WHERE name = ?", encoded(file.name))
            for key in self.pages_of(file.survey.sha256).values():
                if not self.files(showing=key):
                    self.rows("DELETE FROM pages WHERE key = ?", key)
                    for table in ("records", "blobs", "looks"):
                        self.rows(f"DELETE FROM {table} WHERE page = ?", key)
            self.set_fact("removal", self.next_revision())

    def pages_of(self, sha256: str | None) -> dict[int, str]:
        """The key of each page of that content that has been read, by page number."""
        query = "SELECT number, key FROM contents JOIN pages ON page = key WHERE sha256 = ? ORDER BY number"
        return dict(self.rows(query, sha256))

    def has_had(self, key: str) -> bool:
        """Whether the page is in the collection, or was until it was removed."""
        return bool(self.rows("SELECT 1 FROM contents WHERE page = ?", key))

    def content(self, sha256: str, number: int) -> tuple[str | None, Failure | None]:
        """The key that this page has or had, and why its latest reading failed."""
        query = "SELECT page, failure FROM contents WHERE sha256 = ? AND number = ?"
        key, failure = next(iter(self.rows(query, sha256, number)), (None, None))
        return key, Failure(**json.loads(failure)) if failure else None

    def save_content(self, sha256: str, number: int, key: str | None, failure: Failure | None = None) -> None:
        values = sha256, number, key, failure and encoded(failure)
        with self.writing():
            self.rows("REPLACE INTO contents VALUES (?, ?, ?, ?)", *values)
            self.rows("UPDATE files SET revision = ? WHERE sha256 = ?", self.next_revision(), sha256)

    def page(self, key: str) -> PageRecord | None:
        record = self.one("SELECT record FROM records WHERE page = ?", key)
        return PageRecord.from_json(json.loads(record)) if record else None

    def save_page(self, page: PageRecord, blobs: Mapping[str, bytes] | None = None) -> None:
        """Store it with those of the new `blobs` that it names, and drop those that it names no more."""
        key, wanted = page.key, page.blobs
        with self.writing():
            behind = self.one("SELECT behind FROM pages WHERE key = ?", key) or 0
            values = key, self.next_revision(), behind, listing_of(page)
            self.rows("REPLACE INTO pages VALUES (?, ?, ?, ?)", *values)
            self.rows("REPLACE INTO records VALUES (?, ?)", key, encoded(page))
            held = {name for (name,) in self.rows("SELECT name FROM blobs WHERE page = ?", key)}
            for name in held - wanted:
                self.rows("DELETE FROM blobs WHERE page = ? AND name = ?", key, name)
            for name, data in (blobs or {}).items():
                if name in wanted - held:
                    self.rows("INSERT INTO blobs VALUES (?, ?, ?)", key, name, data)

    def blob(self, key: str, name: str | None) -> bytes | None:
        data: bytes | None = self.one("SELECT data FROM blobs WHERE page = ? AND name = ?", key, name)
        return data

    def lines_of(self, key: str) -> list[bytes]:
        """The log's lines about one page, oldest first."""
        query = "SELECT line FROM contents JOIN lines USING (sha256, number) WHERE page = ? ORDER BY position"
        return [line for (line,) in self.rows(query, key)]

    def note_outputs(self, outputs: Iterable[tuple[str, str]]) -> None:
        """Each is a path and the SHA-256 of what is, or is about to be, written there."""
        with self.writing():
            for path, digest in outputs:
                self.rows("INSERT OR IGNORE INTO outputs VALUES (?, ?)", encoded(path), digest)
