"""Scrambles at three levels of difficulty, of which the upper two are those of the daily puzzle."""

from enum import StrEnum
from random import Random, SystemRandom
from typing import NamedTuple

from hanoi.dealing import dealer
from hanoi.dealing.grading import Grade
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules
from hanoi.solvers.graph import graph_of


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"  # like a midweek daily
    HARD = "hard"  # like a weekend's

    @property
    def least_par(self) -> int:
        """At a size that is large enough."""
        return _AIMS[self].pars.start if self in _AIMS else 1


class _Aim(NamedTuple):
    pars: range
    slack: int  # at a size too small for those pars, how far short of its longest a puzzle may be
    textbook: float  # the best chance that the textbook method may have
    two_ahead: float  # the same for planning two discs ahead
    ratings: range


_AIMS = {
    Difficulty.MEDIUM: _Aim(
        range(11, 15), 2, textbook=0.15, two_ahead=0.6, ratings=range(1600, 1850)
    ),
    Difficulty.HARD: _Aim(
        range(18, 25), 1, textbook=0.15, two_ahead=0.1, ratings=range(1950, 2400)
    ),
}
_DEALS, _GOALS_MEASURED = 5, 100


def scramble_at(
    difficulty: Difficulty, rules: Rules, discs: int, random: Random | None = None
) -> Puzzle:
    """A scramble of that difficulty, or the nearest to it that the rules and the size allow.

    Medium and hard need a size for which `Rules.is_graded` holds.
    """
    random = random or SystemRandom()
    easy = dealer.short_scramble(
        rules, discs, random
    )  # which also refuses a size that is too small
    if not (aim := _AIMS.get(difficulty)):
        return easy

    def miss(grade: Grade) -> float:
        """Under 1, so that the dealer minds an idle disc or a giveaway more than any grade."""
        excesses = (
            grade.textbook - aim.textbook,
            grade.two_ahead - aim.two_ahead,
            max(aim.ratings.start - grade.rating, grade.rating - aim.ratings.stop) / 1000,
        )
        return sum(max(0, each) for each in excesses) / 4

    shortest = min(aim.pars.start, _longest_par(rules, discs, random) - aim.slack)
    nearest = None
    for _ in range(_DEALS):
        pars = range(max(discs + 1, shortest), aim.pars.stop)
        dealt = dealer.deal(rules, discs, pars, miss, random)
        if not nearest or dealt.miss < nearest.miss:
            nearest = dealt
        if not nearest.miss:
            break
        if nearest.miss >= 1:  # at a small size, the longest puzzles may all be flawed
            shortest -= 1
    return nearest.puzzle if nearest else easy


def _longest_par(rules: Rules, discs: int, random: Random) -> int:
    """The longest par that a scramble has, among those that lead to a sample of the goals."""
    graph = graph_of(rules, discs)
    ends = [number for number, each in enumerate(graph.positions) if dealer.is_spread(each)]
    goals = random.sample(ends, min(len(ends), _GOALS_MEASURED))
    return max(max(map(graph.distances_to([goal]).__getitem__, ends)) for goal in goals)
