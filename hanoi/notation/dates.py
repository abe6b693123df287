"""Reads a year or a date in any common order, and refuses one that could be read two ways."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache

from babel.dates import get_month_names

from hanoi.errors import NotationError
from hanoi.language.catalogues import LANGUAGES, locale_of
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
# A year of one or two digits is refused, since 69 is more likely to mean 1969.
_WITH_MONTH_NAME = re.compile(  # 20 de julio de 1969, 1er juillet 1969, 20 июля 1969 г.
    r"(?:(?P<day>[0-9]{1,2})(?:er|o)? ?(?:de )?)?(?P<month>[^\W\d]+) (?:del? )?"
    r"(?P<year>[0-9]{3,4})(?: ?(?:г|года))?"
)
_WITH_UNITS = re.compile(  # 1969年7月20日, 1969년 7월 20일
    r"(?P<year>[0-9]{3,4}) ?[年년]"
    r"(?: ?(?P<month>[0-9]{1,2}) ?[月월](?: ?(?P<day>[0-9]{1,2}) ?[日일])?)?"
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
    readings = readings or _in_any_language(plain)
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


def _in_any_language(plain: str) -> set[date]:
    if match := _WITH_UNITS.fullmatch(plain):
        months = {int(match["month"] or 1)}
    elif match := _WITH_MONTH_NAME.fullmatch(plain):
        months = _months_by_name().get(_unaccented(match["month"]), set())
    else:
        return set()
    readings = set()
    for month in months:
        with suppress(ValueError):  # such as 30 February
            readings.add(date(int(match["year"]), month, int(match["day"] or 1)))
    return readings


@cache
def _months_by_name() -> dict[str, set[int]]:
    """The months that each name, in full or short, stands for in any of the bot's languages."""
    months: dict[str, set[int]] = {}
    for locale in map(locale_of, LANGUAGES):
        for width in ("wide", "abbreviated"):
            for context in ("format", "stand-alone"):
                for month, name in get_month_names(width, context, locale).items():
                    months.setdefault(_unaccented(name.lower().rstrip(".")), set()).add(month)
    return months


def _unaccented(word: str) -> str:
    parts = unicodedata.normalize("NFD", word)
    return "".join(each for each in parts if not unicodedata.combining(each))
