"""Time zones by name, and the moment in each UTC day at which a server's post is due.

Zones are read from the tzdata package and never from the host, so that every process agrees.
"""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from zoneinfo import ZoneInfo

from hanoi import periods
from hanoi.errors import HanoiError
from hanoi.language.formats import listed, quoted
from hanoi.language.text import tr, verbatim

UTC = "UTC"
MAX_TYPED = 60

# Factory is no place. EST and MST have no summer time, which few who type them would expect.
_MISLEADING = {"Factory", "EST", "MST"}
_SUGGESTED_FIRST = (
    *(UTC, "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York"),
    *("America/Mexico_City", "America/Bogota", "America/Sao_Paulo", "Europe/London"),
    *("Europe/Madrid", "Europe/Paris", "Europe/Berlin", "Europe/Moscow", "Africa/Lagos"),
    *("Asia/Dubai", "Asia/Kolkata", "Asia/Jakarta", "Asia/Manila", "Asia/Seoul", "Asia/Tokyo"),
    *("Australia/Sydney", "Pacific/Auckland"),
)


@lru_cache(maxsize=8192)  # the same few are asked for every minute, for thousands of servers
def post_time(day: date, hour: int, zone_name: str) -> int:
    """The first moment in that UTC day at which it is `hour` o'clock in the zone.

    An hour that the clocks skip or repeat is taken by the clock as it was before the change.
    If a clock change leaves the UTC day without that hour, its post comes as the day begins.
    """
    zone, begins = _zone(zone_name), periods.start_of(day)
    for days_ahead in (-1, 0, 1):
        local = datetime.combine(day + timedelta(days_ahead), time(hour), zone)
        if begins <= (moment := int(local.timestamp()) * 1000) < begins + periods.DAY:
            return moment
    return begins


def named(typed: str) -> str:
    """The IANA name of the zone that someone means by a name or a city, in any letter case."""
    wanted = _simplified(typed)
    if name := _names().get(wanted):
        return name
    # Etc/GMT+2 is two hours behind Greenwich, so it must not be taken for "GMT+2".
    places = [name for name in _names().values() if not name.startswith("Etc/")]
    matches = [name for name in places if _simplified(name.rpartition("/")[2]) == wanted]
    if not matches:
        raise HanoiError(
            tr(
                "{typed} isn't a time zone that the bot knows. Type a big city near you and "
                "choose from the list, or give a name such as Europe/Berlin.",
                typed=quoted(typed),
            )
        )
    if len({_rules_file(name).read_bytes() for name in matches}) > 1:
        raise HanoiError(
            tr(
                "{typed} could be {zones}. Give the whole name.",
                typed=quoted(typed),
                zones=listed([verbatim(name) for name in sorted(matches)], "or"),
            )
        )
    return matches[0]


def suggestions(typed: str) -> list[str]:
    """The names that contain what was typed, led by those in which it begins a word."""
    wanted = _simplified(typed)
    found = [simple for simple in _names() if wanted in simple]
    found.sort(key=lambda simple: (simple != wanted, f" {wanted}" not in f" {simple}"))
    return [_names()[simple] for simple in found]


@cache
def _names() -> dict[str, str]:
    """Every name, by its simplified form: the best known, then other current ones, then aliases."""
    package = files("tzdata")
    table = (package / "zoneinfo" / "zone.tab").read_text("utf-8").splitlines()
    current = sorted(line.split("\t")[2] for line in table if not line.startswith("#"))
    every = sorted(set((package / "zones").read_text("utf-8").split()) - _MISLEADING)
    return {_simplified(name): name for name in (*_SUGGESTED_FIRST, *current, *every)}


def _simplified(name: str) -> str:
    """In lower case, without accents or full stops, and with one space between words."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(
        each for each in letters if not unicodedata.combining(each) and each not in ".'’"
    )
    return " ".join(re.sub(r"[/_]|-(?!\d)", " ", bare).split())


@cache
def _zone(name: str) -> ZoneInfo:
    """A stored name that this tzdata lacks is read as UTC, so that it stops no server's post."""
    with _rules_file(name if name in _names().values() else UTC).open("rb") as file:
        return ZoneInfo.from_file(file, key=name)


def _rules_file(name: str) -> Traversable:
    return files("tzdata").joinpath("zoneinfo", *name.split("/"))
