"""The end of a challenge: closing it, ending its games, and waiting for its last hand-ins."""

from bot.services.challenge import entering
from bot.services.games.finishing import finish
from bot.services.visit import Visit
from db import cards, challenge_hand_ins
from db import challenge as challenge_store
from db.cards import Place
from db.engine.database import Database, Reader
from hanoi.contests.challenge import Challenge, Stage
from hanoi.contests.periods import MINUTE
from hanoi.play.game import Status

GAMES_PER_BATCH = 25
# What someone did just in time may reach the store this much later.
_LATENESS_MS = 15_000
_LONGEST_RETRY_MS = 10 * MINUTE


async def close_early(visit: Visit, challenge_id: int) -> Challenge:
    """From now on, nothing more can be begun. `settle` does the rest."""
    async with visit.database.transaction() as transaction:
        if (await entering.lock(transaction, challenge_id)).is_open(visit.now):
            await challenge_store.move_deadline(transaction, challenge_id, visit.now)
            await challenge_store.set_stage(transaction, challenge_id, Stage.CLOSED)
        return await entering.load(transaction, challenge_id)


async def settle(database: Database, challenge: Challenge, now: int) -> Challenge:
    """If its time is up, end its games in batches short enough that nobody's move waits for them.

    Returns the challenge as it then stands. It can be cut off and run again at any point.
    """
    while not challenge.is_open(now):
        async with database.transaction(patient=True) as transaction:
            challenge = await entering.lock(transaction, challenge.id)
            if challenge.is_open(now):
                break  # it has just been extended
            if challenge.stage is Stage.OPEN:
                await challenge_store.set_stage(transaction, challenge.id, Stage.CLOSED)
                challenge = challenge._replace(stage=Stage.CLOSED)
            batch = await challenge_store.unfinished_games(
                transaction, challenge.id, now, GAMES_PER_BATCH
            )
            for saved in batch:
                await finish(transaction, saved, Status.EXPIRED, challenge.deadline)
            if len(batch) < GAMES_PER_BATCH:
                await challenge_hand_ins.delete_unconfirmable(
                    transaction, challenge.id, is_time_up=now >= challenge.confirm_by + _LATENESS_MS
                )
                break
    return challenge


async def is_final(reader: Reader, challenge: Challenge, now: int) -> bool:
    """Whether it has closed, and no solution is left that could change the standings."""
    if challenge.is_open(now):
        return False
    return not await challenge_hand_ins.of_challenge(reader, challenge.id)


async def begin_update(database: Database, challenge: Challenge, now: int) -> Challenge:
    """Call this before redrawing the card. Unless `end_update` follows, it comes round again."""
    challenge = await settle(database, challenge, now)
    # The longer a closed challenge's card has resisted, the less often it is tried.
    pause = min(max(0, now - challenge.confirm_by) // 10, _LONGEST_RETRY_MS)
    await challenge_store.attend_at(database, challenge.id, now + pause)
    return challenge


async def is_podium_due(reader: Reader, challenge: Challenge, now: int) -> bool:
    return now >= challenge.deadline + _LATENESS_MS and await is_final(reader, challenge, now)


def podium_id(challenge: Challenge) -> int:
    """The subject under which its posted podium is kept up to date, as a second live card."""
    return -challenge.id


async def note_podium_begun(database: Database, challenge: Challenge) -> None:
    await challenge_store.set_stage(database, challenge.id, Stage.POSTING)


async def note_podium_done(database: Database, challenge: Challenge, posted: Place | None) -> None:
    async with database.transaction() as transaction:
        await challenge_store.set_stage(transaction, challenge.id, Stage.OVER)
        if posted:
            await cards.store(transaction, posted._replace(subject_id=podium_id(challenge)))


async def put_off(database: Database, challenge: Challenge, until: int) -> None:
    await challenge_store.attend_at(database, challenge.id, until)


async def end_update(database: Database, challenge_id: int, now: int) -> None:
    """Note that the card is up to date, and when the clock alone will next change anything."""
    challenge = await entering.load(database, challenge_id)
    due: int | None
    if challenge.stage is Stage.OPEN:
        due = challenge.deadline
    elif not await is_final(database, challenge, now):
        due = challenge.confirm_by + _LATENESS_MS
    elif challenge.stage is not Stage.OVER:
        due = challenge.deadline + _LATENESS_MS
    else:
        due = None
    await challenge_store.attend_next_at(database, challenge_id, due)
