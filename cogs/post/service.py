"""The daily post: a server's setting, sending each day's post once, and what the post says."""

from datetime import date, timedelta
from typing import NamedTuple

from bot.jobs.workers import Workers
from bot.visit import Visit
from cogs.daily import service as daily_service
from cogs.daily import store as daily_store
from cogs.daily.rules import DAILY, SEASON, streak
from cogs.post import store, time_zones
from cogs.post.store import Claim, Setting
from db import scores
from db.engine.database import Database, Reader
from db.scores import Board, BoardEntry
from hanoi import HanoiError, Rules, periods
from hanoi.language.text import tr

HOLD_SECONDS = 55  # under a minute, so that the next look takes over from a process that died

_PODIUM_PLACES = 3
_MOST_NAMED = 5


class Crowning(NamedTuple):
    last_day: date  # of the season
    named: list[BoardEntry]
    unnamed: int  # champions who tied with those, and are only counted


class Post(NamedTuple):
    day: date
    rules: Rules
    podium: list[BoardEntry]  # yesterday's
    solved: int
    in_par: int
    streak: int
    champions: Crowning | None = None
    unnamed: int = 0  # players who tied for a place on the podium, and are only counted
    can_change: bool = False  # whether someone can still finish yesterday's daily


async def look_at_setting(visit: Visit) -> Setting | None:
    """The setting, for showing to a manager. They then need no notice that it turned itself off."""
    setting = await store.load(visit.database, visit.guild_id)
    if setting and setting.off_because:
        await store.mark_told(visit.database, visit.guild_id)
    return setting


def amended(
    visit: Visit,
    old: Setting | None,
    *,
    channel_id: int | None,
    hour: int | None,
    role_id: int | None,
    timezone: str | None,
    language: str,
) -> Setting:
    """The setting with whatever was given changed, and everything else kept.

    `language` is the manager's. The post takes it only from one who gives the channel.
    """
    if not channel_id and (not old or old.off_because):
        # Translators: “channel” is the name of an option, and stays in English.
        raise HanoiError(tr("The daily post is off. Give “channel” as well, to turn it on."))
    old = old or Setting(visit.guild_id, channel_id=0, hour=0, role_id=None)
    return Setting(
        guild_id=visit.guild_id,
        channel_id=channel_id or old.channel_id,
        hour=old.hour if hour is None else hour,
        role_id=role_id or old.role_id,
        timezone=time_zones.named(timezone) if timezone else old.timezone,
        language=language if channel_id else old.language,
    )


async def next_due(visit: Visit, setting: Setting) -> int:
    """When the next post is due. A time that has passed means that it is due now."""
    is_done = await store.is_done(visit.database, visit.guild_id, visit.today)
    day = visit.today + timedelta(days=1) if is_done else visit.today
    return time_zones.post_time(day, setting.hour, setting.timezone)


async def due(database: Database, now: int) -> list[int]:
    """The servers whose post should be sent now."""
    day = periods.day_of(now)
    return [
        guild_id
        for guild_id, hour, timezone in await store.unsent(database, day, now)
        if time_zones.post_time(day, hour, timezone) <= now
    ]


async def claim(database: Database, guild_id: int, now: int) -> Claim | None:
    """The right to send a server's post, if it is due and nobody else is sending it."""
    day, setting = periods.day_of(now), await store.load(database, guild_id)
    if not setting or now < time_zones.post_time(day, setting.hour, setting.timezone):
        return None
    return await store.claim(database, guild_id, day, now, until=now + HOLD_SECONDS * 1000)


async def renew(database: Database, claim: Claim, now: int) -> None:
    await store.renew(database, claim, now + HOLD_SECONDS * 1000)


async def gather(database: Database, workers: Workers, claim: Claim) -> Post:
    guild_id, day = claim.setting.guild_id, claim.day
    yesterday = day - timedelta(days=1)
    board = Board(guild_id, DAILY, yesterday.isoformat())
    played = await daily_store.load(database, yesterday)
    days_solved = await scores.periods_of(database, guild_id, DAILY)
    # Before the podium is read, so that a finish in between can't make a stale one look final.
    can_change = await store.has_open_attempts(database, guild_id, yesterday)
    podium, unnamed = await scores.leaders(
        database, board, _MOST_NAMED, down_to_rank=_PODIUM_PLACES
    )
    return Post(
        day=day,
        rules=(await daily_service.puzzle_of(database, workers, day)).puzzle.rules,
        podium=podium,
        solved=await scores.size(database, board),
        in_par=await scores.size(database, board, at_most=played.par) if played else 0,
        streak=streak(
            set(map(date.fromisoformat, days_solved)),
            day,
            still_open=[day, yesterday] if can_change else [day],
        ),
        champions=await _crowning(database, claim),
        unnamed=unnamed,
        can_change=can_change,
    )


async def _crowning(reader: Reader, claim: Claim) -> Crowning | None:
    """The latest finished season's champions, unless an earlier post has named them."""
    last_day = _end_of_finished_season(claim.day)
    if claim.last_posted and _end_of_finished_season(claim.last_posted) == last_day:
        return None
    season = Board(claim.setting.guild_id, SEASON, periods.month(last_day))
    named, unnamed = await scores.leaders(reader, season, _MOST_NAMED, down_to_rank=1)
    return Crowning(last_day, named, unnamed) if named else None


def _end_of_finished_season(today: date) -> date:
    """The last day of the latest month whose dailies have all closed."""
    last_day = today.replace(day=1) - timedelta(days=1)
    if daily_service.closes_at(last_day) <= periods.start_of(today):
        return last_day
    return last_day.replace(day=1) - timedelta(days=1)
