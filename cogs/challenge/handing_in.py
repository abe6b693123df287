"""Hand in: the form, the confirmation of an only attempt, and the verdict."""

from dataclasses import dataclass
from functools import partial

from discord import ButtonStyle

from bot import replies
from bot.actions import Action, typed_text, uploaded_file
from bot.cards import GREY, Button, Card, Part, escape, timestamp
from bot.interactions import Interaction, visit_of
from bot.jobs.workers import Busy
from bot.services.challenge import handing_in
from bot.services.visit import Visit
from cogs.challenge.card import refresh
from cogs.challenge.press import Verb, button, handles, next_steps
from cogs.check.card import verdict_card
from cogs.check.moves import ask_for_moves, download, moves_given
from db import challenge_hand_ins
from db.engine.database import StoreUnavailable
from hanoi.contests.challenge import Challenge, HandIn
from hanoi.language.text import joined, tr, trn
from hanoi.play.checking import Preview


@handles(Verb.HAND_IN)
async def ask_for_solution(interaction: Interaction, challenge: Challenge) -> None:
    visit = visit_of(interaction)
    if not challenge.is_open(visit.now) and (card := await left_to_confirm(visit, challenge)):
        await replies.send(interaction, card, private=True)
        return
    await handing_in.check_may_hand_in(visit.database, visit, challenge)
    await ask_for_moves(interaction, SendHandIn(challenge.id), tr("Hand in"))


@dataclass(frozen=True)
class SendHandIn(Action, name="hand-in"):
    challenge_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        moves = moves_given(typed_text(interaction), uploaded_file(interaction))
        challenge, hand_in = await handing_in.receive(
            visit, self.challenge_id, moves, partial(download, interaction.client)
        )
        answer = _judged if hand_in.confirmed else _confirmation
        await replies.send(interaction, await answer(visit, challenge, hand_in), private=True)
        await refresh(interaction.client, challenge.id)


@dataclass(frozen=True)
class ConfirmHandIn(Action, name="confirm-hand-in"):
    challenge_id: int
    hand_in_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        challenge, hand_in = await handing_in.confirm(visit, self.challenge_id, self.hand_in_id)
        await replies.edit(interaction, await _judged(visit, challenge, hand_in))
        await refresh(interaction.client, challenge.id)


@dataclass(frozen=True)
class CancelHandIn(Action, name="cancel-hand-in"):
    challenge_id: int
    hand_in_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        challenge = await handing_in.cancel(visit, self.challenge_id, self.hand_in_id)
        if challenge.is_open(visit.now):
            onward = button(tr("Try again"), challenge, Verb.HAND_IN, ButtonStyle.primary)
        else:
            onward = button(tr("My result"), challenge, Verb.MY_RESULT)
        card = Card(
            tr("Cancelled. Nothing was handed in, and it cost no attempt."), [onward], accent=GREY
        )
        await replies.edit(interaction, card)


async def left_to_confirm(visit: Visit, challenge: Challenge) -> Card | None:
    """The confirmation once more, for someone who dismissed it or never got it."""
    hand_in = await challenge_hand_ins.to_confirm(visit.database, challenge.id, visit.user_id)
    if hand_in and visit.now < challenge.confirm_by:
        return await _confirmation(visit, challenge, hand_in)
    return None


async def _confirmation(visit: Visit, challenge: Challenge, hand_in: HandIn) -> Card:
    buttons = [
        Button(tr("Hand in"), ConfirmHandIn(challenge.id, hand_in.id), ButtonStyle.success),
        Button(tr("Cancel"), CancelHandIn(challenge.id, hand_in.id)),
    ]
    try:
        reading = _reading(await handing_in.preview_of(visit, hand_in))
    except (Busy, StoreUnavailable):
        reading = [tr("Your solution is stored, but I can't show how it reads just now.")]
        buttons.append(button(tr("Read it"), challenge, Verb.MY_RESULT))
    return Card(
        "## " + tr("Is this what you meant?"),
        *reading,
        "\n"
        + tr(
            "**Nothing counts until you press Hand in**, which uses your one attempt at "
            "**{title}**.",
            title=escape(challenge.title),
        ),
        buttons,
        "-# "
        + tr(
            "You can confirm it until {date_and_time}, ten minutes after the close. "
            "Once the challenge has closed, you can't send another.",
            date_and_time=timestamp(challenge.confirm_by, "f"),
        ),
    )


def _reading(preview: Preview) -> list[Part]:
    first, last = escape(joined(", ", preview.first)), escape(joined(", ", preview.last))
    if preview.count > len(preview.first) + len(preview.last):
        # Translators: the first few moves of a solution, and its last few.
        moves = tr("First: {first}\nLast: {last}", first=first, last=last)
    else:
        moves = escape(joined(", ", preview.first + preview.last))
    return [
        trn("I read **{n} move**.", "I read **{n} moves**.", preview.count),
        moves,
        "-# " + escape(joined(" ", preview.notes)),
    ]


async def _judged(visit: Visit, challenge: Challenge, hand_in: HandIn) -> Card:
    receipt = tr("Handed in for **{title}**.", title=escape(challenge.title))
    try:
        entry, verdict = await handing_in.judge(visit, challenge, hand_in)
    except (Busy, StoreUnavailable, handing_in.NoLongerWaiting):  # or the chore judged it first
        return Card(
            receipt,
            tr(
                "It is stored, and counts as sent in time. My result will show its verdict shortly."
            ),
            [button(tr("My result"), challenge, Verb.MY_RESULT, ButtonStyle.primary)],
        )
    best = None
    if entry.result and not challenge.one_attempt:
        best = trn("Your best: {n} move.", "Your best: {n} moves.", entry.result.moves)
    buttons = next_steps(challenge, visit.now, try_again=Verb.HAND_IN)
    return verdict_card(entry.puzzle, verdict, receipt, best, buttons)
