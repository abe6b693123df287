"""Notes which servers have the bot, and deletes old data."""

import discord

from bot import clock
from bot.chores import every
from bot.feature import Feature
from bot.services import deleting
from db import retention


class Housekeeping(Feature):
    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.mark_servers(self.bot.database, [guild.id], None)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        # An outage is a different event, and leaves the server in `bot.guilds`.
        await retention.mark_servers(self.bot.database, [guild.id], clock.now())

    @every(seconds=3600)
    async def tidy(self) -> None:
        present = {guild.id for guild in self.bot.guilds}
        await deleting.tidy(self.bot.database, clock.now(), present, self.bot.serves)


setup = Housekeeping.setup
