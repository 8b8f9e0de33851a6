import asyncio
import weakref

import pytest

from scanner.web.refusals import Refusal
from scanner.web.store import Store


def test_the_least_recently_used_makes_room():
    async def story():
        store = Store(room=100, seconds=60)
        first, second = store.put("first", 40), store.put("second", 40)
        store.get(first)
        third = store.put("third", 40)
        assert [store.get(first), store.get(third)] == ["first", "third"]
        with pytest.raises(Refusal, match="no longer in memory"):
            store.get(second)

    asyncio.run(story())


def test_a_value_is_freed_in_time_though_no_request_comes():
    async def story():
        store, value = Store(room=100, seconds=0.01), {"photo"}
        watched = weakref.ref(value)
        store.put(value, 1)
        del value
        assert watched() is not None
        await asyncio.sleep(0.02)
        assert watched() is None

    asyncio.run(story())
