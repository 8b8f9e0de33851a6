"""Work off the event loop: a few threads, behind a queue that is bounded in length, bytes and time."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from scanner.web.refusals import Refusal, busy, too_slow

T = TypeVar("T")


class WorkQueue:
    """Use it from the event loop alone. The threads last, as each loads the networks once.

    `places` requests of `room` bytes in all may be under way. One waits `patience` seconds for a thread,
    and then has `seconds` for its work.
    """

    def __init__(self, threads: int, places: int, room: int, patience: float, seconds: float) -> None:
        self._threads = ThreadPoolExecutor(threads, "shadescan")
        self._idle = asyncio.Semaphore(threads)
        self._places, self._room, self._patience, self._seconds = places, room, patience, seconds

    @contextmanager
    def place(self, size: int = 0) -> Iterator[None]:
        """Hold a place, and room for `size` bytes, or refuse at once."""
        if not self._places or size > self._room:
            raise busy()
        self._places, self._room = self._places - 1, self._room - size
        try:
            yield
        finally:
            self._places, self._room = self._places + 1, self._room + size

    async def run(self, job: Callable[[], T], given_up: Callable[[], Awaitable[bool]] | None = None) -> T:
        """The job's result. It is not begun if it is `given_up` by the time that a thread is free.

        A thread cannot be stopped, so one that overruns stays taken until it ends.
        """
        try:
            async with asyncio.timeout(self._patience):
                await self._idle.acquire()
        except TimeoutError:
            raise busy() from None
        if given_up and await given_up():
            self._idle.release()
            raise Refusal(408, "The request was cancelled.")
        work = asyncio.get_running_loop().run_in_executor(self._threads, job)
        work.add_done_callback(self._ended)
        if not (await asyncio.wait([work], timeout=self._seconds))[0]:
            raise too_slow(self._seconds)
        try:
            return work.result()
        finally:
            del work  # An error's traceback holds this frame, and the cycle would keep the pixels alive.

    def _ended(self, work: asyncio.Future[T]) -> None:
        self._idle.release()
        if not work.cancelled():
            work.exception()  # Nobody waits for a job that overran, and asyncio would log its error.
