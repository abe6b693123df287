"""/hanoi check."""

from dataclasses import dataclass

import discord
from discord import app_commands

from bot import replies
from bot.actions import Action, typed_text, uploaded_file
from bot.feature import Feature, Topic
from bot.files import Upload
from bot.games import fair_play, solutions
from bot.interactions import Interaction, visit_of
from bot.options import Discs, Pegs, private_option, puzzle_from_options, puzzle_options
from cogs.check.cards import verdict_card
from cogs.check.moves import ask_for_moves, download, moves_given
from hanoi import Puzzle
from hanoi.language.text import tr
from hanoi.notation.text import MAX_MEGABYTES


@dataclass(frozen=True)
class CheckPasted(Action, name="check"):
    puzzle: Puzzle
    private: int = 0
    any_peg: int = 0  # no goal was named, so a tower may end anywhere

    async def run(self, interaction: Interaction) -> None:
        await self.judge(interaction, typed_text(interaction), uploaded_file(interaction))

    async def judge(self, interaction: Interaction, text: str | None, file: Upload | None) -> None:
        given = moves_given(text, file)
        moves = given if isinstance(given, str) else await download(interaction.client, given.url)
        verdict = await solutions.verdict_for(
            visit_of(interaction), self.puzzle, moves, any_peg=bool(self.any_peg)
        )
        card = verdict_card(self.puzzle, verdict)
        await replies.send(interaction, card, private=bool(self.private))


class Check(Feature):
    topic = Topic.LEARN
    order = 64

    @app_commands.command(description="Check your own solution, or your program's")
    @app_commands.describe(
        discs="How many discs, from 1 to 64",
        moves="Your moves, such as AC AB CB. Leave out both this and file to paste many lines",
        file=f"A text file of moves, up to {MAX_MEGABYTES} MB",
    )
    @puzzle_options
    @private_option
    async def check(
        self,
        interaction: Interaction,
        discs: Discs,
        moves: str | None = None,
        file: discord.Attachment | None = None,
        start: str | None = None,
        goal: str | None = None,
        rules: str = "classic",
        pegs: Pegs | None = None,
        private: bool = False,
    ) -> None:
        puzzle = puzzle_from_options(discs, start, goal, rules, pegs)
        action = CheckPasted(puzzle, int(private), int(not goal))
        if moves or file:
            await action.judge(interaction, moves, Upload(file.url, file.size) if file else None)
            return
        await fair_play.guard(visit_of(interaction), puzzle)  # before they paste it all in
        # Translators: a form's title, of at most 45 characters. {puzzle} is such as "5 discs".
        title = tr("Check {puzzle}", puzzle=puzzle.title)
        await ask_for_moves(interaction, action, title)


setup = Check.setup
