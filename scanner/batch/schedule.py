"""Brings the records and outputs of some files up to date, doing only the work that is missing.

Each step is stored as it ends, and what is missing is worked out from what is stored. So a run that is
killed needs no recovery: the next one finds less to do.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from scanner.batch import tasks
from scanner.batch.corrections import ByPage, Correction, fingerprint_of
from scanner.batch.folder import Folder, comparable, overlay_path, puzzle_path
from scanner.batch.inputs import Input, free_name
from scanner.batch.progress import Progress
from scanner.batch.records import Failure, FileRecord, PageRecord, Recipe, Survey, fingerprint, stamp_of
from scanner.batch.workers import Task, Workers

PATIENCE = 60.0  # seconds for any task, on top of these:
TIMEOUTS_A_PAGE = 12  # as many puzzles as a page may hold, each using all of --timeout, with its rating
SLOWEST_DISK = 1e6  # bytes a second
SLOWEST_DRAWING = 5.0  # seconds a page


@dataclass
class _Job:
    """A file on its way, and the keys of the pages that it waits for."""

    file: FileRecord
    missing: set[str] = field(default_factory=set)


class Update:
    """`files` are the folder's records, which are kept in step with it. `worked` are the paths worked on."""

    def __init__(self, folder: Folder, files: dict[str, FileRecord], corrections: ByPage, progress: Progress):
        self.files, self.worked = files, set[str]()
        self._folder, self._corrections, self._progress = folder, corrections, progress
        self._waiting: dict[str, list[_Job]] = {}

    def run(self, wanted: Sequence[tuple[Input, Recipe]], jobs: int) -> None:
        """Every file is surveyed before any page is read, so that the time left can be told."""
        with Workers(jobs) as self._workers:
            surveys = self._survey(wanted)
            self._forget_moved(surveys)
            taken = {comparable(file.name) for file in self.files.values()}
            for found, recipe in wanted:
                self._plan(self._register(found, recipe, surveys[found.path], taken))
            self._progress.start("Reading pages", len(self._waiting))
            self._workers.drain()

    def _survey(self, wanted: Sequence[tuple[Input, Recipe]]) -> dict[str, Survey]:
        surveys: dict[str, Survey] = {}

        def surveyed(path: str, result: Survey | Failure) -> None:
            surveys[path] = Survey(failure=result) if isinstance(result, Failure) else result
            self.worked.add(path)
            self._progress.advance()

        for found, recipe in wanted:
            known, stamp = self.files.get(found.path), stamp_of(found.path)
            same = known and known.survey.stamp == stamp and known.recipe.version == recipe.version
            if known and same and _stands(known.survey.failure):
                surveys[found.path] = known.survey
            else:
                work = partial(tasks.survey, Path(found.path))
                self._workers.queue.append(Task(work, _limit(recipe, stamp), partial(surveyed, found.path)))
        self._progress.start("Opening files", len(self._workers.queue))
        self._workers.drain()
        return surveys

    def _forget_moved(self, surveys: dict[str, Survey]) -> None:
        """A file that is gone, and whose content is at another path now, gives up its record and its name."""
        contents = {None, *(survey.sha256 for survey in surveys.values())}
        for file in list(self.files.values()):
            if file.path not in surveys and file.survey.sha256 in contents and not stamp_of(file.path):
                self._folder.forget(self.files.pop(file.path))

    def _register(self, found: Input, recipe: Recipe, survey: Survey, taken: set[str]) -> FileRecord:
        """A known file keeps its stored record, and so its results, until all its pages are read again."""
        if known := self.files.get(found.path):
            return replace(known, source=found.source, recipe=recipe, survey=survey)
        name = free_name(found.name, taken)
        taken.add(comparable(name))
        return self._save(FileRecord(found.path, found.source, name, recipe, survey))

    def _save(self, file: FileRecord) -> FileRecord:
        if file != self.files.get(file.path):
            self._folder.save_file(file)
            self.files[file.path] = file
        return file

    def _plan(self, file: FileRecord) -> None:
        job = _Job(file)
        for number, key in file.page_keys().items():
            corrections = self._corrections.get((file.survey.sha256 or "", number), [])
            if key not in self._waiting:
                if self._is_current(self._folder.page(key), corrections):
                    continue
                work = partial(tasks.read, self._folder, file, number, corrections)
                then = partial(self._page_read, key, number, corrections)
                self._workers.queue.append(Task(work, _limit(file.recipe), then))
            self._waiting.setdefault(key, []).append(job)
            job.missing.add(key)
            self.worked.add(file.path)
        if not job.missing:
            self._deliver(file)

    def _is_current(self, page: PageRecord | None, corrections: list[Correction]) -> bool:
        if page is None or page.corrections != fingerprint_of(corrections) or not _stands(page.failure):
            return False
        return all(map(self._folder.has, page.pictures))

    def _page_read(self, key: str, number: int, used: list[Correction], result: PageRecord | Failure) -> None:
        if isinstance(result, Failure):
            result = PageRecord(number, fingerprint_of(used), failure=result)
        self._folder.save_page(key, result)
        self._progress.advance()
        for job in self._waiting.pop(key):
            job.missing.remove(key)
            if not job.missing:
                self._deliver(job.file)

    def _deliver(self, file: FileRecord) -> None:
        """Have the overlay and the puzzle files written, unless they are there and show these findings."""
        findings, outputs = [], []
        for page in filter(None, map(self._folder.page, file.page_keys().values())):
            puzzles = [grid for grid in page.grids if grid.puzzle]
            findings += [fingerprint([grid.id, grid.puzzle, *grid.extras.values()]) for grid in puzzles]
            outputs += [puzzle_path(file, grid) for grid in puzzles]
        shown = fingerprint(findings)
        if not outputs or (
            file.delivered == shown and all(map(self._folder.has, [*outputs, overlay_path(file)]))
        ):
            self._delivered(file, shown, None)
            return
        self.worked.add(file.path)
        self._save(replace(file, delivered=None, failure=None))
        limit = _limit(file.recipe, file.survey.stamp) + SLOWEST_DRAWING * file.survey.page_count
        work, then = partial(tasks.deliver, self._folder, file), partial(self._delivered, file, shown)
        self._workers.queue.appendleft(Task(work, limit, then))

    def _delivered(self, file: FileRecord, shown: str, failure: Failure | None) -> None:
        file = self._save(replace(file, delivered=None if failure else shown, failure=failure))
        if file.path in self.worked:
            self._progress.finished(file)


def _stands(failure: Failure | None) -> bool:
    """Whether to keep an outcome. A hang or a crash may have been the machine's doing."""
    return failure is None or failure.lasting


def _limit(recipe: Recipe, stamp: list[int] | None = None) -> float:
    """Seconds for a task; more for one that goes through the whole of a file with this stamp."""
    seconds = PATIENCE + TIMEOUTS_A_PAGE * float(recipe.options["timeout"])
    return seconds + (stamp[0] / SLOWEST_DISK if stamp else 0)
