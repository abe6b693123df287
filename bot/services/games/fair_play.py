"""Keeps a contest's puzzle from being solved for someone who has yet to finish it."""

from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import timedelta
from functools import partial
from typing import NamedTuple, TypeVar

from bot.jobs.memo import Memo
from bot.services.visit import Visit
from db import challenge as challenge_store
from db import daily as daily_store
from db import games
from db import race as race_store
from db import sprint as sprint_store
from db.engine.database import StoreUnavailable
from db.games import SavedGame
from hanoi import HanoiError, Puzzle
from hanoi.dealing.spoilers import gives_away, might_give_away
from hanoi.play.game import Status
from hanoi.play.kinds import TERMS, Kind

T = TypeVar("T")

_DEALS = 10

_verdicts: Memo[bool] = Memo(1000)


class Spoiler(HanoiError):
    """Answering would help someone with a contest that they have yet to finish."""


class _Contest(NamedTuple):
    kind: Kind
    puzzle: Puzzle
    attempt: SavedGame | None
    may_enter: bool = True

    @property
    def can_still_be_played(self) -> bool:
        return self.attempt.status is Status.PLAYING if self.attempt else self.may_enter


async def guard(visit: Visit, asked: Puzzle) -> bool:
    """Whether a puzzle's answer must be private. Raises `Spoiler` if it mustn't be given at all."""
    if asked.ends_in_a_tower:
        return False  # so that no contest ever gets in the way of a plain game
    try:
        spoiled = [
            each async for each in _live_contests(visit) if await _would_spoil(visit, asked, each)
        ]
    except StoreUnavailable:
        return False  # nobody can play a contest now, and solving must go on
    for contest in spoiled:
        if contest.can_still_be_played:
            raise Spoiler(TERMS[contest.kind].spoiler_refusal)
    return bool(spoiled)


async def spoiling_nothing(visit: Visit, deal: Callable[[], Awaitable[tuple[Puzzle, T]]]) -> T:
    """Call `deal` until its puzzle gives away none of the player's contests."""
    for redeals_left in reversed(range(_DEALS)):
        puzzle, dealt = await deal()
        try:
            await guard(visit, puzzle)
            break
        except Spoiler:
            if not redeals_left:
                raise
    return dealt


async def _live_contests(visit: Visit) -> AsyncIterator[_Contest]:
    database, yesterday = visit.database, visit.today - timedelta(days=1)
    attempts = await daily_store.attempts(database, visit.user_id, yesterday, visit.now)
    for day, puzzle, _ in await daily_store.between(database, yesterday, visit.today):
        yield _Contest(Kind.DAILY, puzzle, attempts.get(day), may_enter=day == visit.today)
    for race in await race_store.running_for(database, visit.user_id, visit.now):
        played = await race_store.games_in(database, race.id, visit.now)
        yield _Contest(Kind.RACE, race.puzzle, played.get(visit.user_id))
    for challenge in await challenge_store.open_to(
        database, visit.guild_id, visit.user_id, visit.now
    ):
        if challenge.is_secret:  # until it closes, even from those who have finished
            entry = await challenge_store.entry_of(database, challenge.id, visit.user_id)
            yield _Contest(Kind.CHALLENGE, (entry or challenge).puzzle, None)
    for run in await sprint_store.runs_under_way(database, visit.user_id, visit.now):
        for each in (await sprint_store.series_of(database, run.sprint_id))[run.played :]:
            yield _Contest(Kind.SPRINT, each.puzzle, None)
    training = await games.open_in(database, visit.user_id, TERMS[Kind.TRAINING].slot, visit.now)
    if training and training.terms.contest:
        yield _Contest(Kind.TRAINING, training.game.puzzle, training)


async def _would_spoil(visit: Visit, asked: Puzzle, contest: _Contest) -> bool:
    if not might_give_away(asked, contest.puzzle):
        return False
    reached = contest.attempt.game.last.position if contest.attempt else contest.puzzle.start
    question = (asked, contest.puzzle, reached)
    work = partial(visit.workers.quick.run, visit.user_id, gives_away, *question)
    return await _verdicts.get(question, work)
