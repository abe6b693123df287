"""Deals random puzzles of a chosen difficulty."""

from collections.abc import Callable, Collection, Iterator
from random import Random, SystemRandom
from typing import NamedTuple

from hanoi.dealing.grading import Grade, Grader
from hanoi.dealing.spoilers import lies_on_the_way_to_a_tower
from hanoi.errors import OverLimit
from hanoi.language.text import tr
from hanoi.position import Position
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules
from hanoi.solvers import par
from hanoi.solvers.graph import graph_of

LONGEST_SHORT = 40

_LONGEST_GRADED = 120  # grading recurses once for each move
# These are worse than any grade, yet allowed: a small size may have nothing new left, and under
# adjacent rules every puzzle is on the way to a tower.
_MISS_OF_A_GIVEAWAY, _MISS_OF_A_REPEAT = 1.5, 2
_GOALS_TRIED, _STARTS_FOR_EACH = 12, 60

Shape = tuple[str, ...]


class Dealt(NamedTuple):
    puzzle: Puzzle
    grade: Grade
    miss: float  # how far it is from what was asked for


def deal(
    rules: Rules,
    discs: int,
    pars: range,
    miss: Callable[[Grade], float],
    random: Random | None = None,
    avoid: Collection[Shape] = (),
    *,
    secret: bool = True,
) -> Dealt:
    """The first puzzle whose grade has a `miss` of 0, or else the nearest of a few hundred.

    `miss` says how far a grade is from the one wanted. Puzzles whose shape is in `avoid` are a
    last resort, and for a `secret` so are those that a plain game's hints would give away.
    Its par is always in `pars`, so some puzzle of that size must have such a par.
    """
    random = random or SystemRandom()  # which can't be predicted from earlier puzzles
    graph, best, goals = graph_of(rules, discs), None, 0
    spread = [number for number, each in enumerate(graph.positions) if is_spread(each)]
    while not best or goals < _GOALS_TRIED:
        goal, goals = graph.positions[random.choice(spread)], goals + 1
        grader = Grader(rules, goal)
        starts = [number for number in spread if grader.pars[number] in pars]
        for start in random.sample(starts, min(len(starts), _STARTS_FOR_EACH)):
            puzzle, grade = Puzzle(rules, graph.positions[start], goal), grader.grade(start)
            has_idle_disc = puzzle.without_idle_discs().discs < discs
            dealt = Dealt(puzzle, grade, miss(grade) + has_idle_disc)
            if avoid and (not best or dealt.miss < best.miss) and puzzle.shape in avoid:
                dealt = dealt._replace(miss=dealt.miss + _MISS_OF_A_REPEAT)
            might_be_best = not best or dealt.miss < best.miss
            if secret and might_be_best and lies_on_the_way_to_a_tower(puzzle):
                dealt = dealt._replace(miss=dealt.miss + _MISS_OF_A_GIVEAWAY)
            if not best or dealt.miss < best.miss:
                best = dealt
                if not best.miss:
                    return best
    return best


def scramble(
    rules: Rules, discs: int, random: Random | None = None, *, longest: int = 10_000
) -> Puzzle:
    """A random start and goal, neither a tower, that are more moves apart than there are discs."""
    if discs < (fewest := rules.stacking.fewest_scrambled):
        raise OverLimit(tr("A scramble needs at least {fewest} discs.", fewest=fewest))
    random, pars = random or SystemRandom(), range(discs + 1, longest + 1)
    if not rules.is_graded(discs):
        return next(
            each
            for each in _random_puzzles(rules, discs, random)
            if par(each) in pars and not lies_on_the_way_to_a_tower(each)
        )
    pars = pars[: _LONGEST_GRADED - discs]
    # Three plain pegs have one trick, which players would expect if every scramble needed it.
    is_tricky = bool(rules.thoughtful_discs) or random.random() < 0.5
    return deal(
        rules, discs, pars, lambda grade: is_tricky and grade.textbook > 0.25, random
    ).puzzle


def short_scramble(rules: Rules, discs: int, random: Random | None = None) -> Puzzle:
    """A scramble that takes a few minutes at most."""
    return scramble(rules, discs, random, longest=min(LONGEST_SHORT, 4 * discs))


def is_spread(position: Position) -> bool:
    """Whether the discs are on several pegs. No dealt puzzle starts or ends as a tower."""
    return sum(map(bool, position.disc_sets)) > 1


def _random_puzzles(rules: Rules, discs: int, random: Random) -> Iterator[Puzzle]:
    def position() -> Position:
        if rules.stacking.is_classic:
            return Position.from_pegs(random.choices(range(rules.pegs), k=discs), rules.pegs)
        return random.choice(graph_of(rules, discs).positions)

    while True:
        goal = position()
        for _ in range(20):  # a search is per goal, so try several starts for each
            puzzle = Puzzle(rules, position(), goal)
            if (
                is_spread(goal)
                and is_spread(puzzle.start)
                and puzzle.without_idle_discs() == puzzle
            ):
                yield puzzle
