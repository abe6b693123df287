"""The daily post: which servers are due one, and what it has to tell."""

from datetime import date, timedelta
from typing import NamedTuple

from bot.jobs.workers import Workers
from bot.services import daily as daily_service
from bot.services import leaderboard as leaderboard_service
from db import daily as daily_store
from db import leaderboard as leaderboard_store
from db import post as post_store
from db.engine.database import Database
from db.leaderboard import DAILY, SEASON, Board, BoardEntry
from hanoi import Rules
from hanoi.contests import periods, scoring

HOLD_SECONDS = 55  # under a minute, so that the next look takes over from a process that died

_PODIUM = 3


class Post(NamedTuple):
    day: date
    rules: Rules
    podium: list[BoardEntry]  # yesterday's
    solved: int
    in_par: int
    streak: int
    champions: list[BoardEntry]  # of the season that has just ended


async def due(database: Database, now: int) -> list[int]:
    return await post_store.due(database, periods.day_of(now), _hour(now), now)


async def claim(database: Database, guild_id: int, now: int) -> post_store.Claim | None:
    day, until = periods.day_of(now), now + HOLD_SECONDS * 1000
    return await post_store.claim(database, guild_id, day, _hour(now), now, until)


async def gather(database: Database, workers: Workers, guild_id: int, day: date) -> Post:
    yesterday = day - timedelta(days=1)
    board = Board(guild_id, DAILY, yesterday.isoformat())
    season = Board(guild_id, SEASON, periods.month(yesterday))
    played = await daily_store.load(database, yesterday)
    days = set(
        map(
            date.fromisoformat,
            await leaderboard_store.periods_of(database, guild_id, DAILY),
        )
    )
    return Post(
        day=day,
        rules=(await daily_service.puzzle_of(database, workers, day)).puzzle.rules,
        podium=await leaderboard_store.page(database, board, 0, _PODIUM),
        solved=await leaderboard_store.size(database, board),
        in_par=await leaderboard_store.size(database, board, at_most=played.par) if played else 0,
        streak=scoring.streak(days, day, still_open=[day]),
        champions=await leaderboard_service.record_holders(database, season)
        if day.day == 1
        else [],
    )


def _hour(now: int) -> int:
    return now % periods.DAY // (60 * periods.MINUTE)
