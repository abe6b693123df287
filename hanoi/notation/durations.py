"""Lengths of time as people type them: 24, 90 min, 1.5 hours, 2d 12h or a week."""

import re
import unicodedata

from hanoi.errors import NotationError
from hanoi.wording import quoted

MAX_LENGTH = 40

_MINUTES_IN = {
    **dict.fromkeys(["m", "min", "mins", "minute", "minutes"], 1),
    **dict.fromkeys(["h", "hr", "hrs", "hour", "hours"], 60),
    **dict.fromkeys(["d", "day", "days"], 24 * 60),
    **dict.fromkeys(["w", "week", "weeks"], 7 * 24 * 60),
}
_NUMBER = r"[0-9]+(?:[.,][0-9]{1,2})?"
_ONE = re.compile(r"\b(?:an?|one)\b")
_JOINT = re.compile(r"\band\b|\bmore\b|\+|, |\.$")
_PART = re.compile(rf" *({_NUMBER}) *([a-z]+) *")


def parse_minutes(text: str) -> int:
    """A length of at least a minute. A bare number is hours."""
    plain = unicodedata.normalize("NFKC", text).casefold().strip()
    plain = _JOINT.sub(" ", _ONE.sub("1", plain)).strip()
    if re.fullmatch(_NUMBER, plain):
        plain += "h"
    parts = _PART.findall(plain) if len(text) <= MAX_LENGTH else []
    if not parts or _PART.sub("", plain) or any(unit not in _MINUTES_IN for _, unit in parts):
        raise NotationError(
            f"I can't read {quoted(text)} as a length of time. Try 24 hours, 2 days or 90 minutes."
        )
    minutes = sum(float(number.replace(",", ".")) * _MINUTES_IN[unit] for number, unit in parts)
    if minutes < 1:
        raise NotationError("Give a length of at least one minute.")
    return round(minutes)
