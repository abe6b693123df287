"""Shortest routes on three pegs, between any positions, under classic, cyclic or adjacent rules.

A disc can move only while all smaller discs stand in one tower on the third peg. So once the
path of the largest disc is chosen, the rest follows: gather the smaller discs, shift their tower
between its moves, and scatter them at the end.

Gathering and scattering take each disc's most direct path. Under lopsided rules, such as banning
only A → C, that is still legal but not always shortest.
"""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from hanoi.position import Position
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules
from hanoi.solution import Leg

Path = tuple[int, ...]


def route(puzzle: Puzzle) -> list[Leg]:
    rules, start, goal = puzzle.rules, puzzle.start, puzzle.goal
    # Discs larger than the largest misplaced one never need to move.
    misplaced = max(
        here ^ there for here, there in zip(start.disc_sets, goal.disc_sets, strict=True)
    )
    disc = misplaced.bit_length()
    if not disc:
        return []
    routes = [
        [
            *_gather(rules, start, disc - 1, _spare(*path[:2])),
            *_carry(rules, disc, path),
            *_scatter(rules, goal, disc - 1, _spare(*path[-2:])),
        ]
        for path in _paths(rules, start.peg_of(disc), goal.peg_of(disc))
    ]
    # The detour can win: ABB to BAA is 5 moves with disc 3 moving twice, and 7 without.
    return min(routes, key=lambda legs: sum(leg.length for leg in legs))


def _spare(source: int, target: int) -> int:
    """The third peg."""
    return 3 - source - target


@cache
def _paths(rules: Rules, source: int, target: int) -> list[Path]:
    """The pegs that one disc could visit between two, with the direct path first."""
    paths = [(source, target), (source, _spare(source, target), target)]
    return [path for path in paths if all(hop in rules.pairs for hop in pairwise(path))]


@cache
def _carry(rules: Rules, disc: int, path: Path) -> tuple[Leg, ...]:
    """Take a disc along a path, shifting the smaller tower out of its way between hops."""
    if len(path) == 2:
        return (Leg.single(disc, *path),)
    source, via, target = path
    return (
        Leg.single(disc, source, via),
        _tower(rules, disc - 1, target, source),
        Leg.single(disc, via, target),
    )


@cache
def _tower(rules: Rules, discs: int, source: int, target: int) -> Leg:
    """Move the tower of the smallest `discs` discs."""
    if not discs:
        return Leg.joining([], source, target)
    trip = _trip(rules, discs, source, target)
    return Leg.joining([trip.clearing, *trip.carrying, trip.covering], source, target)


class _Trip(NamedTuple):
    """A disc's most direct journey, and what the tower of smaller discs does around it."""

    clearing: Leg  # off the disc, to the peg where they wait as it sets out
    carrying: tuple[Leg, ...]
    covering: Leg  # from the peg where they wait as it arrives, back on top


@cache
def _trip(rules: Rules, disc: int, source: int, target: int) -> _Trip:
    path = _paths(rules, source, target)[0]
    return _Trip(
        _tower(rules, disc - 1, source, _spare(*path[:2])),
        _carry(rules, disc, path),
        _tower(rules, disc - 1, _spare(*path[-2:]), target),
    )


def _gather(rules: Rules, start: Position, discs: int, target: int) -> list[Leg]:
    """Stack the smallest `discs` discs on one peg."""
    backwards: list[Leg] = []
    stacked = _tower_height(start)
    for disc in range(discs, 0, -1):
        if (source := start.peg_of(disc)) == target:
            continue
        if disc <= stacked:
            backwards.append(_tower(rules, disc, source, target))
            break
        trip = _trip(rules, disc, source, target)
        backwards += (trip.covering, *trip.carrying[::-1])
        target = trip.clearing.target
    return backwards[::-1]


def _scatter(rules: Rules, goal: Position, discs: int, source: int) -> list[Leg]:
    """Deal a tower of the smallest `discs` discs out to their places in the goal."""
    legs: list[Leg] = []
    stacked = _tower_height(goal)
    for disc in range(discs, 0, -1):
        if (target := goal.peg_of(disc)) == source:
            continue
        if disc <= stacked:
            legs.append(_tower(rules, disc, source, target))
            break
        trip = _trip(rules, disc, source, target)
        legs += (trip.clearing, *trip.carrying)
        source = trip.covering.source
    return legs


def _tower_height(position: Position) -> int:
    """How many of the smallest discs already stand as a tower."""
    discs = position.disc_sets[position.peg_of(1)]
    return (~discs & (discs + 1)).bit_length() - 1
