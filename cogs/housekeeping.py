"""Notes which servers have the bot, and deletes old data."""

from datetime import date

import discord
from cachetools import LRUCache

from bot import clock
from bot.chores import every
from bot.feature import Feature
from bot.interactions import Client, Interaction
from bot.services import housekeeping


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
            await housekeeping.note_absent(self.bot.database, guild_id, clock.now())
            self._noted[guild_id] = clock.today()

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await housekeeping.note_present(self.bot.database, guild.id)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        # An outage is a different event, and leaves the server in `bot.guilds`.
        await housekeeping.note_absent(self.bot.database, guild.id, clock.now())

    @every(seconds=3600)
    async def tidy(self) -> None:
        present = {guild.id for guild in self.bot.guilds}
        await housekeeping.tidy(self.bot.database, clock.now(), present, self.bot.serves)


setup = Housekeeping.setup
