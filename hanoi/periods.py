"""Times in milliseconds since 1970, and the days, weeks and months that they fall in."""

from datetime import date, datetime, time, timedelta
from enum import StrEnum
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

MINUTE = 60_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR
ALL_TIME = "all"
UTC = "UTC"

FIRST_DAY = date(2026, 1, 1)  # no board has an earlier period


@cache
def zone_names() -> frozenset[str]:
    return frozenset((files("tzdata") / "zones").read_text("utf-8").split())


@cache
def _zone(name: str) -> ZoneInfo:
    """From the tzdata package and never from the host, so that every process agrees.

    A stored name that this tzdata lacks is read as UTC, so that it stops no server's daily.
    """
    path = (name if name in zone_names() else UTC).split("/")
    with files("tzdata").joinpath("zoneinfo", *path).open("rb") as file:
        return ZoneInfo.from_file(file, key=name)


def wall_clock(instant: int, zone: str) -> datetime:
    return datetime.fromtimestamp(instant // 1000, _zone(zone))


def day_of(instant: int, zone: str = UTC) -> date:
    return wall_clock(instant, zone).date()


def start_of(day: date, zone: str = UTC, hour: int = 0) -> int:
    """An hour that the clocks skip or repeat is taken by the clock as it was before the change."""
    return int(datetime.combine(day, time(hour), _zone(zone)).timestamp()) * 1000


def month(day: date) -> str:
    return f"{day:%Y-%m}"


def week(day: date) -> str:
    return f"{day:%G-W%V}"


def containing(instant: int) -> list[str]:
    """The names of the UTC periods whose boards a result at that time goes on."""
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

    def day_in(self, name: str) -> date:
        """A day in the month, week or day that has this stored name."""
        return date.fromisoformat(name + "-01" if self is Span.MONTH else name)

    def first_day(self, day: date) -> date:
        if self is Span.MONTH:
            return day.replace(day=1)
        return day - timedelta(days=day.weekday() if self is Span.WEEK else 0)

    def neighbours(self, day: date) -> tuple[date, date]:
        """The last day of the period before, and a day in the period after."""
        first = self.first_day(day)
        longest = {Span.MONTH: 31, Span.WEEK: 7}.get(self, 1)
        return first - timedelta(days=1), first + timedelta(days=longest)
