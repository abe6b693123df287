"""Daily puzzles, attempts at them, and the servers whose boards show each player's results."""

from datetime import date
from typing import NamedTuple

from db import games
from db.engine.database import Reader, Row, Writer, insert
from db.games import SavedGame
from db.players import Player
from db.puzzles import puzzle_columns, puzzle_from
from hanoi import Puzzle


class Daily(NamedTuple):
    day: date
    puzzle: Puzzle
    par: int


class Membership(NamedTuple):
    removed_at: int | None  # when a manager took the player off the boards, if they are off them


def _daily(row: Row) -> Daily:
    return Daily(date.fromisoformat(row["day"]), puzzle_from(row), row["par"])


async def between(reader: Reader, first: date, last: date) -> list[Daily]:
    sql = "SELECT * FROM dailies WHERE day BETWEEN :first AND :last ORDER BY day DESC"
    rows = await reader.fetch(sql, first=first.isoformat(), last=last.isoformat())
    return [_daily(row) for row in rows]


async def load(reader: Reader, day: date) -> Daily | None:
    return next(iter(await between(reader, day, day)), None)


async def add(writer: Writer, daily: Daily) -> Daily:
    """Store a day's puzzle unless another was first, and return the one that stands."""
    [row] = await insert(
        writer,
        "dailies",
        "ON CONFLICT (day) DO UPDATE SET par = dailies.par RETURNING *",
        **puzzle_columns(daily.puzzle),
        day=daily.day.isoformat(),
        par=daily.par,
    )
    return _daily(row)


async def attempts(reader: Reader, user_id: int, since: date, now: int) -> dict[date, SavedGame]:
    condition = "games.user_id = :user_id AND day >= :since"
    found = await games.where(reader, condition, now, user_id=user_id, since=since.isoformat())
    return {saved.day: saved for saved in found if saved.day}


async def solved_days(reader: Reader, user_id: int) -> set[date]:
    rows = await reader.fetch(
        """SELECT day FROM games
           WHERE user_id = :user_id AND day IS NOT NULL AND status = 'won' AND hinted = 0""",
        user_id=user_id,
    )
    return {date.fromisoformat(row["day"]) for row in rows}


async def membership(reader: Reader, guild_id: int, user_id: int) -> Membership | None:
    sql = "SELECT removed_at FROM daily_servers WHERE user_id = :user_id AND guild_id = :guild_id"
    rows = await reader.fetch(sql, user_id=user_id, guild_id=guild_id)
    return Membership(**rows[0]) if rows else None


async def enter_server(writer: Writer, player: Player, now: int) -> None:
    await insert(
        writer,
        "daily_servers",
        "ON CONFLICT (user_id, guild_id) DO UPDATE SET opened_at = :opened_at, removed_at = NULL",
        user_id=player.user_id,
        guild_id=player.guild_id,
        opened_at=now,
    )


async def leave_server(writer: Writer, guild_id: int, user_id: int, now: int) -> None:
    await writer.write(
        """UPDATE daily_servers SET removed_at = :now
           WHERE user_id = :user_id AND guild_id = :guild_id""",
        user_id=user_id,
        guild_id=guild_id,
        now=now,
    )


async def servers_of(reader: Reader, user_id: int) -> list[int]:
    sql = "SELECT guild_id FROM daily_servers WHERE user_id = :user_id AND removed_at IS NULL"
    return [row["guild_id"] for row in await reader.fetch(sql, user_id=user_id)]
