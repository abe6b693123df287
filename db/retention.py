"""Which servers have the bot, and the deletion of what is no longer needed."""

from collections.abc import Callable, Iterable

from db import erasures
from db.engine.database import Database, Reader, insertion
from db.sprint import BEST_FIRST
from hanoi.contests.periods import DAY

KEPT_DAYS = 30
CHALLENGE_DAYS = 180  # a teacher may want the results at the end of term
# Longer than a season, so that nobody re-enters a server's table in the month that they left it.
DAILY_SERVER_DAYS = 60

# A table, its key, the time from which its rows are kept, and for how many days.
_KEPT = (
    ("trivia_rounds", "id", "touched_at", KEPT_DAYS),
    ("races", "id", "deadline", KEPT_DAYS),
    ("sprints", "id", "deadline", KEPT_DAYS),
    ("challenges", "id", "deadline", CHALLENGE_DAYS),
    ("daily_servers", "user_id, guild_id", "opened_at", DAILY_SERVER_DAYS),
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


async def delete_old(database: Database, now: int) -> None:
    replaced = "status = 'replaced' AND ended_at <= :cutoff"
    await erasures.delete_games(database, replaced, cutoff=now - KEPT_DAYS * DAY)
    await _delete_old_runs(database, cutoff=now - KEPT_DAYS * DAY)
    # A challenge can be extended, and its card and podium may change for as long as it is kept.
    unused = "token_ends <= :cutoff AND ABS(subject_id) NOT IN (SELECT id FROM challenges)"
    cutoff = now - (KEPT_DAYS + 1) * DAY
    await erasures.delete_rows(database, "cards", "subject_id", unused, cutoff=cutoff)
    for table, key, column, days in _KEPT:
        condition = f"{column} <= :cutoff"
        await erasures.delete_rows(database, table, key, condition, cutoff=now - days * DAY)


async def _delete_old_runs(database: Database, cutoff: int) -> None:
    """Each player's best run in a server, under each set of rules, stays as their personal best."""
    puzzles = "sprint_id IS NOT NULL AND deadline <= :cutoff"
    await erasures.delete_games(database, puzzles, cutoff=cutoff)
    outdone = f"""ends_at <= :cutoff AND sprint_id <> (
        SELECT sprint_id FROM sprint_runs AS theirs WHERE theirs.user_id = sprint_runs.user_id
            AND theirs.guild_id = sprint_runs.guild_id AND theirs.rules = sprint_runs.rules
        ORDER BY {BEST_FIRST} LIMIT 1)"""
    await erasures.delete_rows(
        database, "sprint_runs", "sprint_id, user_id", outdone, cutoff=cutoff
    )
