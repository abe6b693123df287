"""Entering a challenge: getting one's puzzle, and playing it by taps."""

from bot.jobs.memo import Locks
from bot.services.games import saved_games
from bot.services.visit import Visit
from db import challenge as challenge_store
from db import challenge_hand_ins, games
from db.engine.database import Reader, Transaction
from db.games import SavedGame
from db.players import remember_name
from hanoi import HanoiError, OverLimit, Puzzle
from hanoi.contests.challenge import MAX_ENTRANTS, Challenge, ChallengeEntry, Deal
from hanoi.dealing.equals import equals_of
from hanoi.language.text import tr
from hanoi.play.kinds import TERMS, Kind

_dealing = Locks()


async def load(reader: Reader, challenge_id: int) -> Challenge:
    if not (challenge := await challenge_store.load(reader, challenge_id)):
        raise HanoiError(
            tr("That challenge is no longer stored. /hanoi challenges lists the rest.")
        )
    return challenge


async def lock(transaction: Transaction, challenge_id: int) -> Challenge:
    """The challenge as it now stands, which nothing else can change during the transaction."""
    await transaction.lock(challenge_id)
    return await load(transaction, challenge_id)


async def enter(visit: Visit, challenge: Challenge) -> ChallengeEntry:
    """The player's entry, made now if they have none. Their clock starts with it."""
    if entry := await challenge_store.entry_of(visit.database, challenge.id, visit.user_id):
        return entry
    await _deal_if_missing(visit, challenge)
    async with visit.database.transaction() as transaction:
        challenge = await lock(transaction, challenge.id)
        challenge.check_open(visit.now)
        return await find_or_add_entry(transaction, visit, challenge)


async def open_game(visit: Visit, challenge: Challenge) -> SavedGame:
    """Begin an attempt by taps, or resume the one under way."""
    await _deal_if_missing(visit, challenge)
    async with visit.database.transaction() as transaction:
        challenge = await lock(transaction, challenge.id)
        challenge.check_open(visit.now)
        entry = await find_or_add_entry(transaction, visit, challenge)
        await check_attempt_left(transaction, challenge, entry)
        if saved := await game_under_way(transaction, visit, challenge):
            await games.touch(transaction, saved, visit.moment)
            return saved
        new = saved_games.unsaved(visit, Kind.CHALLENGE, entry.puzzle, challenge.par)._replace(
            challenge_id=challenge.id, deadline=challenge.deadline, started_at=entry.entered_at
        )
        return await games.add(transaction, new, visit.moment)


async def find_or_add_entry(
    transaction: Transaction, visit: Visit, challenge: Challenge
) -> ChallengeEntry:
    """The caller must hold the challenge's lock."""
    await remember_name(transaction, visit.player)
    if entry := await challenge_store.entry_of(transaction, challenge.id, visit.user_id):
        return entry
    entered, _ = await challenge_store.tally(transaction, challenge.id)
    if entered >= MAX_ENTRANTS:
        raise OverLimit(tr("That challenge is full: it holds {entrants}.", entrants=MAX_ENTRANTS))
    puzzle = challenge.puzzle
    if challenge.deal is Deal.INDIVIDUAL:
        puzzle = await challenge_store.take_next_puzzle(transaction, challenge.id)
    entry = ChallengeEntry(visit.user_id, visit.player.name, puzzle, visit.now, visit.now)
    await challenge_store.store_entry(transaction, challenge.id, entry)
    return entry


async def check_attempt_left(reader: Reader, challenge: Challenge, entry: ChallengeEntry) -> None:
    if not challenge.one_attempt:
        return
    if entry.attempts:
        raise HanoiError(
            tr("You have used your one attempt. Its verdict: {verdict}.", verdict=entry.mark.label)
        )
    sent = await challenge_hand_ins.of_entrant(reader, challenge.id, entry.user_id)
    if any(each.confirmed for each in sent):
        raise HanoiError(
            tr("You have used your one attempt. It is stored, and waiting to be judged.")
        )


async def game_under_way(reader: Reader, visit: Visit, challenge: Challenge) -> SavedGame | None:
    slot = TERMS[Kind.CHALLENGE].slot.format(challenge_id=challenge.id)
    return await games.open_in(reader, visit.user_id, slot, visit.now)


async def deal_individual_puzzles(visit: Visit, model: Puzzle) -> list[Puzzle]:
    return await visit.workers.heavy.run(visit.user_id, equals_of, model, MAX_ENTRANTS)


async def _deal_if_missing(visit: Visit, challenge: Challenge) -> None:
    """A challenge that an earlier release made has no individual puzzles dealt ahead."""
    if challenge.deal is not Deal.INDIVIDUAL or challenge.puzzles:
        return
    challenge.check_open(visit.now)
    async with _dealing[challenge.id]:
        if (await load(visit.database, challenge.id)).puzzles:
            return
        puzzles = await deal_individual_puzzles(visit, challenge.puzzle)
        entries = await challenge_store.entries(visit.database, challenge.id)
        taken = {entry.puzzle for entry in entries}
        puzzles.sort(key=lambda puzzle: puzzle in taken)
        async with visit.database.transaction() as transaction:
            await challenge_store.add_puzzles(transaction, challenge.id, puzzles)
