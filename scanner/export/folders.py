"""An export into a folder, which may hold an earlier one, and files of the user's own."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from scanner.batch.entries import entry_of
from scanner.batch.records import FileRecord, GridRecord, Survey, page_of
from scanner.batch.store import Store
from scanner.batch.tally import counted
from scanner.export.choosing import Filter
from scanner.export.texts import SUFFIXES
from scanner.files.outputs import Output, is_earlier_output
from scanner.files.writing import write_errors
from solver.errors import PuzzleError
from solver.formats import write
from solver.model import Puzzle

FORMATS = {suffix: name for name, suffix in SUFFIXES.items()}
NAME = re.compile(rf"[a-z]+-\d+x\d+-([0-9a-f]+-\d+-\d+)(?:-\d+)?({'|'.join(map(re.escape, FORMATS))})")


def write_folder(
    store: Store, folder: Path, target: str, texts: Mapping[str, str], choice: Filter, force: bool
) -> list[str]:
    """Write each text under its name, and say what was done.

    What an earlier export of this collection left is deleted, unless it is still right and only lies outside this
    choice or format. A file that the user has changed is never deleted, and replaced only by `force`.
    """
    wanted = {folder / f"{name}{SUFFIXES[target]}": text for name, text in texts.items()}
    ours, outdated, spared = set[Path](), list[Path](), list[str]()
    with write_errors(folder):
        if wanted:
            folder.mkdir(parents=True, exist_ok=True)
        for path in sorted(folder.iterdir()) if folder.is_dir() else ():
            named = NAME.fullmatch(path.name)
            if not (named and path.is_file() and store.has_had(page_of(named[1]))):
                continue
            page = store.page(page_of(named[1]))
            grid = next((each for each in page.grids if each.id == named[1]), None) if page else None
            is_right = bool(grid) and path.read_bytes() in _texts_of(grid, FORMATS[named[2]])
            # An export by an earlier release, or by another user, is known only by its content.
            if is_right or is_earlier_output(path):
                ours.add(path)
            if path in wanted or (grid and is_right and _may_stay(grid, choice, FORMATS[named[2]] != target)):
                continue
            if path in ours:
                outdated.append(path)
            elif not (grid and grid.puzzle):
                spared.append(
                    f"{path} stays, as it has been changed, but its puzzle has left the collection."
                )
        outputs = [(Output(path, force=force or path in ours), text) for path, text in wanted.items()]
        for output, text in outputs:
            with output.writing() as stream:
                stream.write(text.encode())
        for path in outdated:
            path.unlink()
    done = [f"Wrote {counted(len(wanted), 'file')} in {folder}"] * bool(wanted)
    return (
        done
        + [f"Deleted {counted(len(outdated), 'file')} that an earlier export left."] * bool(outdated)
        + spared
    )


def _texts_of(grid: GridRecord | None, target: str) -> list[bytes]:
    """What an export of the grid holds, without its solution and with it."""
    if grid and grid.outcome and (found := grid.outcome.finding):
        puzzle = Puzzle.from_json(found["puzzle"])
        with suppress(PuzzleError):
            return [f"{write(puzzle, target, each)}\n".encode() for each in (None, found["solution"])]
    return []


def _may_stay(grid: GridRecord, choice: Filter, other_format: bool) -> bool:
    if not (grid.outcome and grid.puzzle):
        return False
    return other_format or not choice.admits(
        entry_of(FileRecord("", "", "", Survey()), 1, grid, grid.outcome)
    )
