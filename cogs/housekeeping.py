"""The one background task: notes which servers have the bot, and deletes old data."""

import logging

import discord
from discord.ext import tasks

from bot import clock
from bot.feature import Feature
from cogs.race.buttons import update_card
from db import races, retention
from db.engine.database import StoreUnavailable

log = logging.getLogger(__name__)


class Housekeeping(Feature):
    @Feature.listener()
    async def on_ready(self) -> None:
        if not self.tidy.is_running():
            self.tidy.start()

    async def cog_unload(self) -> None:
        self.tidy.cancel()

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.mark_servers(self.bot.database, [guild.id], None)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        # An outage is a different event, and leaves the server in `bot.guilds`.
        await retention.mark_servers(self.bot.database, [guild.id], clock.now())

    @tasks.loop(hours=1)
    async def tidy(self) -> None:
        # An exception would end the loop for good.
        try:
            await self._tidy()
        except StoreUnavailable as fault:
            log.warning("Housekeeping is put off for an hour: %s", fault)
        except Exception:
            log.exception("Housekeeping failed, and will run again in an hour")

    async def _tidy(self) -> None:
        database, now = self.bot.database, clock.now()
        # Catches up on joins and removals that happened while the bot was down.
        here = {guild.id for guild in self.bot.guilds}
        known = set(filter(self.bot.serves, await retention.present_servers(database)))
        await retention.mark_servers(database, here - known, None)
        await retention.mark_servers(database, known - here, now)
        for guild_id in filter(self.bot.serves, await retention.long_gone_servers(database, now)):
            await retention.erase_server(database, guild_id)
            log.info("Deleted the data of server %d, which removed the bot", guild_id)
        for race in await races.close_overdue(database, now):
            await update_card(self.bot, race.id)
        await retention.delete_old(database, now)


setup = Housekeeping.setup
