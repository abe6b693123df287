"""The daily puzzle's plan for the week, its points and its streaks."""

from collections.abc import Collection, Iterable
from datetime import date, timedelta
from random import Random, SystemRandom
from typing import NamedTuple

from hanoi.dealing.dealer import deal
from hanoi.dealing.grading import Grade
from hanoi.periods import FIRST_DAY
from hanoi.puzzle import Puzzle
from hanoi.rules import CLASSIC, FOUR_PEGS, LONDON, MAGNETIC, STAR, TWINS, Rules

NO_REPEAT_WITHIN = timedelta(days=366)

FULL_POINTS = 10

DAILY, PAST_DAILY = "daily", "past daily"  # the kinds of game. The first is also a board
WARM_UP = "daily warm-up"
SEASON = "season"

_TEXTBOOK_CHANCE = 0.15
_WARM_UP_PARS = range(3, 6)


class DayPlan(NamedTuple):
    rules: Rules
    discs: int
    pars: range
    two_ahead: float = 1  # the best chance that planning two discs ahead may have


# Each day is dealt to one of its plans. Monday's pars are those that its trick can have.
WEEK = (
    [DayPlan(CLASSIC, 4, range(9, 15)), DayPlan(CLASSIC, 5, range(17, 21))],
    [DayPlan(MAGNETIC, 4, range(7, 13))],
    [DayPlan(STAR, 4, range(9, 13))],
    [DayPlan(TWINS, 6, range(9, 14), two_ahead=0.6)],
    [DayPlan(LONDON, 5, range(11, 15), two_ahead=0.2)],
    [DayPlan(FOUR_PEGS, 6, range(14, 18), two_ahead=0.1)],
    [
        DayPlan(STAR, 5, range(18, 25), two_ahead=0.1),
        DayPlan(TWINS, 6, range(18, 25), two_ahead=0.1),
    ],
)


def daily_number(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def number_shown(day: date) -> str:
    """It is a name, so it has no thousands separator."""
    return str(daily_number(day))


def day_numbered(number: int) -> date:
    return FIRST_DAY + timedelta(days=number - 1)


def daily(day: date, earlier: Iterable[Puzzle] = (), random: Random | None = None) -> Puzzle:
    """A puzzle that fits that weekday's plan, and is not an earlier one in disguise."""
    random, plans = random or SystemRandom(), WEEK[day.weekday()]
    sizes = {(plan.rules, plan.discs) for plan in plans}
    avoid = {each.shape for each in earlier if (each.rules, each.discs) in sizes}

    def miss(grade: Grade) -> float:
        if is_by_the_book:
            return grade.textbook < 1
        return grade.textbook > _TEXTBOOK_CHANCE or grade.two_ahead > plan.two_ahead

    while True:
        plan = random.choice(plans)
        # On three plain pegs, the textbook method misses only if the largest disc must move twice.
        # Such puzzles can run out within a year, so the choice is made afresh for each try.
        is_by_the_book = day.weekday() == 0 and random.random() < 0.5
        if not (dealt := deal(plan.rules, plan.discs, plan.pars, miss, random, avoid)).miss:
            return dealt.puzzle


def warm_up(rules: Rules, random: Random | None = None) -> tuple[Puzzle, int]:
    """A few moves under a daily's rules, and their par. It has fewer discs than any such daily."""
    discs = 4 if rules is TWINS else 3  # twins come in pairs
    dealt = deal(rules, discs, _WARM_UP_PARS, lambda _: 0, random, secret=False)
    return dealt.puzzle, dealt.grade.par


def season_points(moves: int, par: int) -> int:
    return max(1, FULL_POINTS - (moves - par))


def streak(solved: Collection[date], today: date, still_open: Collection[date] = ()) -> int:
    """The days solved, counting back from today until two in a row were not.

    A day in `still_open` can yet be solved, so it isn't missed.
    """
    length, missed, day = 0, 0, today
    while missed < 2:
        length += day in solved
        missed = 0 if day in solved or day in still_open else missed + 1
        day -= timedelta(days=1)
    return length
