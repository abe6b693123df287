"""What every service is given: who is acting, when, and what to work with."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from bot.jobs.workers import Workers
from db.engine.database import Database, Snapshot
from db.engine.opening import connected
from db.games import Moment
from db.players import Player
from hanoi.periods import day_of

P = ParamSpec("P")
T = TypeVar("T")


class Visit(NamedTuple):
    player: Player
    moment: Moment
    database: Database
    workers: Workers

    @property
    def user_id(self) -> int:
        return self.player.user_id

    @property
    def guild_id(self) -> int:
        return self.player.guild_id

    @property
    def now(self) -> int:
        """When the player acted, so that time spent queueing never counts against them."""
        return self.moment.at

    @property
    def today(self) -> date:
        """In UTC, whatever the server's time zone."""
        return day_of(self.now)


async def in_a_worker(
    visit: Visit,
    job: Callable[Concatenate[Snapshot, P], Awaitable[T]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    """Run `job` in the heavy lane, giving it a read-only view of the database at one instant."""
    run: Callable[[], T] = partial(_run, visit.database.url, job, *args, **kwargs)
    return await visit.workers.heavy.run(visit.user_id, run)


def _run(url: str, job: Callable[..., Awaitable[T]], *args: Any, **kwargs: Any) -> T:
    async def with_a_snapshot() -> T:
        async with connected(url) as database, database.snapshot() as snapshot:
            return await job(snapshot, *args, **kwargs)

    return asyncio.run(with_a_snapshot())
