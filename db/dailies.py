"""Daily puzzles, attempts at them, streaks and seasons."""

from datetime import date, timedelta
from typing import NamedTuple

from db import games, scores
from db.engine.database import Database, Reader, Transaction
from db.games import Kind, Moment, SavedGame
from db.players import Player, remember_name
from db.puzzles import puzzle_columns, puzzle_from
from hanoi import Puzzle, periods

FULL_POINTS = 10


class Daily(NamedTuple):
    day: date
    puzzle: Puzzle
    par: int


def closes_at(day: date) -> int:
    """An attempt begun on its day can be finished until the end of the next."""
    return periods.start_of(day) + 2 * periods.DAY


def season_points(saved: SavedGame) -> int:
    return max(1, FULL_POINTS - (saved.game.last.moves - saved.par))


async def load(reader: Reader, day: date) -> Daily | None:
    rows = await reader.fetch("SELECT * FROM dailies WHERE day = :day", day=day.isoformat())
    return Daily(day, puzzle_from(rows[0]), rows[0]["par"]) if rows else None


async def deal(database: Database, daily: Daily) -> Daily:
    """Store a day's puzzle unless another was first, and return the one that stands."""
    [row] = await database.write(
        """INSERT INTO dailies VALUES (:day, :rules, :start, :goal, :par)
           ON CONFLICT (day) DO UPDATE SET par = dailies.par RETURNING *""",
        **puzzle_columns(daily.puzzle),
        day=daily.day.isoformat(),
        par=daily.par,
    )
    return Daily(daily.day, puzzle_from(row), row["par"])


async def attempt(reader: Reader, user_id: int, day: date, now: int) -> SavedGame | None:
    condition = "games.user_id = :user_id AND day = :day"
    found = await games.where(reader, condition, now, user_id=user_id, day=day.isoformat())
    return found[0] if found else None


async def open_attempt(
    database: Database, player: Player, moment: Moment, daily: Daily
) -> SavedGame:
    """Begin or resume the player's one attempt, and enter them on this server's boards."""
    async with database.transaction() as transaction:
        await transaction.lock(player.user_id)
        if saved := await attempt(transaction, player.user_id, daily.day, moment.at):
            await games.touch(transaction, saved, moment)
        else:
            saved = games.unsaved(
                player.guild_id, player.user_id, Kind.DAILY, daily.puzzle, daily.par, moment.at
            )._replace(day=daily.day, deadline=closes_at(daily.day))
            await games.insert(transaction, saved, moment)
        if player.ranked:
            await _enter_server(transaction, player, daily.day, moment.at)
    return saved


async def _enter_server(transaction: Transaction, player: Player, today: date, now: int) -> None:
    await remember_name(transaction, player)
    who = {"user_id": player.user_id, "guild_id": player.guild_id, "now": now}
    if await transaction.fetch(
        """UPDATE daily_servers SET opened_at = :now
           WHERE user_id = :user_id AND guild_id = :guild_id RETURNING 1""",
        **who,
    ):
        return
    await transaction.fetch("INSERT INTO daily_servers VALUES (:user_id, :guild_id, :now)", **who)
    # Bring this season's results along, so that they are the same in every server.
    for saved in await games.where(
        transaction,
        "games.user_id = :user_id AND day >= :since",
        now,
        user_id=player.user_id,
        since=today.replace(day=1).isoformat(),
    ):
        if saved.won_unaided:
            await _post(transaction, saved, [player.guild_id])


async def post_result(transaction: Transaction, saved: SavedGame) -> None:
    sql = "SELECT guild_id FROM daily_servers WHERE user_id = :user_id"
    rows = await transaction.fetch(sql, user_id=saved.user_id)
    await _post(transaction, saved, [row["guild_id"] for row in rows])


async def _post(transaction: Transaction, saved: SavedGame, guild_ids: list[int]) -> None:
    assert saved.day is not None and saved.ended_at is not None
    days = [scores.Board(guild, scores.DAILY, saved.day.isoformat()) for guild in guild_ids]
    seasons = [scores.Board(guild, scores.SEASON, periods.month(saved.day)) for guild in guild_ids]
    moves, at = saved.game.last.moves, saved.ended_at
    await scores.offer_result(transaction, days, saved.user_id, moves, saved.time_ms, at)
    await scores.add_points(transaction, seasons, saved.user_id, season_points(saved), at)


async def has_entered(reader: Reader, guild_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM daily_servers WHERE user_id = :user_id AND guild_id = :guild_id"
    return bool(await reader.fetch(sql, user_id=user_id, guild_id=guild_id))


async def streak(reader: Reader, user_id: int, day: date) -> int:
    """Days in a row solved without a hint, up to `day`, or to the day before if it is unsolved."""
    rows = await reader.fetch(
        """SELECT day FROM games
           WHERE user_id = :user_id AND day <= :day AND status = 'won' AND hinted = 0""",
        user_id=user_id,
        day=day.isoformat(),
    )
    solved = {date.fromisoformat(row["day"]) for row in rows}
    last = day if day in solved else day - timedelta(days=1)
    length = 0
    while last - timedelta(days=length) in solved:
        length += 1
    return length
