"""/hanoi trivia, and the buttons of a round."""

from dataclasses import dataclass
from functools import partial

from discord import app_commands
from discord.app_commands import Range

from bot import replies
from bot.actions import Action
from bot.cards import Card
from bot.feature import Feature, Topic
from bot.interactions import Interaction, visit_of
from bot.options import choices
from bot.services import quiz
from cogs.trivia.card import round_card, verdict_card
from db.engine.database import Stale
from db.trivia import Round
from hanoi import HanoiError
from hanoi.trivia.pool import MAX_ROUND
from hanoi.trivia.question import TOPICS


def _card(round_: Round) -> Card:
    place = (round_.id, round_.asking)
    return round_card(round_, partial(Choose, *place), MoveOn(*place))


async def _refresh(interaction: Interaction, round_id: int) -> None:
    await replies.edit(interaction, _card(await quiz.load(interaction.client.database, round_id)))


@dataclass(frozen=True)
class Choose(Action, name="answer"):
    round_id: int
    question: int
    choice: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        round_ = await quiz.load(visit.database, self.round_id)
        try:
            scored = await quiz.answer(visit, round_, self.question, self.choice)
        except Stale:
            await _refresh(interaction, self.round_id)
            raise HanoiError("That question closed just before your answer.") from None
        question, note = round_.questions[self.question], ""
        if self.choice == question.correct and visit.player.ranked:
            note = "+1 point." if scored else "You already have the point for this one."
        await _refresh(interaction, self.round_id)
        await replies.send(interaction, verdict_card(question, self.choice, note), private=True)


@dataclass(frozen=True)
class MoveOn(Action, name="move-on"):
    round_id: int
    question: int

    async def run(self, interaction: Interaction) -> None:
        await quiz.move_on(visit_of(interaction), self.round_id, self.question)
        await _refresh(interaction, self.round_id)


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
        round_ = await quiz.begin(visit_of(interaction), topic, questions)
        await replies.send(interaction, _card(round_))


setup = Trivia.setup
