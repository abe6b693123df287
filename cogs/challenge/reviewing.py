"""The game behind an entry's Review.

A hand-in is played out as a game when its review is first asked for, so that it has all that a
game's review has. That game is stored as a replaced one, which no history, figure or board counts,
and which is deleted after a month.
"""

from bot.games import saved_games
from bot.visit import Visit
from cogs.challenge import store
from cogs.challenge.rules import CHALLENGE, Challenge, ChallengeEntry
from db import games
from hanoi.attempt import Attempt
from hanoi.play.game import Status
from hanoi.position import PEG_LETTERS


async def has_review(visit: Visit, challenge: Challenge, entry: ChallengeEntry) -> bool:
    return entry.kept_moves is not None or bool(await _played_game(visit, challenge, entry))


async def game_of(visit: Visit, challenge: Challenge, entry: ChallengeEntry) -> int | None:
    if entry.kept_moves is None or not entry.hand_in_id:
        return await _played_game(visit, challenge, entry)
    new = saved_games.unsaved(visit, CHALLENGE, entry.puzzle, challenge.par, "hand-in")
    new = new._replace(id=entry.hand_in_id, contest_id=challenge.id, private=True)
    steps = new.game.play([_attempt(*move) for move in entry.kept_moves.split()], typed=True)
    async with visit.database.transaction() as transaction:
        await transaction.lock(visit.user_id)
        if not await games.load(transaction, new.id, visit.now):
            saved = await saved_games.add(transaction, visit, new)
            if steps:
                saved = await games.add_steps(transaction, saved, steps, visit.moment)
            ended = saved._replace(status=Status.REPLACED, ended_at=visit.now)
            await games.store_ending(transaction, ended)  # `finish` would count another attempt
    return new.id


def _attempt(source: str, target: str) -> Attempt:
    return Attempt(PEG_LETTERS.index(source), PEG_LETTERS.index(target))


async def _played_game(visit: Visit, challenge: Challenge, entry: ChallengeEntry) -> int | None:
    if entry.late:
        return None
    return await store.game_to_review(visit.database, challenge.id, entry.user_id)
