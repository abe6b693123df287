"""Move numbers as people write them: 1,000,000 or 1.000.000, 2^64-1, 1.5e3 or 50%."""

import math
import re
import unicodedata
from fractions import Fraction

from hanoi.errors import NotationError
from hanoi.language.formats import (
    quoted,
)
from hanoi.language.text import joined, tr, trn

MAX_LENGTH = 100
_MAX_EXPONENT = 200

_SUPERSCRIPTS = re.compile("[⁰¹²³⁴-⁹]+")
_WHOLE = r"(?:[0-9]{1,3}(?:[ ,.'’_][0-9]{3})+|[0-9]+)"
_PERCENT = re.compile(r"([0-9]+(?:[.,][0-9]+)?) *%")
# Three digits after the point could as well be thousands, so 1.500e3 is left out.
_SCIENTIFIC = re.compile(r"([0-9]+[.,](?![0-9]{3} *e)[0-9]+) *e *([0-9]+)")
_SUM = re.compile(
    rf"""(?P<base>{_WHOLE})
         (?:\ *(?P<operator>\^|\*\*|e)\ *(?P<exponent>[0-9]+))?
         (?:\ *(?P<sign>[-+−–])\ *(?P<offset>{_WHOLE}))?""",
    re.VERBOSE,
)


def parse_place(text: str, last: int, noun: str = "move") -> int:
    """A place from 1 to `last`, where `noun` is "move" or "page"."""
    if len(text) > MAX_LENGTH:
        too_long = trn(
            "That is longer than {n} character.", "That is longer than {n} characters.", MAX_LENGTH
        )
        raise NotationError(too_long + " " + _choose(noun, last))
    # Normalising alone would turn 2⁶³ into 263.
    plain = unicodedata.normalize("NFKC", _SUPERSCRIPTS.sub(r"^\g<0>", text))
    plain = plain.lower().strip().removeprefix(noun).lstrip(" #").rstrip(".")
    place = _evaluate(plain, last)
    if place is None:
        forms = tr("Forms like {thousand}, 2^10-1 and 50% work.", thousand=1000)
        raise NotationError(joined(" ", [_unreadable(noun, text), _choose(noun, last), forms]))
    if not 1 <= place <= last:
        raise NotationError(_out_of_range(noun, text, place) + " " + _choose(noun, last))
    return place


def _choose(noun: str, last: int) -> str:
    if noun == "page":
        return tr("Choose a page from 1 to {last}.", last=last)
    return tr("Choose a move from 1 to {last}.", last=last)


def _unreadable(noun: str, text: str) -> str:
    if noun == "page":
        return tr("I can't read {text} as a page number.", text=quoted(text))
    return tr("I can't read {text} as a move number.", text=quoted(text))


def _out_of_range(noun: str, text: str, place: int) -> str:
    if noun == "page" and place < 1:
        return tr("Page {number} is before the start.", number=quoted(text))
    if noun == "page":
        return tr("Page {number} is past the end.", number=quoted(text))
    if place < 1:
        return tr("Move {number} is before the start.", number=quoted(text))
    return tr("Move {number} is past the end.", number=quoted(text))


def _evaluate(text: str, last: int) -> int | None:
    if text in ("first", "last"):
        return 1 if text == "first" else last
    if percent := _PERCENT.fullmatch(text):
        return max(1, math.ceil(Fraction(percent[1].replace(",", ".")) * last / 100))
    if scientific := _SCIENTIFIC.fullmatch(text):
        scale = 10 ** min(int(scientific[2]), _MAX_EXPONENT)
        number = Fraction(scientific[1].replace(",", ".")) * scale
        return int(number) if number.denominator == 1 else None
    if not (match := _SUM.fullmatch(text)):
        return None
    value = _digits(match["base"])
    if match["operator"]:
        # Any capped power is still past the end of every solution, and is quick to work out.
        exponent = min(int(match["exponent"]), _MAX_EXPONENT)
        if match["operator"] == "e" and not match["base"].isdigit():
            return None  # the point in 1.500e3 is no thousands separator
        value = value * 10**exponent if match["operator"] == "e" else value**exponent
    if match["sign"]:
        value += _digits(match["offset"]) * (1 if match["sign"] == "+" else -1)
    return value


def _digits(grouped: str) -> int:
    return int(re.sub("[^0-9]", "", grouped))
