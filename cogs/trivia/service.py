"""Trivia rounds: dealing one, answering, and moving on."""

import math
from enum import IntEnum
from random import SystemRandom

from bot.visit import Visit
from cogs.trivia import store
from cogs.trivia.questions.pool import draw
from cogs.trivia.store import TRIVIA, Audience, Round
from db import scores, spent
from db.engine.database import NO_SERVER, Reader, Stale, Transaction, new_id
from db.players import remember_name
from db.scores import Board
from hanoi import HanoiError, periods
from hanoi.language.text import tr, trn

_IDLE_SECONDS = 60
_ONE_REPLAY_WITHIN_MS = 10_000


class Point(IntEnum):
    """What an answer earned."""

    NONE = 0
    WON = 1
    HAD_ALREADY = 2


class NotYet(HanoiError):
    """The question is still open, and not this player's to close."""


async def begin(visit: Visit, topic: str | None, count: int) -> Round:
    async with visit.database.transaction() as transaction:
        return await _deal(transaction, visit, topic, count)


async def play_again(visit: Visit, round_id: int, topic: str | None, count: int) -> Round | None:
    """Begin another round for the channel, unless someone has just done so from the same one."""
    async with visit.database.transaction() as transaction:
        await transaction.lock(round_id)
        last = await store.replayed_at(transaction, round_id)
        if visit.now < last + _ONE_REPLAY_WITHIN_MS:
            return None
        await store.note_replay(transaction, round_id, visit.now)
        return await _deal(transaction, visit, topic, count)


async def load(reader: Reader, round_id: int) -> Round:
    if not (round_ := await store.load(reader, round_id)):
        raise HanoiError(tr("That round is no longer stored. Start another with /hanoi trivia."))
    return round_


async def answer(visit: Visit, round_: Round, number: int, choice: int) -> Point:
    """Answer a question. Raises `Stale` if it has closed."""
    question, player = round_.questions[number], visit.player
    correct = choice == question.correct
    async with visit.database.transaction() as transaction:
        if not await store.touch(transaction, round_.id, number, visit.now):
            raise Stale
        await spent.check_unspent(transaction, player.user_id, store.contest_of(round_.id, number))
        if not await store.add_answer(transaction, round_, player.user_id, correct):
            raise HanoiError(tr("You've already answered this question."))
        await remember_name(transaction, player)
        if not (correct and player.ranked):
            return Point.NONE
        await store.forget_scored_if_off_the_board(transaction, player)
        if question.is_written and not await store.add_scored(transaction, player, question.key):
            return Point.HAD_ALREADY
        names = periods.containing(visit.now)
        boards = [Board(player.guild_id, TRIVIA, name) for name in names]
        await scores.add_points(transaction, boards, player.user_id, 1, visit.now)
        return Point.WON


async def move_on(visit: Visit, round_: Round, number: int) -> None:
    """Close a question, if it is still the open one."""
    wait = math.ceil(_IDLE_SECONDS - (visit.now - round_.touched_at) / 1000)
    if round_.asking == number and visit.user_id != round_.starter_id and wait > 0:
        raise NotYet(
            trn(
                "Whoever started this round moves it on. "
                "If it lies idle for another {n} second, anyone can.",
                "Whoever started this round moves it on. "
                "If it lies idle for another {n} seconds, anyone can.",
                wait,
            )
        )
    await store.touch(visit.database, round_.id, number, visit.now, onward=1)


async def _deal(transaction: Transaction, visit: Visit, topic: str | None, count: int) -> Round:
    audience = Audience(visit.guild_id, visit.user_id if visit.guild_id == NO_SERVER else 0)
    await transaction.lock(visit.guild_id or visit.user_id)
    before = await store.asked(transaction, audience)
    questions, after = draw(topic, count, before, SystemRandom())
    await store.change_asked(transaction, audience, before, after)
    begun = Round(new_id(), visit.user_id, questions, 0, visit.now, [], topic)
    await store.add(transaction, visit.guild_id, begun)
    return begun
