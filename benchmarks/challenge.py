"""A large class at a challenge's start, deadline and close, while thirty others play."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TypeVar

from benchmarks.comparison import Comparison
from benchmarks.crowd import gathered
from bot import clock
from cogs.challenge import store as challenge_store
from db.engine.opening import connected
from hanoi import Puzzle, solve
from tests.loopback.server import GUILDS, Reply

T = TypeVar("T")

_TEACHER, _CLASS = 500, 300


async def _everyone(
    act: Callable[[int], Awaitable[T]],
    *,
    people: int = _CLASS,
    seconds: float = 0,
    first: int = 1000,
) -> list[T]:
    """Each person acts once, spread evenly over that many seconds."""

    async def in_turn(number: int) -> T:
        await asyncio.sleep(seconds * number / people)
        return await act(first + number)

    return await asyncio.gather(*map(in_turn, range(people)))


def _program_output(discs: int) -> bytes:
    lines = (
        f"Move disk {move.disc} from {'ABC'[move.source]} to {'ABC'[move.target]}\n"
        for move in solve(Puzzle.tower(discs))
    )
    return "".join(lines).encode()


async def hand_ins() -> AsyncIterator[Comparison]:
    """A 24 kB file from each person in the last ten seconds, confirmed once it has been read."""
    file, acknowledged = _program_output(10), []
    async with gathered() as crowd, connected(crowd.url) as database:
        discord = crowd.discord
        card = await discord.run(_TEACHER, "admin challenge", title="Homework", discs=10)
        form = await discord.press(_TEACHER, card, "Hand in")
        [challenge] = await challenge_store.all_in(database, GUILDS[0])
        await challenge_store.move_deadline(database, challenge, clock.now() + 10_500)

        async def hand_in(user: int) -> None:
            asked = await discord.submit(user, form, file=file, opened_from=card)
            verdict = await discord.press(user, asked, "Hand in")
            acknowledged.extend([asked.acknowledged_after, verdict.acknowledged_after])

        others = await crowd.during(_everyone(hand_in, seconds=10))
        _, solved = await challenge_store.tally(database, challenge.id)
    work = f"{_CLASS} files in the last 10 s"
    yield Comparison(f"{work}: sent, against counted", _CLASS, solved, "", 1)
    yield Comparison(f"{work}: all judged, against 10 s", others.seconds, 10, "s")
    yield Comparison(f"{work}: slowest acknowledgement", 1000 * max(acknowledged), 3000, "ms", 1)
    yield Comparison(f"{work}: others' slowest move", others.slowest, 3000, "ms")


async def individual_puzzles() -> AsyncIterator[Comparison]:
    async with gathered() as crowd:
        discord, games, began = crowd.discord, list[Reply](), time.perf_counter()
        options = {"title": "Saturday", "discs": 5, "rules": "london", "mode": "individual"}
        card = await discord.run(_TEACHER, "admin challenge", **options)
        dealing = time.perf_counter() - began

        async def play(user: int) -> None:
            games.append(await discord.press(user, card, "Play"))

        before = crowd.cpu_milliseconds()
        others = await crowd.during(_everyone(play))
        spent = crowd.cpu_milliseconds() - before
        async with connected(crowd.url) as database:
            [challenge] = await challenge_store.all_in(database, GUILDS[0])
            entries = await challenge_store.entries(database, challenge.id)
    assert all(game.moves for game in games)
    work, different = f"{_CLASS} open their own puzzle", len({entry.puzzle for entry in entries})
    slowest = 1000 * max(game.acknowledged_after for game in games)
    yield Comparison(f"Dealing {challenge.puzzles:,} ahead, against 5 s", dealing, 5, "s")
    yield Comparison(f"{work}: all served", others.seconds, 5, "s", 1)
    yield Comparison(f"{work}: the bot's CPU, against 5 s", spent / 1000, 5, "s")
    yield Comparison(f"{work}: others' slowest move", others.slowest, 3000, "ms")
    yield Comparison(f"{work}: people, against puzzles", _CLASS, different, "", 1)
    yield Comparison(f"{work}: slowest acknowledgement", slowest, 3000, "ms", 1)


async def closing() -> AsyncIterator[Comparison]:
    async with gathered() as crowd, connected(crowd.url) as database:
        discord = crowd.discord
        card = await discord.run(_TEACHER, "admin challenge", title="Event", discs=5)
        [challenge] = await challenge_store.all_in(database, GUILDS[0])

        async def begin(user: int) -> None:
            await discord.press(user, await discord.press(user, card, "Play"), "A → C")

        for first in range(1000, 3000, 50):
            await _everyone(begin, people=50, first=first)

        async def close() -> None:
            await discord.press(_TEACHER, await discord.press(_TEACHER, card, "Close"), "Close")
            while await challenge_store.unfinished_games(database, challenge.id, 0, limit=1):
                await asyncio.sleep(0.1)

        others = await crowd.during(close())
    yield Comparison("Closing on 2,000 games: slowest move", others.slowest, 250, "ms", 1)
