from itertools import permutations
from random import Random

import pytest

from hanoi import Puzzle, Rules
from hanoi.dealing import dealer
from hanoi.dealing.equals import SAME_GRADE, equals_of
from hanoi.dealing.grading import grade_of
from hanoi.dealing.spoilers import lies_on_the_way_to_a_tower
from hanoi.solvers import par
from hanoi.solvers.graph import graph_of


@pytest.mark.parametrize(
    ("name", "discs"),
    [
        ("classic", 3),
        ("classic", 4),
        ("cyclic", 3),
        ("adjacent", 3),
        ("star", 3),
        ("london", 3),
        ("magnetic", 2),
    ],
)
def test_at_a_small_size_it_finds_all_that_trying_every_pair_does(name, discs):
    rules = Rules.named(name)
    model = dealer.short_scramble(rules, discs, Random(1))
    grade, ends = grade_of(model), filter(dealer.is_spread, graph_of(rules, discs).positions)
    expected = {
        puzzle
        for puzzle in (Puzzle(rules, *pair) for pair in permutations(ends, 2))
        if par(puzzle) == grade.par
        and puzzle.without_idle_discs().discs >= model.without_idle_discs().discs
        and (lies_on_the_way_to_a_tower(model) or not lies_on_the_way_to_a_tower(puzzle))
        and abs(grade_of(puzzle).rating - grade.rating) <= SAME_GRADE
    }
    found = equals_of(model, 2000, Random(2))
    assert model in found and len(found) == len(expected) and set(found) == expected


def test_disguises_of_a_puzzle_come_after_every_other_puzzle():
    model = dealer.short_scramble(Rules.named("twins"), 6, Random(1))
    found = equals_of(model, 300, Random(2))
    shapes = [each.shape for each in found]
    assert len(set(found)) == 300 and 30 < len(set(shapes)) < 300
    assert set(shapes[: len(set(shapes))]) == set(shapes)
    assert all(
        par(each) == par(model) and not lies_on_the_way_to_a_tower(each) for each in found[:10]
    )
