"""Reads a year or a date in any common order, and refuses one that could be read two ways."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from hanoi.errors import NotationError
from hanoi.language.formats import (
    long_date,
    quoted,
)
from hanoi.language.text import tr

_DAYS_AGO = {"today": 0, "now": 0, "yesterday": 1}
_FORMATS = (
    "%Y %m %d",
    "%d %m %Y",
    "%m %d %Y",
    "%Y %m",
    "%m %Y",
    *(
        order.replace("M", name)
        for order in ("%d M %Y", "M %d %Y", "M %Y")
        for name in ("%B", "%b")
    ),
)


def parse_date(text: str, today: date) -> date:
    """A year or a month stands for its first day."""
    plain = unicodedata.normalize("NFKC", text).lower()
    plain = re.sub(r"(?<=[0-9])(?:st|nd|rd|th)\b|\b(?:of|the|ad|ce)\b|(?<=\bsep)t\b", "", plain)
    plain = " ".join(re.split(r"[-–/.,\s]+", plain.strip())).strip()
    if plain in _DAYS_AGO:
        return today - timedelta(days=_DAYS_AGO[plain])
    if re.fullmatch("[0-9]{1,4}", plain) and int(plain) and not text.strip().startswith("-"):
        return date(int(plain), 1, 1)
    readings = set()
    for pattern in _FORMATS:
        with suppress(ValueError):
            readings.add(datetime.strptime(plain, pattern).replace(tzinfo=UTC).date())
    if len(readings) > 1:
        first, second = sorted(readings)
        raise NotationError(
            tr(
                "{text} could be {first} or {second}. Write it year first, like {example}, "
                "or spell out the month.",
                text=quoted(text),
                first=long_date(first),
                second=long_date(second),
                example=first.isoformat(),
            )
        )
    if not readings:
        raise NotationError(
            tr(
                "I can't read {text} as a date. Give a year from 1 on, or a real date "
                "with its year in full, like 1969-07-20 or {example}.",
                text=quoted(text),
                example=long_date(date(1969, 7, 20)),
            )
        )
    return readings.pop()
