from random import Random

import pytest

from hanoi import Rules
from hanoi.dealing import dealer
from hanoi.dealing.difficulty import Difficulty, scramble_at
from hanoi.dealing.grading import grade_of
from hanoi.rules import VARIANTS


def graded(difficulty, name, discs):
    return grade_of(scramble_at(difficulty, Rules.named(name), discs, Random(1)))


@pytest.mark.parametrize(("name", "discs"), [("star", 5), ("twins", 6)])
def test_where_the_size_allows_they_meet_the_dailys_terms(name, discs):
    medium, hard = graded(Difficulty.MEDIUM, name, discs), graded(Difficulty.HARD, name, discs)
    assert 11 <= medium.par <= 14 and medium.textbook <= 0.15 and medium.two_ahead <= 0.6
    assert 18 <= hard.par <= 24 and hard.textbook <= 0.15 and hard.two_ahead <= 0.1


def test_at_a_size_with_no_weekend_par_hard_is_still_the_hardest():
    easy, medium, hard = (graded(each, "london", 5) for each in Difficulty)
    assert easy.par < 11 <= medium.par <= hard.par and medium.rating < hard.rating


@pytest.mark.parametrize("rules", [each for each in VARIANTS.values() if each.max_played], ids=str)
def test_the_smallest_size_of_any_rules_can_be_dealt(rules):
    discs = {"twins": 4, "london": 3}.get(rules.name, 2)
    puzzle = scramble_at(Difficulty.HARD, rules, discs, Random(1))
    assert dealer.is_spread(puzzle.start) and dealer.is_spread(puzzle.goal)
    assert grade_of(puzzle).par > discs
