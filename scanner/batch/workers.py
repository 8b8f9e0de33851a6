"""The worker processes. A task that hangs, or kills its worker, comes back as a failure of that task alone."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from scanner.batch.records import Failure
from scanner.errors import ShadescanError

if TYPE_CHECKING:
    from pebble import ProcessPool

THREAD_VARIABLES = (
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "OMP_NUM_THREADS",
    "OMP_THREAD_LIMIT",
)
TASKS_A_WORKER = 2  # handed out at a time, so that none waits for the parent
MOST_RESTARTS = 3  # of the whole pool, with no task done in between
HEARTBEAT = 0.5  # seconds between looks at the pool; on Windows, Ctrl-C waits for the next


@dataclass(frozen=True)
class Task:
    """`work` runs in a worker for `limit` seconds at most. `then` gets its result, or a Failure, here."""

    work: Callable[[], Any]
    limit: float
    then: Callable[[Any], None]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def prepare_worker() -> None:
    """Runs first in each worker, before NumPy is loaded."""
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A handler in Python would wait for a decoder that hangs.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """Workers inherit the hold, so that Ctrl-C cannot catch one starting up and make it print a traceback."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Started later, it would lift the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Workers:
    """Add tasks to `queue`, and `drain` it. No process starts until there is a task."""

    def __init__(self, count: int) -> None:
        self.queue: deque[Task] = deque()
        self._count = count
        self._pool: ProcessPool | None = None
        self._running: dict[Future[Any], Task] = {}
        self._restarts = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def drain(self) -> None:
        """Run every task, and those that they add."""
        while self.queue or self._running:
            try:
                self._hand_out()
                for future in wait(self._running, HEARTBEAT, FIRST_COMPLETED).done:
                    result = _result(future, self._running[future])
                    self._restarts = 0
                    self._running.pop(future).then(result)
            except BrokenExecutor as error:  # A worker was killed between tasks, so none is to blame.
                self.stop()
                self._restarts += 1
                if self._restarts > MOST_RESTARTS:
                    raise ShadescanError("The workers keep dying as they start; try fewer --jobs.") from error

    def _hand_out(self) -> None:
        pool = self._pool or self._start()
        if not pool.active:
            raise BrokenExecutor
        while self.queue and len(self._running) < TASKS_A_WORKER * self._count:
            try:
                future = pool.schedule(self.queue[0].work, timeout=self.queue[0].limit)
            except RuntimeError as error:
                raise BrokenExecutor from error
            self._running[future] = self.queue.popleft()

    def _start(self) -> ProcessPool:
        import multiprocessing

        from pebble import ProcessPool

        with _holding_ctrl_c():
            self._pool = ProcessPool(
                self._count, initializer=prepare_worker, context=multiprocessing.get_context("spawn")
            )
            if not self._pool.active:  # Asking starts it.
                raise BrokenExecutor
        return self._pool

    def stop(self) -> None:
        """End the workers, and take back their tasks."""
        pool, self._pool = self._pool, None
        if pool:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()
        self.queue.extendleft(reversed(self._running.values()))
        self._running.clear()


def _result(future: Future[Any], task: Task) -> Any:
    from pebble import ProcessExpired

    try:
        return future.result()
    except TimeoutError:
        return Failure(f"It was given up after {task.limit:.0f} s; a larger --timeout allows longer.")
    except ProcessExpired as error:
        cause = "it may be damaged, or memory ran out (try fewer --jobs)"
        return Failure(f"It killed its worker (exit code {error.exitcode}): {cause}.")
