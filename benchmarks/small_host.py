"""Memory on a small host: with one worker, and after the workers have gone idle."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks import filling
from benchmarks.comparison import Comparison
from benchmarks.crowd import Crowd
from bot.games.review_card import Replay, ShowReview
from db.engine.opening import opened
from hanoi import Puzzle
from hanoi.notation.listing import listing_file
from tests.loopback.process import running, until
from tests.loopback.server import GUILDS, Loopback

_KEEN = 500


@asynccontextmanager
async def _well_used(**settings: str) -> AsyncIterator[tuple[Crowd, int]]:
    """A running bot with a large store, and the id of a game of 10,000 steps in it."""
    with TemporaryDirectory(dir=".", prefix=".bench-") as name:
        folder = Path(name).absolute()
        url = f"sqlite:///{folder / 'hanoi.db'}"
        async with opened(url) as database:
            await filling.games(database, GUILDS[0], [_KEEN] * 500, steps=128)
            [long_game] = await filling.games(database, GUILDS[0], [_KEEN], steps=10_000)
            await filling.scores(database, GUILDS[0], players=20_000, periods=2)
        async with (
            Loopback().serving() as discord,
            running(discord, folder, DATABASE_URL=url, **settings) as bot,
        ):
            crowd = Crowd(discord, psutil.Process(bot.pid), url)
            await crowd.click(1000)
            yield crowd, long_game


async def _every_kind_of_job(discord: Loopback, long_game: int) -> None:
    """All asked for at once, and each must succeed."""

    async def ask(user: int, words: str, command: str, **options: object) -> None:
        assert words in (reply := await discord.run(user, command, **options)).text, reply.text

    async def keen_player() -> None:
        await ask(_KEEN, "Everything", "data export")
        card = await discord.run(_KEEN, "help")
        for action, words in ((ShowReview, "Review"), (Replay, "Replay")):
            card.buttons[words] = action(long_game).custom_id
            assert words in (reply := await discord.press(_KEEN, card, words)).text, reply.text

    await asyncio.gather(
        keen_player(),
        ask(101, "255 moves", "animate", discs=8),
        ask(102, "Optimal", "check", discs=16, file=listing_file(Puzzle.tower(16))),
        ask(103, "moves", "solve", discs=10, pegs=4, to="CADBCADBCA", **{"from": "ABCDABCDAB"}),
        ask(104, "Every board", "admin export"),
        ask(105, "Daily #", "daily"),
        ask(106, "Moves: 0", "train"),
        *(
            ask(110 + index, "Moves: 0", "play", rules=rules, mode="scramble")
            for index, rules in enumerate(("twins", "london", "magnetic", "star"))
        ),
    )


async def one_worker() -> AsyncIterator[Comparison]:
    async with _well_used(MAX_WORKERS="1") as (crowd, long_game):
        others = await crowd.during(_every_kind_of_job(crowd.discord, long_game))
    yield Comparison("Every kind of job with MAX_WORKERS=1", others.megabytes, 200, "MB", 1)
    yield Comparison("The same: slowest move, against the deadline", others.slowest, 3000, "ms")


async def idle_workers() -> AsyncIterator[Comparison]:
    """Takes over two minutes, as it waits for the real timer."""
    async with _well_used() as (crowd, long_game):
        busy = await crowd.during(_every_kind_of_job(crowd.discord, long_game))
        began = time.perf_counter()
        await until(lambda: not crowd.process.children(), seconds=600, interval=1)
        waited, idle = time.perf_counter() - began, crowd.megabytes()
    yield Comparison("Memory with four workers, against afterwards", busy.megabytes, idle, "MB")
    yield Comparison("Memory once the workers have exited", idle, 120, "MB", 1)
    yield Comparison("Time until they have", waited, 300, "s", 1)
