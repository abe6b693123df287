"""The daily post in 5,000 servers, while others play."""

import asyncio
import time
from bisect import bisect_right
from collections.abc import AsyncIterator
from datetime import timedelta
from itertools import cycle
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.comparison import Comparison
from benchmarks.crowd import gathered
from bot import clock
from cogs.daily.rules import DAILY
from cogs.post import service as post_service
from db.engine import schema
from db.engine.database import insertion
from db.engine.opening import connected
from db.scores import Board, offer_result
from hanoi import periods

_SERVERS, _PLAYERS = 5000, 12


async def finding_what_is_due() -> Comparison:
    """The look that is taken every minute, at its worst: no server has had its post yet."""
    zones, midnight = cycle(sorted(periods.zone_names())), periods.start_of(clock.today())
    rows = [{"guild_id": n, "channel_id": n, "hour": n % 24} for n in range(1, _SERVERS + 1)]
    servers = [{"guild_id": row["guild_id"], "timezone": next(zones)} for row in rows]
    took = []
    with TemporaryDirectory() as folder:
        async with connected(f"sqlite:///{folder}/posts.db") as database:
            await schema.migrate(database)
            async with database.transaction() as transaction:
                await transaction.run_many(insertion("posts", rows[0]), rows)
                await transaction.run_many(insertion("servers", servers[0]), servers)
            for minute in range(21):
                began = time.perf_counter()
                await post_service.due(database, midnight + minute * periods.MINUTE)
                took.append((time.perf_counter() - began) * 1000)
    return Comparison(
        "Finding the due posts of 5,000 servers, against 50 ms", median(took), 50, "ms", 1
    )


async def posts() -> AsyncIterator[Comparison]:
    yield await finding_what_is_due()
    async with gathered() as crowd, connected(crowd.url) as database:
        sent, yesterday = crowd.discord.posts, clock.today() - timedelta(days=1)
        for first in range(1, _SERVERS, 100):
            boards = [Board(n, DAILY, yesterday.isoformat()) for n in range(first, first + 100)]
            async with database.transaction() as transaction:
                for user in range(_PLAYERS):
                    await offer_result(transaction, boards, user, 9 + user, 1000, clock.now())
        idle = await crowd.idle()
        rows = [{"guild_id": n, "channel_id": n, "hour": 0} for n in range(1, _SERVERS + 1)]
        async with database.transaction() as transaction:
            await transaction.run_many(insertion("posts", rows[0]), rows)

        async def until_sent(count: int) -> None:
            while len(sent) < count:
                await asyncio.sleep(0.1)

        await until_sent(1)
        others = await crowd.during(until_sent(_SERVERS))
    times = [at for _, at in sent]
    busiest = max(bisect_right(times, at + 1) - index for index, at in enumerate(times))
    yield Comparison("Posts made, against channels", len(sent), len(dict(sent)), "", 1)
    yield Comparison("Posting to 5,000 servers, against 25 a second", others.seconds, 200, "s")
    yield Comparison("Posts in the busiest second, against Discord's limit", busiest, 50, "", 1)
    yield Comparison("Others' p99 move meanwhile", others.p99, idle.p99, "ms", 3)
