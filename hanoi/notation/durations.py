"""Lengths of time as people type them: 24, 90 min, 1h30, 1.5 hours, 2d 12h, a week or 2 Tage."""

import re
import unicodedata
from functools import cache
from itertools import product
from typing import Literal

from babel.units import format_unit

from hanoi.errors import NotationError
from hanoi.language.catalogues import LANGUAGES, locale_of
from hanoi.language.formats import duration, listed, quoted
from hanoi.language.text import tr

MAX_LENGTH = 40
# Written by Babel, which also names the units that are read, so every language's can be typed.
EXAMPLES = listed([duration(60 * minutes) for minutes in (30, 12 * 60, 2 * 24 * 60)], "or")

_MINUTES_IN = {
    **dict.fromkeys(["m", "min", "mins", "minute", "minutes"], 1),
    **dict.fromkeys(["h", "hr", "hrs", "hour", "hours"], 60),
    **dict.fromkeys(["d", "day", "days"], 24 * 60),
    **dict.fromkeys(["w", "week", "weeks"], 7 * 24 * 60),
}
_NUMBER = r"[0-9]+(?:[.,][0-9]{1,2})?"
_ONE = re.compile(r"\b(?:an?|one)\b")
_JOINT = re.compile(r"\b(?:and|y|e|et|und|и|more)\b|と|\+|, |\.(?![0-9])")
_PART = re.compile(rf" *({_NUMBER}) *([^\W\d]+) *")
_HOURS_THEN_DIGITS = re.compile(r"[0-9] *([^\W\d]+) *[0-5][0-9]$")
_WIDTHS: tuple[Literal["long", "short", "narrow"], ...] = ("long", "short", "narrow")


def parse_minutes(text: str) -> int:
    """A length of at least a minute. A bare number is hours."""
    plain = unicodedata.normalize("NFKC", text).casefold().strip()
    plain = _JOINT.sub(" ", _ONE.sub("1", plain)).strip()
    if re.fullmatch(_NUMBER, plain):
        plain += "h"
    elif (ending := _HOURS_THEN_DIGITS.search(plain)) and _minutes_in(ending[1]) == 60:
        plain += "m"
    parts = _PART.findall(plain) if len(text) <= MAX_LENGTH else []
    if not parts or _PART.sub("", plain) or any(not _minutes_in(unit) for _, unit in parts):
        raise NotationError(
            tr(
                # Translators: {examples} is such as "30 minutes, 12 hours, or 2 days".
                "I can't read {text} as a length of time. Try {examples}.",
                text=quoted(text),
                examples=EXAMPLES,
            )
        )
    minutes = sum(float(number.replace(",", ".")) * _minutes_in(unit) for number, unit in parts)
    if minutes < 1:
        raise NotationError(tr("Give a length of at least one minute."))
    return round(minutes)


def _minutes_in(unit: str) -> int:
    """0 if it isn't a unit in any of the bot's languages."""
    return _MINUTES_IN.get(unit) or _translated_units().get(unit, 0)


@cache
def _translated_units() -> dict[str, int]:
    """The minutes in each unit, by every name that Babel has for it."""
    names = {}
    counts = (1, 2, 5)  # one for each plural form
    units = ("minute", "hour", "day", "week")
    for language, unit, width, count in product(LANGUAGES, units, _WIDTHS, counts):
        written = format_unit(count, f"duration-{unit}", width, locale=locale_of(language))
        names["".join(filter(str.isalpha, written.casefold()))] = _MINUTES_IN[unit]
    return names
