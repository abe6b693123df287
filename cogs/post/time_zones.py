"""The time zone that someone means by a city or a country, in any of the bot's languages."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from hanoi.errors import HanoiError
from hanoi.language.catalogues import LANGUAGES, locale_of
from hanoi.language.formats import listed, quoted
from hanoi.language.text import tr, verbatim
from hanoi.periods import DAY, UTC, wall_clock, zone_names

MAX_TYPED = 100  # as long as a suggestion can be

_MOST_LISTED = 4
_BETWEEN = " · "
_OFFSET = re.compile(r"(?:gmt|utc)? ?([-+−–]) ?([0-9]{1,2})(?:[:.h]?([0-5][0-9]))?")
# Factory is no place. EST and MST have no summer time, which few who type them would expect.
_MISLEADING = {"Factory", "EST", "MST"}
_SHORT_NAMES = {"US": ("US", "USA"), "GB": ("UK",)}  # of countries, which Babel lacks
_SUGGESTED_FIRST = (
    *(UTC, "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York"),
    *("America/Mexico_City", "America/Bogota", "America/Sao_Paulo", "Europe/London"),
    *("Europe/Madrid", "Europe/Paris", "Europe/Berlin", "Europe/Moscow", "Africa/Lagos"),
    *("Asia/Dubai", "Asia/Kolkata", "Asia/Jakarta", "Asia/Manila", "Asia/Seoul", "Asia/Tokyo"),
    *("Australia/Sydney", "Pacific/Auckland", "America/Toronto", "America/Vancouver"),
    *("America/Argentina/Buenos_Aires", "Europe/Kyiv", "Europe/Athens", "Africa/Cairo"),
    *("Africa/Johannesburg", "Asia/Shanghai"),
)


class ZoneName(NamedTuple):
    zone: str  # its IANA name
    name: str = ""  # of the city or country that it was found by, if that name doesn't show it

    def label(self, now: int) -> str:
        """With the time there, which shows at a glance whether it is the right one."""
        parts = [readable(self.zone), self.name, f"{wall_clock(now, self.zone):%H:%M}"]
        return _BETWEEN.join(filter(None, parts))


def readable(zone: str) -> str:
    return zone.replace("_", " ")


def named(typed: str, now: int) -> str:
    """The IANA name of a zone, city or country. One that keeps several times is refused."""
    if places := _exactly(typed):
        # One zone stands for all that keep the same time through the coming year.
        clocks: dict[tuple[timedelta | None, ...], str] = {}
        for zone, _ in places:
            clocks.setdefault(tuple(_offset(zone, now + n * DAY) for n in range(366)), zone)
        zones = list(clocks.values())
        if len(zones) == 1:
            return zones[0]
        refusal = tr(
            "{typed} has more than one time zone. Choose one from the list, such as {zones}.",
            typed=quoted(typed),
            zones=_examples(zones),
        )
    elif places := _at_offset(typed, now):
        refusal = tr(
            "{typed} doesn't say when your clocks change. Choose a place that has that time now, "
            "such as {zones}.",
            typed=quoted(typed),
            zones=_examples([zone for zone, _ in places]),
        )
    else:
        refusal = tr(
            "{typed} isn't a time zone that the bot knows. Type your country, or a big city near "
            "you, and choose from the list.",
            typed=quoted(typed),
        )
    raise HanoiError(refusal)


def suggestions(typed: str, now: int) -> list[ZoneName]:
    """The places that it names, or else whose names contain it, led by the likeliest."""
    if places := _exactly(typed) or _at_offset(typed, now):
        return places
    wanted = _simplified(typed)
    found = [
        (f" {wanted}" not in f" {name}", _ranks()[place.zone], place)
        for name, places in _places().items()
        if wanted in name
        for place in places
        if not _has_its_sign_reversed(place.zone)
    ]
    return _one_for_each_zone([place for *_, place in sorted(found)])


def _exactly(typed: str) -> list[ZoneName]:
    # Discord sends a suggestion's label in place of its value if the command is edited.
    return _places().get(_simplified(typed.partition(_BETWEEN)[0]), [])


def _at_offset(typed: str, now: int) -> list[ZoneName]:
    """The places whose clocks are now as far from UTC as something like “GMT+2” says."""
    plain = " ".join(unicodedata.normalize("NFKC", typed).casefold().split())
    if not (match := _OFFSET.fullmatch(plain)):
        return []
    sign, hours, minutes = match.groups()
    wanted = timedelta(hours=int(hours), minutes=int(minutes or 0)) * (1 if sign == "+" else -1)
    current = (zone for zone in _ranks() if zone == UTC or zone in _countries())
    return [ZoneName(zone) for zone in current if _offset(zone, now) == wanted]


def _offset(zone: str, instant: int) -> timedelta | None:
    return wall_clock(instant, zone).utcoffset()


def _has_its_sign_reversed(zone: str) -> bool:
    """Etc/GMT+2 is two hours behind Greenwich, so it is given only for its whole name."""
    return zone.startswith("Etc/GMT")


def _examples(zones: list[str]) -> str:
    return listed([verbatim(readable(zone)) for zone in zones[:_MOST_LISTED]], "or")


def _one_for_each_zone(places: list[ZoneName]) -> list[ZoneName]:
    first: dict[str, ZoneName] = {}
    for place in places:
        first.setdefault(place.zone, place)
    return list(first.values())


@cache
def _countries() -> dict[str, str]:
    """The country of each zone that is in use, and not merely an old name for another."""
    table = (files("tzdata") / "zoneinfo" / "zone.tab").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in table if not line.startswith("#"))
    return {zone: country for country, _, zone, *_ in rows}


@cache
def _ranks() -> dict[str, int]:
    """Every zone's place in a list: the best known, then others in use, then old names."""
    zones = dict.fromkeys([*_SUGGESTED_FIRST, *_countries(), *sorted(zone_names() - _MISLEADING)])
    return {zone: rank for rank, zone in enumerate(zones)}


@cache
def _places() -> dict[str, list[ZoneName]]:
    """By simplified name. A zone's own name means that zone alone."""
    places = defaultdict(list)
    for zone in _ranks():
        if not _has_its_sign_reversed(zone):
            places[_simplified(zone.rpartition("/")[2])].append(ZoneName(zone))
        for name in _local_names(zone):
            places[_simplified(name)].append(ZoneName(zone, name))
    by_name = {name: _one_for_each_zone(each) for name, each in places.items()}
    return by_name | {_simplified(zone): [ZoneName(zone)] for zone in _ranks()}


def _local_names(zone: str) -> Iterator[str]:
    """What each of the bot's languages calls a zone's city and its country."""
    country = _countries().get(zone, "")
    yield from _SHORT_NAMES.get(country, ())
    for locale in map(locale_of, LANGUAGES):
        city = locale.time_zones.get(zone, {}).get("city")
        yield from filter(None, [city, locale.territories.get(country)])


def _simplified(name: str) -> str:
    """In lower case, without accents or full stops, and with one space between words."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    bare = "".join(
        each for each in letters if not unicodedata.combining(each) and each not in ".'’"
    )
    return " ".join(re.sub(r"[/_]|-(?!\d)", " ", bare).split())
