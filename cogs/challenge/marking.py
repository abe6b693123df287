"""Handing in a solution. It is stored when it arrives, and judged from the store.

So neither a queue, a restart nor a failed download can lose one: whatever its own interaction
didn't finish stays due. Its text is deleted in the transaction that counts it. One that can't be
counted leaves the reason with its sender's entry. Late work goes the same way, to a late entry.
"""

import logging
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

from bot import clock
from bot.files import FileDidNotArrive, Upload
from bot.games import saved_games, solutions
from bot.jobs.memo import Locks
from bot.jobs.workers import Busy, Workers
from bot.visit import Visit
from cogs.challenge import hand_in_store, service, store
from cogs.challenge.hand_in_store import HAND_INS
from cogs.challenge.rules import Challenge, ChallengeEntry, Deal, HandIn, Mark
from db import due
from db.engine.database import Database, Reader, StoreUnavailable
from db.games import Moment
from db.players import Player
from hanoi import HanoiError, OverLimit, Position, Puzzle
from hanoi.language.text import tr, trn
from hanoi.play.checking import Preview, Verdict, check, goal_choices, preview

log = logging.getLogger(__name__)

MAX_PENDING = 5  # for one person in one challenge
MAX_FAILURES = 120  # an hour of tries. A text that always kills its worker can't wait for ever

_TRIES_AT_A_MISSING_FILE = 3
_QUICK_CHARACTERS = 6000  # a longer text is judged in the lane for heavy jobs
_LINES = 4  # so many of a challenge's hand-ins go to the workers at once, and never fill a lane

_lines = Locks()
# Held by whatever is seeing to a hand-in, so that the loop leaves it to its own interaction.
in_hand = Locks()


class NoLongerWaiting(HanoiError):
    def __init__(self) -> None:
        super().__init__(
            tr(
                "That solution has already been handed in, cancelled or replaced by a newer one. "
                "My result, on the challenge's card, shows where you stand."
            )
        )


class GoalInDoubt(Exception):
    """A hand-in's names for the pegs don't say which is the goal, so it is back with its sender."""

    def __init__(self, hand_in: HandIn) -> None:
        self.hand_in = hand_in


async def check_may_hand_in(reader: Reader, visit: Visit, challenge: Challenge) -> None:
    challenge.check_takes_work(visit.now)
    if await store.entries_of(reader, challenge.id, visit.user_id):
        await _check_may_attempt(reader, visit, challenge)
        return
    await service.check_not_spent(reader, visit, challenge)
    if challenge.deal is Deal.INDIVIDUAL:
        raise HanoiError(
            tr("Everyone has their own puzzle. Get yours first, with As text.")
            if challenge.is_late(visit.now)
            else tr("Everyone has their own puzzle. Get yours first, with Play or As text.")
        )


async def receive(visit: Visit, challenge_id: int, moves: str | Upload) -> tuple[Challenge, HandIn]:
    """Store a solution or, for a file, its address. Once this returns, it can't be lost."""
    pasted, file_url = (moves, None) if isinstance(moves, str) else (None, moves.url)
    await service.close_if_late(visit, await service.load(visit.database, challenge_id))
    async with service.locked(visit.database, challenge_id) as (transaction, challenge):
        await check_may_hand_in(transaction, visit, challenge)
        late = challenge.is_late(visit.now)
        await service.find_or_add_entry(transaction, visit, challenge, late=late)
        pending = await hand_in_store.of_entrant(transaction, challenge.id, visit.user_id)
        if len(pending) >= MAX_PENDING:
            raise OverLimit(
                trn(
                    "You already have {n} solution waiting, so this one was not handed in. "
                    "My result shows what it waits for.",
                    "You already have {n} solutions waiting, so this one was not handed in. "
                    "My result shows what they wait for.",
                    MAX_PENDING,
                )
            )
        hand_in = HandIn(
            id=visit.moment.interaction_id,
            challenge_id=challenge.id,
            user_id=visit.user_id,
            sent_at=visit.now,
            confirmed=not challenge.one_attempt,
            file_url=file_url,
            arrived_at=None if file_url else visit.now,
            late=late,
        )
        await hand_in_store.add(transaction, hand_in, pasted)
        await due.add(transaction, HAND_INS, hand_in.id, guild_id=challenge.guild_id)
    return challenge, hand_in


async def preview_of(
    visit: Visit, challenge: Challenge, hand_in: HandIn, goal_choice: int
) -> Preview:
    """How a hand-in reads. An only attempt that can be read replaces any older unconfirmed one."""
    async with _turn_to_read(visit.database, hand_in) as (entry, moves):
        lane = visit.workers.heavy if isinstance(moves, bytes) else visit.workers.quick
        reading = await lane.run(visit.user_id, _preview, entry.puzzle, moves, goal_choice)
    if challenge.one_attempt:
        await hand_in_store.delete_replaced_by(visit.database, hand_in)
    return reading


def _preview(puzzle: Puzzle, moves: str | bytes, goal_choice: int) -> Preview:
    reading = preview(puzzle, moves)
    if not (goal_name := _chosen(reading.goal_choices, goal_choice)):
        return reading
    return replace(preview(puzzle, moves, goal_name=goal_name), goal_choices=reading.goal_choices)


def _verdict(puzzle: Puzzle, moves: str | bytes, goal_choice: int) -> Verdict | None:
    """None if the goal would have to be guessed, as the mark would then depend on the names."""
    choices = goal_choices(puzzle, moves) if puzzle.tower_pegs else []
    goal_name = _chosen(choices, goal_choice)
    return None if choices and not goal_name else check(puzzle, moves, goal_name=goal_name)


def _chosen(choices: list[str], choice: int) -> str | None:
    return dict(enumerate(choices, 1)).get(choice)


async def confirm(
    visit: Visit, challenge_id: int, hand_in_id: int, goal_choice: int
) -> tuple[Challenge, HandIn]:
    """Spend an attempt on a solution that the player sent."""
    async with service.locked(visit.database, challenge_id) as (transaction, challenge):
        waiting = await hand_in_store.load(transaction, hand_in_id)
        if waiting and visit.now >= challenge.confirm_by(waiting, visit.now):
            raise HanoiError(tr("It is too late to confirm that solution."))
        hand_in = await own_unconfirmed(transaction, visit, challenge_id, hand_in_id)
        await _check_may_attempt(transaction, visit, challenge)
        if challenge.one_attempt:
            if unused := await service.game_under_way(transaction, visit, challenge):
                await saved_games.set_aside(transaction, visit, unused)
            await hand_in_store.delete_replaced_by(transaction, hand_in)
        await hand_in_store.confirm(transaction, hand_in.id, goal_choice)
        await due.add(transaction, HAND_INS, hand_in.id, guild_id=challenge.guild_id)
    return challenge, hand_in._replace(confirmed=True, goal_choice=goal_choice)


async def cancel(visit: Visit, challenge_id: int, hand_in_id: int) -> Challenge:
    async with service.locked(visit.database, challenge_id) as (transaction, challenge):
        hand_in = await own_unconfirmed(transaction, visit, challenge_id, hand_in_id)
        await hand_in_store.delete(transaction, hand_in.id)
        await store.note_card_is_behind(transaction, challenge_id)
    return challenge


async def judge(
    visit: Visit, challenge: Challenge, hand_in: HandIn
) -> tuple[ChallengeEntry, Verdict]:
    """Count a confirmed hand-in, once. After `Busy` it is still stored, and is judged later."""
    async with _turn_to_read(visit.database, hand_in) as (entry, moves):
        is_short = len(moves) <= _QUICK_CHARACTERS
        lane = visit.workers.quick if is_short else visit.workers.heavy
        verdict = await lane.run(visit.user_id, _verdict, entry.puzzle, moves, hand_in.goal_choice)
    if not verdict:
        async with service.locked(visit.database, challenge.id) as (transaction, _):
            await hand_in_store.hand_back(transaction, hand_in, now := clock.now())
        raise GoalInDoubt(hand_in._replace(confirmed=False, arrived_at=now))
    to_go = await _searched_distances(visit, entry, verdict)
    if challenge.is_secret and not hand_in.late:
        # Not even stored, as its sender can export their data. Its review finds them again.
        verdict = replace(verdict, wasted=None, remaining=None, best_next=None)
    async with service.locked(visit.database, challenge.id) as (transaction, _):
        latest = await store.entry_of(transaction, challenge.id, entry.user_id, late=entry.late)
        if not (latest and await hand_in_store.delete(transaction, hand_in.id)):
            raise NoLongerWaiting
        entry = latest.after_hand_in(hand_in, verdict, to_go)
        await store.store_entry(transaction, challenge.id, entry)
    return entry, verdict


async def _searched_distances(
    visit: Visit, entry: ChallengeEntry, verdict: Verdict
) -> dict[Position, int]:
    """How far from the goal this attempt and the best so far stopped, if neither reached it."""
    if entry.result or not entry.reached or not verdict.remaining:
        return {}
    rest = entry.puzzle.starting_at(entry.reached)
    way_on = await solutions.solution_for(visit, rest, is_own=True)
    return {entry.reached: way_on.length, verdict.position: verdict.remaining}


async def carry_on(
    database: Database,
    workers: Workers,
    hand_in_id: int,
    download: Callable[[str], Awaitable[bytes]],
    now: int,
) -> bool:
    """Download and judge what its own interaction left. False means to try again."""
    if not (hand_in := await hand_in_store.load(database, hand_in_id)):
        return True
    challenge = await service.load(database, hand_in.challenge_id)
    sender = Player(hand_in.user_id, challenge.guild_id, name="", ranked=True)
    try:
        if hand_in.file_url and not hand_in.arrived_at:
            await hand_in_store.store_file(
                database, hand_in.id, await download(hand_in.file_url), now
            )
        if hand_in.confirmed:
            await judge(
                Visit(sender, Moment(hand_in.sent_at, hand_in.id), database, workers),
                challenge,
                hand_in,
            )
    except GoalInDoubt:
        return True  # My result asks its sender
    except FileDidNotArrive as failure:
        log.warning("The file of hand-in %d didn't arrive: %r", hand_in.id, failure.__cause__)
        weight = math.ceil(MAX_FAILURES / _TRIES_AT_A_MISSING_FILE) if failure.is_missing else 1
        return await _count_failure(database, hand_in, Mark.FILE_LOST, weight)
    except Busy as reason:
        log.warning("Hand-in %d is put off: %s", hand_in.id, reason)
        return await _count_failure(database, hand_in, Mark.UNJUDGED)
    except (HanoiError, StoreUnavailable):
        raise
    except Exception:
        log.exception("Hand-in %d could not be judged", hand_in.id)
        return await _count_failure(database, hand_in, Mark.UNJUDGED)
    return True


@asynccontextmanager
async def _turn_to_read(
    database: Database, hand_in: HandIn
) -> AsyncIterator[tuple[ChallengeEntry, str | bytes]]:
    """Wait in line, and only then load the moves. If the caller refuses them, they are deleted."""
    async with _lines[hand_in.challenge_id, hand_in.sent_at % _LINES]:
        entry = await store.entry_of(
            database, hand_in.challenge_id, hand_in.user_id, late=hand_in.late
        )
        moves = await hand_in_store.moves_of(database, hand_in.id)
        if entry is None or moves is None:
            raise NoLongerWaiting
        try:
            yield entry, moves
        except HanoiError as refusal:
            if not isinstance(refusal, Busy):
                await _give_up_on(database, hand_in, Mark.UNREADABLE)
            raise


async def _check_may_attempt(reader: Reader, visit: Visit, challenge: Challenge) -> None:
    await service.check_attempt_left(reader, challenge, visit.user_id)
    saved = challenge.one_attempt and await service.game_under_way(reader, visit, challenge)
    if saved and saved.game.last.moves:
        raise HanoiError(tr("You began your one attempt by taps. Press Play to finish it."))


async def own_unconfirmed(
    reader: Reader, visit: Visit, challenge_id: int, hand_in_id: int
) -> HandIn:
    for hand_in in await hand_in_store.of_entrant(reader, challenge_id, visit.user_id):
        if hand_in.id == hand_in_id and not hand_in.confirmed:
            return hand_in
    raise NoLongerWaiting


async def _count_failure(database: Database, hand_in: HandIn, why: Mark, weight: int = 1) -> bool:
    """Returns whether that was its last try."""
    if await hand_in_store.count_failures(database, hand_in.id, weight) < MAX_FAILURES:
        return False
    log.error("Hand-in %d was given up on: %s", hand_in.id, why)
    await _give_up_on(database, hand_in, why)
    return True


async def _give_up_on(database: Database, hand_in: HandIn, why: Mark) -> None:
    async with service.locked(database, hand_in.challenge_id) as (transaction, _):
        await hand_in_store.give_up_on(transaction, hand_in, why)
