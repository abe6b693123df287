"""Everyone opening a daily that is not yet dealt, while others play."""

import asyncio
from collections.abc import AsyncIterator

from benchmarks.comparison import Comparison
from benchmarks.crowd import ENGINES, gathered
from tests.loopback.server import Loopback, Reply


async def _arrive(discord: Loopback, people: int, seconds: float, replies: list[Reply]) -> None:
    async def open_daily(number: int) -> None:
        await asyncio.sleep(seconds * number / people)
        reply = await discord.run(1000 + number, "daily")
        if "Play" in reply.buttons:  # the rules come first, for someone who hasn't met them
            replies.append(reply)
            reply = await discord.press(1000 + number, reply, "Play")
        replies.append(reply)

    await asyncio.gather(*map(open_daily, range(people)))


async def rush() -> AsyncIterator[Comparison]:
    for engine in ENGINES:
        for people, seconds in ((1000, 10), (300, 0)):
            replies: list[Reply] = []
            async with gathered(engine) as crowd:
                others = await crowd.during(_arrive(crowd.discord, people, seconds, replies))
            work = f"{people} in {seconds} s, {engine}"
            served = sum(bool(reply.moves) for reply in replies)
            slowest = 1000 * max(reply.acknowledged_after for reply in replies)
            yield Comparison(f"{work}: asked, against served", people, served, "", 1)
            yield Comparison(f"{work}: slowest acknowledgement", slowest, 3000, "ms", 1)
            yield Comparison(f"{work}: others' slowest move", others.slowest, 3000, "ms")
