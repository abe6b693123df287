"""/hanoi check, and the message command Check these moves."""

import discord
from discord import app_commands

from bot.deferral import PRIVATE
from bot.feature import Feature, Topic
from bot.files import Upload
from bot.interactions import Interaction
from bot.options import Discs, Pegs, private_option, puzzle_from_options, puzzle_options
from cogs.check.buttons import Checking
from cogs.check.moves import Given, moves_given, moves_in_message, recently_given
from cogs.check.sharing import recently_shared
from hanoi import HanoiError, Puzzle, Rules
from hanoi.language.text import tr
from hanoi.notation.text import MAX_MEGABYTES

# Translators: the name of a command in a message's menu, of at most 32 characters.
_CHECK_THESE_MOVES = tr("Check these moves")


class Check(Feature):
    topic = Topic.LEARN
    order = 64

    @app_commands.command(description="Check your own solution, or your program's")
    @app_commands.describe(
        discs="How many discs, if the moves don't show it",
        moves="Your moves, such as AC AB CB. Leave out both this and file to paste many lines",
        file=f"A text file of moves, up to {MAX_MEGABYTES} MB",
    )
    @puzzle_options
    @private_option
    async def check(
        self,
        interaction: Interaction,
        discs: Discs | None = None,
        moves: str | None = None,
        file: discord.Attachment | None = None,
        start: str | None = None,
        goal: str | None = None,
        rules: str = "classic",
        pegs: Pegs | None = None,
        private: bool = False,
    ) -> None:
        if not discs and not _is_a_plain_tower(start, goal, Rules.named(rules, pegs)):
            raise HanoiError(
                # Translators: “discs” is the name of an option, which stays in English.
                tr("Give “discs” too. The moves only show it for a tower of ordinary discs.")
            )
        puzzle = puzzle_from_options(discs or 1, start, goal, rules, pegs)
        checking = Checking(puzzle, int(private), any_peg=int(not goal), any_size=int(not discs))
        if moves or file:
            upload = Upload(file.url, file.size) if file else None
            await checking.answer(interaction, Given(moves_given(moves, upload)))
        else:
            await checking.ask(interaction)

    async def check_message(self, interaction: Interaction, message: discord.Message) -> None:
        checking = Checking(Puzzle.tower(1), private=1, any_peg=1, any_size=1)
        await checking.answer(interaction, Given(moves_in_message(message), message.id))

    async def cog_load(self) -> None:
        await super().cog_load()
        recently_given.clear()  # of any earlier bot in this process
        recently_shared.clear()
        command = app_commands.ContextMenu(
            name=_CHECK_THESE_MOVES,
            callback=self.check_message,
            allowed_contexts=self.bot.hanoi.allowed_contexts,
            allowed_installs=self.bot.hanoi.allowed_installs,
            extras=PRIVATE,
        )
        self.bot.tree.add_command(command)

    async def cog_unload(self) -> None:
        await super().cog_unload()
        self.bot.tree.remove_command(_CHECK_THESE_MOVES, type=discord.AppCommandType.message)

    async def delete_old(self, now: int) -> None:
        recently_given.expire()


def _is_a_plain_tower(start: str | None, goal: str | None, rules: Rules) -> bool:
    are_pegs = all(sum(map(str.isalnum, end)) <= 1 for end in (start, goal) if end)
    return are_pegs and rules.stacking.is_classic


setup = Check.setup
