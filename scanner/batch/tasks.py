"""The three things that a worker does: survey a file, read a page, and draw a file's overlay.

Only these touch an input's content, so no input can hang or kill the parent. The parent imports this module
to name them, so each imports its libraries itself.
"""

import errno
import stat
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from scanner.batch.folder import Folder
from scanner.batch.records import Failure, FileRecord, Json, PageRecord, Survey, digest_of, page_key, stamp_of
from scanner.batch.store import Store
from scanner.errors import InputError, OutputError, ShadescanError
from scanner.files.document import Document
from scanner.files.kinds import result_suffix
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
            raise  # a full disk, a store that cannot be used, or a missing Tesseract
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
        hashed = Survey(stamp, digest_of(path))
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
        self._latest: tuple[tuple[Path, Survey], Document] | None = None

    def document(self, path: Path, survey: Survey) -> Document:
        if self._latest is None or self._latest[0] != (path, survey):
            self.close()
            self._latest = (path, survey), self._stack.enter_context(open_document(path, NAME))
        return self._latest[1]

    def close(self) -> None:
        self._latest = None
        self._stack.close()


_opened = _Opened()


@dataclass(frozen=True)
class PageTask:
    file: FileRecord
    number: int
    options: Json
    began: int  # the revision at the start of the run
    earlier: str | None  # the key of the page that had this number in the file that lay at this path


def read(folder: Folder, task: PageTask) -> Failure | None:
    """Read one page, and add what it shows to the collection."""
    with Store(folder) as store:
        failure = attempt(lambda: _read(store, task))
    if failure or not task.file.survey.paged:
        _opened.close()
    # A file that is written to looks damaged for the time.
    return Failure(CHANGED) if failure and _has_changed(folder, task.file) else failure


def _has_changed(folder: Folder, file: FileRecord) -> bool:
    return stamp_of(folder.scan_at(file.path)) != file.survey.stamp


def _read(store: Store, task: PageTask) -> Failure | None:
    import cv2

    from scanner import api
    from scanner.batch.pictures import PageCopy
    from scanner.batch.rereading import take_readings
    from scanner.batch.revising import PageEditor, revise

    cv2.setNumThreads(1)
    file, number, sha256 = task.file, task.number, task.file.survey.sha256 or ""
    page = _opened.document(store.folder.scan_at(file.path), file.survey).page(number)
    readings, copy = api.read_grids(page, Options(**task.options)), PageCopy(page)
    if _has_changed(store.folder, file):  # The page goes by the content's hash, so it must not be another's.
        return Failure(CHANGED)
    key = store.content(sha256, number)[0]
    twins = [] if key else [*copy.twins(store, task.began, task.earlier)]
    with store.writing():
        taken = store.pages_of(sha256).values() if twins else ()
        key = key or next((each for each in twins if each not in taken), page_key(sha256, number))
        store.save_content(sha256, number, key)

    def take(editor: PageEditor) -> None:
        editor.pixels, editor.look = page, copy.look
        picture, thumbnail = (editor.add_blob(each, ".jpg") for each in (copy.picture, copy.thumbnail))
        editor.page = replace(
            editor.page, options=task.options, release=file.release, picture=picture, thumbnail=thumbnail
        )
        take_readings(editor, page, readings)

    revise(store, key, take, PageRecord(key, *copy.size))
    return None


def draw(folder: Folder, file: FileRecord, draft: str) -> bool | Failure:
    """Write the file's overlay at `draft`, and tell whether it is drawn on the scan itself."""
    from scanner.batch.overlays import write_overlay_of

    _opened.close()
    with Store(folder) as store:
        return attempt(lambda: write_overlay_of(store, file, draft))
