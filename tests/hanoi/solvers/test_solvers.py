import pickle
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi import OverLimit, Puzzle, Rules, solve
from hanoi.rules import VARIANTS
from hanoi.solvers import par
from tests import reference
from tests.hanoi import known_values as known
from tests.hanoi.support import lettered, puzzle


@pytest.mark.parametrize(("case", "moves"), known.MOVE_LISTS.items())
def test_published_move_lists(case, moves):
    discs, target = case
    solution = solve(puzzle("A" * discs, target * discs))
    assert [f"{disc}{a}{b}" for disc, a, b in lettered(solution)] == moves.split()


@pytest.mark.parametrize(
    ("variant", "target", "terms"),
    [
        ("classic", 2, known.A000225),
        ("4-pegs", 3, known.A007664),
        ("5-pegs", 4, known.A007665),
        ("cyclic", 1, known.A005665),
        ("cyclic", 2, known.A005666),
        ("adjacent", 2, known.A024023),
    ],
)
def test_published_counts(variant, target, terms):
    for discs in terms.keys() - {0}:
        assert par(Puzzle.tower(discs, 0, target, VARIANTS[variant])) == terms[discs]


def test_discs_move_in_the_order_of_the_ruler_sequence():
    solution = solve(Puzzle.tower(64))
    assert {number: solution[number - 1].disc for number in known.A001511} == known.A001511


@given(st.integers(1, 11), st.sampled_from(list(permutations("ABC"))), st.data())
def test_any_slice_and_position_agree_with_plain_recursion(discs, pegs, data):
    expected = list(reference.recursive(discs, *pegs))
    solution = solve(puzzle(pegs[0] * discs, pegs[1] * discs))
    window = data.draw(st.slices(len(expected)))
    made = data.draw(st.integers(0, len(expected)))
    assert lettered(solution) == expected
    assert lettered(solution[window]) == expected[window]
    reached = reference.replay("classic", pegs[0] * discs, expected[:made])
    assert str(solution.position_after(made)) == reached


@given(st.integers(1, 2**64 - 1))
def test_any_move_of_64_discs_agrees_with_the_binary_formula(number):
    move = solve(Puzzle.tower(64, 0, 1))[number - 1]
    assert move == (
        (number & -number).bit_length(),
        (number & number - 1) % 3,
        ((number | number - 1) + 1) % 3,
    )


def test_indexes_past_either_end_are_refused():
    solution = solve(Puzzle.tower(3))
    assert solution[-1] == solution[6]
    assert solution[7:] == []
    with pytest.raises(IndexError):
        solution[7]
    with pytest.raises(IndexError):
        solution.position_after(8)


@pytest.mark.parametrize(
    ("variant", "most"), [("classic", 5), ("cyclic", 5), ("adjacent", 5), ("4-pegs", 4)]
)
def test_every_pair_of_positions_agrees_with_breadth_first_search(variant, most):
    for discs in range(1, most + 1):
        for goal in reference.positions(variant, discs):
            for start, distance in reference.distances_to(variant, goal).items():
                assert par(puzzle(start, goal, variant)) == distance, (start, goal)


@pytest.mark.parametrize("variant", ["classic", "cyclic", "adjacent", "4-pegs"])
@given(data=st.data())
def test_routes_between_positions_replay_legally_and_are_shortest(variant, data):
    everywhere = st.sampled_from(reference.positions(variant, data.draw(st.integers(1, 5))))
    start, goal = data.draw(everywhere), data.draw(everywhere)
    moves = lettered(solve(puzzle(start, goal, variant)))
    assert reference.replay(variant, start, moves) == goal
    assert len(moves) == len(reference.shortest(variant, start, goal))


@pytest.mark.parametrize("variant", ["classic", "cyclic", "adjacent", "4-pegs"])
def test_a_hint_from_every_position_up_to_6_discs_agrees_with_breadth_first_search(variant):
    for discs in range(1, 7):
        goal = str(Puzzle.tower(discs, rules=VARIANTS[variant]).goal)
        distances = reference.distances_to(variant, goal)
        for start in distances.keys() - {goal}:
            solution = solve(puzzle(start, goal, variant))
            after_hint = reference.replay(variant, start, lettered([solution[0]]))
            assert solution.length == distances[start] == distances[after_hint] + 1, start


def test_the_largest_disc_sometimes_moves_twice():
    assert [move.disc for move in solve(puzzle("ABB", "BAA"))] == [3, 1, 2, 1, 3]


@pytest.mark.parametrize("pegs", range(4, 9))
@pytest.mark.parametrize("discs", [1, 2, 7, 20, 64])
def test_frame_stewart_replays_legally_and_indexing_agrees_with_iteration(pegs, discs):
    solution = solve(Puzzle.tower(discs, 1, 0, Rules.named("classic", pegs)))
    moves = list(solution)
    assert reference.replay(f"{pegs}-pegs", "B" * discs, lettered(moves)) == "A" * discs
    assert [solution[index] for index in range(0, len(moves), 37)] == moves[::37]


@pytest.mark.parametrize("variant", ["classic", "cyclic", "adjacent"])
@given(data=st.data())
def test_any_page_between_positions_of_64_discs_joins_up(variant, data):
    anywhere = st.text("ABC", min_size=64, max_size=64)
    start, goal = data.draw(anywhere), data.draw(anywhere)
    solution = solve(puzzle(start, goal, variant))
    first = data.draw(st.integers(0, solution.length))
    last = min(first + 20, solution.length)
    before = str(solution.position_after(first))
    after = reference.replay(variant, before, lettered(solution[first:last]))
    assert after == str(solution.position_after(last))
    assert str(solution.position_after(solution.length)) == goal


def test_the_search_reaches_its_limit_and_refuses_beyond_it():
    # One move into the tower puzzle, so that it is searched for and its answer is published.
    assert solve(puzzle("A" * 9 + "B", "D" * 10, "4-pegs")).length == known.A007664[10] - 1
    with pytest.raises(OverLimit, match="up to 10 discs, not 11"):
        solve(puzzle("A" * 10 + "B", "D" * 11, "4-pegs"))
    with pytest.raises(OverLimit, match="only whole towers"):
        solve(puzzle("AB", "EE", "5-pegs"))


@pytest.mark.parametrize("discs", [0, -1, 65, 10**9])
def test_sizes_outside_1_to_64_are_refused(discs):
    with pytest.raises(OverLimit, match="1 to 64 discs"):
        Puzzle.tower(discs)


def test_a_puzzle_is_still_equal_after_a_trip_to_a_worker():
    original = puzzle("AB", "CA", "cyclic")
    assert pickle.loads(pickle.dumps(original)) == original
