from datetime import date, timedelta
from random import Random

import pytest

from hanoi import solve
from hanoi.rules import VARIANTS
from hanoi.scrambles import daily, scramble
from hanoi.spoilers import gives_away
from tests import reference
from tests.hanoi.support import position, puzzle

PROMISED = [(8, 10), (11, 14), (15, 18), (19, 22), (23, 26), (27, 34), (35, 40)]


@pytest.mark.parametrize("weekday", range(7))
def test_a_year_of_dailies_has_the_promised_par(weekday):
    random = Random(weekday)
    for week in range(53):
        dealt = daily(date(2027, 1, 4) + timedelta(weeks=week, days=weekday), random)
        start, goal = str(dealt.start), str(dealt.goal)
        distance = reference.distances_to(dealt.rules.key, goal, stop_at=start)[start]
        assert PROMISED[weekday][0] <= distance <= PROMISED[weekday][1]
        assert solve(dealt).length == distance
        assert min(len(set(start)), len(set(goal))) > 1
        assert dealt.rules.pegs == (4 if weekday in (2, 4) else 3)
        if weekday in (3, 6):
            assert distance < fewest_moving_the_largest_once(start, goal)


def fewest_moving_the_largest_once(start, goal):
    [spare] = set("ABC") - {start[0], goal[0]}
    distances = reference.distances_to("classic", spare * (len(start) - 1))
    return distances[start[1:]] + 1 + distances[goal[1:]]


def test_a_day_does_not_determine_its_puzzle():
    assert len({daily(date(2027, 1, 9)) for _ in range(5)}) > 1


@pytest.mark.parametrize("variant", ["classic", "cyclic", "adjacent", "4-pegs"])
@pytest.mark.parametrize("discs", [2, 3, 6])
def test_scrambles_are_never_trivial(variant, discs):
    dealt = scramble(VARIANTS[variant], discs, Random(1))
    assert len(reference.shortest(variant, str(dealt.start), str(dealt.goal))) > discs


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        (("ABCA", "CABB"), True),
        (("CCCC", "CABB"), True),  # from anywhere to its goal
        (("CABB", "ABCA"), True),  # backwards
        (("BCAB", "ABCC"), True),  # pegs renamed
        (("BABCA", "BCABB"), True),  # an idle disc underneath
        (("BCAA", "ABCC"), True),  # renamed, from where the player stands
        (("AAAA", "CCCC"), False),
        (("ABCA", "CABA"), True),  # one move from its goal
        (("BBAC", "BCAB"), False),
        (("ABCA", "CABB", "cyclic"), False),
    ],
)
def test_disguises_of_a_secret_puzzle(asked, expected):
    assert gives_away(puzzle(*asked), puzzle("ABCA", "CABB"), position("ABCC")) is expected
