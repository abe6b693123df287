"""Deletes what is out of date, and finishes the deletions that people have asked for."""

import logging
from collections.abc import Callable

from bot.jobs.memo import Locks
from db import erasures, retention
from db.engine.database import Database

log = logging.getLogger(__name__)

_sweeping = Locks()


async def note_present(database: Database, guild_id: int) -> None:
    await retention.mark_servers(database, [guild_id], None)


async def note_absent(database: Database, guild_id: int, now: int) -> None:
    """The server's data is deleted in time, unless the bot comes back to it."""
    await retention.mark_servers(database, [guild_id], now)


async def tidy(
    database: Database, now: int, present: set[int], is_ours: Callable[[int], bool]
) -> None:
    """Note the servers that came or went while the bot was down, and delete expired data."""
    known = set(filter(is_ours, await retention.present_servers(database)))
    await retention.mark_servers(database, present - known, None)
    await retention.mark_servers(database, known - present, now)
    for guild_id in await retention.condemn_long_gone_servers(database, now, is_ours):
        log.info("Deleting the data of server %d, which removed the bot", guild_id)
    await sweep(database)
    await retention.delete_old(database, now)


async def sweep(database: Database) -> None:
    async with _sweeping[database.url]:  # several sweeps at once would slow players' moves
        await erasures.sweep(database)
