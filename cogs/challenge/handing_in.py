"""Hand in: the form, the confirmation of an only attempt, and the verdict."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from discord import ButtonStyle

from bot import clock, replies
from bot.actions import Action, fetch_file, typed_text, uploaded_file
from bot.cards import GREY, Button, Card, Part, escape, timestamp
from bot.files import FileDidNotArrive
from bot.interactions import Client, Interaction, visit_of
from bot.jobs.workers import Busy
from bot.live.loop import Subject
from bot.visit import Visit
from cogs.challenge import hand_in_store, marking, store
from cogs.challenge.cards import ChallengeCard, PressChallenge, Verb, button, next_steps
from cogs.challenge.hand_in_store import HAND_INS
from cogs.challenge.rules import Challenge, HandIn
from cogs.check.cards import verdict_card
from cogs.check.moves import ask_for_moves, download, moves_given
from db.engine.database import StoreUnavailable
from hanoi.language.text import joined, tr, trn
from hanoi.play.checking import Preview

log = logging.getLogger(__name__)
ON_ITS_WAY = tr(
    "Your file is still on its way from Discord. It counts as sent in time, and I will keep trying."
)


@PressChallenge.on(Verb.HAND_IN)
async def ask_for_solution(interaction: Interaction, challenge: Challenge) -> None:
    visit = visit_of(interaction)
    if not challenge.is_open(visit.now) and (card := await left_to_confirm(visit, challenge)):
        await replies.send(interaction, card, private=True)
        return
    await marking.check_may_hand_in(visit.database, visit, challenge)
    await ask_for_moves(interaction, SendHandIn(challenge.id), tr("Hand in"))


@dataclass(frozen=True)
class SendHandIn(Action, name="hand-in"):
    challenge_id: int

    async def run(self, interaction: Interaction) -> None:
        visit, client = visit_of(interaction), interaction.client
        moves = moves_given(typed_text(interaction), uploaded_file(interaction))
        async with marking.in_hand[interaction.id]:
            challenge, hand_in = await marking.receive(visit, self.challenge_id, moves)
            if hand_in.file_url:
                hand_in = await _with_its_file(client, hand_in, hand_in.file_url)
            card = await (_judged if hand_in.confirmed else _confirmation)(
                visit, challenge, hand_in
            )
        await replies.send(interaction, card, private=True)
        await ChallengeCard(client, challenge.id).update(urgent=False)


async def _with_its_file(client: Client, hand_in: HandIn, url: str) -> HandIn:
    """If this fails, the hand-in is still stored, and its download stays due."""
    try:
        data = await download(client, url)
        await hand_in_store.store_file(client.database, hand_in.id, data, clock.now())
    except (FileDidNotArrive, StoreUnavailable) as failure:
        log.warning("The file of hand-in %d is put off: %s", hand_in.id, failure)
        return hand_in
    return hand_in._replace(arrived_at=clock.now())


class WaitingHandIn(Subject, table=HAND_INS):
    async def attend(self) -> bool:
        async with marking.in_hand[self.id]:
            download_once = partial(fetch_file, self.client)
            return await marking.carry_on(
                self.database, self.client.workers, self.id, download_once, clock.now()
            )


@dataclass(frozen=True)
class ConfirmHandIn(Action, name="confirm-hand-in"):
    challenge_id: int
    hand_in_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        async with marking.in_hand[self.hand_in_id]:
            challenge, hand_in = await marking.confirm(visit, self.challenge_id, self.hand_in_id)
            card = await _judged(visit, challenge, hand_in)
        await replies.edit(interaction, card)
        await ChallengeCard(interaction.client, challenge.id).update(urgent=False)


@dataclass(frozen=True)
class CancelHandIn(Action, name="cancel-hand-in"):
    challenge_id: int
    hand_in_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        challenge = await marking.cancel(visit, self.challenge_id, self.hand_in_id)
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
    entry = await store.entry_of(visit.database, challenge.id, visit.user_id)
    sent = await hand_in_store.of_entrant(visit.database, challenge.id, visit.user_id)
    if not (entry and sent) or entry.attempts or any(each.confirmed for each in sent):
        return None
    is_in_time = visit.now < challenge.confirm_by(sent[-1].arrived_at or visit.now)
    return await _confirmation(visit, challenge, sent[-1]) if is_in_time else None


async def _confirmation(visit: Visit, challenge: Challenge, hand_in: HandIn) -> Card:
    buttons = [
        Button(tr("Hand in"), ConfirmHandIn(challenge.id, hand_in.id), ButtonStyle.success),
        Button(tr("Cancel"), CancelHandIn(challenge.id, hand_in.id)),
    ]
    reading = None
    if hand_in.arrived_at:
        with suppress(Busy, StoreUnavailable):
            reading = _reading(await marking.preview_of(visit, hand_in))
    if not reading:
        unread = tr("Your solution is stored, but I can't show how it reads just now.")
        reading = [unread if hand_in.arrived_at else ON_ITS_WAY]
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
            date_and_time=timestamp(challenge.confirm_by(hand_in.arrived_at or 0), "f"),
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
        entry, verdict = await marking.judge(visit, challenge, hand_in)
    except (Busy, StoreUnavailable, marking.NoLongerWaiting):  # or it has yet to arrive
        return Card(
            receipt,
            tr("It is stored, and counts as sent in time. My result will show its verdict shortly.")
            if hand_in.arrived_at
            else ON_ITS_WAY,
            [button(tr("My result"), challenge, Verb.MY_RESULT, ButtonStyle.primary)],
        )
    best = None
    if entry.result and not challenge.one_attempt:
        best = trn("Your best: {n} move.", "Your best: {n} moves.", entry.result.moves)
    buttons = next_steps(challenge, visit.now, try_again=Verb.HAND_IN)
    return verdict_card(entry.puzzle, verdict, receipt, best, buttons)
