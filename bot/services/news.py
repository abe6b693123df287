"""The daily post: which servers are due one, and what it has to tell."""

from datetime import date, timedelta
from typing import NamedTuple

from bot.services import daily, leaderboards
from bot.services.workers import Workers
from db import dailies, posts, scores
from db.engine.database import Database
from db.scores import Board, Entry
from hanoi import Rules, periods, scoring

HOLD_SECONDS = 55  # under a minute, so that the next look takes over from a process that died

_PODIUM = 3


class News(NamedTuple):
    day: date
    rules: Rules
    podium: list[Entry]  # yesterday's
    solved: int
    in_par: int
    streak: int
    champions: list[Entry]  # of the season that has just ended


async def due(database: Database, now: int) -> list[int]:
    return await posts.due(database, periods.day_of(now), _hour(now), now)


async def claim(database: Database, guild_id: int, now: int) -> posts.Claim | None:
    day, until = periods.day_of(now), now + HOLD_SECONDS * 1000
    return await posts.claim(database, guild_id, day, _hour(now), now, until)


async def gather(database: Database, workers: Workers, guild_id: int, day: date) -> News:
    yesterday = day - timedelta(days=1)
    board = Board(guild_id, scores.DAILY, yesterday.isoformat())
    season = Board(guild_id, scores.SEASON, periods.month(yesterday))
    played = await dailies.load(database, yesterday)
    days = set(map(date.fromisoformat, await scores.periods_of(database, guild_id, scores.DAILY)))
    return News(
        day=day,
        rules=(await daily.puzzle_of(database, workers, day)).puzzle.rules,
        podium=await scores.page(database, board, 0, _PODIUM),
        solved=await scores.size(database, board),
        in_par=await scores.size(database, board, at_most=played.par) if played else 0,
        streak=scoring.streak(days, day, still_open=[day]),
        champions=await leaderboards.record_holders(database, season) if day.day == 1 else [],
    )


def _hour(now: int) -> int:
    return now % periods.DAY // (60 * periods.MINUTE)
