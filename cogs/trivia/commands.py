"""/hanoi trivia."""

from discord import app_commands
from discord.app_commands import Range

from bot import redraws
from bot.chores import every
from bot.feature import Feature, Topic
from bot.interactions import Interaction, visit_of
from bot.options import choices
from bot.services import trivia as trivia_service
from cogs.trivia.buttons import drawing, show_new_round
from db.redraws import Subjects
from hanoi.learn.trivia.pool import MAX_ROUND
from hanoi.learn.trivia.question import TOPICS


class Trivia(Feature):
    topic = Topic.COMPETE

    @app_commands.command(description="Questions for the whole channel")
    @app_commands.describe(
        topic="The legend, 2^n − 1, the puzzle's patterns, or psychology and culture",
        questions="How many questions, from 1 to 10 (1 by default)",
    )
    @app_commands.choices(topic=choices(*TOPICS))
    async def trivia(
        self,
        interaction: Interaction,
        topic: str | None = None,
        questions: Range[int, 1, MAX_ROUND] = 1,
    ) -> None:
        round_ = await trivia_service.begin(visit_of(interaction), topic, questions)
        await show_new_round(interaction, round_)

    @every(seconds=30)
    async def redraw_what_is_behind(self) -> None:
        await redraws.catch_up(self.bot, Subjects.TRIVIA, drawing)

    @Feature.listener()
    async def on_player_erased(self) -> None:
        await redraws.catch_up(self.bot, Subjects.TRIVIA, drawing)


setup = Trivia.setup
