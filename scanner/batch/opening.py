"""Opens a collection: in today's format, and in step with its log."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scanner.batch.folder import CORRECTIONS, FOLDER_FORMAT, READING, RESULTS, STORE, Folder, Say, format_of
from scanner.batch.log import follow_log
from scanner.batch.store import Store
from scanner.errors import InputError


@contextmanager
def open_collection(root: Path, say: Say, create: bool = False) -> Iterator[Store]:
    folder = Folder(root)
    if create:
        folder.claim()
    number = format_of(root)
    if number is None:
        raise InputError(f"{root} is not a batch folder; give the one that `shadescan batch -o` wrote.")
    if number > FOLDER_FORMAT:
        raise InputError(f"{root} is a batch in format {number}; upgrade Shadescan to open it.")
    if number < FOLDER_FORMAT:
        from scanner.batch.migration import migrate

        with folder.locked(READING, say):
            if format_of(root) == number:
                say(f"Converting {root} to this release's format. That is done once.")
                migrate(folder)
    if folder.has(RESULTS) and not folder.has(STORE):  # An empty store would wipe the lists.
        raise InputError(
            f"{root} has lost its {STORE}. Restore it, or copy {CORRECTIONS} into a new folder and batch there."
        )
    with Store(folder) as store:
        catch_up(store)
        yield store


def catch_up(store: Store) -> None:
    """Apply the lines that came into the log by another way than `revise`."""
    follow_log(store)
    for (key,) in store.rows("SELECT key FROM pages WHERE behind = 1"):
        from scanner.batch.revising import revise  # Late, as it loads the picture libraries.

        revise(store, key, lambda _: None)
