"""/hanoi trivia, and the buttons of a round.

A player can follow the whole round on their private verdict, so that it never has to be scrolled
past to reach the next question.
"""

from dataclasses import dataclass
from functools import partial

from discord import app_commands
from discord.app_commands import Range

from bot import live, replies
from bot.actions import Action
from bot.cards import Card
from bot.feature import Feature, Topic
from bot.interactions import Client, Interaction, is_forced_private, on_private_card, visit_of
from bot.options import choices
from bot.services import trivia as trivia_service
from cogs.trivia.card import round_card, verdict_card
from db.engine.database import Stale
from hanoi import HanoiError
from hanoi.learn.trivia.pool import MAX_ROUND
from hanoi.learn.trivia.question import TOPICS


def _drawing(client: Client, round_id: int) -> live.Draw:
    async def draw(_: int | None) -> Card:
        round_ = await trivia_service.load(client.database, round_id)
        place = (round_.id, round_.asking)
        return round_card(round_, partial(Choose, *place), MoveOn(*place))

    return draw


async def _refresh(interaction: Interaction, round_id: int) -> None:
    await live.redraw_clicked(interaction, round_id, _drawing(interaction.client, round_id))


@dataclass(frozen=True)
class Choose(Action, name="answer"):
    round_id: int
    question: int
    choice: int

    async def run(self, interaction: Interaction) -> None:
        visit, client = visit_of(interaction), interaction.client
        round_ = await trivia_service.load(visit.database, self.round_id)
        try:
            scored = await trivia_service.answer(visit, round_, self.question, self.choice)
        except Stale:
            await _refresh(interaction, self.round_id)
            raise HanoiError("That question closed just before your answer.") from None
        note = ""
        if self.choice == round_.questions[self.question].correct and visit.player.ranked:
            note = "+1 point." if scored else "You already have the point for this one."
        onward = FollowOn(self.round_id, self.question, self.choice)
        verdict = verdict_card(round_, self.question, self.choice, note, onward)
        if on_private_card(interaction):
            await replies.edit(interaction, verdict)
            await live.update(client, self.round_id, _drawing(client, self.round_id), urgent=False)
        else:
            await _refresh(interaction, self.round_id)
            await replies.send(interaction, verdict, private=True)


@dataclass(frozen=True)
class MoveOn(Action, name="move-on"):
    round_id: int
    question: int

    async def run(self, interaction: Interaction) -> None:
        await trivia_service.move_on(visit_of(interaction), self.round_id, self.question)
        await _refresh(interaction, self.round_id)


@dataclass(frozen=True)
class FollowOn(Action, name="follow-on"):
    """Turns a verdict into the next question, once there is one."""

    round_id: int
    question: int
    choice: int

    async def run(self, interaction: Interaction) -> None:
        try:
            await MoveOn(self.round_id, self.question).run(interaction)
        except trivia_service.NotYet as wait:
            round_ = await trivia_service.load(interaction.client.database, self.round_id)
            verdict = verdict_card(round_, self.question, self.choice, str(wait), self)
            await replies.edit(interaction, verdict)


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
        draw = _drawing(self.bot, round_.id)
        if not is_forced_private(interaction):
            await live.post(interaction, round_.id, draw)
            return
        card = await draw(None)
        card.parts.append("-# Only you can see this round, as you lack Use External Apps here.")
        await replies.send(interaction, card, private=True)


setup = Trivia.setup
