"""What changes a batch folder: a run over files, a correction to one grid, and corrections that wait."""

import re
from collections.abc import Callable, Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

from scanner.batch.corrections import (
    ByPage,
    add_corrections,
    fingerprint_of,
    load_corrections,
    not_yet_applied,
)
from scanner.batch.folder import INDEX, TABLE, Folder, existing_batch
from scanner.batch.inputs import HOUSEKEEPING, Input, find_inputs
from scanner.batch.progress import Progress
from scanner.batch.records import (
    RECORD_REVISION,
    FileRecord,
    Grid,
    PageRecord,
    Recipe,
    stamp_of,
)
from scanner.batch.requests import CorrectionRequest, correction_for
from scanner.batch.results import publish
from scanner.batch.schedule import Update
from scanner.batch.tally import Tally
from scanner.errors import NoPuzzleError, UsageError
from scanner.files.kinds import KIND_NAMES
from scanner.model.options import Options
from solver.model import quoted

ID = re.compile(r"[0-9a-f]+-([0-9]{1,9})-[0-9]+")


def run_batch(
    paths: Sequence[Path],
    root: Path,
    options: Options,
    pages: Sequence[int] | None,
    jobs: int,
    say: Callable[[str], None],
) -> tuple[Tally, int]:
    """Add the files under `paths` to the collection. Gives their tally, and how many needed no work."""
    inputs = find_inputs(paths)
    if not inputs:
        raise NoPuzzleError(
            f"There is nothing to read; expected {KIND_NAMES} files, other than a batch's own."
        )
    release = f"{version('shadescan')}/{RECORD_REVISION}"
    recipe = Recipe(
        {name.replace("shading_is_work", "finished"): each for name, each in vars(options).items()},
        release,
        list(pages) if pages else None,
    )
    folder, found = Folder(root), {each.path for each in inputs}
    with folder.locked(say):
        corrections, files = load_corrections(folder), folder.files()
        roots = {path.resolve() for path in paths if path.is_dir()}
        for path in [path for path in files if path not in found and _is_removed(Path(path), roots)]:
            folder.forget(files.pop(path))
        try:
            with Progress(folder, say) as progress:
                update = Update(folder, files, corrections, progress)
                update.run([(each, recipe) for each in inputs], jobs)
        except KeyboardInterrupt:
            publish(folder, files.values(), corrections, found, sweep=False)
            raise
        return publish(folder, files.values(), corrections, found, sweep=True), len(found - update.worked)


def _is_removed(path: Path, roots: set[Path]) -> bool:
    """Whether an earlier input is gone from a place that is in view. One on an unplugged disk is not.

    A file server's thumbnail, which an earlier release took for a scan, counts as gone.
    """
    below = (path.relative_to(root).parts for root in roots.intersection(path.parents))
    if any(HOUSEKEEPING.fullmatch(part) for parts in below for part in parts):
        return True
    try:
        return not path.is_file() and (path.parent.is_dir() or not roots.isdisjoint(path.parents))
    except OSError:
        return False


def correct_grid(
    root: Path, grid_id: str, request: CorrectionRequest, say: Callable[[str], None]
) -> tuple[Grid | None, Tally]:
    """The grid as it is now, or None if its file cannot be read; and the tally of that file."""
    folder, grid_id = existing_batch(root), grid_id.strip().lower()
    with folder.locked(say):
        files, earlier = folder.files(), load_corrections(folder)
        file, page, grid = _find(folder, files.values(), grid_id)
        content = file.survey.sha256 or ""
        correction = correction_for(file, page, grid, request)
        waiting = not_yet_applied(earlier.get((content, page.page), []), page.corrections)
        if correction.puzzle and any(each.id == grid_id for each in waiting):
            raise UsageError(f"An earlier correction waits for {file.source}; run the batch on it first.")
        add_corrections(folder, [correction])
        corrections = load_corrections(folder)
        copies = [each for each in files.values() if each.survey.sha256 == content and stamp_of(each.path)]
        tally = _read_again(folder, files, corrections, copies)
        now = folder.page((copies or [file])[0].page_keys().get(page.page, ""))
        applied = now and now.corrections == fingerprint_of(corrections[content, page.page])
        grids = [each for each in now.grids if each.id == grid_id] if now and applied else []
        return next(iter(grids), None), tally


def apply_waiting(
    folder: Folder, waiting: Callable[[str], None], started: Callable[[], None] = lambda: None
) -> Tally:
    """Bring the outputs up to date with the corrections that `review` has stored, where the scan is in reach."""
    if not _behind(folder, folder.files().values(), load_corrections(folder)):
        return Tally()
    with folder.locked(waiting):
        started()
        files, corrections = folder.files(), load_corrections(folder)
        return _read_again(folder, files, corrections, _behind(folder, files.values(), corrections))


def _behind(folder: Folder, files: Iterable[FileRecord], corrections: ByPage) -> list[FileRecord]:
    corrected = {content for content, _ in corrections}

    def is_behind(file: FileRecord) -> bool:
        for number, key in file.page_keys().items():
            history = corrections.get((file.survey.sha256 or "", number))
            if history and (page := folder.page(key)) and page.corrections != fingerprint_of(history):
                return True
        return False

    return [
        each for each in files if each.survey.sha256 in corrected and is_behind(each) and stamp_of(each.path)
    ]


def _read_again(
    folder: Folder, files: dict[str, FileRecord], corrections: ByPage, chosen: list[FileRecord]
) -> Tally:
    wanted = [(Input(each.path, each.source, each.name), each.recipe) for each in chosen]
    Update(folder, files, corrections, Progress(folder, None)).run(wanted, jobs=1)
    return publish(folder, files.values(), corrections, {each.path for each in chosen}, sweep=True)


def _find(folder: Folder, files: Iterable[FileRecord], grid_id: str) -> tuple[FileRecord, PageRecord, Grid]:
    parts = ID.fullmatch(grid_id)
    number = int(parts[1]) if parts else 0
    for file in files:
        key = file.page_keys().get(number) if file.grid_id(number, 0)[:-1] in grid_id else None
        if key and (page := folder.page(key)):
            for grid in page.grids:
                if grid.id == grid_id:
                    return file, page, grid
    raise UsageError(
        f"There is no grid {quoted(grid_id)} in {folder.root}; {INDEX} and {TABLE} show the IDs."
    )
