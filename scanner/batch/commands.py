"""The two things done to a batch folder: a run over files, and a correction to one grid."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from scanner.batch.corrections import Correction, add_correction, fingerprint_of, load_corrections
from scanner.batch.folder import INDEX, TABLE, Folder, is_batch
from scanner.batch.inputs import Input, find_inputs
from scanner.batch.progress import Progress
from scanner.batch.records import FileRecord, Grid, Json, PageRecord, Recipe, Verdict, stamp_of
from scanner.batch.results import publish
from scanner.batch.schedule import Update
from scanner.batch.tally import Tally
from scanner.errors import InputError, NoPuzzleError, UsageError
from scanner.files.kinds import KIND_NAMES
from scanner.model.corrections import Corrections, checked_corrections, parse_corrections
from scanner.model.options import Options
from solver.model import Puzzle, quoted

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
    recipe = Recipe(dict(vars(options)), version("shadescan"), list(pages) if pages else None)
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
    """Whether an earlier input is gone from a place that is in view. One on an unplugged disk is not."""
    try:
        return not path.is_file() and (path.parent.is_dir() or not roots.isdisjoint(path.parents))
    except OSError:
        return False


@dataclass(frozen=True)
class CorrectionRequest:
    """What the user typed."""

    verdict: Verdict
    genre: str | None = None
    sets: Sequence[str] = ()
    walls: Sequence[str] = ()
    no_walls: Sequence[str] = ()


def correct_grid(
    root: Path, grid_id: str, request: CorrectionRequest, say: Callable[[str], None]
) -> tuple[Grid | None, list[str]]:
    """The grid as it is now, or None if its file cannot be read; and what keeps corrections from applying."""
    if not is_batch(root):
        raise InputError(f"{root} is not a batch folder; give the one that `shadescan batch -o` wrote.")
    folder, grid_id = Folder(root), grid_id.strip().lower()
    with folder.locked(say):
        files, earlier = folder.files(), load_corrections(folder)
        file, page, grid = _find(folder, files.values(), grid_id)
        content = file.survey.sha256 or ""
        correction = _correction(file, page, grid, request)
        if correction.puzzle and page.corrections != fingerprint_of(earlier.get((content, page.page), [])):
            raise UsageError(f"An earlier correction waits for {file.source}; run the batch on it first.")
        add_correction(folder, correction)
        corrections = load_corrections(folder)
        copies = [each for each in files.values() if each.survey.sha256 == content and stamp_of(each.path)]
        wanted = [(Input(each.path, each.source, each.name), each.recipe) for each in copies]
        Update(folder, files, corrections, Progress(folder, None)).run(wanted, jobs=1)
        tally = publish(folder, files.values(), corrections, {each.path for each in copies}, sweep=True)
        now = folder.page((copies or [file])[0].page_keys().get(page.page, ""))
        applied = now and now.corrections == fingerprint_of(corrections[content, page.page])
        grids = [each for each in now.grids if each.id == grid_id] if now and applied else []
        return next(iter(grids), None), [*map(str, tally.problems), *tally.stale]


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


def _correction(file: FileRecord, page: PageRecord, grid: Grid, request: CorrectionRequest) -> Correction:
    correction = Correction(
        sha256=file.survey.sha256 or "",
        page=page.page,
        size=[page.width, page.height],
        corners=grid.corners,
        rows=grid.rows,
        cols=grid.cols,
        verdict=request.verdict,
        id=grid.id,
        source=file.source,
        genre=request.genre,
        set=list(request.sets),
        wall=list(request.walls),
        no_wall=list(request.no_walls),
    )
    genre = grid.finding["puzzle"]["genre"] if grid.finding else None
    edits = parse_corrections(request.sets, request.walls, request.no_walls)
    checked_corrections(edits, grid.rows, grid.cols, request.genre or genre)  # before it is stored for good
    # An edit to a confirmed puzzle changes the stored puzzle, which stays confirmed.
    amends = request.verdict == "edited" and grid.verdict == "confirmed" and request.genre in (None, genre)
    if request.verdict != "confirmed" and not amends:
        return correction
    if not grid.finding:
        raise UsageError(f"{grid.id} was skipped, so there is nothing to confirm; --genre reads it anyway.")
    puzzle = _amended(grid.finding["puzzle"], edits) if edits else grid.finding["puzzle"]
    return replace(correction, verdict="confirmed", puzzle=puzzle, lattice=grid.finding["lattice"])


def _amended(puzzle: Json, edits: Corrections) -> Json:
    from scanner.interpret.typed import corrected_puzzle  # Late, as it loads NumPy.

    return corrected_puzzle(Puzzle.from_json(puzzle), Options(), edits).to_json()
