"""Jobs that read many rows. They run in a worker, on their own connection, so no move waits."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.services.visit import Visit
from db.engine.database import Snapshot
from db.engine.opening import connected

P = ParamSpec("P")
T = TypeVar("T")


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
