"""Random puzzles: scrambles, and the daily puzzle's weekly plan."""

from collections.abc import Iterator
from datetime import date
from random import Random, SystemRandom
from typing import NamedTuple

from hanoi.errors import OverLimit
from hanoi.position import Position
from hanoi.puzzle import Puzzle
from hanoi.rules import CLASSIC, FOUR_PEGS, Rules
from hanoi.solvers import par, solve

_FIRST_DAILY = date(2026, 1, 1)


class DayPlan(NamedTuple):
    rules: Rules
    discs: int
    pars: range
    largest_moves_twice: bool = False


WEEK = (
    DayPlan(CLASSIC, 4, range(8, 11)),
    DayPlan(CLASSIC, 5, range(11, 15)),
    DayPlan(FOUR_PEGS, 7, range(15, 19)),
    DayPlan(CLASSIC, 5, range(19, 23), largest_moves_twice=True),
    DayPlan(FOUR_PEGS, 8, range(23, 27)),
    DayPlan(CLASSIC, 6, range(27, 35)),
    DayPlan(CLASSIC, 6, range(35, 41), largest_moves_twice=True),
)


def daily_number(day: date) -> int:
    return (day - _FIRST_DAILY).days + 1


def scramble(rules: Rules, discs: int, random: Random | None = None) -> Puzzle:
    """A random start and goal, neither a tower, that are more moves apart than there are discs."""
    if discs < 2:
        raise OverLimit("A scramble needs at least 2 discs.")
    return next(each for each in _candidates(rules, discs, random) if par(each) > discs)


def daily(day: date, random: Random | None = None) -> Puzzle:
    """A puzzle to the plan for that day of the week."""
    plan = WEEK[day.weekday()]

    def fits(puzzle: Puzzle) -> bool:
        if par(puzzle) not in plan.pars:
            return False
        # The solver moves the largest disc twice only when that is strictly shorter.
        twice = sum(move.disc == plan.discs for move in solve(puzzle)) == 2
        return twice or not plan.largest_moves_twice

    return next(filter(fits, _candidates(plan.rules, plan.discs, random)))


def _candidates(rules: Rules, discs: int, random: Random | None) -> Iterator[Puzzle]:
    # The system's randomness can't be predicted from the source code or from earlier puzzles.
    choose = (random or SystemRandom()).choices

    def position() -> Position:
        return Position.from_pegs(choose(range(rules.pegs), k=discs), rules.pegs)

    while True:
        goal = position()
        for _ in range(20):  # a search is per goal, so try several starts for each
            start = position()
            towers = start.tower_peg is not None or goal.tower_peg is not None
            if not towers and start.peg_of(discs) != goal.peg_of(discs):
                yield Puzzle(rules, start, goal)
