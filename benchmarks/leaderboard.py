"""A board that every player in a very large server is on."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.comparison import Comparison
from db import scores
from db.engine.database import Database
from db.engine.opening import opened
from db.scores import Board
from hanoi import periods

Query = Callable[[], Awaitable[object]]

_GUILD, _NEW_YEAR = 1, 1_767_225_600_000
_BOARD = Board(_GUILD, "classic/5", periods.ALL_TIME)
_RESULTS_EACH = 20


async def _fill(database: Database, players: int) -> None:
    """Results go through the store's own write. Half are at 5 discs, over a year."""
    random = Random(1)
    async with database.transaction(patient=True) as transaction:
        names = [{"user_id": user_id, "guild_id": _GUILD} for user_id in range(players)]
        await transaction.run_many(
            "INSERT INTO names (user_id, guild_id, name) VALUES (:user_id, :guild_id, 'Name')",
            names,
        )
        for result in range(players * _RESULTS_EACH):
            discs = 5 if result // players % 2 else random.randint(1, 10)
            at = _NEW_YEAR + random.randrange(365 * periods.DAY)
            boards = [Board(_GUILD, f"classic/{discs}", p) for p in periods.containing(at)]
            moves, time_ms = 2**discs - 1 + random.randrange(20), random.randrange(300_000)
            await scores.offer_result(transaction, boards, result % players, moves, time_ms, at)


@asynccontextmanager
async def _queries(players: int) -> AsyncIterator[list[Query]]:
    with TemporaryDirectory() as folder:
        async with opened(f"sqlite:///{folder}/hanoi.db") as database:
            await _fill(database, players)
            [last] = await scores.page(database, _BOARD, players - 1, 1)
            yield [
                lambda: scores.page(database, _BOARD, 0, 10),
                lambda: scores.entry_of(database, _BOARD, last.user_id),
                lambda: scores.size(database, _BOARD),
                lambda: scores.page(database, _BOARD, players - 10, 10),
            ]


async def _milliseconds(queries: list[Query]) -> list[float]:
    """The median for each, taking turns."""
    times: dict[Query, list[float]] = {query: [] for query in queries}
    for query in queries * 200:
        began = time.perf_counter()
        await query()
        times[query].append(1000 * (time.perf_counter() - began))
    return [median(each) for each in times.values()]


async def leaderboard() -> AsyncIterator[Comparison]:
    targets = {
        "first page": 3,
        "rank of the last player": 10,
        "player count": 10,
        "last page": None,
    }
    async with _queries(50_000) as large, _queries(5_000) as small:
        for (work, target), *pair in zip(targets.items(), large, small, strict=True):
            yield Comparison(f"Leaderboard: {work}", *await _milliseconds(pair), "ms", target)
