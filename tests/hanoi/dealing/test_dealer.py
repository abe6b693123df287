from datetime import date, timedelta
from functools import cache
from random import Random
from statistics import mean

import pytest

from cogs.daily.rules import daily
from hanoi import Puzzle
from hanoi.dealing import dealer
from hanoi.dealing.grading import Grader
from hanoi.rules import VARIANTS
from hanoi.solvers import par
from tests import reference
from tests import reference_piles as piles
from tests.reference_piles import Planner, piles_of


@cache
def a_year_of(weekday):
    dealt, random = [], Random(weekday)
    for number in range(53):
        day = date(2027, 1, 4) + timedelta(weeks=number, days=weekday)
        dealt.append(daily(day, dealt, random))
    return dealt


def grade_of(puzzle):
    grader = Grader(puzzle.rules, puzzle.goal)
    return grader.grade(grader.graph.numbers[puzzle.start])


@pytest.mark.parametrize("weekday", range(7))
def test_a_year_of_dailies_against_a_textbook_player(weekday):
    chances = []
    for puzzle in a_year_of(weekday):
        key, start, goal = puzzle.rules.key, piles_of(puzzle.start), piles_of(puzzle.goal)
        assert 6 <= piles.distances_to(key, goal)[start] <= 24
        chances.append(Planner(key, goal).chance_of_par(start))
        if not weekday:
            routes = piles.every_shortest(key, start, goal)
            trips = min(sum(disc == str(puzzle.discs) for disc, _ in route) for route in routes)
            assert key == "classic" and (trips, chances[-1]) in ((2, 0), (1, 1))
    assert max(chances) <= 0.25 if weekday else 0.3 < mean(chances) < 0.7
    assert len({puzzle.shape for puzzle in a_year_of(weekday)}) == 53


def test_the_week_gets_harder_and_has_many_rules():
    days = [date(2027, 1, 4) + timedelta(days=weekday) for weekday in range(7)]
    dealt = [[daily(day, (), Random(seed)) for seed in range(12)] for day in days]
    ratings = [mean(grade_of(puzzle).rating for puzzle in day) for day in dealt]
    assert ratings[1:] == sorted(ratings[1:]) and ratings[0] < ratings[2]
    assert len({day[0].rules for day in dealt}) == 6


def test_an_earlier_daily_never_comes_back():
    monday = date(2027, 1, 4)
    first = daily(monday, (), Random(1))
    assert daily(monday, (), Random(1)) == first
    assert daily(monday, [first], Random(1)).shape != first.shape
    assert len({daily(monday) for _ in range(5)}) > 1


@pytest.mark.parametrize(
    ("rules", "discs"),
    [(each, each.thoughtful_discs) for each in VARIANTS.values() if each.thoughtful_discs],
)
def test_a_grade_is_exact_and_a_plain_race_defeats_the_textbook(rules, discs):
    for seed in range(5):
        puzzle = dealer.short_scramble(rules, discs, Random(seed))
        grade, start, goal = grade_of(puzzle), piles_of(puzzle.start), piles_of(puzzle.goal)
        chances = [Planner(rules.key, goal, ahead).chance_of_par(start) for ahead in (1, 2, 3)]
        assert list(grade[2:]) == pytest.approx(chances) and grade.textbook <= 0.25
        assert grade.routes == len(list(piles.every_shortest(rules.key, start, goal)))


@pytest.mark.parametrize(("variant", "discs"), [("classic", 8), ("adjacent", 6), ("4-pegs", 8)])
def test_no_race_is_longer_than_40_moves(variant, discs):
    dealt = dealer.short_scramble(VARIANTS[variant], discs, Random(1))
    assert discs < len(reference.shortest(variant, str(dealt.start), str(dealt.goal))) <= 40


@pytest.mark.parametrize("variant", ["classic", "cyclic", "adjacent", "4-pegs"])
@pytest.mark.parametrize("discs", [2, 3, 6])
def test_scrambles_are_never_trivial(variant, discs):
    dealt = dealer.scramble(VARIANTS[variant], discs, Random(1))
    assert len(reference.shortest(variant, str(dealt.start), str(dealt.goal))) > discs


@pytest.mark.parametrize(
    ("variant", "discs"),
    [("classic", 3), ("classic", 4), ("4-pegs", 4), ("star", 3), ("twins", 4), ("magnetic", 3)],
)
def test_no_way_to_a_tower_passes_through_both_ends_of_a_dealt_puzzle(variant, discs):
    rules = VARIANTS[variant]
    towers = [piles_of(Puzzle.tower(discs, 0, peg, rules).goal) for peg in range(rules.pegs)]
    for seed in range(12):
        dealt = dealer.short_scramble(rules, discs, Random(seed))
        start, goal = piles_of(dealt.start), piles_of(dealt.goal)
        apart = piles.distances_to(variant, goal)[start]
        for to_go in (piles.distances_to(variant, tower) for tower in towers):
            assert abs(to_go[start] - to_go[goal]) < apart


def test_nor_through_those_of_one_too_large_to_grade():
    for seed in range(6):
        dealt = dealer.scramble(VARIANTS["classic"], 9, Random(seed))
        start, goal = str(dealt.start), str(dealt.goal)
        for tower in ("A" * 9, "B" * 9, "C" * 9):
            to_go = distances_to_tower(tower)
            assert abs(to_go[start] - to_go[goal]) < par(dealt)


@cache
def distances_to_tower(tower):
    return reference.distances_to("classic", tower)


def test_mondays_go_on_when_those_with_a_trick_have_run_out():
    dealt, random = [], Random(1)
    for _ in range(106):  # past dailies are dealt on demand, so both years around a day can be full
        dealt.append(daily(date(2027, 1, 4), dealt, random))
    assert len({puzzle.shape for puzzle in dealt}) == 106
