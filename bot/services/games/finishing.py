"""Ends a game of any kind, and stores its result on whatever board or contest it counts for."""

from collections.abc import Awaitable, Callable

from db import challenge as challenge_store
from db import daily as daily_store
from db import games
from db import leaderboard as leaderboard_store
from db import race as race_store
from db import training as training_store
from db.engine.database import Transaction
from db.games import SavedGame
from db.leaderboard import DAILY, RATING, SEASON, Board
from db.players import Player, remember_name
from hanoi.contests import periods
from hanoi.contests.scoring import season_points
from hanoi.play.game import Status
from hanoi.play.kinds import Counts


async def finish(
    transaction: Transaction,
    saved: SavedGame,
    status: Status,
    at: int,
    player: Player | None = None,
) -> SavedGame:
    """Raises `Stale` if it has already finished. Give `player` if they ended it themselves."""
    ended = saved._replace(status=status, ended_at=at)
    await games.store_ending(transaction, ended)
    if post := _RESULTS.get(ended.terms.counts_for):
        await post(transaction, ended, player)
    return ended


def tower_board_of(saved: SavedGame, period: str) -> Board:
    puzzle = saved.game.puzzle
    return Board(saved.guild_id, leaderboard_store.tower_board(puzzle.rules, puzzle.discs), period)


async def post_daily(transaction: Transaction, won: SavedGame, guild_ids: list[int]) -> None:
    assert won.day and won.ended_at
    days = [Board(guild, DAILY, won.day.isoformat()) for guild in guild_ids]
    seasons = [Board(guild, SEASON, periods.month(won.day)) for guild in guild_ids]
    moves, at = won.game.last.moves, won.ended_at
    await leaderboard_store.offer_result(transaction, days, won.user_id, moves, won.time_ms, at)
    await leaderboard_store.add_points(
        transaction, seasons, won.user_id, season_points(moves, won.par), at
    )


async def post_rating(
    transaction: Transaction, user_id: int, rated: training_store.Rated, guild_ids: list[int]
) -> None:
    if not rated.rating.is_provisional:
        boards = [Board(guild, RATING, periods.ALL_TIME) for guild in guild_ids]
        await leaderboard_store.set_points(
            transaction, boards, user_id, rated.rating.points, rated.at
        )


async def _count_tower(transaction: Transaction, ended: SavedGame, player: Player | None) -> None:
    if ended.won_unaided and ended.ended_at and player and player.ranked:
        boards = [tower_board_of(ended, period) for period in periods.containing(ended.ended_at)]
        await remember_name(transaction, player)
        await leaderboard_store.offer_result(
            transaction, boards, ended.user_id, ended.game.last.moves, ended.time_ms, ended.ended_at
        )


async def _count_daily(transaction: Transaction, ended: SavedGame, _: Player | None) -> None:
    if ended.won_unaided:
        await post_daily(
            transaction, ended, await daily_store.servers_of(transaction, ended.user_id)
        )


async def _count_race(transaction: Transaction, ended: SavedGame, _: Player | None) -> None:
    await race_store.store_result(transaction, ended)


async def _count_challenge(transaction: Transaction, ended: SavedGame, _: Player | None) -> None:
    challenge_id, last = ended.challenge_id or 0, ended.game.last
    entry = await challenge_store.entry_of(transaction, challenge_id, ended.user_id)
    is_attempt = last.moves or ended.status is Status.GAVE_UP  # opening it alone uses no attempt
    if entry and is_attempt:
        entry = entry.after_game(last, ended.par, ended.time_ms, ended.ended_at or 0)
        await challenge_store.store_entry(transaction, challenge_id, entry)


async def _count_rating(transaction: Transaction, ended: SavedGame, _: Player | None) -> None:
    before = await training_store.rating_of(transaction, ended.user_id)
    after = before.after(
        await training_store.difficulty_of(transaction, ended.id), won=ended.is_perfect
    )
    rated = training_store.Rated(after, after.points - before.points, ended.ended_at or 0)
    await training_store.store_result(transaction, ended.id, rated, won=ended.is_perfect)
    guild_ids = await daily_store.servers_of(transaction, ended.user_id)
    await post_rating(transaction, ended.user_id, rated, guild_ids)


_RESULTS: dict[Counts, Callable[[Transaction, SavedGame, Player | None], Awaitable[None]]] = {
    Counts.TOWER_BOARDS: _count_tower,
    Counts.DAILY_BOARDS: _count_daily,
    Counts.RACE: _count_race,
    Counts.CHALLENGE: _count_challenge,
    Counts.RATING: _count_rating,
}
