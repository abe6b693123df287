"""Deletions of any size, in batches short enough that nobody's move waits for them.

A large deletion begins with one small write that hides what it covers. `sweep` then removes
whatever is hidden, and can be cut off and run again at any point.
"""

import asyncio
from collections.abc import Iterable
from weakref import WeakValueDictionary

from db.engine.database import BATCH_ROWS, Database, Row, Value, Writer, insert
from hanoi.periods import DAY

WHOLE_SERVER = "*"
ROWS_PER_WRITE = 400

KEPT_DAYS = 30  # for whatever is of no more use once it is over

# These have a guild_id, and are not simply emptied of a server's rows.
_SEEN_TO_OTHERWISE = ("games", "scores", "servers", "erasures")

_KEYS = ("id", "subject_id", "user_id", "guild_id")  # whichever a table has find a few of its rows
_SCORES_KEY = "user_id, guild_id, board, period"

_sweeping: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def begin(writer: Writer, guild_id: int, boards: Iterable[str], now: int) -> None:
    on_conflict = "ON CONFLICT (guild_id, board) DO UPDATE SET up_to = excluded.up_to"
    for board in boards:
        await insert(writer, "erasures", on_conflict, guild_id=guild_id, board=board, up_to=now)


async def sweep(database: Database) -> None:
    # One at a time, as several at once would slow players' moves.
    async with _sweeping.setdefault(database.url, asyncio.Lock()):
        await _sweep(database)


async def _sweep(database: Database) -> None:
    await delete_games(database, "status = 'erased'")
    for erasure in await database.fetch("SELECT * FROM erasures"):
        scores = "guild_id = :guild_id AND achieved_at <= :up_to"
        if erasure["board"] == WHOLE_SERVER:
            await _sweep_server(database, erasure)
        else:
            scores += " AND board = :board"
        await delete_rows(database, "scores", _SCORES_KEY, scores, **erasure)
        await database.write(
            "DELETE FROM erasures WHERE guild_id = :guild_id AND board = :board AND up_to = :up_to",
            **erasure,
        )


async def _sweep_server(database: Database, erasure: Row) -> None:
    games = "guild_id = :guild_id AND started_at <= :up_to"
    # Open games first, so that their players can start new ones.
    await delete_games(database, f"{games} AND status = 'playing'", **erasure)
    for table, columns in (await database.columns()).items():
        if "guild_id" in columns and table not in _SEEN_TO_OTHERWISE:
            key = ", ".join(each for each in _KEYS if each in columns)
            await delete_rows(database, table, key, "guild_id = :guild_id", **erasure)
    await delete_games(database, games, **erasure)


async def delete_games(database: Database, condition: str, /, **values: Value) -> None:
    steps = "(SELECT MAX(revision) FROM steps WHERE game_id = id)"
    await delete_rows(database, "games", "id", condition, f"COALESCE({steps}, 0) + 5", **values)


async def delete_rows(
    database: Database, table: str, key: str, condition: str, weight: str = "1", /, **values: Value
) -> None:
    """Delete in short transactions. `weight` is SQL for how many rows each deletion takes along."""
    find = f"SELECT {key}, {weight} AS weight FROM {table} WHERE {condition} LIMIT {BATCH_ROWS}"
    is_row = " AND ".join(f"{column} = :{column}" for column in key.split(", "))
    while found := await database.fetch(find, **values):
        while found:
            batch: list[Row] = []
            room = ROWS_PER_WRITE
            while found and room > 0:
                batch.append(values | found.pop())
                room -= batch[-1]["weight"]
            async with database.transaction(patient=True) as transaction:
                sql = f"DELETE FROM {table} WHERE {is_row} AND {condition}"
                await transaction.run_many(sql, batch)


async def delete_older(
    database: Database, table: str, column: str, days: int, now: int, key: str = "id"
) -> None:
    """Delete the rows whose time in that column is so many days past."""
    await delete_rows(database, table, key, f"{column} <= :cutoff", cutoff=now - days * DAY)
