"""Each sentence of a chain is read back, and held against a search that shares nothing with it."""

import re
from itertools import pairwise
from random import Random

import pytest

from hanoi import Puzzle, solve
from hanoi.coaching.aims import aims_for, hint
from hanoi.rules import FOUR_PEGS
from tests import reference_piles as reference
from tests.hanoi.coaching.support import PLAYED, ends, hop, puzzles, sizes
from tests.hanoi.support import puzzle
from tests.reference_lessons import Line, pile
from tests.reference_piles import name

ANY_RULES = re.compile(
    r"Get disc (\w+) (to|off) (\w)(?: by way of (\w))?(?: and back again)?"
    r"(?:, moving it (\d+) times)?\. (.*)"
)


def check_recursive(line, aims):
    said = [line.check_aim(str(aim)) for aim in aims]
    largest, stops, _ = said[0]
    assert int(largest) == max(map(int, line.movers)) and len(line.turns_of(largest)) == len(stops)
    assert all(stops[-1] == wait for (_, _, wait), (_, stops, _) in pairwise(said))


def check_any_rules(line, aims):
    before = len(line.hops)
    for aim in aims:
        disc, way, peg, via, times, obstacles = ANY_RULES.fullmatch(str(aim)).groups()
        turns = [turn for turn in line.turns_of(disc) if turn < before]
        assert set(line.movers[: turns[-1]]) - {disc} <= set(line.movers[turns[-1] : before])
        assert len(turns) == int(times or 1 + bool(via)) and line.hops[turns[-1]][1] == peg
        assert via in (None, line.hops[turns[0]][1])
        own = [*map(name, pile(line.boards[0], line.hops[turns[0]][0]))]
        assert (way == "off") == (line.hops[turns[0]][0] == peg)
        in_the_way = set(own[own.index(disc) + 1 :]) | {
            name(other)
            for turn in turns
            for other in pile(line.boards[0], line.hops[turn][1])
            if name(other) not in [disc, *map(name, pile(line.boards[turn], line.hops[turn][1]))]
        }
        assert set(re.findall(r"\d[ab]?", obstacles)) == in_the_way
        assert obstacles.startswith("Another") == (turns[0] > 0 and not in_the_way)
        before = turns[0]


@sizes(120, 4000)
@pytest.mark.parametrize("key", PLAYED)
def test_every_aim_is_true_of_a_shortest_line_and_the_last_is_its_first_move(key, count):
    for each in puzzles(key, count, Random(key), longest=40):
        aims, line = aims_for(each), Line(*ends(each), [hop(move) for move in solve(each)])
        check = check_recursive if key in ("classic", "cyclic", "adjacent") else check_any_rules
        check(line, aims)
        assert [aim.is_ready for aim in aims] == [False] * (len(aims) - 1) + [True]
        assert hint(aims) == f"{aims[0]} Next: {' → '.join(line.hops[0])}."


def test_the_words_of_a_hint_and_of_the_courses_questions():
    aims = aims_for(Puzzle.tower(6))
    assert hint(aims) == "Disc 6 must reach C, so discs 1–5 go to B first. Next: A → B."
    assert [(aim.question, aim.waiting_peg) for aim in aims[3:5]] == [
        ("Disc 3 must reach B. Where must discs 1–2 wait?", 2),
        ("Disc 2 must reach C. Where must disc 1 wait?", 1),
    ]


def test_the_largest_disc_may_go_by_way_of_the_third_peg():
    assert hint(aims_for(puzzle("ABC", "BAA"))).startswith("Disc 3 must reach B by way of C, so")


def test_a_chain_of_64_discs_and_none_at_the_goal():
    assert [aim.disc for aim in aims_for(Puzzle.tower(64))] == [*range(64, 0, -1)]
    assert aims_for(puzzle("AB", "AB")) == aims_for(puzzle("AD", "AD", "4-pegs")) == []


def test_following_the_aims_takes_par_and_a_remembered_line_changes_none_of_them():
    rest, moves = Puzzle.tower(5, rules=FOUR_PEGS), 0
    while aims := aims_for(rest):
        check_any_rules(Line(*ends(rest), [hop(move) for move in solve(rest)]), aims)
        rest, moves = rest.starting_at(rest.start.after(aims[-1].move)), moves + 1
    assert moves == len(reference.shortest(*ends(Puzzle.tower(5, rules=FOUR_PEGS))))
