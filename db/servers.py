"""A server's language, whether it has the bot, and its deletion once it hasn't."""

from collections.abc import Callable, Iterable

from db import erasures
from db.engine.database import Database, Reader, Writer, insert, insertion
from db.erasures import KEPT_DAYS
from hanoi.periods import DAY


async def language_of(reader: Reader, guild_id: int) -> str | None:
    rows = await reader.fetch("SELECT language FROM servers WHERE guild_id = :id", id=guild_id)
    return next((row["language"] for row in rows), None)


async def set_language(writer: Writer, guild_id: int, language: str | None) -> None:
    on_conflict = "ON CONFLICT (guild_id) DO UPDATE SET language = excluded.language"
    await insert(writer, "servers", on_conflict, guild_id=guild_id, language=language)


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
                f"""{insertion("servers", rows[0])}
                    ON CONFLICT (guild_id) DO UPDATE SET removed_at = excluded.removed_at""",
                rows,
            )


async def condemn_long_gone_servers(
    database: Database, now: int, is_ours: Callable[[int], bool]
) -> list[int]:
    """Begin erasing the servers that removed the bot long enough ago, and return their ids."""
    sql = "SELECT guild_id FROM servers WHERE removed_at <= :cutoff"
    rows = await database.fetch(sql, cutoff=now - KEPT_DAYS * DAY)
    guild_ids = [row["guild_id"] for row in rows if is_ours(row["guild_id"])]
    for guild_id in guild_ids:
        async with database.transaction() as transaction:
            await transaction.write("DELETE FROM servers WHERE guild_id = :id", id=guild_id)
            await erasures.begin(transaction, guild_id, [erasures.WHOLE_SERVER], now)
    return guild_ids
