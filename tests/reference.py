"""Independent answers. Nothing here uses the engine, and positions are plain strings like ABB."""

from collections import deque
from functools import cache
from itertools import permutations, product
from sys import intern

HOPS = {
    "classic": ("AB", "AC", "BA", "BC", "CA", "CB"),
    "cyclic": ("AB", "BC", "CA"),
    "adjacent": ("AB", "BA", "BC", "CB"),
    **{
        f"{pegs}-pegs": tuple(map("".join, permutations("ABCDEFGH"[:pegs], 2)))
        for pegs in range(4, 9)
    },
}


def recursive(discs, source="A", target="C", spare="B"):
    if discs:
        yield from recursive(discs - 1, source, spare, target)
        yield discs, source, target
        yield from recursive(discs - 1, spare, target, source)


def step(position, source, target):
    """The position after a move, or None if a disc would land on a smaller one."""
    top = position.rfind(source)
    if top < 0 or position.rfind(target) > top:
        return None
    return position[:top] + target + position[top + 1 :]


def positions(variant, discs):
    pegs = sorted(set("".join(HOPS[variant])))
    return ["".join(each) for each in product(pegs, repeat=discs)]


@cache
def _one_move_from(variant, position):
    undone = (step(position, target, source) for source, target in HOPS[variant])
    return [intern(before) for before in undone if before]


def distances_to(variant, goal, stop_at=None):
    distances = {goal: 0}
    queue = deque([goal])
    while queue and stop_at not in distances:
        position = queue.popleft()
        for before in _one_move_from(variant, position):
            if before not in distances:
                distances[before] = distances[position] + 1
                queue.append(before)
    return distances


@cache
def shortest(variant, start, goal):
    """A shortest route, as hops like "AC"."""
    distances = distances_to(variant, goal, stop_at=start)
    hops = []
    while start != goal:
        closer = distances[start] - 1
        hops.append(next(h for h in HOPS[variant] if distances.get(step(start, *h)) == closer))
        start = step(start, *hops[-1])
    return tuple(hops)


def replay(variant, position, moves):
    """Play (disc, source, target) moves, checking each, and return where they end."""
    for disc, source, target in moves:
        assert source + target in HOPS[variant]
        assert len(position) - position.rfind(source) == disc
        position = step(position, source, target)
        assert position is not None
    return position
