"""A challenge's life: entering it, playing it by taps, and closing it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.games import saved_games
from bot.jobs.memo import Locks
from bot.visit import Visit
from cogs.challenge import hand_in_store, store
from cogs.challenge.rules import (
    CHALLENGE,
    CHALLENGES,
    MAX_ENTRANTS,
    Challenge,
    ChallengeEntry,
    Deal,
    Mark,
    Stage,
)
from db import due, games, spent
from db.engine.database import Database, Reader, Transaction
from db.games import SavedGame
from db.players import remember_name
from hanoi import HanoiError, OverLimit
from hanoi.language.text import tr
from hanoi.play.game import Status

GAMES_PER_BATCH = 25
# What someone did just in time may reach the store this much later.
LATENESS_MS = 15_000
_queues = Locks()


async def load(reader: Reader, challenge_id: int) -> Challenge:
    if not (challenge := await store.load(reader, challenge_id)):
        raise HanoiError(
            tr("That challenge is no longer stored. /hanoi challenges lists the rest.")
        )
    return challenge


@asynccontextmanager
async def locked(
    database: Database, challenge_id: int, *, patient: bool = False
) -> AsyncIterator[tuple[Transaction, Challenge]]:
    """A transaction, and the challenge as it now stands, which nothing else can change meanwhile.

    A class that presses at once queues here, and not in the store ahead of other people's moves.
    """
    async with _queues[challenge_id], database.transaction(patient=patient) as transaction:
        await transaction.lock(challenge_id)
        yield transaction, await load(transaction, challenge_id)


async def enter(visit: Visit, challenge: Challenge) -> ChallengeEntry:
    """The player's entry, made now if they have none. Their clock starts with it."""
    if theirs := await store.entries_of(visit.database, challenge.id, visit.user_id):
        return theirs[0]
    await close_if_late(visit, challenge)
    async with locked(visit.database, challenge.id) as (transaction, challenge):
        challenge.check_takes_work(visit.now)
        if not (late := challenge.is_late(visit.now)):
            challenge.check_open(visit.now)
        return await find_or_add_entry(transaction, visit, challenge, late=late)


async def close_if_late(visit: Visit, challenge: Challenge) -> None:
    """Before any late work, so that no game is still open and the deadline can't move past it."""
    if challenge.is_late(visit.now) and challenge.stage is not Stage.OVER:
        await settle(visit.database, challenge, visit.now)


async def open_game(visit: Visit, challenge: Challenge) -> SavedGame:
    """Begin an attempt by taps, or resume the one under way."""
    async with locked(visit.database, challenge.id) as (transaction, challenge):
        challenge.check_open(visit.now)
        entry = await find_or_add_entry(transaction, visit, challenge)
        await check_attempt_left(transaction, challenge, visit.user_id)
        if saved := await game_under_way(transaction, visit, challenge):
            await games.touch(transaction, saved, visit.moment)
            return saved
        new = saved_games.unsaved(visit, CHALLENGE, entry.puzzle, challenge.par, challenge.slot)
        new = new._replace(
            contest_id=challenge.id, deadline=challenge.deadline, started_at=entry.entered_at
        )
        return await saved_games.add(transaction, visit, new)


async def find_or_add_entry(
    transaction: Transaction, visit: Visit, challenge: Challenge, *, late: bool = False
) -> ChallengeEntry:
    """The caller must hold the challenge's lock."""
    await remember_name(transaction, visit.player)
    theirs = await store.entries_of(transaction, challenge.id, visit.user_id)
    if entry := next((each for each in theirs if each.late == late), None):
        return entry
    await check_not_spent(transaction, visit, challenge)
    entered, _ = await store.tally(transaction, challenge.id, late=late)
    if entered >= MAX_ENTRANTS:
        raise OverLimit(tr("That challenge is full: it holds {entrants}.", entrants=MAX_ENTRANTS))
    puzzle = theirs[0].puzzle if theirs else challenge.puzzle
    if challenge.deal is Deal.INDIVIDUAL and not theirs:
        puzzle = await store.take_next_puzzle(transaction, challenge.id)
    # Someone who deleted their data may hand in more work, but not with a fresh clock or a clean
    # slate.
    hidden = await spent.is_noted(transaction, visit.user_id, challenge.slot)
    entry = ChallengeEntry(
        visit.user_id, visit.player.name, puzzle, visit.now, visit.now, hidden=hidden, late=late
    )
    await store.store_entry(transaction, challenge.id, entry)
    return entry


async def check_not_spent(reader: Reader, visit: Visit, challenge: Challenge) -> None:
    if challenge.one_attempt:
        await spent.check_unspent(reader, visit.user_id, challenge.slot)


async def only_attempt(reader: Reader, challenge: Challenge, user_id: int) -> ChallengeEntry | None:
    """The entry that used up someone's one attempt, which is one in all, in time or late."""
    theirs = await store.entries_of(reader, challenge.id, user_id) if challenge.one_attempt else []
    return next((entry for entry in theirs if entry.attempts), None)


async def check_attempt_left(reader: Reader, challenge: Challenge, user_id: int) -> None:
    if not challenge.one_attempt:
        return
    if entry := await only_attempt(reader, challenge, user_id):
        raise HanoiError(
            tr("You have used your one attempt. Its verdict: {verdict}.", verdict=entry.mark.label)
        )
    sent = await hand_in_store.of_entrant(reader, challenge.id, user_id)
    if any(each.confirmed for each in sent):
        raise HanoiError(
            tr("You have used your one attempt. It is stored, and waiting to be judged.")
        )


async def game_under_way(reader: Reader, visit: Visit, challenge: Challenge) -> SavedGame | None:
    return await games.open_in(reader, visit.user_id, challenge.slot, visit.now)


async def count_game(transaction: Transaction, ended: SavedGame) -> None:
    entry, last = (
        await store.entry_of(transaction, ended.contest_id, ended.user_id),
        ended.game.last,
    )
    is_attempt = last.moves or ended.status is Status.GAVE_UP  # opening it alone uses no attempt
    if entry and is_attempt:
        entry = entry.after_game(last, ended.par, ended.time_ms, ended.ended_at or 0)
        await store.store_entry(transaction, ended.contest_id, entry)


async def close_early(visit: Visit, challenge_id: int) -> Challenge:
    """From now on, nothing more can be begun. `settle` does the rest."""
    async with locked(visit.database, challenge_id) as (transaction, challenge):
        if challenge.is_open(visit.now):
            await store.move_deadline(transaction, challenge, visit.now)
            await store.set_stage(transaction, challenge_id, Stage.CLOSED)
        return await load(transaction, challenge_id)


async def settle(database: Database, challenge: Challenge, now: int) -> Challenge:
    """If its time is up, end its games in batches short enough that nobody's move waits for them.

    Returns the challenge as it then stands. It can be cut off and run again at any point.
    """
    while not challenge.is_open(now):
        async with locked(database, challenge.id, patient=True) as (transaction, challenge):
            if challenge.is_open(now):
                break  # it has just been extended
            if challenge.stage is Stage.OPEN:
                await store.set_stage(transaction, challenge.id, Stage.CLOSED)
                challenge = challenge._replace(stage=Stage.CLOSED)
            batch = await store.unfinished_games(transaction, challenge.id, now, GAMES_PER_BATCH)
            for saved in batch:
                await saved_games.finish(transaction, saved, Status.EXPIRED, challenge.deadline)
            if len(batch) < GAMES_PER_BATCH:
                await _drop_unconfirmable(transaction, challenge, now)
                break
    return challenge


async def _drop_unconfirmable(transaction: Transaction, challenge: Challenge, now: int) -> None:
    """Those for which there is no time or no attempt left. The rest are looked at again."""
    for hand_in in await hand_in_store.of_challenge(transaction, challenge.id):
        if hand_in.confirmed:
            continue
        too_late = challenge.confirm_by(hand_in, now) + LATENESS_MS
        if now >= too_late or await only_attempt(transaction, challenge, hand_in.user_id):
            await hand_in_store.give_up_on(transaction, hand_in, Mark.NEVER_CONFIRMED)
        else:
            await due.add(transaction, CHALLENGES, challenge.id, too_late)


async def is_final(reader: Reader, challenge: Challenge, now: int) -> bool:
    """Whether it has closed, and no solution is left that could change the standings."""
    if challenge.is_open(now):
        return False
    return all(each.late for each in await hand_in_store.of_challenge(reader, challenge.id))
