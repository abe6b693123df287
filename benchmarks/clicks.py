"""Thirty people playing, against the real process on a loopback gateway."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory

import psutil

from benchmarks.comparison import Comparison
from hanoi import Puzzle, solve
from tests.loopback.process import running
from tests.loopback.server import Loopback, Reply

_PLAYERS = range(1, 31)


class Crowd:
    """Each plays random legal moves on a tower of 3 to 10 discs, and begins again after a win."""

    def __init__(self, discord: Loopback, process: psutil.Process) -> None:
        self.discord, self.process = discord, process
        self._random = Random(1)
        self._cards: dict[int, Reply] = {}

    async def click(self, clicks: int, pause: float = 0) -> list[float]:
        """Returns each click's latency in milliseconds."""
        remaining, latencies = iter(range(clicks)), []

        async def play(user: int) -> None:
            for _ in remaining:
                if user not in self._cards or not self._cards[user].moves:
                    self._cards[user] = await self.discord.run(user, "play", discs=3 + user % 8)
                    assert self._cards[user].moves, self._cards[user].text
                await asyncio.sleep(self._random.uniform(0, 2 * pause))
                card, began = self._cards[user], time.perf_counter()
                card = await self.discord.press(user, card, self._random.choice(card.moves))
                latencies.append(1000 * (time.perf_counter() - began))
                assert card.moves or "Solved" in card.text, card.text
                self._cards[user] = card

        await asyncio.gather(*map(play, _PLAYERS))
        return latencies

    def cpu_milliseconds(self) -> float:
        times = self.process.cpu_times()
        return 1000 * (times.user + times.system)

    def megabytes(self) -> float:
        processes = [self.process, *self.process.children()]
        return sum(each.memory_info().rss for each in processes) / 1e6


@asynccontextmanager
async def _crowd(module: str = "bot") -> AsyncIterator[Crowd]:
    # In the checkout, because the system's temporary folder may be in memory, where fsync is free.
    with TemporaryDirectory(dir=".", prefix=".bench-") as folder:
        async with Loopback().serving() as discord, running(discord, folder, module=module) as bot:
            crowd = Crowd(discord, psutil.Process(bot.pid))
            await crowd.click(1000)
            yield crowd


async def _cpu_per_click(crowds: list[Crowd], turns: int = 40, clicks: int = 300) -> list[float]:
    """In short turns, so that any other load on the machine falls on all of them alike."""
    before = {crowd: crowd.cpu_milliseconds() for crowd in crowds}
    for crowd in crowds * turns:
        await crowd.click(clicks)
    return [(crowd.cpu_milliseconds() - before[crowd]) / (turns * clicks) for crowd in crowds]


async def cpu() -> AsyncIterator[Comparison]:
    async with _crowd() as ours, _crowd("benchmarks.bare_bot") as bare:
        yield Comparison("CPU per move click", *await _cpu_per_click([ours, bare]), "ms", 1.8)


async def memory() -> AsyncIterator[Comparison]:
    async with _crowd() as crowd:
        await crowd.click(9000)
        early = crowd.megabytes()
        await crowd.click(90_000)
        yield Comparison("Memory after 100,000 clicks", crowd.megabytes(), early, "MB", 1.1)
        yield Comparison("The same, against its ceiling", crowd.megabytes(), 120, "MB", 1)


async def _ask_for_heavy_work(discord: Loopback, answered: Counter[str]) -> None:
    """Three people each repeat one kind of request, on new puzzles so that no cache helps."""
    random = Random(2)
    lines = (f"{'ABC'[source]} {'ABC'[target]}\n" for _, source, target in solve(Puzzle.tower(19)))
    two_megabytes = "".join(lines).encode()

    def ends(pegs: str, discs: int) -> dict[str, object]:
        start, goal = (first + "".join(random.choices(pegs, k=discs - 1)) for first in "AC")
        return {"discs": discs, "from": start, "to": goal}

    async def repeat(user: int, command: str) -> None:
        while True:
            options = {
                "animate": ends("ABC", 8),
                "solve": {**ends("ABCD", 10), "pegs": 4},
                "check": {"discs": 19, "file": two_megabytes},
            }[command]
            reply = await discord.run(user, command, **options)
            assert reply.text.startswith("## "), reply.text
            answered[command] += 1

    await asyncio.gather(repeat(101, "animate"), repeat(102, "solve"), repeat(103, "check"))


async def latency() -> AsyncIterator[Comparison]:
    answered = Counter[str]()
    async with _crowd() as crowd:
        idle = crowd.megabytes()
        alone = await crowd.click(4000, pause=0.3)
        others = asyncio.create_task(_ask_for_heavy_work(crowd.discord, answered))
        loaded = await crowd.click(4000, pause=0.3)
        if others.done():
            others.result()
        others.cancel()
        busy = crowd.megabytes()
    print("Answered meanwhile:", dict(answered))
    p99s = [quantiles(each, n=100)[98] for each in (loaded, alone)]
    yield Comparison("99th-percentile move latency under load", *p99s, "ms", 3)
    yield Comparison("Slowest move under load, against the deadline", max(loaded), 3000, "ms")
    yield Comparison("Memory with both workers busy, against without", busy, idle, "MB")
