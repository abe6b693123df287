"""Daily puzzles, and attempts at them."""

from datetime import date
from typing import NamedTuple

from db import games
from db.engine.database import Reader, Row, Writer, insert
from db.games import SavedGame
from db.puzzles import puzzle_columns, puzzle_from
from hanoi import Puzzle


class Daily(NamedTuple):
    day: date
    puzzle: Puzzle
    par: int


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


async def has_finished_one(reader: Reader, user_id: int, now: int) -> bool:
    sql = """SELECT 1 FROM games WHERE user_id = :user_id AND day IS NOT NULL
        AND status <> 'replaced' AND (status <> 'playing' OR deadline <= :now) LIMIT 1"""
    return bool(await reader.fetch(sql, user_id=user_id, now=now))
