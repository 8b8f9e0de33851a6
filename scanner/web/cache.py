"""What is remembered between requests: in memory only, bounded in bytes, and not for long."""

import asyncio
import secrets
from typing import Generic, NamedTuple, TypeVar

from scanner.web.refusals import Refusal

T = TypeVar("T")


class _Lease(NamedTuple):
    size: int
    expiry: asyncio.TimerHandle


class Cache(Generic[T]):
    """Use it from the event loop alone. A value goes `seconds` after its last use, or sooner to make room."""

    def __init__(self, room: int, seconds: float) -> None:
        self._room, self._seconds = room, seconds
        self._kept: dict[str, tuple[T, _Lease]] = {}  # the least recently used first

    def put(self, value: T, size: int) -> str:
        """Keep a value of `size` bytes, and give its key, which cannot be guessed."""
        while self._kept and size + sum(lease.size for _, lease in self._kept.values()) > self._room:
            self._drop(next(iter(self._kept)))
        key = secrets.token_urlsafe(16)
        self._keep(key, value, size)
        return key

    def get(self, key: str) -> T:
        if key not in self._kept:
            raise Refusal(410, "The picture is no longer in memory; send it again.")
        value, size = self._drop(key)
        self._keep(key, value, size)
        return value

    def _keep(self, key: str, value: T, size: int) -> None:
        expiry = asyncio.get_running_loop().call_later(self._seconds, self._drop, key)
        self._kept[key] = value, _Lease(size, expiry)

    def _drop(self, key: str) -> tuple[T, int]:
        value, lease = self._kept.pop(key)
        lease.expiry.cancel()
        return value, lease.size
