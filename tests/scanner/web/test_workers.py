import asyncio
import threading

import pytest

from scanner.web.refusals import Refusal
from scanner.web.workers import WorkQueue


def test_places_are_bounded_in_number_and_bytes_and_come_back():
    workers = WorkQueue(threads=1, places=2, room=100, patience=1, seconds=1)
    for _ in range(2):
        with workers.place(60):
            with pytest.raises(Refusal, match="busy"), workers.place(41):
                pass
            with workers.place(40), pytest.raises(Refusal, match="busy"), workers.place(0):
                pass


def test_a_thread_that_overruns_stays_taken_until_it_ends():
    async def story():
        workers, release = (
            WorkQueue(threads=1, places=5, room=0, patience=0.2, seconds=0.2),
            threading.Event(),
        )
        started = []
        try:
            with pytest.raises(Refusal, match=r"more than 0\.2 s"):
                await workers.run(release.wait)
            with pytest.raises(Refusal, match="busy"):
                await workers.run(lambda: started.append("given up"))
        finally:
            release.set()
        await workers.run(lambda: started.append("later"))
        return started

    assert asyncio.run(story()) == ["later"]


def test_a_job_that_was_given_up_is_not_begun_and_frees_its_thread():
    async def given_up():
        return True

    async def story():
        workers, started = WorkQueue(threads=1, places=5, room=0, patience=5, seconds=5), []
        with pytest.raises(Refusal, match="cancelled"):
            await workers.run(lambda: started.append("given up"), given_up)
        await workers.run(lambda: started.append("later"))
        return started

    assert asyncio.run(story()) == ["later"]
