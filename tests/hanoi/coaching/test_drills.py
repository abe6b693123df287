from random import Random

import pytest

from hanoi import OverLimit, Puzzle
from hanoi.coaching import themes
from hanoi.coaching.drills import deal_drills, themes_of
from hanoi.coaching.reasons import reason_for
from hanoi.coaching.themes import THEMES
from hanoi.rules import CLASSIC, FOUR_PEGS, MAGNETIC, STAR, VARIANTS
from hanoi.stacks import Stacks
from tests import reference_piles as reference
from tests.hanoi.coaching.support import PLAYED, ends, hop, puzzles, sizes, theme_by_search
from tests.hanoi.support import puzzle
from tests.reference_piles import Planner

EVERY_DRILL = [
    (theme.key, key)
    for theme in THEMES.values()
    for key in PLAYED
    if theme.arises_under(VARIANTS[key])
]
ONE_FOR_EACH_THEME = dict(reversed(EVERY_DRILL)).items()


def check_drills(theme, key, seed):
    drills = deal_drills(THEMES[theme], VARIANTS[key], random=Random(seed))
    assert len({drill.puzzle.shape for drill in drills}) == 5
    for each, par, tempting in drills:
        assert each.rules.key == key and par == len(reference.shortest(*ends(each))) <= 12
        assert theme_by_search(each, reason_for(each, tempting)) == theme
        assert THEMES[theme] in themes_of(each)
    assert [drill.par for drill in drills] == sorted(drill.par for drill in drills)


@pytest.mark.parametrize(("theme", "key"), ONE_FOR_EACH_THEME)
def test_each_tempting_move_is_a_mistake_of_the_theme(theme, key):
    check_drills(theme, key, seed=0)


@pytest.mark.sweep
@pytest.mark.parametrize(("theme", "key"), EVERY_DRILL)
def test_every_theme_is_drilled_wherever_it_arises(theme, key):
    for seed in range(10):
        check_drills(theme, key, seed)


@pytest.mark.parametrize(("theme", "rules"), [(themes.LARGEST_TWICE, CLASSIC), (themes.HUB, STAR)])
def test_the_tempting_move_is_one_that_the_textbook_method_plays(theme, rules):
    for drill in deal_drills(theme, rules, random=Random(1)):
        key, start, goal = ends(drill.puzzle)
        planner = Planner(key, goal)
        assert hop(drill.tempting) in reference.closer(key, start, planner.aim(planner.home(start)))


def test_a_second_chance_is_unlike_every_puzzle_to_avoid_even_with_the_pegs_renamed():
    met = [each.puzzle for each in deal_drills(themes.LARGEST_TWICE, CLASSIC, random=Random(1))]
    avoid = [each.renamed((1, 2, 0)) for each in met]
    [again] = deal_drills(themes.LARGEST_TWICE, CLASSIC, 1, avoid, Random(1))
    assert again.puzzle.shape not in {each.shape for each in met}


def test_a_theme_that_has_run_out_of_puzzles_repeats_them():
    met, random = [], Random(1)
    for _ in range(5):
        met += [
            each.puzzle for each in deal_drills(themes.LEAVE_IT, VARIANTS["cyclic"], 5, met, random)
        ]
    assert len({each.shape for each in met}) < len(met) == 25


@pytest.mark.parametrize(("theme", "key"), [(themes.TURNING, "classic"), (themes.BURIED, "5-pegs")])
def test_a_theme_that_cannot_be_drilled_under_some_rules_is_refused(theme, key):
    with pytest.raises(OverLimit, match=f"{theme.name}.* no drill .*{VARIANTS[key].title}"):
        deal_drills(theme, VARIANTS[key])


@sizes(20, 600)
@pytest.mark.parametrize("key", PLAYED)
def test_a_puzzle_turns_on_the_textbook_methods_mistakes_or_else_on_its_first_move(key, count):
    def wasted(each, hops):
        moves = (move for move in each.rules.legal_moves(each.start) if hop(move) in hops)
        reasons = {move: reason_for(each, move) for move in moves}
        found = {theme_by_search(each, reason) for reason in reasons.values() if reason}
        return found, [each.start.after(move) for move, reason in reasons.items() if not reason]

    def traps(each, planner):
        _, start, goal = ends(each)
        if start == goal:
            return set()
        found, onward = wasted(each, reference.closer(key, start, planner.aim(planner.home(start))))
        return found.union(*(traps(each.starting_at(after), planner) for after in onward))

    for each in puzzles(key, count, Random(key), longest=7):
        _, start, goal = ends(each)
        expected = traps(each, Planner(key, goal)) or wasted(each, reference.moves(key, start))[0]
        assert {theme.key for theme in themes_of(each)} == expected


def test_what_is_solved_too_large_or_beyond_any_towers_reach_turns_on_nothing():
    stuck = Stacks.read("3N | 2N | 1N")
    for each in (
        puzzle("AB", "AB"),
        Puzzle.tower(7, rules=FOUR_PEGS),
        Puzzle(MAGNETIC, stuck, stuck),
    ):
        assert themes_of(each) == set()
