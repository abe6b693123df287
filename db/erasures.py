"""Deletions of any size, in batches short enough that nobody's move waits for them.

A large deletion begins with one small write that hides what it covers. `sweep` then removes
whatever is hidden, and can be cut off and run again at any point.
"""

from collections.abc import Iterable

from db.engine.database import BATCH_ROWS, Database, Row, Value, Writer, insert
from db.leaderboard import TRIVIA

WHOLE_SERVER = "*"
ROWS_PER_WRITE = 400

# The tables that hold a server's data, besides games and scores, with each one's key.
_SERVER_TABLES = {
    "daily_servers": "user_id, guild_id",
    "races": "id",
    "challenges": "id",
    "sprints": "id",
    "sprint_runs": "sprint_id, user_id",
    "posts": "guild_id",
    "cards": "subject_id",
    "redraws": "subject_id, due_at",
    "trivia_rounds": "id",
    "trivia_asked": "guild_id, user_id, question_key",
    "trivia_scored": "user_id, guild_id, question_key",
    "names": "user_id, guild_id",
}
_SCORES_KEY = "user_id, guild_id, board, period"


async def begin(writer: Writer, guild_id: int, boards: Iterable[str], now: int) -> None:
    on_conflict = "ON CONFLICT (guild_id, board) DO UPDATE SET up_to = excluded.up_to"
    for board in boards:
        await insert(writer, "erasures", on_conflict, guild_id=guild_id, board=board, up_to=now)


async def sweep(database: Database) -> None:
    await delete_games(database, "status = 'erased'")
    for erasure in await database.fetch("SELECT * FROM erasures"):
        scores = "guild_id = :guild_id AND achieved_at <= :up_to"
        if erasure["board"] == WHOLE_SERVER:
            await _sweep_server(database, erasure)
        else:
            scores += " AND board = :board"
        if erasure["board"] == TRIVIA:  # so that written questions can score again
            key = _SERVER_TABLES["trivia_scored"]
            await delete_rows(database, "trivia_scored", key, "guild_id = :guild_id", **erasure)
        await delete_rows(database, "scores", _SCORES_KEY, scores, **erasure)
        await database.write(
            "DELETE FROM erasures WHERE guild_id = :guild_id AND board = :board AND up_to = :up_to",
            **erasure,
        )


async def _sweep_server(database: Database, erasure: Row) -> None:
    games = "guild_id = :guild_id AND started_at <= :up_to"
    # Open games first, so that their players can start new ones.
    await delete_games(database, f"{games} AND status = 'playing'", **erasure)
    for table, key in _SERVER_TABLES.items():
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
