"""The servers on whose boards a player's dailies and rating appear."""

from bot.services.games.finishing import post_daily, post_rating
from bot.services.visit import Visit
from db import daily as daily_store
from db import training as training_store
from db.engine.database import Transaction
from db.players import remember_name


async def enter(transaction: Transaction, visit: Visit) -> None:
    """Note that the player plays here. The first time, add their rating and month's dailies."""
    if not visit.player.ranked:
        return
    await transaction.lock(visit.user_id)
    was = await daily_store.membership(transaction, visit.guild_id, visit.user_id)
    await remember_name(transaction, visit.player)
    await daily_store.enter_server(transaction, visit.player, visit.now)
    if was and was.removed_at is None:
        return
    since = (was and was.removed_at) or 0  # what a manager removed stays removed
    season = await daily_store.attempts(
        transaction, visit.user_id, visit.today.replace(day=1), visit.now
    )
    for saved in season.values():
        if saved.won_unaided and (saved.ended_at or 0) > since:
            await post_daily(transaction, saved, [visit.guild_id])
    for rated in await training_store.results(transaction, visit.user_id, 1):
        if rated.at > since:
            await post_rating(transaction, visit.user_id, rated, [visit.guild_id])
