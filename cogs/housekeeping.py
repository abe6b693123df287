"""Notes which servers have the bot, and deletes old data."""

import logging
from datetime import date

import discord
from cachetools import LRUCache

from bot import clock
from bot.feature import Feature, every
from bot.interactions import Client, Interaction
from bot.live.loop import Subject
from db import cards, erasures, servers, spent
from db.engine.opening import tidy_files
from db.erasures import KEPT_DAYS
from hanoi.periods import DAY

log = logging.getLogger(__name__)
# Longer than a month, so that nobody re-enters a server's boards in the month that they left them.
_MEMBER_DAYS = 60


class Housekeeping(Feature):
    def __init__(self, bot: Client) -> None:
        super().__init__(bot)
        self._noted: LRUCache[int, date] = LRUCache(10_000)

    @Feature.listener()
    async def on_app_command_completion(self, interaction: Interaction, _: object) -> None:
        """A server may have the commands without the bot. Its data then goes once it falls idle."""
        guild_id = interaction.guild_id
        if not guild_id or self.bot.get_guild(guild_id) or not interaction.is_guild_integration():
            return
        if self._noted.get(guild_id) != clock.today():
            await servers.mark_servers(self.bot.database, [guild_id], clock.now())
            self._noted[guild_id] = clock.today()

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await servers.mark_servers(self.bot.database, [guild.id], None)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        # An outage is a different event, and leaves the server in `bot.guilds`.
        await servers.mark_servers(self.bot.database, [guild.id], clock.now())

    @every(seconds=3600)
    async def tidy(self) -> None:
        database, now = self.bot.database, clock.now()
        await self._note_comings_and_goings(now)
        await erasures.sweep(database)
        await spent.delete_old(database, now)
        replaced = "status = 'replaced' AND ended_at <= :cutoff"
        await erasures.delete_games(database, replaced, cutoff=now - KEPT_DAYS * DAY)
        await erasures.delete_older(
            database, "daily_servers", "opened_at", _MEMBER_DAYS, now, "user_id, guild_id"
        )
        for feature in Feature.all_of(self.bot):
            await feature.delete_old(now)
        await cards.delete_old(database, Subject.by_table, now)
        await tidy_files(database, now)

    async def _note_comings_and_goings(self, now: int) -> None:
        """Of the servers that came or went while the bot was down, or went long enough ago."""
        database, is_ours = self.bot.database, self.bot.serves
        present = {guild.id for guild in self.bot.guilds}
        known = set(filter(is_ours, await servers.present_servers(database)))
        await servers.mark_servers(database, present - known, None)
        await servers.mark_servers(database, known - present, now)
        for guild_id in await servers.condemn_long_gone_servers(database, now, is_ours):
            log.info("Deleting the data of server %d, which removed the bot", guild_id)


setup = Housekeeping.setup
