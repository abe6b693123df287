"""The buttons of a round.

A player can follow the whole round on their private verdict, so that it never has to be scrolled
past to reach the next question.
"""

from dataclasses import dataclass
from functools import partial

from bot import replies
from bot.actions import Action
from bot.cards import Card
from bot.interactions import (
    Interaction,
    is_doubled,
    is_forced_private,
    on_private_card,
    visit_of,
)
from bot.live.cards import LiveCard
from cogs.trivia import service, store
from cogs.trivia.cards import round_card, verdict_card
from cogs.trivia.service import Point
from cogs.trivia.store import ROUNDS, Round
from db.cards import Place
from db.engine.database import Stale
from hanoi import HanoiError
from hanoi.language.text import tr


class RoundCard(LiveCard, table=ROUNDS):
    async def draw(self, place: Place | None) -> Card:
        return _card(await service.load(self.database, self.id), is_shared=place is not None)


async def show_new_round(interaction: Interaction, round_: Round) -> None:
    if not (why := _why_private(interaction)):
        await RoundCard(interaction.client, round_.id).post(interaction)
        return
    card = _card(round_)
    card.parts.append("-# " + why)
    await replies.send(interaction, card, private=True)


@dataclass(frozen=True)
class Choose(Action, name="answer"):
    round_id: int
    question: int
    choice: int

    async def run(self, interaction: Interaction) -> None:
        visit, client = visit_of(interaction), interaction.client
        round_ = await service.load(visit.database, self.round_id)
        try:
            point = await service.answer(visit, round_, self.question, self.choice)
        except Stale:
            await _redraw(interaction, self.round_id)
            raise HanoiError(tr("That question closed just before your answer.")) from None
        round_ = await service.load(visit.database, self.round_id)
        follow_on = FollowOn(self.round_id, self.question, self.choice, point)
        verdict = verdict_card(round_, self.question, self.choice, point, follow_on)
        if on_private_card(interaction):
            await replies.edit(interaction, verdict)
            await RoundCard(client, self.round_id).update(urgent=False)
        else:
            await _redraw(interaction, self.round_id)
            await replies.send(interaction, verdict, private=True)


@dataclass(frozen=True)
class OwnCopy(Action, name="trivia-copy"):
    """The round as it stands, privately, and so in the reader's own language."""

    round_id: int

    async def run(self, interaction: Interaction) -> None:
        round_ = await service.load(interaction.client.database, self.round_id)
        await replies.send(interaction, _card(round_), private=True)


@dataclass(frozen=True)
class MoveOn(Action, name="move-on"):
    round_id: int
    question: int
    tapped_at: int = 0  # on a private card, the time of the tap that brought this question up

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        round_ = await service.load(visit.database, self.round_id)
        if not (is_doubled(interaction, self.tapped_at) or _has_just_moved_on(interaction, round_)):
            await service.move_on(visit, round_, self.question)
        await _redraw(interaction, self.round_id)


@dataclass(frozen=True)
class FollowOn(Action, name="follow-on"):
    """Turns a verdict into the next question, once there is one."""

    round_id: int
    question: int
    choice: int
    point: Point = Point.NONE

    async def run(self, interaction: Interaction) -> None:
        try:
            await MoveOn(self.round_id, self.question).run(interaction)
        except service.NotYet as wait:
            round_ = await service.load(interaction.client.database, self.round_id)
            verdict = verdict_card(round_, self.question, self.choice, self.point, self, str(wait))
            await replies.edit(interaction, verdict)


@dataclass(frozen=True)
class PlayAgain(Action, name="trivia-again"):
    """It holds the round's options, and so still works once the round is no longer stored."""

    round_id: int
    questions: int
    topic: str  # empty for all of them
    tapped_at: int = 0  # on a private card, the time of the tap that brought the podium up

    async def run(self, interaction: Interaction) -> None:
        visit, options = visit_of(interaction), (self.topic or None, self.questions)
        ended = await store.load(visit.database, self.round_id)
        if ended and (
            is_doubled(interaction, self.tapped_at) or _has_just_moved_on(interaction, ended)
        ):
            await _redraw(interaction, self.round_id)
        elif _why_private(interaction):
            await show_new_round(interaction, await service.begin(visit, *options))
        elif round_ := await service.play_again(visit, self.round_id, *options):
            await show_new_round(interaction, round_)
        else:
            raise HanoiError(tr("The next round has just begun. It is further down the channel."))


def _card(round_: Round, tapped_at: int = 0, *, is_shared: bool = False) -> Card:
    return round_card(
        round_,
        partial(Choose, round_.id, round_.asking),
        MoveOn(round_.id, round_.asking, tapped_at),
        PlayAgain(round_.id, len(round_.questions), round_.topic or "", tapped_at),
        OwnCopy(round_.id) if is_shared else None,
    )


def _has_just_moved_on(interaction: Interaction, round_: Round) -> bool:
    """Whether this tap came hard on the one that moved the round on, before anyone answered."""
    is_untouched = round_.asking > 0 and not round_.answers_to(round_.asking)
    return is_untouched and is_doubled(interaction, round_.touched_at)


async def _redraw(interaction: Interaction, round_id: int) -> None:
    visit, public = visit_of(interaction), RoundCard(interaction.client, round_id)
    if not on_private_card(interaction):
        await public.redraw_clicked(interaction)
        return
    round_ = await service.load(visit.database, round_id)
    await replies.edit(interaction, _card(round_, tapped_at=visit.now))
    await public.update()


def _why_private(interaction: Interaction) -> str | None:
    if is_forced_private(interaction):
        return tr("Only you can see this round, as you lack Use External Apps here.")
    if replies.must_be_private(interaction):
        return tr("Only you can see this round, as you can't send messages in this channel.")
    return None
