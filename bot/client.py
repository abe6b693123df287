"""The client: loads the cogs, dispatches actions, and knows which interactions are under way."""

import asyncio
import logging
from typing import Any

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from bot.actions import Action
from bot.errors import answer_error
from bot.host.sync import sync_commands
from bot.interactions import Interaction
from bot.services.workers import Workers
from db.engine.database import Database
from db.games import SavedGame
from hanoi import HanoiError

log = logging.getLogger(__name__)

# In the order that /hanoi help lists them.
EXTENSIONS = (
    "cogs.play.commands",
    "cogs.daily",
    "cogs.race.commands",
    "cogs.solve",
    "cogs.animate",
    "cogs.check",
    "cogs.explain",
    "cogs.legend",
    "cogs.trivia.commands",
    "cogs.leaderboard",
    "cogs.stats",
    "cogs.account",
    "cogs.admin",
    "cogs.help",
    "cogs.housekeeping",
)
# Answering needs neither. Updating a race's card needs the first, and pictures may need the second.
PERMISSIONS = discord.Permissions(view_channel=True, attach_files=True)

_RESTARTING = "The bot is restarting. Nothing was changed, so try that again in a moment."


class _Tree(app_commands.CommandTree["HanoiBot"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if self.client.admit():
            return True
        if interaction.type is not discord.InteractionType.autocomplete:
            await answer_error(interaction, HanoiError(_RESTARTING))
        return False

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await answer_error(interaction, error)


class HanoiBot(commands.AutoShardedBot):
    """Whoever makes the bot owns its database and its workers, and closes them after it."""

    def __init__(
        self,
        database: Database,
        workers: Workers,
        *,
        dev_guild_id: int | None = None,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **shards,
        )
        self.database = database
        self.workers = workers
        self.recent_games: LRUCache[int, SavedGame] = LRUCache(1000)
        self.hanoi = app_commands.Group(
            name="hanoi",
            description="The Tower of Hanoi",
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        self._dev_guild_id = dev_guild_id
        self._under_way: set[asyncio.Task[Any]] = set()
        self._winding_down = False

    async def setup_hook(self) -> None:
        for extension in EXTENSIONS:
            await self.load_extension(extension)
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

    async def on_interaction(self, interaction: Interaction) -> None:
        """Runs the action that a button, a menu or a form names. Commands go to the tree."""
        data: Any = interaction.data
        if not (custom_id := data.get("custom_id")):
            return
        # discord.py would only log an exception here, and leave the player unanswered.
        try:
            if not self.admit():
                raise HanoiError(_RESTARTING)
            action = Action.from_custom_id(custom_id)
            assert isinstance(action, Action)
            await action.run(interaction)
        except Exception as error:
            await answer_error(interaction, error)

    def serves(self, guild_id: int) -> bool:
        """Whether this process has the shard that a server is on."""
        return not self.shard_ids or (guild_id >> 22) % (self.shard_count or 1) in self.shard_ids

    def admit(self) -> bool:
        """Count the current task as under way, unless the bot is winding down."""
        if not self._winding_down and (task := asyncio.current_task()):
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
        return not self._winding_down

    async def wind_down(self, seconds: float) -> None:
        """Turn new interactions away, and let those under way finish."""
        self._winding_down = True
        if self._under_way:
            await asyncio.wait(self._under_way, timeout=seconds)
