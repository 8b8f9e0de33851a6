"""One run of a batch, from the user's paths to the published folder."""

from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from scanner.batch.corrections import load_corrections
from scanner.batch.folder import Folder
from scanner.batch.inputs import find_inputs
from scanner.batch.progress import Progress
from scanner.batch.publishing import publish
from scanner.batch.records import Recipe
from scanner.batch.tally import Tally
from scanner.batch.updating import Update
from scanner.errors import NoPuzzleError
from scanner.files.kinds import KIND_NAMES
from scanner.options import Options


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
