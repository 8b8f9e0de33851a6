import asyncio
import weakref

import pytest

from scanner.web.cache import Cache
from scanner.web.refusals import Refusal


def test_the_least_recently_used_makes_room():
    async def story():
        cache = Cache(room=100, seconds=60)
        first, second = cache.put("first", 40), cache.put("second", 40)
        cache.get(first)
        third = cache.put("third", 40)
        assert [cache.get(first), cache.get(third)] == ["first", "third"]
        with pytest.raises(Refusal, match="no longer in memory"):
            cache.get(second)

    asyncio.run(story())


def test_a_value_is_freed_in_time_though_no_request_comes():
    async def story():
        cache, value = Cache(room=100, seconds=0.01), {"photo"}
        watched = weakref.ref(value)
        cache.put(value, 1)
        del value
        assert watched() is not None
        await asyncio.sleep(0.02)
        assert watched() is None

    asyncio.run(story())
