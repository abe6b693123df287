"""Deleting a player, a board or what is out of date. Each is hidden at once, then swept away."""

import logging
from collections.abc import Callable

from bot.services.leaderboards import boards_under
from bot.services.memo import Locks
from bot.services.visit import Visit
from db import dailies, erasures, privacy, retention, scores
from db.engine.database import Database

log = logging.getLogger(__name__)

_sweeping = Locks()


async def erase_player(visit: Visit) -> None:
    async with visit.database.transaction() as transaction:
        await transaction.lock(visit.user_id)
        await privacy.forget(transaction, visit.user_id)
    await sweep(visit.database)
    await visit.database.scrub()


async def remove_from_boards(visit: Visit, user_id: int) -> int:
    """Returns how many entries went. Their dailies stay off until they open one here again."""
    async with visit.database.transaction() as transaction:
        await transaction.lock(user_id)
        await dailies.leave_server(transaction, visit.guild_id, user_id, visit.now)
        return await scores.remove_player(transaction, visit.guild_id, user_id)


async def reset_board(visit: Visit, key: str) -> None:
    async with visit.database.transaction() as transaction:
        await erasures.begin(transaction, visit.guild_id, boards_under(key), visit.now)
    await sweep(visit.database)


async def tidy(
    database: Database, now: int, present: set[int], is_ours: Callable[[int], bool]
) -> None:
    """Catch up on servers that came or went unseen, and delete whatever has had its time."""
    known = set(filter(is_ours, await retention.present_servers(database)))
    await retention.mark_servers(database, present - known, None)
    await retention.mark_servers(database, known - present, now)
    for guild_id in await retention.condemn_long_gone_servers(database, now, is_ours):
        log.info("Deleting the data of server %d, which removed the bot", guild_id)
    await sweep(database)
    await retention.delete_old(database, now)


async def sweep(database: Database) -> None:
    async with _sweeping[database.url]:  # several at once would crowd out players' moves
        await erasures.sweep(database)
