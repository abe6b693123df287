"""Shortest routes on three pegs, between any positions, under classic, cyclic or adjacent rules.

A disc can move only while all smaller discs stand in one tower on the third peg. So once the
path of the largest disc is chosen, the rest follows: gather the smaller discs, shift their tower
between its moves, and scatter them at the end.

Gathering and scattering take each disc's most direct path. Under lopsided rules, such as banning
only A → C, that is still legal but not always shortest.
"""

from functools import cache
from itertools import pairwise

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
    return 3 - source - target


@cache
def _paths(rules: Rules, source: int, target: int) -> list[Path]:
    """The ways for one disc to travel, the direct one first."""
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
    if not discs:
        return Leg.joining([], source, target)
    path = _paths(rules, source, target)[0]
    parts = [
        _tower(rules, discs - 1, source, _spare(*path[:2])),
        *_carry(rules, discs, path),
        _tower(rules, discs - 1, _spare(*path[-2:]), target),
    ]
    return Leg.joining(parts, source, target)


def _gather(rules: Rules, start: Position, discs: int, target: int) -> list[Leg]:
    """Stack the smallest `discs` discs on one peg."""
    backwards: list[Leg] = []
    for disc in range(discs, 0, -1):
        source = start.peg_of(disc)
        if _holds_tower(start, source, disc):
            backwards += [_tower(rules, disc, source, target)] if source != target else []
            break
        if source != target:
            path = _paths(rules, source, target)[0]
            backwards.append(_tower(rules, disc - 1, _spare(*path[-2:]), target))
            backwards += reversed(_carry(rules, disc, path))
            target = _spare(*path[:2])
    return backwards[::-1]


def _scatter(rules: Rules, goal: Position, discs: int, source: int) -> list[Leg]:
    """Deal a tower of the smallest `discs` discs out to their places in the goal."""
    legs: list[Leg] = []
    for disc in range(discs, 0, -1):
        target = goal.peg_of(disc)
        if _holds_tower(goal, target, disc):
            legs += [_tower(rules, disc, source, target)] if source != target else []
            break
        if source != target:
            path = _paths(rules, source, target)[0]
            legs.append(_tower(rules, disc - 1, source, _spare(*path[:2])))
            legs += _carry(rules, disc, path)
            source = _spare(*path[-2:])
    return legs


def _holds_tower(position: Position, peg: int, discs: int) -> bool:
    tower = (1 << discs) - 1
    return position.disc_sets[peg] & tower == tower
