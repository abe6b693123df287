"""Thirty people playing, against the real process on a loopback gateway."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import count
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from db.engine.database import Database
from db.engine.opening import opened
from tests.conftest import POSTGRES_URL, empty_postgres_database
from tests.loopback.process import running
from tests.loopback.server import Loopback, Reply

ENGINES = ("SQLite", "PostgreSQL") if POSTGRES_URL else ("SQLite",)

_PLAYERS = range(1, 31)
_THINKING_SECONDS = 0.3


class Meanwhile(NamedTuple):
    seconds: float
    p99: float  # of the crowd's moves, in milliseconds
    slowest: float
    megabytes: float  # the most that the bot and its workers held


class Crowd:
    """Each plays random legal moves on a tower of 3 to 10 discs. A refused move fails the run."""

    def __init__(self, discord: Loopback, process: psutil.Process, url: str) -> None:
        self.discord, self.process, self.url = discord, process, url
        self._random = Random(1)
        self._cards: dict[int, Reply] = {}

    async def click(
        self, clicks: int, pause: float = 0, until: Callable[[], bool] = lambda: True
    ) -> list[float]:
        """At least `clicks`, and on until told. Returns each one's latency in milliseconds."""
        made, latencies = count(), []

        async def play(user: int) -> None:
            while next(made) < clicks or not until():
                if user not in self._cards or not self._cards[user].moves:
                    self._cards[user] = await self.discord.run(user, "play", discs=3 + user % 8)
                    assert self._cards[user].moves, self._cards[user].text
                await asyncio.sleep(self._random.uniform(0, 2 * pause))
                card, began = self._cards[user], time.perf_counter()
                card = await self.discord.press(user, card, self._random.choice(card.moves))
                latencies.append(1000 * (time.perf_counter() - began))
                assert card.moves or "\n## " in card.text, card.text
                self._cards[user] = card

        await asyncio.gather(*map(play, _PLAYERS))
        return latencies

    async def during(self, work: Awaitable[object]) -> Meanwhile:
        async def timed() -> float:
            began = time.perf_counter()
            await work
            return time.perf_counter() - began

        async def most_memory() -> float:
            most = 0.0
            while not working.done():
                most = max(most, self.megabytes())
                await asyncio.sleep(0.2)
            return most

        working = asyncio.create_task(timed())
        clicking = self.click(100, _THINKING_SECONDS, working.done)
        latencies, seconds, megabytes = await asyncio.gather(clicking, working, most_memory())
        p99 = quantiles(latencies, n=100, method="inclusive")[98]
        return Meanwhile(seconds, p99, max(latencies), megabytes)

    async def idle(self) -> Meanwhile:
        return await self.during(asyncio.sleep(15))

    def cpu_milliseconds(self, *, workers: bool = False) -> float:
        processes = self.process.children() if workers else [self.process]
        return 1000 * sum(sum(each.cpu_times()[:2]) for each in processes)

    def megabytes(self) -> float:
        processes = [self.process, *self.process.children()]
        resident = 0
        for each in processes:
            with suppress(psutil.NoSuchProcess):  # an idle worker may have just exited
                resident += each.memory_info().rss
        return resident / 1e6


@asynccontextmanager
async def gathered(
    engine: str = "SQLite",
    module: str = "bot",
    fill: Callable[[Database], Awaitable[None]] | None = None,
) -> AsyncIterator[Crowd]:
    async with AsyncExitStack() as stack:
        # In the checkout, as the system's temporary folder may be in memory, where fsync is free.
        folder = Path(stack.enter_context(TemporaryDirectory(dir=".", prefix=".bench-"))).absolute()
        url = f"sqlite:///{folder / 'hanoi.db'}"
        if engine == "PostgreSQL":
            url = await stack.enter_async_context(empty_postgres_database())
        if fill:
            async with opened(url) as database:
                await fill(database)
        discord = await stack.enter_async_context(Loopback().serving())
        bot = await stack.enter_async_context(
            running(discord, folder, module=module, DATABASE_URL=url)
        )
        crowd = Crowd(discord, psutil.Process(bot.pid), url)
        await crowd.click(1000)
        yield crowd
