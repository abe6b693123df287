"""Daily puzzles, attempts at them, and the calendars that they follow."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from cogs.daily.days import Calendar
from db import games
from db.engine.database import Reader, Row, Writer, insert
from db.games import SavedGame
from db.puzzles import puzzle_columns, puzzle_from
from hanoi import Puzzle


class Daily(NamedTuple):
    day: date
    puzzle: Puzzle
    par: int


class DayOutcome(StrEnum):
    SOLVED = "solved"  # without a hint
    UNSOLVED = "unsolved"
    UNDECIDED = "undecided"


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


async def outcomes(reader: Reader, user_id: int, now: int) -> dict[date, DayOutcome]:
    """Of every daily that a player has begun."""
    rows = await reader.fetch(
        """SELECT day, CASE
                   WHEN status = 'won' AND hinted = 0 THEN 'solved'
                   WHEN status <> 'playing' OR deadline <= :now THEN 'unsolved'
                   WHEN EXISTS (SELECT 1 FROM steps WHERE game_id = id AND steps.hinted = 1)
                       THEN 'unsolved'
                   ELSE 'undecided'
               END AS outcome
           FROM games WHERE user_id = :user_id AND day IS NOT NULL""",
        user_id=user_id,
        now=now,
    )
    return {date.fromisoformat(row["day"]): DayOutcome(row["outcome"]) for row in rows}


async def has_finished_one(reader: Reader, user_id: int, now: int) -> bool:
    sql = """SELECT 1 FROM games WHERE user_id = :user_id AND day IS NOT NULL
        AND status <> 'replaced' AND (status <> 'playing' OR deadline <= :now) LIMIT 1"""
    return bool(await reader.fetch(sql, user_id=user_id, now=now))


def calendar_from(row: Row) -> Calendar:
    """From the columns of `servers`, which are null for a server that has no row there."""
    if not row["timezone"]:
        return Calendar()
    kept_to = date.fromisoformat(row["kept_to"]) if row["kept_to"] else date.min
    return Calendar(row["timezone"], kept_to, row["kept_lag"])


async def calendar_of(reader: Reader, guild_id: int) -> Calendar:
    rows = await reader.fetch("SELECT * FROM servers WHERE guild_id = :id", id=guild_id)
    return next(map(calendar_from, rows), Calendar())


async def set_calendar(writer: Writer, guild_id: int, calendar: Calendar) -> None:
    await insert(
        writer,
        "servers",
        """ON CONFLICT (guild_id) DO UPDATE
           SET timezone = :timezone, kept_to = :kept_to, kept_lag = :kept_lag""",
        guild_id=guild_id,
        timezone=calendar.zone,
        kept_to=calendar.kept_to.isoformat(),
        kept_lag=calendar.kept_lag,
    )


async def calendars_of(reader: Reader, user_id: int) -> dict[int, Calendar]:
    """By server, the one where the player last played first.

    They are the servers that show the player's dailies, and that of their latest other game.
    """
    rows = await reader.fetch(
        """SELECT guild_id, timezone, kept_to, kept_lag FROM (
               SELECT guild_id, opened_at FROM daily_servers WHERE user_id = :user_id
               UNION ALL
               SELECT * FROM (
                   SELECT guild_id, started_at FROM games
                   WHERE user_id = :user_id
                       AND EXISTS (SELECT 1 FROM servers WHERE servers.guild_id = games.guild_id)
                   ORDER BY opened_by DESC LIMIT 1
               ) AS latest
           ) AS played LEFT JOIN servers USING (guild_id)
           ORDER BY opened_at DESC, guild_id""",
        user_id=user_id,
    )
    return {row["guild_id"]: calendar_from(row) for row in rows}
