"""A cog whose commands go under the one `/hanoi` that all cogs share, and all else that it adds."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from enum import Enum
from typing import Any, NamedTuple

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.cards import Button, Part
from bot.interactions import Client
from bot.visit import Visit
from bot.widgets.boards import Leaderboard
from db.engine.database import StoreUnavailable, Transaction
from hanoi.language.text import tr

log = logging.getLogger(__name__)

# The `extras` of a command that goes under `/hanoi admin`. It checks `managers_visit` itself.
ADMIN = {"admin": True}


class Topic(Enum):
    """The pages of commands in /hanoi help."""

    PLAY = tr("Play")
    COMPETE = tr("Compete")
    LEARN = tr("Solve and learn")
    YOU = tr("Your record and settings")
    MANAGE = tr("For managers")
    OTHER = tr("More commands")


class Door(NamedTuple):
    button: Button
    purpose: str  # a line that says where it leads
    is_for_newcomers: bool = False  # whether it comes first for someone who has finished nothing


class Feature(commands.Cog):
    """Shared code knows no feature by name. It asks each for these, all of which are optional."""

    topic = Topic.OTHER
    order = 1000  # its place in /hanoi help, lowest first
    door: Door | None = None  # its button on the help card
    boards: Sequence[Leaderboard] = ()
    stats_order = 1000  # the place of its section in /hanoi stats

    def __init__(self, bot: Client) -> None:
        self.bot = bot
        self._commands = self.get_app_commands()  # kept, as discord.py forgets them once in /hanoi

    @classmethod
    async def setup(cls, bot: Client) -> None:
        """The extension's entry point. Adding a cog registers `/hanoi` again, hence `override`."""
        await bot.add_cog(cls(bot), override=True)

    @staticmethod
    def all_of(bot: Client) -> list["Feature"]:
        loaded = (cog for cog in bot.cogs.values() if isinstance(cog, Feature))
        return sorted(loaded, key=lambda feature: feature.order)

    def all_loaded(self) -> None:
        """Called once every feature is there, before the commands are synced."""

    async def stats_section(self, visit: Visit, user_id: int) -> list[Part]:
        """What /hanoi stats shows the visitor of that player."""
        return []

    async def before_forgetting(self, transaction: Transaction, user_id: int, now: int) -> None:
        """Called just before a person's rows are deleted, in the same transaction."""

    async def remove_player(self, transaction: Transaction, guild_id: int, user_id: int) -> int:
        """Take someone off a server's standings that aren't boards, and say off how many."""
        return 0

    async def delete_old(self, now: int) -> None:
        """Called every hour, to delete the rows that it no longer needs."""

    async def cog_load(self) -> None:
        for command in self._commands:
            self._group_of(command).add_command(command)

    async def cog_unload(self) -> None:
        for command in self._commands:
            self._group_of(command).remove_command(command.name)
        for chore in self._chores():
            chore.cancel()

    @commands.Cog.listener("on_ready")
    async def _start_chores(self) -> None:
        for chore in self._chores():
            if not chore.is_running():
                chore.start()

    def _chores(self) -> list[tasks.Loop[Any]]:
        members = vars(type(self)).items()
        return [getattr(self, name) for name, member in members if isinstance(member, tasks.Loop)]

    def _group_of(
        self, command: app_commands.Command[Any, ..., Any] | app_commands.Group
    ) -> app_commands.Group:
        return self.bot.admin if command.extras.get("admin") else self.bot.hanoi


def every(seconds: int) -> Callable[[Callable[[Any], Awaitable[None]]], tasks.Loop[Any]]:
    """Makes a `Feature`'s method run once the bot is ready, and at this interval from then on."""

    def decorate(chore: Callable[[Any], Awaitable[None]]) -> tasks.Loop[Any]:
        async def run_once(feature: object) -> None:
            """Logs any exception, as one that escaped would end the loop for good."""
            loop = getattr(feature, chore.__name__)
            if loop.next_iteration and loop.next_iteration < discord.utils.utcnow():
                loop.restart()  # or after a long pause it would run every turn that it missed
                return
            try:
                await chore(feature)
            except StoreUnavailable as fault:
                log.warning("%s is put off for %d s: %s", chore.__qualname__, seconds, fault)
            except Exception:
                log.exception("%s failed, and will run again in %d s", chore.__qualname__, seconds)

        run_once.__name__ = chore.__name__  # discord.py stores each cog's loop under this name
        return tasks.loop(seconds=seconds)(run_once)

    return decorate
