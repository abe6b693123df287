"""Numbers, lists and lengths of time as they appear in a sentence."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

YEAR = 31_557_600  # seconds in 365.25 days

_UNITS = (("year", YEAR), ("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))
_SCALES = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def quoted(text: str) -> str:
    """Someone's own text, on one line and short enough to repeat back to them."""
    text = " ".join(text.split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def rounded(number: int) -> str:
    """A number in full below a million, and to three figures from there."""
    if number >= 10**15:
        mantissa, exponent = f"{Decimal(number):.2e}".split("e+")
        return f"{mantissa} × 10^{exponent}"
    for scale, name in _SCALES:
        if number >= scale:
            return f"{float(f'{number / scale:.3g}'):,g} {name}"
    return f"{number:,}"


def duration(seconds: int | Fraction) -> str:
    """A length of time in its two largest units, or in round years from a century up."""
    whole = round(seconds)
    if whole >= 100 * YEAR:
        years = round(Fraction(whole, YEAR))
        return f"about {rounded(years)} years"
    for index, (unit, size) in enumerate(_UNITS):
        if whole >= size:
            parts = [counted(whole // size, unit)]
            for lesser_unit, lesser_size in _UNITS[index + 1 : index + 2]:
                if lesser := whole % size // lesser_size:
                    parts.append(counted(lesser, lesser_unit))
            return " ".join(parts)
    return "less than a second"


def rough_duration(seconds: int) -> str:
    """A length of time of at least a second, in its largest unit alone."""
    if seconds >= 100 * YEAR:
        return f"{rounded(round(Fraction(seconds, YEAR)))} years"
    return next(counted(seconds // size, unit) for unit, size in _UNITS if seconds >= size)


def stopwatch(milliseconds: int) -> str:
    """A play time. It shows every digit that ranking uses, so equal-looking times are ties."""
    hours, minutes = divmod(milliseconds // 60_000, 60)
    seconds = milliseconds % 60_000 / 1000
    if hours:
        return f"{hours}:{minutes:02}:{seconds:06.3f}"
    return f"{minutes}:{seconds:06.3f}" if minutes else f"{seconds:.3f} s"


def file_size(size: int) -> str:
    units = ("bytes", "kB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB")
    power = min((len(str(size)) - 1) // 3, len(units) - 1)
    amount = size / 1000**power
    return f"{amount:,.{1 if power and amount < 100 else 0}f} {units[power]}"
