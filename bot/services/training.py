"""Training: dealing the next puzzle, another try at one, and a player's progress."""

from contextlib import suppress
from typing import NamedTuple

from bot.services.games import fair_play, membership, saved_games
from bot.services.visit import Visit
from db import games
from db import training as training_store
from db.engine.database import Reader, Stale
from db.games import SavedGame
from hanoi import Puzzle, Rules
from hanoi.contests.rating import Rating, performance
from hanoi.contests.training import TrainingPuzzle, next_puzzle
from hanoi.play.kinds import TERMS, Kind

_NOT_REPEATED = 30
_CHARTED = 100
_FEWEST_TO_JUDGE_BY = 3


class TrainingProgress(NamedTuple):
    rating: Rating
    history: list[int]
    puzzles: int
    wins: int
    strongest_first: list[Rules]


async def open_puzzle(visit: Visit, chosen: Rules | None, *, as_before: bool = False) -> SavedGame:
    """Deal a puzzle, or resume the open one. `as_before` keeps to the rules last chosen."""
    old = await _open(visit, Kind.TRAINING)
    may_skip = old and old.kind is Kind.WARM_UP and chosen not in (None, old.game.puzzle.rules)
    if not old or may_skip:
        with suppress(Stale):  # they asked twice at once
            return await _deal(visit, old, chosen, as_before)
        if not (old := await _open(visit, Kind.TRAINING)):
            raise Stale
    async with visit.database.transaction() as transaction:
        await membership.enter(transaction, visit)
        await games.touch(transaction, old, visit.moment)
    return old


async def _deal(
    visit: Visit, old: SavedGame | None, chosen: Rules | None, as_before: bool
) -> SavedGame:
    database, user_id = visit.database, visit.user_id
    rating = await training_store.rating_of(database, user_id)
    rated = {
        rules: each.puzzles
        for rules, each in (await training_store.records(database, user_id)).items()
    }
    recent = await training_store.recent(database, user_id, _NOT_REPEATED)
    if as_before and recent and recent[0].chosen:
        chosen = recent[0].puzzle.rules

    async def deal() -> tuple[Puzzle, TrainingPuzzle]:
        request = (rating.points, rated, chosen, [each.puzzle for each in recent])
        dealt = await visit.workers.quick.run(user_id, next_puzzle, *request)
        return dealt.puzzle, dealt

    dealt = await fair_play.spoiling_nothing(visit, deal)
    kind = Kind.TRAINING if dealt.difficulty else Kind.WARM_UP
    new = saved_games.unsaved(visit, kind, dealt.puzzle, dealt.par)
    async with database.transaction() as transaction:
        await membership.enter(transaction, visit)
        new = await saved_games.replace(transaction, visit, old, new)
        await training_store.add(transaction, user_id, new.id, dealt, chosen=bool(chosen))
        return new


async def try_again(visit: Visit, game_id: int) -> SavedGame:
    """The same puzzle, unrated."""
    ended, old = await saved_games.own(visit, game_id), await _open(visit, Kind.PRACTICE)
    if old and old.game.puzzle == ended.game.puzzle:
        return await saved_games.resume(visit, old)
    new = saved_games.unsaved(visit, Kind.PRACTICE, ended.game.puzzle, ended.par)
    async with visit.database.transaction() as transaction:
        return await saved_games.replace(transaction, visit, old, new)


async def progress_of(reader: Reader, user_id: int) -> TrainingProgress | None:
    if not (results := await training_store.results(reader, user_id, _CHARTED)):
        return None
    records = await training_store.records(reader, user_id)
    strength = {
        rules: performance(total_difficulty / puzzles, wins, puzzles)
        for rules, (puzzles, wins, total_difficulty) in records.items()
        if puzzles >= _FEWEST_TO_JUDGE_BY
    }
    history = [each.rating.points for each in results]
    return TrainingProgress(
        rating=results[-1].rating,
        history=[history[0] - results[0].change, *history],
        puzzles=sum(each.puzzles for each in records.values()),
        wins=sum(each.wins for each in records.values()),
        strongest_first=sorted(strength, key=strength.__getitem__, reverse=True),
    )


async def _open(visit: Visit, kind: Kind) -> SavedGame | None:
    return await games.open_in(visit.database, visit.user_id, TERMS[kind].slot, visit.now)
