"""The three things that a worker does: survey a file, read a page, and deliver a file's outputs.

Only these touch an input's content, so no input can hang or kill the parent. The parent imports this module
to name them, so each imports its libraries itself.
"""

import errno
import hashlib
import json
import stat
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from scanner.batch.corrections import Correction, fingerprint_of
from scanner.batch.folder import Folder, overlay_path, puzzle_path
from scanner.batch.records import Failure, FileRecord, PageRecord, Survey, stamp_of
from scanner.errors import InputError, OutputError, ShadescanError
from scanner.files.document import Document
from scanner.files.kinds import TIFF, kind_for, result_suffix
from scanner.files.opening import open_document
from scanner.model.options import Options

T = TypeVar("T")

NAME = "this file"  # in messages, which copies of a file share
DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS)
CHANGED = "This file changed while it was being read; run again."


def attempt(task: Callable[[], T]) -> T | Failure:
    """The task's result, or why it has none. Only what every other file would meet too is raised."""
    try:
        return task()
    except ShadescanError as error:
        system_error = getattr(error.__cause__, "errno", None)
        if type(error) is ShadescanError or (isinstance(error, OutputError) and system_error in DISK_ERRORS):
            raise  # a full disk, or a missing Tesseract
        passing = system_error not in (None, errno.EINVAL) or isinstance(error.__cause__, MemoryError)
        return Failure(str(error)[0].upper() + str(error)[1:], isinstance(error, InputError) and not passing)
    except MemoryError:
        return Failure("There was not enough memory; try fewer --jobs.")
    except Exception as error:
        return Failure(f"This is a bug in Shadescan ({type(error).__name__}: {error}). Please report it.")


def survey(path: Path) -> Survey | Failure:
    """What the file holds. A damaged one has its SHA-256 too, by which it is known after a move."""
    stamp = stamp_of(path)
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            return Failure("Cannot list this folder; check its permissions.")
        if not stat.S_ISREG(mode):
            return Failure("This is a pipe or a device; a batch reads files.")
        with path.open("rb") as stream:
            hashed = Survey(stamp, hashlib.file_digest(stream, "sha256").hexdigest())
    except OSError as error:
        return Failure(f"Cannot read {NAME}: {error.strerror}.")

    def opened() -> Survey:
        with open_document(path, NAME) as document:
            kind, count = document.kind, document.page_count
        return replace(hashed, page_count=count, paged=kind.paged, suffix=result_suffix(path.name, kind))

    result = attempt(opened)
    return replace(hashed, failure=result) if isinstance(result, Failure) else result


class _Opened:
    """The file that this worker read last, kept open: finding a page of a long file anew is slow."""

    def __init__(self) -> None:
        self._stack = ExitStack()
        self._latest: tuple[FileRecord, Document] | None = None

    def document(self, file: FileRecord) -> Document:
        if self._latest is None or self._latest[0] != file:
            self.close()
            self._latest = file, self._stack.enter_context(open_document(Path(file.path), NAME))
        return self._latest[1]

    def close(self) -> None:
        self._latest = None
        self._stack.close()


_opened = _Opened()


def read(
    folder: Folder, file: FileRecord, number: int, corrections: Sequence[Correction]
) -> PageRecord | Failure:
    """Read one page, under its corrections, and write the pictures of its grids."""
    result = attempt(lambda: _read(folder, file, number, corrections))
    if isinstance(result, Failure) or not file.survey.paged:
        _opened.close()
    # The record goes by the content's hash, so it must not come from other content.
    return result if stamp_of(file.path) == file.survey.stamp else Failure(CHANGED)


def _read(folder: Folder, file: FileRecord, number: int, corrections: Sequence[Correction]) -> PageRecord:
    import cv2

    from scanner import api
    from scanner.batch.grids import outcomes
    from scanner.batch.keeping import keep_page

    cv2.setNumThreads(1)
    options, page = (
        Options(**{name: each for name, each in file.recipe.options.items() if name != "finished"}),
        _opened.document(file).page(number),
    )
    found, stale = outcomes(page, api.read_grids(page, options), options, corrections)
    return replace(
        keep_page(folder, file, page, found), corrections=fingerprint_of(corrections), stale=tuple(stale)
    )


def deliver(folder: Folder, file: FileRecord) -> Failure | None:
    """Write the puzzle files and the overlay of a file whose pages are all read."""
    _opened.close()
    result = attempt(lambda: _deliver(folder, file))
    return result if stamp_of(file.path) == file.survey.stamp else Failure(CHANGED)


def _deliver(folder: Folder, file: FileRecord) -> None:
    from scanner.draw.pictures import draw_page, write_overlay
    from scanner.files.encoding import write_pages
    from scanner.model.finding import Finding
    from scanner.model.report import finding_from_json

    by_page: dict[int, list[Finding]] = {}
    for page in filter(None, map(folder.page, file.page_keys().values())):
        for grid in page.grids:
            if grid.puzzle:
                finding = finding_from_json(grid.puzzle)
                folder.write(
                    puzzle_path(file, grid), f"{json.dumps(grid.puzzle['puzzle'] | grid.extras)}\n".encode()
                )
                by_page.setdefault(page.page, []).append(finding)
    with open_document(Path(file.path), NAME) as document, folder.writing(overlay_path(file)) as stream:
        if document.kind == TIFF:  # Its other pages would have to be decoded, the broken ones too.
            write_pages((draw_page(document.page(n), found) for n, found in by_page.items()), TIFF, stream)
        else:
            findings = [finding for found in by_page.values() for finding in found]
            write_overlay(document, findings, kind_for(Path(overlay_path(file))), stream)
