"""The bot as it runs against Discord, with what the demo and the tests have no need of."""

import asyncio
import logging
from typing import Any

import aiohttp
import discord
import yarl

from bot.client import PERMISSIONS, HanoiBot
from bot.host.health import count_interaction
from bot.host.settings import Settings
from bot.host.shards import Backoff, Shards
from bot.host.sync import clear_server_commands, sync_commands
from bot.interactions import Interaction
from bot.jobs.workers import Workers
from db.engine.database import Database

log = logging.getLogger(__name__)

_MOST_SERVERS_SEARCHED = 25


class HostedBot(HanoiBot):
    """One attempt at running. `shards` and `restarts` carry the back-offs on to the next."""

    def __init__(
        self,
        database: Database,
        workers: Workers,
        settings: Settings,
        shards: Shards,
        restarts: Backoff,
    ) -> None:
        super().__init__(
            database, workers, shard_count=settings.shard_count, shard_ids=settings.shard_ids
        )
        self._dev_guild_id, self._shards, self._restarts = settings.dev_guild_id, shards, restarts
        self._launched: set[int] = set()
        self._known_at_login: dict[int, list[discord.Guild]] = {}
        self._syncing: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        await super().setup_hook()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot with %s", invite)
        # In the background, as a rate limit can hold a sync up for hours.
        self._syncing = asyncio.create_task(self._sync())

    async def close(self) -> None:
        if self._syncing:
            self._syncing.cancel()
        self._shards.stop_reconnecting()
        await super().close()

    async def _sync(self) -> None:
        try:
            if self.serves(0):  # of several processes, only the one with shard 0 syncs
                await sync_commands(self.tree, self._dev_guild_id)
            await self.wait_until_ready()
            # A server that DEV_GUILD_ID once named still has its own copy of the commands. With
            # too many servers to ask, such a copy is removed when somebody uses it.
            for guild in self.guilds if len(self.guilds) <= _MOST_SERVERS_SEARCHED else []:
                await self._clear_stale_copy(guild.id)
        except discord.Forbidden:
            log.error("Can't add commands to DEV_GUILD_ID. Invite the bot there, then restart it.")
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            log.error("Can't sync the commands, so Discord keeps the ones it has: %s", error)

    async def _clear_stale_copy(self, guild_id: int) -> None:
        if guild_id != self._dev_guild_id:
            await clear_server_commands(self.tree, guild_id)

    async def on_app_command_completion(self, interaction: Interaction, _: object) -> None:
        data: Any = interaction.data
        if guild_id := data.get("guild_id"):  # only a server's own copy of a command has one
            await self._clear_stale_copy(int(guild_id))

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        # After a failure, discord.py would call this again every 5 s for ever. Raising hands the
        # retry to `run`, which backs off.
        if shard_id in self._launched:
            raise ConnectionError("the gateway isn't answering")
        self._launched.add(shard_id)
        await self._shards.back_off(shard_id)
        await super().launch_shard(gateway, shard_id, initial=initial)
        self._shards.take_over(self.shards[shard_id])

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        shard = shard_id or 0
        await super().before_identify_hook(shard, initial=initial)
        self._shards.logging_in(shard, self.shard_count or 1)
        self._known_at_login[shard] = [each for each in self.guilds if each.shard_id == shard]

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards.connected(shard_id)
        self._restarts.connected()
        # Discord doesn't say which servers removed the bot while it had no session. discord.py
        # makes a new object for each of the others, so an old object marks a removal.
        for guild in self._known_at_login.pop(shard_id, []):
            if self.get_guild(guild.id) is guild:
                self._connection.parsers["GUILD_DELETE"]({"id": guild.id})

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))

    def admit(self, interaction: Interaction) -> bool:
        count_interaction(interaction)
        return super().admit(interaction)

    @property
    def is_connected(self) -> bool:
        shards = self.shards.values()
        return self.is_ready() and bool(shards) and not any(each.is_closed() for each in shards)

    @property
    def is_globally_limited(self) -> bool:
        """Whether discord.py is holding back every request that uses the bot's token."""
        gate = self.http._global_over  # falsy until the bot has logged in
        return bool(gate) and not gate.is_set()
