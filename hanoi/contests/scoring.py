"""Points, places and streaks."""

import math
from bisect import bisect_left
from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple, Protocol, TypeVar

FULL_POINTS = 10


class Result(NamedTuple):
    """A solved game. Fewest moves ranks first, then shortest time, and no time last."""

    moves: int
    time_ms: int | None

    @property
    def order(self) -> tuple[int, float]:
        return self.moves, math.inf if self.time_ms is None else self.time_ms


class Ranked(Protocol):
    @property
    def order(self) -> tuple[float, ...]:
        """A sort key, which is lower for a better result."""


class Competitor(Protocol):
    @property
    def result(self) -> Ranked | None: ...


C = TypeVar("C", bound=Competitor)


def placed(competitors: Collection[C]) -> list[tuple[int | None, C]]:
    """Each competitor with their place, best first. Ties share one, and no result gets None."""
    orders = sorted(each.result.order for each in competitors if each.result)
    places = [
        (1 + bisect_left(orders, each.result.order) if each.result else None, each)
        for each in competitors
    ]
    return sorted(places, key=lambda pair: pair[0] or math.inf)


def season_points(moves: int, par: int) -> int:
    return max(1, FULL_POINTS - (moves - par))


def streak(solved: Collection[date], today: date, still_open: Collection[date] = ()) -> int:
    """The days solved, counting back from today until two in a row were not.

    One missed day is forgiven, because an evening player west of Greenwich skips a UTC day just by
    playing later. A day in `still_open` can yet be solved, so it isn't missed.
    """
    length, missed, day = 0, 0, today
    while missed < 2:
        length += day in solved
        missed = 0 if day in solved or day in still_open else missed + 1
        day -= timedelta(days=1)
    return length
