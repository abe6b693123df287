"""Whole towers on four or more pegs, by the method of Frame and Stewart.

Park some of the small discs on a spare peg, move the rest without that peg, and fetch the parked
ones. It is proven shortest for four pegs (Bousch, 2014) and is the best known for more.
"""

from functools import cache, lru_cache

from hanoi.solution import Leg


def route(discs: int, pegs: int, source: int, target: int) -> list[Leg]:
    if source == target:
        return []
    spares = frozenset(range(pegs)) - {source, target}
    return [_tower(1, discs, source, target, spares)]


@cache
def _best_split(discs: int, spares: int) -> tuple[int, int]:
    """The fewest moves, and how many discs to park to achieve them."""
    if discs == 1:
        return 1, 0
    if spares == 1:
        return 2**discs - 1, discs - 1
    return min(
        (2 * _best_split(parked, spares)[0] + _best_split(discs - parked, spares - 1)[0], parked)
        for parked in range(1, discs)
    )


@lru_cache(maxsize=4096)
def _tower(smallest: int, discs: int, source: int, target: int, spares: frozenset[int]) -> Leg:
    """Move a tower of `discs` discs, from size `smallest` up, using only these spare pegs."""
    if discs == 1:
        return Leg.single(smallest, source, target)
    _, parked = _best_split(discs, len(spares))
    park = min(spares)
    others = spares - {park}
    parts = [
        _tower(smallest, parked, source, park, others | {target}),
        _tower(smallest + parked, discs - parked, source, target, others),
        _tower(smallest, parked, park, target, others | {source}),
    ]
    return Leg.joining(parts, source, target)
