"""The daily puzzle: dealing it, each player's one attempt, and streaks."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from bot.games import fair_play, saved_games
from bot.jobs.memo import Memo
from bot.jobs.workers import Workers
from bot.visit import Visit
from cogs.daily import days, rules, store
from cogs.daily.days import Calendar
from cogs.daily.rules import (
    DAILY,
    NO_REPEAT_WITHIN,
    PAST_DAILY,
    SEASON,
    WARM_UP,
    daily_number,
    season_points,
)
from cogs.daily.store import Daily, DayOutcome
from db import games, scores, spent
from db.engine.database import Database, Reader, Stale, Transaction
from db.games import SavedGame
from db.scores import Board
from hanoi import Puzzle, Rules, periods
from hanoi.play.game import Status
from hanoi.solvers import par

_THE_BOT = 0  # deals under an id of its own, so as not to queue behind one player's jobs

_dealt: Memo[Daily] = Memo(16)  # a daily never changes, and a rush asks for it at every tap


class Choices(NamedTuple):
    """What one player can open, here and now."""

    calendar: Calendar
    today: date
    open_days: list[date]
    attempts: dict[date, SavedGame]  # at dailies that haven't closed, wherever they were begun
    skipped: date | None  # passed over by a change of zone, and their streak may need it

    @property
    def unfinished(self) -> SavedGame | None:
        """Their earliest open attempt at any daily but today's."""
        playing = [day for day, saved in self.attempts.items() if saved.status is Status.PLAYING]
        others = set(playing) - {self.today}
        return self.attempts[min(others)] if others else None


class DailyRecord(NamedTuple):
    """How a player's dailies have gone, and the calendars of the servers in which they play."""

    outcomes: dict[date, DayOutcome]
    calendars: dict[int, Calendar]

    def streak(self, now: int) -> int:
        """The same from every server: no daily is missed while one of theirs has yet to end it."""
        calendars = self.calendars.values() or [Calendar()]
        dates = days.dates_on_earth(now)
        unended = {day for day in dates if any(now < each.ends(day) for each in calendars)}
        solved, undecided = (
            {day for day, outcome in self.outcomes.items() if outcome is wanted}
            for wanted in (DayOutcome.SOLVED, DayOutcome.UNDECIDED)
        )
        return rules.streak(solved, dates[-1], undecided | (unended - self.outcomes.keys()))


def _slot(day: date) -> str:
    return f"{DAILY}/{day}"


def practised_number(saved: SavedGame) -> int:
    """Which past daily a game is practice of."""
    return int(saved.slot.rpartition("/")[2])


async def puzzle_of(database: Database, workers: Workers, day: date) -> Daily:
    """A day's puzzle. It is dealt when first asked for, once however many ask together."""

    async def load_or_deal() -> Daily:
        if daily := await store.load(database, day):
            return daily
        around = day - NO_REPEAT_WITHIN, day + NO_REPEAT_WITHIN
        puzzles = [each.puzzle for each in await store.between(database, *around)]
        return await store.add(database, await workers.quick.run(_THE_BOT, _deal, day, puzzles))

    return await _dealt.get(day, load_or_deal)


def _deal(day: date, earlier: list[Puzzle]) -> Daily:
    puzzle = rules.daily(day, earlier)
    return Daily(day, puzzle, par(puzzle))


async def calendar_for(visit: Visit, theirs: dict[int, Calendar] | None = None) -> Calendar:
    """This server's. Outside servers that have the bot, that of the last one they played in.

    Give the player's calendars if they are at hand, to spare a query.
    """
    if visit.player.ranked:
        known = (theirs or {}).get(visit.guild_id)
        return known or await store.calendar_of(visit.database, visit.guild_id)
    if theirs is None:
        theirs = await store.calendars_of(visit.database, visit.user_id)
    return next(iter(theirs.values()), Calendar())


async def set_zone(transaction: Transaction, visit: Visit, zone: str) -> None:
    await transaction.lock(visit.guild_id)
    old = await store.calendar_of(transaction, visit.guild_id)
    await store.set_calendar(transaction, visit.guild_id, old.moved_to(zone, visit.now))


async def choices(visit: Visit) -> Choices:
    calendar, now = await calendar_for(visit), visit.now
    today, open_days = calendar.today(now), calendar.open_days(now)
    attempts = await store.attempts(visit.database, visit.user_id, days.first_live(now), now)
    passed = [day for day in open_days if day < today and day not in attempts]
    matters = passed and await store.has_finished_one(visit.database, visit.user_id, now)
    return Choices(calendar, today, open_days, attempts, passed[0] if matters else None)


async def unmet_rules(visit: Visit, day: date) -> Rules | None:
    """That day's rules, if they are more than the classic ones and new to this player."""
    await spent.check_unspent(visit.database, visit.user_id, _slot(day))
    its = (await puzzle_of(visit.database, visit.workers, day)).puzzle.rules
    is_new = its.restriction and not await games.has_played(visit.database, visit.user_id, its)
    return its if is_new else None


async def open_attempt(visit: Visit, offered: Choices, day: date) -> SavedGame:
    """Resume their attempt, or begin it on one of the open days, which starts their clock."""
    if not (begun := offered.attempts.get(day)):
        _, puzzle, fewest = await puzzle_of(visit.database, visit.workers, day)
        new = saved_games.unsaved(visit, DAILY, puzzle, fewest, _slot(day))
        new = new._replace(day=day, deadline=offered.calendar.ends(day) + days.GRACE)
        with suppress(Stale):  # they opened it twice at once
            async with visit.database.transaction() as transaction:
                await transaction.lock(visit.user_id)
                await spent.check_unspent(transaction, visit.user_id, new.slot)
                await saved_games.enter_server(transaction, visit)
                return await saved_games.add(transaction, visit, new)
        begun = (await store.attempts(visit.database, visit.user_id, day, visit.now))[day]
    async with visit.database.transaction() as transaction:
        await saved_games.enter_server(transaction, visit)
        await games.touch(transaction, begun, visit.moment)
    return begun


async def practise(visit: Visit, closed_day: date) -> SavedGame:
    _, puzzle, fewest = await puzzle_of(visit.database, visit.workers, closed_day)
    slot = f"{PAST_DAILY}/{daily_number(closed_day)}"
    new = saved_games.unsaved(visit, PAST_DAILY, puzzle, fewest, slot)
    return await saved_games.begin_or_resume(visit, new)


async def warm_up(visit: Visit, under: Rules) -> SavedGame:
    async def deal() -> tuple[Puzzle, SavedGame]:
        puzzle, fewest = await visit.workers.quick.run(visit.user_id, rules.warm_up, under)
        return puzzle, saved_games.unsaved(visit, WARM_UP, puzzle, fewest, f"{WARM_UP}/{under.key}")

    return await saved_games.begin_or_resume(visit, await fair_play.avoiding_secrets(visit, deal))


async def record_of(reader: Reader, user_id: int, now: int) -> DailyRecord:
    outcomes = await store.outcomes(reader, user_id, now)
    return DailyRecord(outcomes, await store.calendars_of(reader, user_id))


async def streak(reader: Reader, user_id: int, now: int) -> int:
    return (await record_of(reader, user_id, now)).streak(now)


async def put_on_the_boards(transaction: Transaction, won: SavedGame, guild_ids: list[int]) -> None:
    assert won.day and won.ended_at
    days = [Board(guild, DAILY, won.day.isoformat()) for guild in guild_ids]
    seasons = [Board(guild, SEASON, periods.month(won.day)) for guild in guild_ids]
    moves, at = won.game.last.moves, won.ended_at
    await scores.offer_result(transaction, days, won.user_id, moves, won.time_ms, at)
    await scores.add_points(transaction, seasons, won.user_id, season_points(moves, won.par), at)


async def note_spent_attempts(transaction: Transaction, user_id: int, now: int) -> None:
    """Of each daily that can still be begun somewhere, as they could go there."""
    for day in await store.attempts(transaction, user_id, days.dates_on_earth(now)[0], now):
        await spent.note(transaction, user_id, _slot(day), days.ends_everywhere(day))
