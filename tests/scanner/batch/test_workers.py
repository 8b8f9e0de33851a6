"""Real processes, which crash, hang, are killed and get in each other's way."""

import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from scanner.batch import schedule, workers
from scanner.batch.folder import READING, Folder
from scanner.batch.workers import Task, Workers
from scanner.errors import ShadescanError
from tests.scanner.batch import shelves
from tests.scanner.batch.shelves import CRASH, HANG, HEYAWAKE, HITORI, SLOW, reports, scan, statuses

ROOT = Path(__file__).parents[3]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def start(*python_flags):
    command = [
        sys.executable,
        *python_flags,
        "-m",
        "tests.scanner.batch.shelves",
        "batch",
        "shelf",
        "-o",
        "out",
    ]
    return subprocess.Popen(
        [*command, "--jobs", "1"],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=None if sys.platform == "win32" else partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    )


def until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_crash_or_a_hang_costs_its_page_alone(shadescan, monkeypatch):
    def impatient(work, limit, then):
        hangs = getattr(work.args[-1], "number", None) == 2
        return Task(work, 0.2 if hangs else limit, then)

    scan("shelf/a.tif", HITORI, HANG, CRASH, HEYAWAKE)
    monkeypatch.setattr(workers, "prepare_worker", shelves.prepare_worker)
    monkeypatch.setattr(schedule, "Task", impatient)
    result = shadescan("batch", "shelf", "-o", "out", "--jobs", "2")
    assert (result.code, statuses()) == (1, {"shelf/a.tif": ["solved", "solved"]})
    assert "page 2: It was given up" in result.err and "page 3: It killed its worker" in result.err
    assert reports()["shelf/a.tif"]["failed_pages"] == [2, 3]


@posix
@pytest.mark.parametrize("how", ["kill", "ctrl-c"])
def test_a_stopped_run_leaves_no_worker_and_is_taken_up(batch, how):
    scan("shelf/a.png", HEYAWAKE)
    scan("shelf/b.png", SLOW)
    run = start()
    until(lambda: any(Path().glob("*.pid")))
    assert "a.png: 1 solved" in run.stderr.readline()
    if how == "kill":
        run.kill()
    else:
        os.killpg(run.pid, signal.SIGINT)
    # It ends only when the worker, which shares the pipe, has ended too.
    err = run.communicate(timeout=60)[1]
    if how == "ctrl-c":
        assert (run.returncode, statuses()) == (130, {"shelf/a.png": ["solved"]})
        assert "Traceback" not in err
    Path("go").touch()
    assert batch().read == [1]
    assert statuses() == {"shelf/a.png": ["solved"], "shelf/b.png": ["solved"]}


def test_a_second_run_waits_and_then_loads_no_picture_library(batch):
    scan("shelf/a.png", HITORI)
    batch()
    with Folder(Path("out")).locked(READING, print):
        run = start("-X", "importtime")
        lines = []
        while "Another run is using" not in (line := run.stderr.readline()):
            assert line
            lines.append(line)
        assert run.poll() is None
    with run.stderr:
        lines += run.stderr
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert run.wait() == 0 and "scanner.batch.commands" in imported
    assert not imported & {"cv2", "numpy", "PIL", "pebble"}


@posix
def test_a_worker_killed_between_tasks_costs_nothing():
    results = []
    with Workers(1) as pool:
        pool.queue.append(Task(os.getpid, 60, results.append))
        pool.drain()
        os.kill(results[0], signal.SIGKILL)
        until(lambda: not pool._pool.active)
        pool.queue.append(Task(partial(os.getenv, "OPENBLAS_NUM_THREADS"), 60, results.append))
        pool.drain()
    assert results[1:] == ["1"]


def test_workers_that_cannot_start_end_the_run(monkeypatch):
    monkeypatch.setattr(workers, "prepare_worker", partial(os._exit, 1))
    monkeypatch.setattr(workers, "MOST_RESTARTS", 1)
    with pytest.raises(ShadescanError, match="keep dying"), Workers(1) as pool:
        pool.queue.append(Task(os.getpid, 60, print))
        pool.drain()


def test_a_real_photo(shadescan):
    assert shadescan("batch", ROOT / "samples/ready/heyawake.jpg", "-o", "out", "--jobs", "1").code == 0
    assert list(statuses().values()) == [["solved"]]
    assert Path("out/overlays/heyawake.jpg.solved.jpg").is_file()
