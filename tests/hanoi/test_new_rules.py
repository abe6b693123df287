"""Star, twins, London and magnetic, against a search that shares nothing with the engine."""

import pickle
from dataclasses import replace
from itertools import product

import pytest

from hanoi import HanoiError, IllegalMove, Puzzle, Rules, solve
from hanoi.notation.positions import parse_position, parse_puzzle
from hanoi.rules import CYCLIC, FOUR_PEGS, LONDON, MAGNETIC, STAR, TWINS, VARIANTS, Method
from hanoi.solvers import par
from hanoi.solvers.graph import graph_of
from tests import reference_piles as reference
from tests.reference_piles import piles_of


@pytest.mark.parametrize(
    ("rules", "discs"), [(STAR, 3), (TWINS, 4), (LONDON, 3), (LONDON, 4), (MAGNETIC, 3)]
)
def test_every_pair_of_small_positions(rules, discs):
    positions = graph_of(rules, discs).positions
    for goal in positions:
        expected = reference.distances_to(rules.key, piles_of(goal))
        assert {piles_of(each): par(Puzzle(rules, each, goal)) for each in positions} == expected
    for start, goal in product(positions[::7], positions[::5]):
        solution, piles = solve(Puzzle(rules, start, goal)), piles_of(start)
        for made, move in enumerate(solution, 1):
            piles = reference.moves(rules.key, piles)[move.arrow[::4]]
            assert piles_of(solution.position_after(made)) == piles
            assert piles[move.target][-1] == str(move.disc)
        assert piles == piles_of(goal) and solution.length == par(Puzzle(rules, start, goal))


@pytest.mark.parametrize(
    ("rules", "published"),
    [
        (STAR, {1: 2, 2: 6, 3: 12, 4: 20, 5: 32, 6: 48, 7: 66}),  # OEIS A291876
        (MAGNETIC, {1: 1, 2: 4, 3: 11, 4: 30, 5: 83}),  # OEIS A183118
        (TWINS, {2: 3, 4: 11, 6: 27}),  # Concrete Mathematics, exercise 1.11
    ],
)
def test_towers_take_the_published_number_of_moves(rules, published):
    assert {
        discs: solve(Puzzle.tower(discs, rules=rules)).length for discs in published
    } == published


def test_londons_published_counts():
    """Fimbel, Lauzon and Rainville, 2009."""
    graph = graph_of(LONDON, 3)
    assert (len(graph.positions), sum(map(len, graph.onward)) // 2) == (36, 54)
    assert max(max(graph.distances_to([goal])) for goal in range(36)) == 8


@pytest.mark.parametrize(
    ("rules", "position", "hop", "words"),
    [
        (STAR, "3 2 1 | | |", (0, 2), "to or from B"),
        (TWINS, "2a 2b | 1a | 1b", (0, 1), "Disc 2b can't go on disc 1a"),
        (LONDON, "1 2 | | 3", (0, 2), "C is full: it holds only 1"),
        (MAGNETIC, "3N 1N | 2N |", (0, 1), "would show S on top of 2N"),
        (MAGNETIC, "3N 2N | 1S |", (0, 1), "Disc 2 can't go on disc 1"),
    ],
)
def test_a_refused_move_names_the_rule(rules, position, hop, words):
    with pytest.raises(IllegalMove, match=words):
        rules.move(parse_position(position, 4 if rules is TWINS else 3, rules), *hop)


@pytest.mark.parametrize(
    ("rules", "discs", "start", "goal", "words"),
    [
        (MAGNETIC, 3, "3N | 2N | 1N", None, "can't be reached: no disc can move"),
        (MAGNETIC, 3, None, "3N | 2N | 1N", "can't be reached: no legal move can end in it"),
        (MAGNETIC, 2, "2N 1S | |", None, "same pole"),
        (MAGNETIC, 2, "2 1 | |", None, "1N or 1S"),
        (MAGNETIC, 2, "2N 1N | 1S |", None, "Disc 1 appears twice"),
        (MAGNETIC, 8, None, None, "1 to 7 discs"),
        (TWINS, 3, None, None, "2, 4, 6 or 8 discs"),
        (TWINS, 4, "2a 2b 1a | |", None, "Disc 1b is missing"),
        (TWINS, 4, "ABBA", None, "such as 2a 2b 1a | 1b"),
        (LONDON, 3, None, None, "no tower"),
        (LONDON, 3, "1 | | 2 3", "A", "C is full"),
        (STAR, 11, None, None, "up to 10 discs"),
    ],
)
def test_a_puzzle_that_cannot_be_is_refused_with_the_reason(rules, discs, start, goal, words):
    with pytest.raises(HanoiError, match=words):
        solve(parse_puzzle(discs, start, goal, rules))


@pytest.mark.parametrize("typed", ["2a 2b | 1b | 1a", "2A,2B/1B/1A", "[2a2b];[1 b];[1a]"])
def test_ways_to_type_stacks(typed):
    position = parse_position(typed, 4, TWINS)
    assert str(position) == "2a 2b | 1b | 1a" and pickle.loads(pickle.dumps(position)) == position


def test_rules_that_name_no_solver_are_searched_and_a_wrong_solver_is_refused():
    ring = Rules("ring", "ring", "Ring", 4, ((0, 1), (1, 2), (2, 3), (3, 0)), 4, 4)
    position = (puzzle := Puzzle.tower(3, rules=ring)).start
    for move in solve(puzzle):
        position = position.after(ring.move(position, move.source, move.target))
    assert position == puzzle.goal
    for rules in (
        replace(FOUR_PEGS, pairs=ring.pairs),
        replace(TWINS, for_positions=CYCLIC.for_towers),
    ):
        with pytest.raises(ValueError, match="can't solve"):
            solve(Puzzle.tower(2, rules=rules))
    assert ring.for_towers is Method.GRAPH_SEARCH


@pytest.mark.parametrize(
    ("rules", "one", "disguised", "different"),
    [
        (LONDON, "1 2|3|>2|1|3", "3 1|2|>1|3|2", "1 2|3|>1|2|3"),
        (TWINS, "2a 1a|2b|1b>2a 2b|1a 1b|", "2b 1a|2a|1b>2b 2a|1a 1b|", "2a 1a|2b|1b>2b 2a|1a 1b|"),
        (MAGNETIC, "3N 1N|2S|>3S|2N|1N", "2N|3S 1S|>2S|3N|1S", "3N 1N|2S|>3S|2N|1S"),
    ],
)
def test_renaming_discs_does_not_make_a_new_puzzle(rules, one, disguised, different):
    discs = 4 if rules is TWINS else 3
    shapes = [
        parse_puzzle(discs, *each.split(">"), rules).shape for each in (one, disguised, different)
    ]
    assert shapes[0] == shapes[1] != shapes[2]


@pytest.mark.parametrize(
    ("rules", "discs"), [(STAR, 3), (TWINS, 4), (LONDON, 4), (MAGNETIC, 3), (FOUR_PEGS, 3)]
)
def test_exactly_the_illegal_moves_have_a_refusal(rules, discs):
    for position in graph_of(rules, discs).positions:
        allowed = {
            "ABCD"[source] + "ABCD"[target]
            for source, target in product(range(rules.pegs), repeat=2)
            if not rules.refusal(position, source, target)
        }
        assert allowed == set(reference.moves(rules.key, piles_of(position)))


@pytest.mark.parametrize(
    ("rules", "position", "hop", "brief", "is_obvious"),
    [
        (LONDON, "1 2 | | 3", (0, 2), "C is full", False),
        (MAGNETIC, "2N | 3N | 1N", (0, 1), "like poles only: 2 would land as S on 3N", False),
        (MAGNETIC, "2N | 3N | 1N", (0, 2), "Disc 2 can't go on disc 1", True),
        (STAR, "3 2 1 | | |", (0, 2), "A → C isn't allowed", True),
    ],
)
def test_a_refusal_has_a_brief_form(rules, position, hop, brief, is_obvious):
    refusal = rules.refusal(parse_position(position, 3, rules), *hop)
    assert (refusal.brief, refusal.is_obvious) == (brief, is_obvious)


def test_a_magnet_is_named_by_the_pole_that_it_shows_before_it_moves():
    [move] = solve(Puzzle.tower(1, rules=MAGNETIC))
    assert (str(move), str(move.disc)) == ("disc 1N: A → C", "1S")


@pytest.mark.parametrize(
    ("key", "count"),
    {"classic": 6, "4-pegs": 24, "cyclic": 3, "adjacent": 2, "star": 6, "london": 1}.items(),
)
def test_the_orders_of_pegs_that_leave_the_rules_as_they_are(key, count):
    orders = VARIANTS[key].symmetries(4)
    assert len(orders) == count and list(orders[0]) == sorted(orders[0])
