"""When each daily can be played.

A daily belongs to a date. It can be begun while it is that date where the player is, and finished
for 24 hours more. It is a secret until that time is up everywhere on Earth.
"""

from datetime import date, timedelta
from typing import NamedTuple

from hanoi.periods import DAY, HOUR, UTC, day_of, start_of

GRACE = DAY
ONE_DAY = timedelta(days=1)

_FURTHEST_AHEAD, _FURTHEST_BEHIND = 14 * HOUR, 12 * HOUR  # of any clock, from UTC


def dates_on_earth(now: int) -> list[date]:
    """The two or three dates that it is somewhere, earliest first."""
    first, last = day_of(now - _FURTHEST_BEHIND), day_of(now + _FURTHEST_AHEAD)
    return [first + timedelta(days) for days in range((last - first).days + 1)]


def ends_everywhere(day: date) -> int:
    """From then on, nobody can begin its daily."""
    return start_of(day + ONE_DAY) + _FURTHEST_BEHIND


def closes_at(day: date) -> int:
    """From then on, nobody can score in its daily."""
    return ends_everywhere(day) + GRACE


def first_live(now: int) -> date:
    """The earliest date whose daily hasn't closed."""
    return dates_on_earth(now - GRACE)[0]


class Calendar(NamedTuple):
    """A server's dates.

    A change of zone cuts no date short. Those up to `kept_to` last as long as they would have in
    the old zone, which is until `kept_lag` milliseconds after they end in UTC.
    """

    zone: str = UTC
    kept_to: date = date.min
    kept_lag: int = 0

    def today(self, now: int) -> date:
        return day_of(now, self.zone)

    def starts(self, day: date) -> int:
        return start_of(day, self.zone)

    def ends(self, day: date) -> int:
        kept_until = start_of(day + ONE_DAY) + self.kept_lag if day <= self.kept_to else 0
        return max(self.starts(day + ONE_DAY), kept_until)

    def open_days(self, now: int) -> list[date]:
        """Those whose dailies can be begun: today alone, unless the zone has just changed."""
        latest = max(self.today(now), self.kept_to)
        return [day for day in dates_on_earth(now) if day <= latest and now < self.ends(day)]

    def moved_to(self, zone: str, now: int) -> "Calendar":
        if zone == self.zone:
            return self
        days = [*self.open_days(now), day_of(now, zone)]
        lag = max(self.ends(day) - start_of(day + ONE_DAY) for day in self.open_days(now))
        return Calendar(zone, max(days), lag)
