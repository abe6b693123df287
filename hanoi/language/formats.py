"""Lists, numbers, dates and lengths of time, as Babel writes them in each language."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.numbers import format_compact_decimal, format_decimal
from babel.units import format_unit

from hanoi.language.catalogues import locale_of
from hanoi.language.text import Text, joined, tr, translate, trn, verbatim

YEAR = 31_557_600  # seconds in 365.25 days

_UNITS = (("year", YEAR), ("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))


def count_of_moves(moves: int) -> Text:
    """For a label or a list. A sentence around a count needs a `trn` of its own."""
    return trn("{n} move", "{n} moves", moves)


def count_of_discs(discs: int) -> Text:
    return trn("{n} disc", "{n} discs", discs)


def listed(items: Sequence[object], conjunction: Literal["and", "or"] = "and") -> Text:
    return Text(_write_list, tuple(items), conjunction)


def quoted(text: str) -> Text:
    """Someone's own text, on one line and short enough to repeat back to them."""
    text = " ".join(text.split())
    return tr("“{text}”", text=verbatim(text if len(text) <= 60 else text[:59] + "…"))


def decimal(number: float | Decimal, pattern: str = "#,##0.######") -> Text:
    return Text(_write_decimal, number, pattern)


def rounded(number: int) -> Text:
    """A number in full below a million, and to three figures from there."""
    if number < 10**6:
        return joined("", [number])
    mantissa, exponent = f"{Decimal(number):.2e}".split("e+")
    if number < 10**15:
        return Text(_write_in_words, int(Decimal(mantissa).scaleb(int(exponent))))
    return decimal(Decimal(mantissa), "0.00") + f" × 10^{exponent}"


def duration(seconds: int | Fraction) -> Text:
    """A length of time in its two largest units, or in round years from a century up."""
    whole = round(seconds)
    if whole >= 100 * YEAR:
        count, years = _round_years(whole)
        return trn("about {years} year", "about {years} years", count, years=years)
    for index, (unit, size) in enumerate(_UNITS):
        if whole >= size:
            parts = [Text(_write_unit, whole // size, unit)]
            for lesser_unit, lesser_size in _UNITS[index + 1 : index + 2]:
                if lesser := whole % size // lesser_size:
                    parts.append(Text(_write_unit, lesser, lesser_unit))
            return joined(" ", parts)
    return tr("less than a second")


def rough_duration(seconds: int) -> Text:
    """A length of time of at least a second, in its largest unit alone."""
    if seconds >= 100 * YEAR:
        count, years = _round_years(seconds)
        return trn("{years} year", "{years} years", count, years=years)
    return next(
        Text(_write_unit, seconds // size, unit) for unit, size in _UNITS if seconds >= size
    )


def stopwatch(milliseconds: int) -> Text:
    """A play time. It shows every digit that ranking uses, so equal-looking times are ties."""
    hours, minutes = divmod(milliseconds // 60_000, 60)
    seconds = Decimal(milliseconds % 60_000) / 1000
    if not (hours or minutes):
        return tr("{seconds} s", seconds=decimal(seconds, "0.000"))
    return (f"{hours}:{minutes:02}:" if hours else f"{minutes}:") + decimal(seconds, "00.000")


def file_size(size: int) -> Text:
    units = ("kB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB")
    if not (power := min((len(str(size)) - 1) // 3, len(units))):
        return trn("{n} byte", "{n} bytes", size)
    amount = size / 1000**power
    return decimal(amount, "0.0" if amount < 100 else "#,##0") + verbatim(f" {units[power - 1]}")


def long_date(day: date) -> Text:
    """Such as 20 July 1969."""
    return Text(_write_date, day)


def month_and_year(day: date) -> Text:
    return Text(_write_month, day, "yMMMM")


def month_name(day: date) -> Text:
    """In the form that stands alone, as in a heading."""
    return Text(_write_date, day, "LLLL")


def _round_years(seconds: int) -> tuple[int, str]:
    """The count that chooses the plural form, and how it is written."""
    years = round(Fraction(seconds, YEAR))
    return min(years, 10**6), rounded(years)  # from a million up, the noun follows that word


def _write_list(language: str, items: tuple[object, ...], conjunction: str) -> str:
    words = [translate(item, language) for item in items]
    return format_list(words, "or" if conjunction == "or" else "standard", locale_of(language))


def _write_decimal(language: str, number: float | Decimal, pattern: str) -> str:
    return format_decimal(number, pattern, locale_of(language))


def _write_in_words(language: str, number: int) -> str:
    return format_compact_decimal(
        number, format_type="long", locale=locale_of(language), fraction_digits=2
    )


def _write_unit(language: str, count: int, unit: str) -> str:
    return format_unit(count, f"duration-{unit}", locale=locale_of(language))


def _write_date(language: str, day: date, pattern: str = "long") -> str:
    return format_date(day, pattern, locale_of(language))


def _write_month(language: str, day: date, skeleton: str) -> str:
    return format_skeleton(skeleton, day, locale=locale_of(language))
