"""Keeps the names on boards and in managers' files up to date."""

from contextlib import suppress

from cachetools import LRUCache

from bot.feature import Feature
from bot.interactions import Client, Interaction, player_of
from db import players
from db.engine.database import StoreUnavailable


class Names(Feature):
    def __init__(self, bot: Client) -> None:
        super().__init__(bot)
        # So that only a first click, or one after a new name, costs a read.
        self._checked: LRUCache[tuple[int, int], int] = LRUCache(10_000)

    @Feature.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        player = player_of(interaction)
        who, called = (player.user_id, player.guild_id), hash((player.name, player.username))
        if self._checked.get(who) != called:
            with suppress(StoreUnavailable):  # their next click tries again
                await players.correct_name(self.bot.database, player)
                self._checked[who] = called


setup = Names.setup
