from functools import cache
from random import Random
from statistics import mean

import pytest

from cogs.sprint.rules import MAX_MISSES, PUZZLES, RUN_MS, series
from hanoi.rules import CLASSIC, RULE_NAMES, Rules
from tests import reference_piles as piles
from tests.reference_piles import Planner, piles_of


@cache
def dealt(name, seed=0):
    return series(Rules.named(name), Random(seed))


@pytest.mark.parametrize("name", RULE_NAMES)
def test_a_series_starts_short_never_gets_shorter_and_repeats_nothing(name):
    pars = [each.par for each in dealt(name)]
    assert pars[0] == 2 and pars == sorted(pars) and pars[-1] >= 12
    assert len({each.puzzle for each in dealt(name)}) == PUZZLES


@pytest.mark.parametrize("name", ["classic", "star", "twins", "london", "magnetic"])
def test_a_miss_is_exactly_a_move_that_gets_no_closer(name):
    for each in dealt(name)[:9]:
        to_go = piles.distances_to(name, piles_of(each.puzzle.goal))
        reached = {each.puzzle.start}
        assert to_go[piles_of(each.puzzle.start)] == each.par
        for moves in range(1, each.par + 1):
            onward = {after for at in reached for after in each.puzzle.rules.neighbours(at)}
            reached = {after for after in onward if to_go[piles_of(after)] == each.par - moves}
            assert {after for after in onward if each.is_on_course(moves, after)} == reached


def textbook_score(puzzles, random):
    """At one tap a second. A miss is charged its whole par, which it never takes."""
    solved = misses = seconds = 0
    for each in puzzles:
        seconds += each.par
        if seconds * 1000 > RUN_MS or misses == MAX_MISSES:
            break
        planner = Planner("classic", piles_of(each.puzzle.goal))
        is_solved = random.random() < planner.chance_of_par(piles_of(each.puzzle.start))
        solved, misses = solved + is_solved, misses + (not is_solved)
    return solved


def test_a_textbook_player_scores_about_eight_to_twelve():
    scores = [textbook_score(series(CLASSIC, Random(seed)), Random(seed)) for seed in range(8)]
    assert 8 <= mean(scores) <= 12
