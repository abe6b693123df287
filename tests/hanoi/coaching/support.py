"""Seeded puzzles under every set of rules that is played, and the words of the references."""

from functools import reduce

import pytest

from hanoi import Puzzle
from hanoi.attempt import Attempt
from hanoi.notation.positions import parse_puzzle
from hanoi.play.game import Game
from hanoi.rules import VARIANTS
from hanoi.solvers.graph import graph_of
from tests import reference_piles as reference
from tests.reference_lessons import Mistake
from tests.reference_piles import piles_of

PLAYED = [key for key, rules in VARIANTS.items() if rules.max_played]


def sizes(quick, sweep):
    """Runs a test with a small `count` in `make test`, and with a large one in a sweep."""
    return pytest.mark.parametrize("count", [quick, pytest.param(sweep, marks=pytest.mark.sweep)])


def hop(move):
    return move.arrow[::4]


def ends(puzzle):
    return puzzle.rules.key, piles_of(puzzle.start), piles_of(puzzle.goal)


def theme_by_search(puzzle, reason):
    """Checks a reason without the engine, and gives the key of the theme that it amounts to."""
    key, start, goal = ends(puzzle)
    opening = [hop(move) for move in reason.line]
    reached = reduce(lambda piles, each: reference.moves(key, piles)[each], opening, start)
    line = [*opening, *reference.shortest(key, reached, goal)]
    mistake = Mistake(key, start, goal, hop(reason.played), line)
    assert reason.cost == mistake.cost
    return mistake.theme_shown_by(reason.why)


def written(key, start, goal):
    """A puzzle from two boards, such as "3 2 | 1 |"."""
    return parse_puzzle(sum(map(len, reference.piles_in(start))), start, goal, VARIANTS[key])


def puzzles(key, count, random, longest=12):
    """Of 3 and 4 discs, and for a sweep 5 or 6 as well, with twenty starts for each goal."""
    rules = VARIANTS[key]
    sizes = [discs for discs in rules.sizes_played if discs >= 3][: 2 if count < 500 else 3]
    for batch in range(count // 20):
        positions = graph_of(rules, min(sizes[batch % len(sizes)], 6)).positions
        goal = random.choice(positions)
        to_go = reference.distances_to(key, piles_of(goal))
        near = [each for each in positions if 0 < to_go[piles_of(each)] <= longest]
        yield from (Puzzle(rules, start, goal) for start in random.choices(near, k=20))


def played(puzzle, *deeds):
    """The steps of a game, from hops such as "AC", and "undo", "hint" and "restart"."""
    steps = [Game.begin(puzzle).last]
    for deed in deeds:
        game = Game(puzzle, steps[-1])
        if deed == "undo":
            steps.append(game.undo(steps[game.last.undo_to]))
        elif deed in ("hint", "restart"):
            steps.append(getattr(game, deed)())
        else:
            steps += game.play([Attempt(*map("ABCD".index, deed))])
    return steps
