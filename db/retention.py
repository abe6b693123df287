"""Which servers have the bot, and the deletion of what is no longer needed."""

from collections.abc import Iterable

from db.engine.database import Database, Reader
from hanoi.periods import DAY

KEPT_DAYS = 30
# Longer than a season, so that nobody re-enters a server's table in the month that they left it.
DAILY_SERVER_DAYS = 60

_SERVER_TABLES = (
    "names",
    "games",
    "scores",
    "trivia_rounds",
    "trivia_asked",
    "trivia_scored",
    "daily_servers",
    "races",
    "servers",
)


async def present_servers(reader: Reader) -> set[int]:
    rows = await reader.fetch("SELECT guild_id FROM servers WHERE removed_at IS NULL")
    return {row["guild_id"] for row in rows}


async def mark_servers(
    database: Database, guild_ids: Iterable[int], removed_at: int | None
) -> None:
    """Note that servers have the bot (`removed_at` is None), or since when they haven't."""
    if rows := [{"guild_id": guild_id, "removed_at": removed_at} for guild_id in guild_ids]:
        async with database.transaction() as transaction:
            await transaction.run_many(
                """INSERT INTO servers VALUES (:guild_id, :removed_at)
                   ON CONFLICT (guild_id) DO UPDATE SET removed_at = excluded.removed_at""",
                rows,
            )


async def long_gone_servers(reader: Reader, now: int) -> list[int]:
    sql = "SELECT guild_id FROM servers WHERE removed_at <= :cutoff"
    return [row["guild_id"] for row in await reader.fetch(sql, cutoff=now - KEPT_DAYS * DAY)]


async def erase_server(database: Database, guild_id: int) -> None:
    async with database.transaction(patient=True) as transaction:
        for table in _SERVER_TABLES:
            await transaction.fetch(f"DELETE FROM {table} WHERE guild_id = :id", id=guild_id)


async def delete_old(database: Database, now: int) -> None:
    async with database.transaction(patient=True) as transaction:
        for sql, days in (
            ("DELETE FROM games WHERE status = 'replaced' AND ended_at <= :cutoff", KEPT_DAYS),
            ("DELETE FROM trivia_rounds WHERE touched_at <= :cutoff", KEPT_DAYS),
            ("DELETE FROM races WHERE deadline <= :cutoff", KEPT_DAYS),
            ("DELETE FROM daily_servers WHERE opened_at <= :cutoff", DAILY_SERVER_DAYS),
        ):
            await transaction.fetch(sql, cutoff=now - days * DAY)
