"""The bot as it runs against Discord, with what the demo and the tests have no need of."""

import logging

import discord

from bot.client import PERMISSIONS, HanoiBot
from bot.host.settings import Settings
from bot.host.sync import sync_commands
from bot.services.workers import Workers
from db.engine.database import Database

log = logging.getLogger(__name__)


class HostedBot(HanoiBot):
    def __init__(self, database: Database, workers: Workers, settings: Settings) -> None:
        super().__init__(
            database, workers, shard_count=settings.shard_count, shard_ids=settings.shard_ids
        )
        self._dev_guild_id = settings.dev_guild_id

    async def setup_hook(self) -> None:
        await super().setup_hook()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot with %s", invite)
        if not self.serves(0):
            return  # of several processes, only the one with shard 0 syncs
        try:
            await sync_commands(self.tree, self._dev_guild_id)
        except discord.Forbidden:
            log.error("Can't add commands to DEV_GUILD_ID. Invite the bot there, then restart it.")
        except discord.HTTPException as error:
            log.error("Can't sync the commands, so Discord keeps the ones it has: %s", error)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
