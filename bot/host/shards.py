"""Spaces out logins, because Discord resets a token after 1,000 in a day.

Each shard reconnects in a task of its own.
discord.py reconnects all of a process's shards from one queue, one after another, so a shard that
had to wait would keep every other offline. It has no public way to change that.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any

import discord
from discord.shard import EventItem, EventType, Shard

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_LOGINS = 5  # Discord's limit, over all of a bot's shards
_HEALTHY_SECONDS = 600
_LONGEST_SECONDS = 900  # about 100 logins a day


class Backoff:
    """Each wait is twice the last, until a session has stayed up for a while."""

    def __init__(
        self, first: int, shards: int = 1, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._first = self._next = first
        self._longest = _LONGEST_SECONDS * max(1, shards // 5)  # the 1,000 are for all shards
        self._clock = clock
        self._connected_at: float | None = None
        self._not_before: float | None = None

    def connected(self) -> None:
        self._connected_at = self._clock()

    def next_wait(self) -> int:
        self._reset_if_it_stayed_up()
        wait, self._next = self._next, min(2 * self._next, self._longest)
        return wait

    def seconds_until_login(self) -> float:
        """What is left of the wait that the last login began."""
        self._reset_if_it_stayed_up()
        return 0 if self._not_before is None else max(0, self._not_before - self._clock())

    def logging_in(self) -> None:
        self._not_before = self._clock() + self.next_wait()

    def _reset_if_it_stayed_up(self) -> None:
        since, self._connected_at = self._connected_at, None
        if since is not None and self._clock() - since >= _HEALTHY_SECONDS:
            self._next, self._not_before = self._first, None


class Shards:
    """Outlives the client, so that starting afresh doesn't reset any shard's back-off."""

    def __init__(self) -> None:
        self._backoffs: dict[int, Backoff] = {}
        self._next_login_at = 0.0
        self._reconnecting: set[asyncio.Task[Any]] = set()

    def logging_in(self, shard_id: int, shard_count: int) -> None:
        first = Backoff(_SECONDS_BETWEEN_LOGINS, shard_count)
        self._backoffs.setdefault(shard_id, first).logging_in()

    def connected(self, shard_id: int) -> None:
        self._backoffs[shard_id].connected()

    async def back_off(self, shard_id: int) -> None:
        """Wait until this shard may log in again."""
        if (backoff := self._backoffs.get(shard_id)) and (wait := backoff.seconds_until_login()):
            log.warning("Shard %d lost its session, and logs in again in %.0f s", shard_id, wait)
            await asyncio.sleep(wait)

    def take_over(self, info: discord.ShardInfo) -> None:
        """Handle this shard's reconnections here. Whatever ends the client stays discord.py's."""
        shard = info._parent
        put_in_shared_queue = shard._queue_put

        def handle(event: EventItem) -> None:
            if event.type in (EventType.resume, EventType.identify, EventType.reconnect):
                task = asyncio.create_task(self._reconnect(shard, event))
                self._reconnecting.add(task)
                task.add_done_callback(self._reconnecting.discard)
            else:
                put_in_shared_queue(event)

        shard._queue_put = handle

    def stop_reconnecting(self) -> None:
        for task in self._reconnecting:
            task.cancel()

    async def _reconnect(self, shard: Shard, event: EventItem) -> None:
        if event.type != EventType.resume:  # which needs no login
            await self.back_off(shard.id)
            await self._wait_for_turn()
        lost: Any = event.error
        await (shard.reconnect() if event.type == EventType.reconnect else shard.reidentify(lost))

    async def _wait_for_turn(self) -> None:
        turn = max(time.monotonic(), self._next_login_at)
        self._next_login_at = turn + _SECONDS_BETWEEN_LOGINS
        await asyncio.sleep(turn - time.monotonic())
