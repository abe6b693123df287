"""Training: dealing the next puzzle, rating it, and a player's progress."""

from typing import NamedTuple

from bot.games import fair_play, saved_games
from bot.visit import Visit
from cogs.training import store
from cogs.training.rating import Rating
from cogs.training.rules import (
    NOT_REPEATED,
    RATING,
    REMEMBERED,
    SECOND_CHANCE,
    TRAINING,
    WARM_UP,
    ThemeRecord,
    Trainee,
    TrainingPuzzle,
    difficulty_for,
    next_puzzle,
    theme_records,
)
from db import games, scores
from db.engine.database import Reader, Stale, Transaction
from db.games import SavedGame
from db.players import servers_of
from db.scores import Board
from hanoi import Puzzle, Rules, periods

_CHARTED = 100  # how many rated puzzles the chart and the themes in /hanoi stats cover
_SUMMED_UP_EVERY = 10  # rated puzzles


class TrainingProgress(NamedTuple):
    rating: Rating
    history: list[int]
    puzzles: int
    wins: int
    themes: list[ThemeRecord]  # the weakest first


async def open_puzzle(visit: Visit, chosen: Rules | None, *, as_before: bool = False) -> SavedGame:
    """Deal a puzzle, or resume the open one. `as_before` keeps to the rules last chosen."""
    old = await open_game(visit)
    is_unrated = old and old.kind != TRAINING
    if not old or (is_unrated and chosen not in (None, old.game.puzzle.rules)):
        if as_before:
            chosen = await store.chosen_rules(visit.database, visit.user_id)
        try:
            return await _deal(visit, old, chosen)
        except Stale:  # they asked twice at once, and the other request dealt first
            if not (old := await open_game(visit)):
                raise
    async with visit.database.transaction() as transaction:
        await saved_games.enter_server(transaction, visit)
        await games.touch(transaction, old, visit.moment)
    return old


async def _deal(visit: Visit, old: SavedGame | None, chosen: Rules | None) -> SavedGame:
    trainee = await _trainee(visit.database, visit.user_id)

    async def deal() -> tuple[Puzzle, TrainingPuzzle]:
        nonlocal trainee
        dealt = await visit.workers.quick.run(visit.user_id, next_puzzle, trainee, chosen)
        # If it turns out to be a live secret, the next deal must be another.
        trainee = trainee._replace(seen=[*trainee.seen, dealt.puzzle])
        return dealt.puzzle, dealt

    dealt = await fair_play.avoiding_secrets(visit, deal)
    unrated = SECOND_CHANCE if dealt.is_second_chance else WARM_UP
    kind = TRAINING if dealt.difficulty else unrated
    new = saved_games.unsaved(visit, kind, dealt.puzzle, dealt.par, TRAINING)
    async with visit.database.transaction() as transaction:
        await saved_games.enter_server(transaction, visit)
        new = await saved_games.replace(transaction, visit, old, new)
        await store.add(transaction, visit.user_id, new.id, dealt, chosen=bool(chosen))
        return new


async def _trainee(reader: Reader, user_id: int) -> Trainee:
    records = await store.records(reader, user_id)
    return Trainee(
        rating=(await store.rating_of(reader, user_id)).points,
        rated={rules: record.puzzles for rules, record in records.items()},
        recent=await store.recent(reader, user_id, REMEMBERED),
        seen=await store.rated_puzzles(reader, user_id, NOT_REPEATED),
    )


async def puzzles_until_settled(reader: Reader, user_id: int) -> int:
    """About how many more rated puzzles get a player onto the ratings board. 0 once settled."""
    rating = await store.rating_of(reader, user_id)
    return rating.puzzles_until_settled(difficulty_for(rating.points))


async def progress_of(reader: Reader, user_id: int) -> TrainingProgress | None:
    if not (results := await store.results(reader, user_id, _CHARTED)):
        return None
    records = await store.records(reader, user_id)
    history = [each.rating.points for each in results]
    return TrainingProgress(
        rating=results[-1].rating,
        history=[history[0] - results[0].change, *history],
        puzzles=sum(each.puzzles for each in records.values()),
        wins=sum(each.wins for each in records.values()),
        themes=theme_records((await store.stretch(reader, user_id, _CHARTED)).puzzles),
    )


async def stretch_ended_by(reader: Reader, rated: SavedGame) -> store.Stretch | None:
    """The last ten rated puzzles, if this was a tenth."""
    if await store.place_of(reader, rated.user_id, rated.id) % _SUMMED_UP_EVERY:
        return None
    return await store.stretch(reader, rated.user_id, _SUMMED_UP_EVERY, up_to=rated.id)


async def rate(transaction: Transaction, ended: SavedGame) -> None:
    before = await store.rating_of(transaction, ended.user_id)
    after = before.after(await store.difficulty_of(transaction, ended.id), won=ended.is_perfect)
    rated = store.Rated(after, after.points - before.points, ended.ended_at or 0)
    await store.store_result(transaction, ended.id, rated, won=ended.is_perfect)
    await put_on_the_boards(
        transaction, ended.user_id, rated, await servers_of(transaction, ended.user_id)
    )


async def put_on_the_boards(
    transaction: Transaction, user_id: int, rated: store.Rated, guild_ids: list[int]
) -> None:
    if not rated.rating.is_provisional:
        boards = [Board(guild, RATING, periods.ALL_TIME) for guild in guild_ids]
        await scores.set_points(transaction, boards, user_id, rated.rating.points, rated.at)


async def open_game(visit: Visit) -> SavedGame | None:
    return await games.open_in(visit.database, visit.user_id, TRAINING, visit.now)
