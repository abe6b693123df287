"""/hanoi trivia, and the buttons of a round."""

import math
from dataclasses import dataclass
from functools import partial

from discord import app_commands
from discord.app_commands import Range

from bot import clock, replies
from bot.actions import Action
from bot.cards import Card
from bot.feature import Feature
from bot.interactions import Interaction, player_of
from bot.options import choices
from cogs.trivia.card import round_card, verdict_card
from db import trivia
from db.engine.database import Stale
from db.trivia import Round
from hanoi import HanoiError
from hanoi.trivia.pool import MAX_ROUND
from hanoi.trivia.question import TOPICS
from hanoi.wording import counted

_IDLE_SECONDS = 60


def _card(round_: Round) -> Card:
    place = (round_.id, round_.asking)
    return round_card(round_, partial(Choose, *place), MoveOn(*place))


async def _refresh(interaction: Interaction, round_id: int) -> None:
    await replies.edit(interaction, _card(await trivia.load(interaction.client.database, round_id)))


@dataclass(frozen=True)
class Choose(Action, name="answer"):
    round_id: int
    question: int
    choice: int

    async def run(self, interaction: Interaction) -> None:
        database, player = interaction.client.database, player_of(interaction)
        round_ = await trivia.load(database, self.round_id)
        try:
            if round_.asking != self.question:
                raise Stale
            scored = await trivia.answer(database, round_, player, self.choice, clock.now())
        except Stale:
            await _refresh(interaction, self.round_id)
            raise HanoiError("That question closed just before your answer.") from None
        question, note = round_.questions[self.question], ""
        if self.choice == question.correct and player.ranked:
            note = "+1 point." if scored else "You already have the point for this one."
        await _refresh(interaction, self.round_id)
        await replies.send(interaction, verdict_card(question, self.choice, note), private=True)


@dataclass(frozen=True)
class MoveOn(Action, name="move-on"):
    round_id: int
    question: int

    async def run(self, interaction: Interaction) -> None:
        database, now = interaction.client.database, clock.now()
        round_ = await trivia.load(database, self.round_id)
        wait = math.ceil(_IDLE_SECONDS - (now - round_.touched_at) / 1000)
        if round_.asking == self.question and interaction.user.id != round_.starter_id and wait > 0:
            raise HanoiError(
                "Whoever started this round moves it on. "
                f"If it lies idle for another {counted(wait, 'second')}, anyone can."
            )
        await trivia.move_on(database, self.round_id, self.question, now)
        await _refresh(interaction, self.round_id)


class Trivia(Feature):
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
        starter = player_of(interaction)
        round_ = await trivia.begin(self.bot.database, starter, topic, questions, clock.now())
        await replies.send(interaction, _card(round_))


setup = Trivia.setup
