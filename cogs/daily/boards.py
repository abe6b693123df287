"""The boards of one day's daily, and of a month's."""

from datetime import date

from bot.cards import dotted
from bot.visit import Visit
from bot.widgets.boards import Leaderboard
from bot.widgets.standings import moves_and_time
from cogs.daily import service
from cogs.daily.opening import name_of_daily
from cogs.daily.rules import DAILY, FULL_POINTS, SEASON, number_shown
from db.scores import BoardEntry
from hanoi.language.formats import long_date, month_and_year, month_name
from hanoi.language.text import tr
from hanoi.periods import Span


class _OfDailies(Leaderboard):
    command = "/hanoi daily"

    async def today(self, visit: Visit) -> date:
        return (await service.calendar_for(visit)).today(visit.now)

    async def badge(self, visit: Visit, user_id: int) -> str | None:
        days = await service.streak(visit.database, user_id, visit.now)
        return f"🔥 {days}" if days else None


class DailyBoard(_OfDailies):
    key, order, span = DAILY, 20, Span.DAY
    title = tr("Daily")
    ranking = tr("Fewest moves, then shortest time.")

    def heading(self, day: date) -> str:
        return name_of_daily(day)

    def period_name(self, day: date, is_present: bool) -> str:
        if is_present:
            return tr("#{number}, today", number=number_shown(day))
        return tr("#{number}, {date}", number=number_shown(day), date=long_date(day))

    def result(self, entry: BoardEntry) -> str:
        return moves_and_time(entry.score, entry.time_ms)


class SeasonBoard(_OfDailies):
    key, order, span = SEASON, 30, Span.MONTH
    title = tr("Daily season")
    ranking = tr(
        "A daily scores {full_points}, less 1 for each extra move, down to 1.",
        full_points=FULL_POINTS,
    )

    def heading(self, day: date) -> str:
        return dotted(tr("Season"), month_name(day))

    def period_name(self, day: date, is_present: bool) -> str:
        return month_and_year(day)
