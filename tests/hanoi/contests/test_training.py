"""Simulated players, who know nothing of the engine, take the course."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from hanoi.contests.rating import Rating
from hanoi.contests.training import LEVELS, next_puzzle
from hanoi.rules import CLASSIC
from tests import reference_piles as reference
from tests.reference_piles import Planner, piles_of


def at_random(key, start, goal, random):
    to_go = reference.distances_to(key, goal)
    for left in reversed(range(to_go[start])):
        start = random.choice(sorted(reference.moves(key, start).values()))
        if to_go[start] != left:
            return False
    return True


def planning(ahead):
    return lambda key, start, goal, random: (
        random.random() < Planner(key, goal, ahead).chance_of_par(start)
    )


PLAYERS = {
    "random": at_random,
    "textbook": planning(1),
    "two ahead": planning(2),
    "perfect": lambda *_: True,
}


@cache
def training(player, seed=1, puzzles=100):
    """Every dealt, and each rated one's result and the rating after it."""
    random, rating, rated, drills, results = Random(seed), Rating(), Counter(), [], []
    while len(results) < puzzles:
        recent = [dealt.puzzle for dealt in drills[-30:]]
        dealt = next_puzzle(rating.points, rated, None, recent, random)
        drills.append(dealt)
        puzzle = dealt.puzzle
        rated[puzzle.rules] += bool(dealt.difficulty)
        if dealt.difficulty:
            ends = piles_of(puzzle.start), piles_of(puzzle.goal)
            won = PLAYERS[player](puzzle.rules.key, *ends, random)
            rating = rating.after(dealt.difficulty, won=won)
            results.append((won, rating))
    return drills, results


def test_four_strengths_come_out_in_order_and_the_planners_win_two_in_three():
    for after in (40, 100):
        ratings = [training(player)[1][after - 1][1] for player in PLAYERS]
        assert ratings == sorted(ratings) and ratings[3].points - ratings[1].points >= 300
    for player in ("textbook", "two ahead"):
        results = training(player)[1]
        assert results[4][1].is_provisional and not results[19][1].is_provisional
        assert 0.55 <= sum(won for won, _ in results[30:]) / 70 <= 0.8
    top = [dealt.puzzle for dealt in training("perfect")[0][-10:]]
    chances = [
        Planner(each.rules.key, piles_of(each.goal), 2).chance_of_par(piles_of(each.start))
        for each in top
    ]
    assert sum(chances) / len(chances) < 0.1


def test_the_course_opens_gently_and_brings_in_one_set_of_rules_at_a_time():
    drills, _ = training("perfect", puzzles=30)
    assert all(dealt.par in (3, 4) and dealt.puzzle.rules is CLASSIC for dealt in drills[:3])
    warm_ups = [index for index, dealt in enumerate(drills) if not dealt.difficulty]
    assert [drills[index].puzzle.rules for index in warm_ups] == list(LEVELS)[1:]
    assert warm_ups == [4, 9, 14, 19, 24]
    assert all(drills[index + 1].puzzle.rules is drills[index].puzzle.rules for index in warm_ups)


@pytest.mark.parametrize("rules", LEVELS, ids=lambda rules: rules.key)
@pytest.mark.parametrize("rating", [100, 1000, 1500, 4000])
def test_any_rules_can_be_practised_at_any_rating(rules, rating):
    dealt = next_puzzle(rating, {rules: 9}, rules, random=Random(rating))
    assert dealt.puzzle.rules is rules and 3 <= dealt.par <= 18
    assert abs(dealt.difficulty - max(600, min(rating - 120, max(LEVELS[rules].sizes)))) < 200


def test_a_rating_never_falls_below_its_floor():
    assert Rating(100, 300).after(100, won=False).points == 100
