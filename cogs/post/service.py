"""The daily post: a server's setting, sending each day's post once, and what the post says."""

from datetime import date
from functools import cache
from typing import NamedTuple

from bot.jobs.workers import Workers
from bot.visit import Visit
from cogs.daily import days
from cogs.daily import service as daily_service
from cogs.daily import store as daily_store
from cogs.daily.days import ONE_DAY
from cogs.daily.rules import DAILY, SEASON, streak
from cogs.post import store
from cogs.post.store import Claim, Setting
from db import scores
from db.engine.database import Database, Reader
from db.scores import Board, BoardEntry, Leaders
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
    season: Leaders = Leaders([], 0)  # of the month that yesterday is in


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
        language=language if channel_id else old.language,
    )


async def save(visit: Visit, setting: Setting | None, zone: str | None) -> None:
    """Both at once, so that no post goes out at the new hour in the old zone."""
    async with visit.database.transaction() as transaction:
        if zone:
            await daily_service.set_zone(transaction, visit, zone)
        if setting:
            await store.turn_on(transaction, setting)


def post_time(day: date, hour: int, zone: str) -> int:
    """That hour of that date, or the hour before if the clocks skip from it into the next date."""
    at = periods.start_of(day, zone, hour)
    return at if periods.day_of(at, zone) == day else at - periods.HOUR


async def next_post(visit: Visit, setting: Setting, zone: str) -> tuple[date, int]:
    """Its day, and when it is due. A time that has passed means that it is due now."""
    today = periods.day_of(visit.now, zone)
    day = await store.first_unposted(visit.database, visit.guild_id, today)
    return day, post_time(day, setting.hour, zone)


def _day_due(hour: int, zone: str, now: int) -> date | None:
    today = periods.day_of(now, zone)
    return today if post_time(today, hour, zone) <= now else None


async def due(database: Database, now: int) -> list[int]:
    """The servers whose post should be sent now."""

    @cache  # thousands of servers share a few hours and zones
    def day_due(hour: int, zone: str) -> str | None:
        day = _day_due(hour, zone, now)
        return day.isoformat() if day else None

    return [
        guild_id
        for guild_id, hour, zone, latest, has_lapsed in await store.schedule(database, now)
        if (day := day_due(hour, zone)) and (latest < day or (latest == day and has_lapsed))
    ]


async def claim(database: Database, guild_id: int, now: int) -> Claim | None:
    """The right to send a server's post, if it is due and nobody else is sending it."""
    setting = await store.load(database, guild_id)
    calendar = await daily_store.calendar_of(database, guild_id)
    if not (setting and (day := _day_due(setting.hour, calendar.zone, now))):
        return None
    return await store.claim(database, guild_id, day, now, until=now + HOLD_SECONDS * 1000)


async def renew(database: Database, claim: Claim, now: int) -> None:
    await store.renew(database, claim, now + HOLD_SECONDS * 1000)


async def gather(database: Database, workers: Workers, claim: Claim, now: int) -> Post:
    guild_id, day = claim.setting.guild_id, claim.day
    yesterday = day - ONE_DAY
    board = Board(guild_id, DAILY, yesterday.isoformat())
    played = await daily_store.load(database, yesterday)
    days_solved = await scores.periods_of(database, guild_id, DAILY)
    # Before the podium is read, so that a finish in between can't make a stale one look final.
    can_change = await _can_change(database, guild_id, yesterday, now)
    podium, unnamed = await scores.leaders(
        database, board, _MOST_NAMED, down_to_rank=_PODIUM_PLACES
    )
    season = Board(guild_id, SEASON, periods.month(yesterday))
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
        season=await scores.leaders(database, season, _PODIUM_PLACES, down_to_rank=_PODIUM_PLACES),
    )


async def _can_change(reader: Reader, guild_id: int, day: date, now: int) -> bool:
    """Whether a player here can still finish that day's daily, or begin it in some server."""
    if now < days.ends_everywhere(day):
        calendars = await store.calendars_of_absentees(reader, guild_id, day)
        if any(now < calendar.ends(day) for calendar in calendars):
            return True
    return await store.has_open_attempts(reader, guild_id, day, now)


def season_to_crown(claim: Claim) -> int:
    """The latest closed season, counted in months."""
    last_day = _end_of_closed_season(claim)
    return 12 * last_day.year + last_day.month


def _end_of_closed_season(claim: Claim) -> date:
    """As of the first try, so that every try at one post crowns the same season."""
    return days.first_live(claim.claimed_at).replace(day=1) - ONE_DAY


async def _crowning(reader: Reader, claim: Claim) -> Crowning | None:
    """The latest closed season's champions, unless an earlier post has named them."""
    if season_to_crown(claim) <= claim.crowned:
        return None
    last_day = _end_of_closed_season(claim)
    season = Board(claim.setting.guild_id, SEASON, periods.month(last_day))
    named, unnamed = await scores.leaders(reader, season, _MOST_NAMED, down_to_rank=1)
    return Crowning(last_day, named, unnamed) if named else None
