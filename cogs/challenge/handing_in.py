"""Hand in: the form, any question before an attempt is spent, and the verdict."""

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
from cogs.challenge import hand_in_store, marking, service
from cogs.challenge.cards import (
    ChallengeCard,
    PressChallenge,
    Verb,
    button,
    hand_in_buttons,
    hand_in_label,
    next_steps,
)
from cogs.challenge.hand_in_store import HAND_INS
from cogs.challenge.rules import Challenge, HandIn
from cogs.check.cards import verdict_card
from cogs.check.moves import ask_for_moves, download, moves_given
from db.engine.database import StoreUnavailable
from hanoi.language.text import joined, tr, trn, verbatim
from hanoi.play.checking import Preview

log = logging.getLogger(__name__)
ON_ITS_WAY = tr(
    "Your file is still on its way from Discord. It counts as sent in time, and I will keep trying."
)
WAITING = tr("Your solution is stored, and waiting to be judged. Look again in a minute.")
_IS_LATE = tr("**It came after the close**, so it is marked as late and changes no standing.")


@PressChallenge.on(Verb.HAND_IN)
async def ask_for_solution(interaction: Interaction, challenge: Challenge) -> None:
    visit = visit_of(interaction)
    await service.close_if_late(visit, challenge)
    if not challenge.is_open(visit.now) and (card := await left_to_confirm(visit, challenge)):
        await replies.send(interaction, card, private=True)
        return
    await marking.check_may_hand_in(visit.database, visit, challenge)
    title = hand_in_label(late=challenge.is_late(visit.now))
    await ask_for_moves(interaction, SendHandIn(challenge.id), title)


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
class ChooseGoal(Action, name="choose-goal"):
    challenge_id: int
    hand_in_id: int
    goal_choice: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        challenge = await service.load(visit.database, self.challenge_id)
        hand_in = await marking.own_unconfirmed(
            visit.database, visit, challenge.id, self.hand_in_id
        )
        await replies.edit(
            interaction, await _confirmation(visit, challenge, hand_in, self.goal_choice)
        )


@dataclass(frozen=True)
class ConfirmHandIn(Action, name="confirm-hand-in"):
    challenge_id: int
    hand_in_id: int
    goal_choice: int = 0

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        async with marking.in_hand[self.hand_in_id]:
            challenge, hand_in = await marking.confirm(
                visit, self.challenge_id, self.hand_in_id, self.goal_choice
            )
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
            onward = [button(tr("Try again"), challenge, Verb.HAND_IN, ButtonStyle.primary)]
        else:
            result = button(tr("My result"), challenge, Verb.MY_RESULT)
            onward = [*hand_in_buttons(challenge, visit.now), result]
        card = Card(
            tr("Cancelled. Nothing was handed in, and it cost no attempt."), onward, accent=GREY
        )
        await replies.edit(interaction, card)


async def left_to_confirm(visit: Visit, challenge: Challenge) -> Card | None:
    """The confirmation once more, for someone who dismissed it or never got it."""
    sent = await hand_in_store.of_entrant(visit.database, challenge.id, visit.user_id)
    if challenge.one_attempt and any(each.confirmed for each in sent):
        return None
    if await service.only_attempt(visit.database, challenge, visit.user_id):
        return None
    # The newest first, except that one sent in time comes before any late one.
    for hand_in in sorted(sent, key=lambda each: (each.late, -each.id)):
        if not hand_in.confirmed and visit.now < challenge.confirm_by(hand_in, visit.now):
            return await _confirmation(visit, challenge, hand_in)
    return None


async def _confirmation(
    visit: Visit, challenge: Challenge, hand_in: HandIn, goal_choice: int = 0
) -> Card:
    """It goes by the writing alone, so that it is the same whether or not the moves work."""
    confirm = ConfirmHandIn(challenge.id, hand_in.id, goal_choice)
    label, title = hand_in_label(late=hand_in.late), escape(challenge.title)
    preview, more = None, []
    if hand_in.arrived_at:
        with suppress(Busy, StoreUnavailable):
            preview = await marking.preview_of(visit, challenge, hand_in, goal_choice)
    if preview:
        reading = [*_reading(preview), *_goal_question(hand_in, preview, goal_choice)]
    else:
        unread = tr("Your solution is stored, but I can't show how it reads just now.")
        reading = [unread if hand_in.arrived_at or hand_in.late else ON_ITS_WAY]
        more = [button(tr("Read it"), challenge, Verb.MY_RESULT)]
    is_in_doubt = bool(preview and preview.goal_choices and not goal_choice)
    # Translators: {button} is the label of a button, such as Hand in.
    cost = tr("**Nothing counts until you press {button}.**", button=label)
    if challenge.one_attempt:
        cost = tr(
            "**Nothing counts until you press {button}**, which uses your one attempt at "
            "**{title}**.",
            button=label,
            title=title,
        )
    until = timestamp(challenge.confirm_by(hand_in, hand_in.sent_at), "f")
    return Card(
        "## " + tr("Is this what you meant?"),
        *reading,
        "\n" + cost,
        _IS_LATE if hand_in.late else None,
        [
            Button(label, confirm, ButtonStyle.success, disabled=is_in_doubt),
            Button(tr("Cancel"), CancelHandIn(challenge.id, hand_in.id)),
            *more,
        ],
        "-# " + tr("You can confirm it until {date_and_time}.", date_and_time=until),
        None if hand_in.late else "-# " + tr("Any other that you send after the close is late."),
    )


def _goal_question(hand_in: HandIn, preview: Preview, chosen: int) -> list[Part]:
    if not preview.goal_choices:
        return []
    buttons = [
        Button(
            verbatim(name),
            ChooseGoal(hand_in.challenge_id, hand_in.id, number),
            ButtonStyle.primary if number == chosen else ButtonStyle.secondary,
        )
        for number, name in enumerate(preview.goal_choices, 1)
    ]
    question = tr("**Which of your pegs is the goal?** I can't tell from their names.")
    return ["\n" + question, buttons]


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
        "-# " + escape(joined(" ", preview.notes)) if preview.notes else None,
    ]


async def _judged(visit: Visit, challenge: Challenge, hand_in: HandIn) -> Card:
    receipt = tr("Handed in for **{title}**.", title=escape(challenge.title))
    if hand_in.late:
        receipt += " " + _IS_LATE
    try:
        entry, verdict = await marking.judge(visit, challenge, hand_in)
    except marking.GoalInDoubt as doubt:
        return await _confirmation(visit, challenge, doubt.hand_in)
    except (Busy, StoreUnavailable, marking.NoLongerWaiting):  # or it has yet to arrive
        in_time = tr(
            "It is stored, and counts as sent in time. My result will show its verdict shortly."
        )
        return Card(
            receipt,
            WAITING if hand_in.late else in_time if hand_in.arrived_at else ON_ITS_WAY,
            [button(tr("My result"), challenge, Verb.MY_RESULT, ButtonStyle.primary)],
        )
    best = None
    if entry.result and not challenge.one_attempt:
        best = trn("Your best: {n} move.", "Your best: {n} moves.", entry.result.moves)
    buttons = next_steps(challenge, visit.now, try_again=Verb.HAND_IN)
    buttons.append(button(tr("My result"), challenge, Verb.MY_RESULT))
    return verdict_card(entry.puzzle, verdict, receipt, best, buttons)
