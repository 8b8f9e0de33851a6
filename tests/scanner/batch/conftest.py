from itertools import count

import pytest

from scanner import api
from scanner.batch import schedule, tasks, workers
from tests.scanner.batch import shelves


@pytest.fixture
def reads(monkeypatch):
    """Does the workers' tasks in this process, and lists the number of each page that is read."""
    numbers = []

    def read_page(page, options, debug=None):
        numbers.append(page.number)
        return shelves.read_page(page, options)

    def drain(self):
        while self.queue:
            task = self.queue.popleft()
            task.then(task.work())

    monkeypatch.setattr(api, "read_grids", read_page)
    monkeypatch.setattr(api, "read_placed", shelves.read_placed)
    monkeypatch.setattr(workers.Workers, "drain", drain)
    monkeypatch.setattr("cv2.setNumThreads", lambda count: None)
    yield numbers
    tasks._opened.close()


@pytest.fixture
def batch(shadescan, reads):
    """`batch(*flags)` runs over shelf/ into out/. Its result has the pages that were `read`."""

    def call(*flags, paths=("shelf",)):
        reads.clear()
        result = shadescan("batch", *paths, "-o", "out", *flags)
        result.read = list(reads)
        return result

    return call


@pytest.fixture
def upgrade(batch, monkeypatch):
    """Runs the batch as a new release, which sees these readings."""
    releases = count()

    def call(*readings, flags=()):
        release = str(next(releases))
        monkeypatch.setattr(schedule, "version", lambda name: release)
        monkeypatch.setattr(api, "read_grids", lambda page, options: list(readings))
        return batch(*flags)

    return call
