"""A cog whose commands go under the one `/hanoi` that all cogs share."""

from enum import Enum
from typing import Any

from discord.ext import commands, tasks

from bot.interactions import Client
from hanoi.language.text import tr


class Topic(Enum):
    """The pages of commands in /hanoi help."""

    PLAY = tr("Play")
    COMPETE = tr("Compete")
    LEARN = tr("Solve and learn")
    YOU = tr("Your record and settings")
    MANAGE = tr("For managers")
    OTHER = tr("More commands")


class Feature(commands.Cog):
    topic = Topic.OTHER

    def __init__(self, bot: Client) -> None:
        self.bot = bot
        self._commands = self.get_app_commands()  # kept, as discord.py forgets them once in /hanoi

    @classmethod
    async def setup(cls, bot: Client) -> None:
        """The extension's entry point. Adding a cog registers `/hanoi` again, hence `override`."""
        await bot.add_cog(cls(bot), override=True)

    async def cog_load(self) -> None:
        for command in self._commands:
            self.bot.hanoi.add_command(command)

    async def cog_unload(self) -> None:
        for command in self._commands:
            self.bot.hanoi.remove_command(command.name)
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
