"""The one place where a game finishes, and its result is posted to whatever it counts for."""

from collections.abc import Awaitable, Callable

from db import challenges, dailies, drills, games, races, scores
from db.engine.database import Transaction
from db.games import SavedGame
from db.players import Player, remember_name
from hanoi import periods
from hanoi.challenge import Mark
from hanoi.game import Status
from hanoi.kinds import Counts
from hanoi.scoring import season_points


async def finish(
    transaction: Transaction,
    saved: SavedGame,
    status: Status,
    at: int,
    player: Player | None = None,
) -> SavedGame:
    """Raises `Stale` if it has already finished. `player` is given when they ended it."""
    ended = saved._replace(status=status, ended_at=at)
    await games.store_ending(transaction, ended)
    if post := _RESULTS.get(ended.terms.counts_for):
        await post(transaction, ended, player)
    return ended


def tower_board_of(saved: SavedGame, period: str) -> scores.Board:
    puzzle = saved.game.puzzle
    return scores.Board(saved.guild_id, scores.tower_board(puzzle.rules, puzzle.discs), period)


async def post_daily(transaction: Transaction, won: SavedGame, guild_ids: list[int]) -> None:
    assert won.day and won.ended_at
    days = [scores.Board(guild, scores.DAILY, won.day.isoformat()) for guild in guild_ids]
    seasons = [scores.Board(guild, scores.SEASON, periods.month(won.day)) for guild in guild_ids]
    moves, at = won.game.last.moves, won.ended_at
    await scores.offer_result(transaction, days, won.user_id, moves, won.time_ms, at)
    await scores.add_points(transaction, seasons, won.user_id, season_points(moves, won.par), at)


async def post_rating(
    transaction: Transaction, user_id: int, rated: drills.Rated, guild_ids: list[int]
) -> None:
    if not rated.rating.is_provisional:
        boards = [scores.Board(guild, scores.RATING, periods.ALL_TIME) for guild in guild_ids]
        await scores.set_points(transaction, boards, user_id, rated.rating.points, rated.at)


async def _tower(transaction: Transaction, ended: SavedGame, player: Player | None) -> None:
    if ended.won_unaided and ended.ended_at and player and player.ranked:
        boards = [tower_board_of(ended, period) for period in periods.containing(ended.ended_at)]
        await remember_name(transaction, player)
        await scores.offer_result(
            transaction, boards, ended.user_id, ended.game.last.moves, ended.time_ms, ended.ended_at
        )


async def _daily(transaction: Transaction, ended: SavedGame, _: Player | None) -> None:
    if ended.won_unaided:
        await post_daily(transaction, ended, await dailies.servers_of(transaction, ended.user_id))


async def _race(transaction: Transaction, ended: SavedGame, _: Player | None) -> None:
    await races.store_result(transaction, ended)


async def _challenge(transaction: Transaction, ended: SavedGame, _: Player | None) -> None:
    challenge_id, moves = ended.contest_id or 0, ended.game.last.moves
    entry = await challenges.entry_of(transaction, challenge_id, ended.user_id)
    is_attempt = moves or ended.status is Status.GAVE_UP  # only looking is not
    if entry and is_attempt:
        solved = Mark.OPTIMAL if ended.is_perfect else Mark.SOLVED
        mark = solved if ended.status is Status.WON else Mark.UNFINISHED
        entry = entry.after(mark, moves, ended.time_ms, ended.ended_at or 0)
        await challenges.store_entry(transaction, challenge_id, entry)


async def _rating(transaction: Transaction, ended: SavedGame, _: Player | None) -> None:
    before = await drills.rating_of(transaction, ended.user_id)
    after = before.after(await drills.difficulty_of(transaction, ended.id), won=ended.is_perfect)
    rated = drills.Rated(after, after.points - before.points, ended.ended_at or 0)
    await drills.store_result(transaction, ended.id, rated, won=ended.is_perfect)
    guild_ids = await dailies.servers_of(transaction, ended.user_id)
    await post_rating(transaction, ended.user_id, rated, guild_ids)


_RESULTS: dict[Counts, Callable[[Transaction, SavedGame, Player | None], Awaitable[None]]] = {
    Counts.TOWER_BOARDS: _tower,
    Counts.DAILY_BOARDS: _daily,
    Counts.RACE: _race,
    Counts.CHALLENGE: _challenge,
    Counts.RATING: _rating,
}
