"""What an entrant does in a challenge: see their puzzle, play it, or hand in a solution."""

from bot.services.games import saved_games, solutions
from bot.services.visit import Visit
from db import challenge as challenge_store
from db import games
from db.engine.database import Reader, Transaction
from db.games import SavedGame
from db.players import remember_name
from hanoi import HanoiError, OverLimit
from hanoi.contests.challenge import (
    MAX_ENTRANTS,
    Challenge,
    ChallengeEntry,
    Deal,
    Mark,
    another_like,
)
from hanoi.play.checking import Verdict
from hanoi.play.kinds import TERMS, Kind

_NOT_REPEATED = 200


async def load(reader: Reader, challenge_id: int) -> Challenge:
    if not (challenge := await challenge_store.load(reader, challenge_id)):
        raise HanoiError("That challenge is no longer stored. /hanoi challenges lists the rest.")
    return challenge


async def enter(visit: Visit, challenge: Challenge) -> ChallengeEntry:
    """The player's entry, made now if they have none. Their clock starts with it."""
    if entry := await challenge_store.entry_of(visit.database, challenge.id, visit.user_id):
        return entry
    challenge.check_may_attempt(None, visit.now)
    puzzle = challenge.puzzle
    if challenge.deal is Deal.INDIVIDUAL:
        others = await challenge_store.entries(visit.database, challenge.id, _NOT_REPEATED)
        taken = [each.puzzle for each in others]
        puzzle = await visit.workers.quick.run(visit.user_id, another_like, puzzle, taken)
    new = ChallengeEntry(visit.user_id, visit.player.name, puzzle, visit.now, visit.now)
    async with visit.database.transaction() as transaction:
        await transaction.lock(challenge.id)
        return await _entered(transaction, visit, challenge, new)


async def open_game(visit: Visit, challenge: Challenge) -> SavedGame:
    """Begin an attempt by taps, or resume the one under way."""
    await enter(visit, challenge)
    async with visit.database.transaction() as transaction:
        await transaction.lock(challenge.id)
        challenge = await load(transaction, challenge.id)  # it may just have been closed early
        entry = await challenge_store.entry_of(transaction, challenge.id, visit.user_id)
        challenge.check_may_attempt(entry, visit.now)
        assert entry
        if saved := await _under_way(transaction, visit, challenge):
            await games.touch(transaction, saved, visit.moment)
            return saved
        new = saved_games.unsaved(visit, Kind.CHALLENGE, entry.puzzle, challenge.par)._replace(
            challenge_id=challenge.id, deadline=challenge.deadline, started_at=entry.entered_at
        )
        return await games.add(transaction, new, visit.moment)


async def check_may_hand_in(reader: Reader, visit: Visit, challenge: Challenge) -> ChallengeEntry:
    """Returns the player's entry, or the one that handing in would make."""
    entry = await challenge_store.entry_of(reader, challenge.id, visit.user_id)
    challenge.check_may_attempt(entry, visit.now)
    if not entry and challenge.deal is Deal.INDIVIDUAL:
        raise HanoiError("Everyone has their own puzzle. Get yours first, with Play or As text.")
    saved = await _under_way(reader, visit, challenge)
    if saved and saved.game.last.moves and challenge.one_attempt:
        raise HanoiError("You began your one attempt by taps. Press Play to finish it.")
    return entry or ChallengeEntry(
        visit.user_id, visit.player.name, challenge.puzzle, visit.now, visit.now
    )


async def hand_in(
    visit: Visit, challenge: Challenge, moves: str | bytes
) -> tuple[ChallengeEntry, Verdict]:
    """It counts if it was sent before the deadline, however long it then waits to be judged."""
    entry = await check_may_hand_in(visit.database, visit, challenge)
    verdict = await solutions.marking_of(visit, entry.puzzle, moves, secret=challenge.is_secret)
    async with visit.database.transaction() as transaction:
        await transaction.lock(challenge.id)
        entry = await check_may_hand_in(transaction, visit, challenge)
        entry = await _entered(transaction, visit, challenge, entry)
        if challenge.one_attempt and (unused := await _under_way(transaction, visit, challenge)):
            await saved_games.set_aside(transaction, visit, unused)
        entry = entry.after(Mark[verdict.outcome.name], verdict.played, None, visit.now)
        await challenge_store.store_entry(transaction, challenge.id, entry)
    return entry, verdict


async def _entered(
    transaction: Transaction, visit: Visit, challenge: Challenge, new: ChallengeEntry
) -> ChallengeEntry:
    await remember_name(transaction, visit.player)
    if entry := await challenge_store.entry_of(transaction, challenge.id, visit.user_id):
        return entry
    if (await challenge_store.tally(transaction, challenge.id))[0] >= MAX_ENTRANTS:
        raise OverLimit(f"That challenge is full: it holds {MAX_ENTRANTS:,}.")
    await challenge_store.store_entry(transaction, challenge.id, new)
    return new


async def _under_way(reader: Reader, visit: Visit, challenge: Challenge) -> SavedGame | None:
    slot = TERMS[Kind.CHALLENGE].slot.format(challenge_id=challenge.id)
    return await games.open_in(reader, visit.user_id, slot, visit.now)
