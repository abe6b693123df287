"""What a move costs, alone and beside heavy work."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from random import Random
from statistics import quantiles

from benchmarks.comparison import Comparison
from benchmarks.crowd import ENGINES, Crowd, gathered
from hanoi import Puzzle, solve
from tests.loopback.server import Loopback


async def _cpu_per_click(crowds: list[Crowd], turns: int = 40, clicks: int = 300) -> list[float]:
    """In short turns, so that any other load on the machine falls on all of them alike."""
    before = {crowd: crowd.cpu_milliseconds() for crowd in crowds}
    for crowd in crowds * turns:
        await crowd.click(clicks)
    return [(crowd.cpu_milliseconds() - before[crowd]) / (turns * clicks) for crowd in crowds]


async def cpu() -> AsyncIterator[Comparison]:
    for engine in ENGINES:
        async with gathered(engine) as ours, gathered(module="benchmarks.bare_bot") as bare:
            figures = await _cpu_per_click([ours, bare])
        yield Comparison(f"CPU per move click, {engine}", *figures, "ms", 1.35)


async def languages() -> AsyncIterator[Comparison]:
    async with gathered() as russian, gathered() as english:
        russian.discord.rewrite["locale"] = "ru"
        await russian.click(1000)
        figures = await _cpu_per_click([russian, english], turns=20)
        megabytes = russian.megabytes(), english.megabytes()
    yield Comparison("CPU per move click in Russian, against English", *figures, "ms", 1.05)
    yield Comparison("Memory in Russian, against English", *megabytes, "MB")


async def memory() -> AsyncIterator[Comparison]:
    async with gathered() as crowd:
        await crowd.click(9000)
        early = crowd.megabytes()
        await crowd.click(90_000)
        yield Comparison("Memory after 100,000 clicks", crowd.megabytes(), early, "MB", 1.1)
        yield Comparison("The same, against its ceiling", crowd.megabytes(), 120, "MB", 1)


async def _ask_for_heavy_work(discord: Loopback, answered: Counter[str]) -> None:
    """Three people each repeat one kind of request, on new puzzles so that no cache helps."""
    random = Random(2)
    lines = (f"{'ABC'[source]} {'ABC'[target]}\n" for _, source, target in solve(Puzzle.tower(16)))
    longest = "".join(lines).encode()

    def ends(pegs: str, discs: int) -> dict[str, object]:
        start, goal = (first + "".join(random.choices(pegs, k=discs - 1)) for first in "AC")
        return {"discs": discs, "from": start, "to": goal}

    async def repeat(user: int, command: str) -> None:
        while True:
            options = {
                "animate": ends("ABC", 8),
                "solve": {**ends("ABCD", 10), "pegs": 4},
                "check": {"discs": 16, "file": longest},
            }[command]
            reply = await discord.run(user, command, **options)
            assert reply.text.startswith("## "), reply.text
            answered[command] += 1

    await asyncio.gather(repeat(101, "animate"), repeat(102, "solve"), repeat(103, "check"))


async def latency() -> AsyncIterator[Comparison]:
    answered = Counter[str]()
    async with gathered() as crowd:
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
    yield Comparison("Memory with its workers busy, against without", busy, idle, "MB")
