"""A cog whose commands go under the one `/hanoi` that all cogs share."""

from discord.ext import commands

from bot.client import HanoiBot


class Feature(commands.Cog):
    def __init__(self, bot: HanoiBot) -> None:
        self.bot = bot
        self._commands = self.get_app_commands()  # which is empty once they have a parent

    @classmethod
    async def setup(cls, bot: HanoiBot) -> None:
        """The extension's entry point. Adding a cog registers `/hanoi` again, hence `override`."""
        await bot.add_cog(cls(bot), override=True)

    async def cog_load(self) -> None:
        for command in self._commands:
            self.bot.hanoi.add_command(command)

    async def cog_unload(self) -> None:
        for command in self._commands:
            self.bot.hanoi.remove_command(command.name)
