"""Reads what the collection lacks of some files.

Each page is stored as it is read, and what is missing is worked out from what is stored. So a run that is
killed needs no recovery: the next one finds less to do.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from scanner.batch import tasks
from scanner.batch.collection import files_holding
from scanner.batch.filing import Filing
from scanner.batch.inputs import Input
from scanner.batch.progress import Progress
from scanner.batch.records import Failure, FileRecord, Json, Survey, fingerprint, stamp_of
from scanner.batch.store import Store
from scanner.batch.tally import file_line
from scanner.batch.workers import Task, Workers

PATIENCE = 60.0  # seconds for any task, on top of these:
TIMEOUTS_A_PAGE = 12  # as many puzzles as a page may hold, each using all of --timeout, with its rating
SLOWEST_DISK = 1e6  # bytes a second


def this_release() -> str:
    """Changes with the program and with its networks and fitted confidence, any of which may read a page otherwise."""
    weights = sorted(files("scanner.weights").iterdir(), key=lambda each: each.name)
    digests = [fingerprint(each.read_bytes()) for each in weights if each.name.endswith((".onnx", ".json"))]
    return f"{version('shadescan')}+{fingerprint(digests)}"


@dataclass
class _Job:
    """A file on its way, and the numbers of the pages that it waits for."""

    file: FileRecord
    worked: bool
    missing: set[int] = field(default_factory=set)


class BatchRun:
    """One run, under the reading lock. `filed` tells of each file that is done, by name, whether it took work."""

    def __init__(self, store: Store, options: Json, workers: Workers, progress: Progress) -> None:
        self.filed: dict[str, bool] = {}
        self._store, self._options, self._workers, self._progress = store, options, workers, progress
        self._filing, self._release, self._began = Filing(store), this_release(), store.fact("revision")
        self._limit = PATIENCE + TIMEOUTS_A_PAGE * float(options["timeout"])
        self._waiting: dict[tuple[str, int], list[_Job]] = {}

    def run(self, inputs: Sequence[Input], pages: Sequence[int] | None) -> None:
        """Every file is surveyed before any page is read, so that the time left can be told."""
        jobs = self._survey(inputs)
        self._filing.seen = {job.file.path: job.file.survey.sha256 for job in jobs}
        self._filing.forget_failures()
        for job in jobs:
            self._plan(job, pages)
        self._progress.start("Reading pages", len(self._waiting))
        self._workers.drain()

    def _survey(self, inputs: Sequence[Input]) -> list[_Job]:
        jobs: dict[Input, _Job] = {}

        def surveyed(found: Input, path: str, result: Survey | Failure, worked: bool = True) -> None:
            survey = Survey(failure=result) if isinstance(result, Failure) else result
            jobs[found] = _Job(FileRecord(found.name, found.source, path, survey, self._release), worked)
            if worked:
                self._progress.advance()

        for found in inputs:
            path, stamp = self._store.folder.path_to(found.path), stamp_of(found.path)
            known = self._filing.at(path)
            same = known and (known.survey.stamp, known.release) == (stamp, self._release)
            if known and same and (not known.survey.failure or known.survey.failure.lasting):
                surveyed(found, path, known.survey, worked=False)
            else:
                work, limit = partial(tasks.survey, Path(found.path)), self._limit + disk_time(stamp)
                self._workers.queue.append(Task(work, limit, partial(surveyed, found, path)))
        self._progress.start("Opening files", len(self._workers.queue))
        self._workers.drain()
        return [jobs[found] for found in inputs]

    def _plan(self, job: _Job, pages: Sequence[int] | None) -> None:
        file, survey, sha256 = job.file, job.file.survey, job.file.survey.sha256 or ""
        known = self._filing.at(file.path)
        earlier = self._store.pages_of(known.survey.sha256) if known else {}
        numbers = set(pages if pages and survey.paged else range(1, survey.page_count + 1))
        if known and known.survey.sha256 != sha256:  # If it was only saved again, these pages will tell.
            numbers.update(earlier)
        for number in sorted(each for each in numbers if each <= survey.page_count):
            if (sha256, number) not in self._waiting:
                if self._is_done(sha256, number, retry=job.worked):
                    continue
                wanted = tasks.PageTask(file, number, self._options, self._began, earlier.get(number))
                work, then = (
                    partial(tasks.read, self._store.folder, wanted),
                    partial(self._read, sha256, number),
                )
                self._workers.queue.append(Task(work, self._limit, then))
            self._waiting.setdefault((sha256, number), []).append(job)
            job.missing.add(number)
            job.worked = True
        if not job.missing:
            self._finish(job)

    def _is_done(self, sha256: str, number: int, retry: bool) -> bool:
        """A hang or a crash may have been the machine's doing, but damage lasts."""
        key, failure = self._store.content(sha256, number)
        if failure:
            return failure.lasting and not retry
        page = self._store.page(key) if key else None
        return bool(page and page.is_read_with(self._options, self._release))

    def _read(self, sha256: str, number: int, failure: Failure | None) -> None:
        if failure:
            self._store.save_content(sha256, number, self._store.content(sha256, number)[0], failure)
        self._progress.advance()
        for job in self._waiting.pop((sha256, number)):
            job.missing.remove(number)
            if not job.missing:
                self._finish(job)

    def _finish(self, job: _Job) -> None:
        file = self._filing.file(job.file)
        self.filed[file.name] = job.worked
        if job.worked:
            copies = files_holding(self._store, sha256=file.survey.sha256)
            held = next((each for each in copies if each.file.name == file.name), None)
            statuses, errors = (
                ([each.status for each in held.entries], len(held.problems)) if held else ([], 1)
            )
            self._progress.finished(file_line(file.source, statuses, errors))


def disk_time(stamp: list[int] | None) -> float:
    """Seconds more for a task that goes through the whole of a file with this stamp."""
    return stamp[0] / SLOWEST_DISK if stamp else 0
