"""Results, and the places that they earn."""

import math
from bisect import bisect_left
from collections.abc import Collection
from typing import NamedTuple, Protocol, TypeVar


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
