"""Times in milliseconds since 1970, and the UTC days, weeks and months that they fall in."""

from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum

MINUTE = 60_000
DAY = 24 * 60 * MINUTE
ALL_TIME = "all"

FIRST_DAY = date(2026, 1, 1)  # no board has an earlier period


def day_of(instant: int) -> date:
    return datetime.fromtimestamp(instant // 1000, UTC).date()


def start_of(day: date) -> int:
    return int(datetime.combine(day, time(), UTC).timestamp()) * 1000


def month(day: date) -> str:
    return f"{day:%Y-%m}"


def week(day: date) -> str:
    return f"{day:%G-W%V}"


def containing(instant: int) -> list[str]:
    """The names of the periods whose boards a result at that time goes on."""
    day = day_of(instant)
    return [ALL_TIME, month(day), week(day)]


class Span(StrEnum):
    """How long one period of a board is."""

    ALL_TIME = "all"
    MONTH = "month"
    WEEK = "week"
    DAY = "day"

    def name_on(self, day: date) -> str:
        """The stored name of the period that a day is in."""
        names = {Span.MONTH: month(day), Span.WEEK: week(day), Span.DAY: day.isoformat()}
        return names.get(self, ALL_TIME)

    def first_day(self, day: date) -> date:
        if self is Span.MONTH:
            return day.replace(day=1)
        return day - timedelta(days=day.weekday() if self is Span.WEEK else 0)

    def neighbours(self, day: date) -> tuple[date, date]:
        """The last day of the period before, and a day in the period after."""
        first = self.first_day(day)
        longest = {Span.MONTH: 31, Span.WEEK: 7}.get(self, 1)
        return first - timedelta(days=1), first + timedelta(days=longest)
