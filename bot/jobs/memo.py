"""Doing slow work once, however many people ask for it at the same time."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

T = TypeVar("T")


class Locks:
    """A lock for each key, kept only while someone holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class Memo(Generic[T]):
    """Remembers the most recently used results, until their `size`s add up to `room`.

    Callers who ask for the same key at once wait for one job. If it fails, only the caller who ran
    it gets the error, and the next one tries again.
    """

    def __init__(self, room: int, size: Callable[[T], int] | None = None) -> None:
        self.results: LRUCache[Hashable, T] = LRUCache(room, size)
        self._locks = Locks()

    async def get(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        async with self._locks[key]:
            if key in self.results:
                return self.results[key]
            result = await work()
            if self.results.getsizeof(result) <= self.results.maxsize:
                self.results[key] = result
            return result
