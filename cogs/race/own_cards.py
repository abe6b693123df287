"""Telling those who finished early who won, on their own private cards.

Only the token of the tap that ended their game can edit one, so this lasts a quarter of an hour.
"""

import logging

from bot import clock
from bot.games.card import ended_card
from bot.interactions import Client, Interaction, own_language, visit_of
from bot.live.cards import FAILURES, TOKEN_MS, put
from bot.visit import Visit
from cogs.race import store
from cogs.race.rules import RACES, Race
from db import cards, due, players
from db.cards import Place
from db.games import Moment, SavedGame
from db.players import Player

log = logging.getLogger(__name__)


async def remember(interaction: Interaction, ended: SavedGame, message_id: int) -> None:
    visit = visit_of(interaction)
    race = await store.load(visit.database, ended.contest_id)
    if not race or (race.is_over and race.deadline <= visit.now):
        return
    place = Place(
        subject_id=ended.id,
        guild_id=race.guild_id,
        channel_id=interaction.channel_id or 0,
        message_id=message_id,
        in_reach=False,
        token=interaction.token,
        token_ends=visit.now + TOKEN_MS,
        shown_at=visit.now,
        language=await own_language(interaction),
    )
    async with visit.database.transaction() as transaction:
        await cards.store(transaction, place)
        await due.add(transaction, RACES, race.id)  # it may have closed since the card was drawn


async def show_outcome(client: Client, race: Race) -> None:
    """Each card gets one try, as its Standings button gives the same news."""
    database, now = client.database, clock.now()
    for ended in (await store.games_in(database, race.id, now)).values():
        if not (place := await cards.load(database, ended.id)):
            continue
        await cards.forget(database, ended.id)
        if place.can_be_changed(now):
            racer = Player(ended.user_id, race.guild_id, "", race.ranked)
            card = await ended_card(Visit(racer, Moment(now, 0), database, client.workers), ended)
            card.language = place.language
            as_text = (await players.preferences_of(database, ended.user_id)).prefers_text
            try:
                await put(client, place, card, as_text=as_text)
            except FAILURES as error:
                log.warning("The card of game %d was left as it was: %s", ended.id, error)
