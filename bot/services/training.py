"""Training: dealing the next puzzle, and a player's progress."""

from typing import NamedTuple

from bot.services.games import fair_play, membership, saved_games
from bot.services.visit import Visit
from db import games
from db import training as training_store
from db.engine.database import Reader, Stale
from db.games import SavedGame
from hanoi import Puzzle, Rules
from hanoi.contests.rating import Rating, performance
from hanoi.contests.training import (
    NOT_REPEATED,
    REMEMBERED,
    Trainee,
    TrainingPuzzle,
    difficulty_for,
    next_puzzle,
)
from hanoi.play.kinds import TERMS, Kind

_CHARTED = 100  # how many ratings the chart in /hanoi stats shows
_FEWEST_TO_JUDGE_BY = 3  # puzzles under a set of rules, before it can be strongest or weakest


class TrainingProgress(NamedTuple):
    rating: Rating
    history: list[int]
    puzzles: int
    wins: int
    strongest_first: list[Rules]


async def open_puzzle(visit: Visit, chosen: Rules | None, *, as_before: bool = False) -> SavedGame:
    """Deal a puzzle, or resume the open one. `as_before` keeps to the rules last chosen."""
    old = await _open_game(visit)
    is_unrated = old and old.kind is not Kind.TRAINING
    if not old or (is_unrated and chosen not in (None, old.game.puzzle.rules)):
        if as_before:
            chosen = await training_store.chosen_rules(visit.database, visit.user_id)
        try:
            return await _deal(visit, old, chosen)
        except (Stale, fair_play.Spoiler):
            # Either can mean that they asked twice at once, and the other request dealt first.
            if not (old := await _open_game(visit)):
                raise
    async with visit.database.transaction() as transaction:
        await membership.enter(transaction, visit)
        await games.touch(transaction, old, visit.moment)
    return old


async def _deal(visit: Visit, old: SavedGame | None, chosen: Rules | None) -> SavedGame:
    trainee = await _trainee(visit.database, visit.user_id)

    async def deal() -> tuple[Puzzle, TrainingPuzzle]:
        nonlocal trainee
        dealt = await visit.workers.quick.run(visit.user_id, next_puzzle, trainee, chosen)
        if dealt.is_second_chance:  # if fair play refuses it, the next deal must be another
            others = [past for past in trainee.recent if past.puzzle != dealt.puzzle]
            trainee = trainee._replace(recent=others)
        return dealt.puzzle, dealt

    dealt = await fair_play.spoiling_nothing(visit, deal)
    unrated = Kind.SECOND_CHANCE if dealt.is_second_chance else Kind.WARM_UP
    kind = Kind.TRAINING if dealt.difficulty else unrated
    new = saved_games.unsaved(visit, kind, dealt.puzzle, dealt.par)
    async with visit.database.transaction() as transaction:
        await membership.enter(transaction, visit)
        new = await saved_games.replace(transaction, visit, old, new)
        await training_store.add(transaction, visit.user_id, new.id, dealt, chosen=bool(chosen))
        return new


async def _trainee(reader: Reader, user_id: int) -> Trainee:
    records = await training_store.records(reader, user_id)
    return Trainee(
        rating=(await training_store.rating_of(reader, user_id)).points,
        rated={rules: record.puzzles for rules, record in records.items()},
        recent=await training_store.recent(reader, user_id, REMEMBERED),
        seen=await training_store.rated_puzzles(reader, user_id, NOT_REPEATED),
    )


async def puzzles_until_settled(reader: Reader, user_id: int) -> int:
    """About how many more rated puzzles get a player onto the ratings board. 0 once settled."""
    rating = await training_store.rating_of(reader, user_id)
    return rating.puzzles_until_settled(difficulty_for(rating.points))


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


async def _open_game(visit: Visit) -> SavedGame | None:
    return await games.open_in(visit.database, visit.user_id, TERMS[Kind.TRAINING].slot, visit.now)
