"""Independent answers under any rules. A position is a tuple of piles like ("2a", "1b")."""

import re
from collections import deque
from fractions import Fraction
from functools import cache, lru_cache
from itertools import permutations


def piles_in(text):
    """From `2a 2b | 1b | 1a`, or from alt text."""
    stacks = text.split("|") if "|" in text else re.findall(r"\b[A-H]: ([^.]*)", text)
    return tuple(tuple(re.findall(r"\d+[abNS]?", _spelt_out(stack))) for stack in stacks)


def _spelt_out(stack):
    def run(match):
        return " ".join(map(str, range(int(match[1]), int(match[2]) - 1, -1)))

    return re.sub(r"(\d+) to (\d+)", run, stack)


def piles_of(position):
    return tuple(tuple(map(str, position.stack(peg))) for peg in range(position.pegs))


def size(disc):
    return int(disc.rstrip("abNS"))


def name(disc):
    return disc.rstrip("NS")


@lru_cache(maxsize=200_000)
def moves(rules, piles):
    """Each legal hop, such as "AC", and the position after it."""
    legal = {}
    for source, target in permutations(range(len(piles)), 2):
        if not piles[source] or (rules in ("star", "adjacent") and 1 not in (source, target)):
            continue
        if rules == "cyclic" and target != (source + 1) % 3:
            continue
        disc, under = piles[source][-1].translate(str.maketrans("NS", "SN")), piles[target]
        if rules == "london":
            fits = len(under) < sum(map(len, piles)) - target
        else:
            fits = not under or size(under[-1]) >= size(disc)
            fits = fits and not (rules == "magnetic" and under and under[-1][-1] != disc[-1])
        if fits:
            after = list(piles)
            after[source], after[target] = piles[source][:-1], (*under, disc)
            legal["ABCD"[source] + "ABCD"[target]] = tuple(after)
    return legal


def one_move_before(rules, piles):
    """Every move can be reversed, except a cyclic one."""
    if rules != "cyclic":
        return moves(rules, piles).values()
    return [other for hop, other in moves("classic", piles).items() if hop in ("BA", "CB", "AC")]


def distances(rules, targets):
    found = dict.fromkeys(targets, 0)
    queue = deque(found)
    while queue:
        piles = queue.popleft()
        for before in one_move_before(rules, piles):
            if before not in found:
                found[before] = found[piles] + 1
                queue.append(before)
    return found


@lru_cache(maxsize=8)
def distances_to(rules, goal):
    return distances(rules, [goal])


def closer(rules, piles, to_go):
    return {hop: after for hop, after in moves(rules, piles).items() if to_go[after] < to_go[piles]}


def shortest(rules, start, goal):
    hops = []
    while start != goal:
        hop, start = min(closer(rules, start, distances_to(rules, goal)).items())
        hops.append(hop)
    return tuple(hops)


def every_shortest(rules, start, goal):
    """Each route, as (disc, target peg) moves."""
    if start == goal:
        yield ()
    for hop, after in closer(rules, start, distances_to(rules, goal)).items():
        move = name(start["ABCD".index(hop[0])][-1]), hop[1]
        yield from ((move, *rest) for rest in every_shortest(rules, after, goal))


class Planner:
    """Brings the next `ahead` discs home by a shortest way. One is the textbook method."""

    def __init__(self, rules, goal, ahead=1):
        self.rules, self.goal, self.ahead = rules, goal, ahead
        places = [(level, peg) for peg, pile in enumerate(goal) for level in range(len(pile))]
        by_size = sorted(places, key=lambda place: (-size(goal[place[1]][place[0]]), place))
        self.places = sorted(places) if rules == "london" else by_size
        self.aim, self.home = cache(self._aim), cache(self._home)

    def _home(self, piles):
        for count, (level, peg) in enumerate(self.places):
            if piles[peg][: level + 1] != self.goal[peg][: level + 1]:
                return count
        return len(self.places)

    def _aim(self, stage):
        wanted = min(stage + self.ahead, len(self.places))
        everywhere = distances_to(self.rules, self.goal)
        return distances(self.rules, [each for each in everywhere if self.home(each) >= wanted])

    def chance_of_par(self, start):
        to_go = distances_to(self.rules, self.goal)
        odds = {(start, self.home(start)): Fraction(1)}
        for left in reversed(range(to_go[start])):
            onward = {}
            for (piles, stage), chance in odds.items():
                choices = closer(self.rules, piles, self.aim(stage)).values()
                for after in (each for each in choices if to_go[each] == left):
                    state = after, max(stage, self.home(after))
                    onward[state] = onward.get(state, 0) + chance / len(choices)
            odds = onward
        return sum(odds.values())
