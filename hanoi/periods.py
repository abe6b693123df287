"""Times in milliseconds since 1970, and the UTC days, weeks and months that they fall in."""

from datetime import UTC, date, datetime, time

MINUTE = 60_000
DAY = 24 * 60 * MINUTE
ALL_TIME = "all"


def day_of(instant: int) -> date:
    return datetime.fromtimestamp(instant // 1000, UTC).date()


def start_of(day: date) -> int:
    return int(datetime.combine(day, time(), UTC).timestamp()) * 1000


def month(day: date) -> str:
    return f"{day:%Y-%m}"


def week(day: date) -> str:
    return f"{day:%G-W%V}"


def containing(instant: int) -> list[str]:
    day = day_of(instant)
    return [ALL_TIME, month(day), week(day)]
