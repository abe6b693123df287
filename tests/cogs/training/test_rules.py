"""Simulated players, who know nothing of the engine, train."""

from collections import Counter
from functools import cache
from itertools import pairwise, permutations
from random import Random

import pytest

from cogs.training.rating import Rating
from cogs.training.rules import (
    LEVELS,
    NOT_REPEATED,
    REMEMBERED,
    PastPuzzle,
    Trainee,
    difficulty_for,
    next_puzzle,
)
from hanoi.coaching.drills import themes_of
from hanoi.coaching.themes import LARGEST_TWICE
from hanoi.rules import CLASSIC, STAR
from tests import reference_piles as reference
from tests.hanoi.support import puzzle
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
def training(player, seed=1, puzzles=100, chosen=None):
    """Every puzzle dealt, and each rated one's result and the rating after it."""
    random, rating, rated, results = Random(seed), Rating(), Counter(), []
    deals, recent, seen = [], [], []
    while len(results) < puzzles:
        trainee = Trainee(rating.points, rated, recent[:REMEMBERED], seen[-NOT_REPEATED:])
        deals.append(dealt := next_puzzle(trainee, chosen, random))
        puzzle, won = dealt.puzzle, None
        rated[puzzle.rules] += bool(dealt.difficulty)
        if dealt.difficulty:
            ends = piles_of(puzzle.start), piles_of(puzzle.goal)
            won = PLAYERS[player](puzzle.rules.key, *ends, random)
            rating = rating.after(dealt.difficulty, won=won)
            results.append((won, rating))
            seen.append(puzzle)
        recent.insert(0, PastPuzzle(puzzle, dealt.par, won, dealt.is_second_chance, dealt.themes))
    return deals, results


@pytest.mark.sweep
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


def test_training_opens_gently_and_brings_in_one_set_of_rules_at_a_time():
    deals, _ = training("perfect", puzzles=30)
    assert all(dealt.par in (3, 4) and dealt.puzzle.rules is CLASSIC for dealt in deals[:3])
    warm_ups = [index for index, dealt in enumerate(deals) if not dealt.difficulty]
    assert [deals[index].puzzle.rules for index in warm_ups] == list(LEVELS)[1:]
    assert warm_ups == [4, 9, 14, 19, 24]
    assert all(deals[index + 1].puzzle.rules is deals[index].puzzle.rules for index in warm_ups)


@pytest.mark.parametrize("rules", LEVELS, ids=lambda rules: rules.key)
@pytest.mark.parametrize("rating", [100, 1000, 1500, 4000])
def test_any_rules_can_be_practised_at_any_rating(rules, rating):
    dealt = next_puzzle(Trainee(rating, {rules: 9}), rules, Random(rating))
    assert dealt.puzzle.rules is rules and 3 <= dealt.par <= 18
    hardest = 1700 if rules is CLASSIC else max(LEVELS[rules].sizes)
    assert abs(dealt.difficulty - max(600, min(rating - 120, hardest))) < 200


def test_a_rating_never_falls_below_its_floor():
    assert Rating(100, 300).after(100, won=False).points == 100


@pytest.mark.parametrize("player", ["random", "textbook", "perfect"])
def test_a_new_players_par_rises_by_three_at_most(player):
    for seed in (1, 2):
        pars = [dealt.par for dealt in training(player, seed, puzzles=20)[0]]
        assert max(after - before for before, after in pairwise(pars)) <= 3


@pytest.mark.parametrize("par", [3, 5, 9])
def test_a_new_players_par_falls_after_two_losses(par):
    def pars_after(*results):
        recent = [PastPuzzle(puzzle("ABC", "CBA"), par, won) for won in results]
        trainee = Trainee(1300, {CLASSIC: 6}, recent)
        return [next_puzzle(trainee, CLASSIC, Random(seed)).par for seed in range(5)]

    assert max(pars_after(False, False)) < par and max(pars_after(False, None, False)) < par
    assert max(pars_after(False, True)) >= par


@pytest.mark.parametrize(("player", "puzzles"), [("random", 45), ("textbook", 60)])
def test_no_puzzle_is_rated_twice_even_with_its_pegs_renamed(player, puzzles):
    def renamings(dealt):
        ends = f"{dealt.puzzle.start} {dealt.puzzle.goal}"
        return {ends.translate(str.maketrans("ABC", "".join(to))) for to in permutations("ABC")}

    rated = [each for each in training(player, 1, puzzles, CLASSIC)[0] if each.difficulty]
    assert len({min(renamings(dealt)) for dealt in rated}) == puzzles
    assert max(dealt.puzzle.discs for dealt in rated) > 4


def test_a_lost_theme_comes_back_within_twenty_puzzles_and_never_twice_in_a_row():
    deals, results = training("textbook")
    rated = [index for index, dealt in enumerate(deals) if dealt.difficulty]
    chances = {at: each for at, each in enumerate(deals) if each.is_second_chance}
    lost = [index for index, (won, _) in zip(rated, results, strict=True) if not won]
    for index in (each for each in lost if each < len(deals) - 20):
        soon = (each for at, each in chances.items() if 0 < at - index <= 20)
        assert any(each.themes[0] in deals[index].themes for each in soon)
    for at, chance in chances.items():
        assert any(at - index >= 10 and chance.themes[0] in deals[index].themes for index in lost)
        assert not chance.difficulty and at + 1 not in chances
    assert 5 < len(chances) <= len(lost)


def after_a_loss(*since, par=5):
    results = [*since, *[(True, False)] * 9, (False, False)]
    recent = [PastPuzzle(puzzle("ABC", "CBA"), par, *each, [LARGEST_TWICE]) for each in results]
    return Trainee(1000, {CLASSIC: 10, STAR: 1}, recent)


def test_a_second_chance_is_on_the_same_theme_and_waits_for_its_rules_and_a_gentle_rise():
    dealt = next_puzzle(after_a_loss(), CLASSIC, Random(1))
    assert dealt.is_second_chance and LARGEST_TWICE in themes_of(dealt.puzzle)
    assert next_puzzle(after_a_loss(), STAR).puzzle.rules is STAR
    assert not next_puzzle(after_a_loss(par=1), CLASSIC).is_second_chance
    assert not next_puzzle(after_a_loss((True, False), (None, True)), CLASSIC).is_second_chance


def test_newcomers_get_different_first_puzzles():
    firsts = [next_puzzle(Trainee(1000, {}), None, Random(seed)) for seed in range(60)]
    shapes = Counter(dealt.puzzle.shape for dealt in firsts)
    assert len(shapes) >= 10 and max(shapes.values()) <= 12


def test_the_count_of_puzzles_until_a_rating_settles_is_close():
    ratings = [Rating(), *(rating for _, rating in training("textbook")[1])]
    settled = next(index for index, each in enumerate(ratings) if not each.is_provisional)
    for played, rating in enumerate(ratings[: settled + 1]):
        left = rating.puzzles_until_settled(difficulty_for(rating.points))
        assert abs(left - (settled - played)) <= 3 and bool(left) == rating.is_provisional
