"""The client: loads the cogs, dispatches actions, and knows which interactions are under way."""

import asyncio
import importlib
import pkgutil
from types import ModuleType
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot import deferral
from bot.actions import Action
from bot.doubled_taps import DoubledTaps
from bot.errors import answer_error
from bot.feature import Feature
from bot.interactions import Client, Interaction
from bot.jobs.workers import Workers
from bot.live.loop import DueLoop
from bot.translator import CatalogueTranslator
from db.engine.database import Database, has_committed
from hanoi import HanoiError
from hanoi.language.text import tr

# What the invite link asks for. Live cards need View Channel, pictures may need Attach Files, and
# the daily post needs the other two. Answering an interaction needs none.
PERMISSIONS = discord.Permissions(
    view_channel=True, attach_files=True, send_messages=True, read_message_history=True
)

_RESTARTING = tr("The bot is restarting. Nothing was changed, so try that again in a moment.")


def extensions() -> list[ModuleType]:
    """Every module under `cogs/` that has a `setup`. The others are imported for their buttons.

    They are plain imports. discord.py's `load_extension` would run a module a second time if
    another feature had already imported it.
    """
    found = pkgutil.walk_packages(importlib.import_module("cogs").__path__, "cogs.")
    modules = [importlib.import_module(each.name) for each in found]
    return [module for module in modules if hasattr(module, "setup")]


class _Tree(app_commands.CommandTree["HanoiBot"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if self.client.admit(interaction):
            return True
        if interaction.type is not discord.InteractionType.autocomplete:
            await answer_error(interaction, HanoiError(_RESTARTING))
        return False

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await answer_error(interaction, error)


class HanoiBot(Client):
    """Whoever makes the bot owns its database and its workers, and closes them after it."""

    def __init__(
        self,
        database: Database,
        workers: Workers,
        *,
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
        self.hanoi = app_commands.Group(
            name="hanoi",
            description="The Tower of Hanoi",
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        self.admin = app_commands.Group(
            name="admin", description="For those who manage this server", parent=self.hanoi
        )
        self._under_way: set[asyncio.Task[Any]] = set()
        self._winding_down = False
        self._taps = DoubledTaps()

    async def setup_hook(self) -> None:
        await self.tree.set_translator(CatalogueTranslator())
        await DueLoop.setup(self)
        for extension in extensions():
            await extension.setup(self)
        for feature in Feature.all_of(self):
            feature.all_loaded()

    async def on_interaction(self, interaction: Interaction) -> None:
        """Runs the action that a button, a menu or a form names. Commands go to the tree."""
        data: Any = interaction.data
        if not (custom_id := data.get("custom_id")):
            return
        # discord.py would only log an exception here, and leave the player unanswered.
        try:
            if not self.admit(interaction):
                raise HanoiError(_RESTARTING)
            action = Action.from_custom_id(custom_id)
            assert isinstance(action, Action)
            if self._taps.is_doubled(interaction, action):
                await deferral.call_off(interaction)
                await interaction.response.defer()  # which leaves the card as it is
            else:
                await action.run(interaction)
            self.dispatch("action_completion", interaction)  # as the tree does after a command
        except Exception as error:
            await answer_error(interaction, error)

    def admit(self, interaction: Interaction) -> bool:
        """Whether to take an interaction on. If so, a shutdown will wait for it to be answered."""
        if self._winding_down:
            return False
        has_committed.set(False)
        if task := asyncio.current_task():
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
        if interaction.type is not discord.InteractionType.autocomplete:
            deferral.watch(interaction)
        return True

    async def wind_down(self, seconds: float) -> None:
        """Turn new interactions away, and give those under way a while to finish."""
        self._winding_down = True
        if self._under_way:
            await asyncio.wait(self._under_way, timeout=seconds)
        for task in self._under_way:
            task.cancel()
