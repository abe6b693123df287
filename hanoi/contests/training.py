"""Which training puzzle a player gets next."""

from collections.abc import Collection, Mapping
from random import Random, SystemRandom
from typing import NamedTuple

from hanoi.dealing.dealer import deal
from hanoi.dealing.grading import Grade
from hanoi.puzzle import Puzzle
from hanoi.rules import CLASSIC, FOUR_PEGS, LONDON, MAGNETIC, STAR, TWINS, Rules

_EDGE = 120  # a puzzle this far below a player's rating is won two times in three
_NEAR_ENOUGH = 40
_OPENING_PUZZLES = 3
_PUZZLES_BETWEEN_NEW_RULES = 4
_OPENING_PARS, _PARS = range(3, 5), range(3, 19)
_EASIEST = 600


class Level(NamedTuple):
    opens_at: int  # the player's rating
    sizes: dict[int, int]  # the discs dealt, up to each puzzle rating. The last is the hardest


LEVELS = {
    CLASSIC: Level(0, {800: 3, 1400: 4}),
    FOUR_PEGS: Level(1000, {850: 3, 1300: 4, 1800: 5, 2150: 6}),
    LONDON: Level(1100, {850: 3, 1400: 4, 2150: 5}),
    STAR: Level(1200, {1100: 3, 1800: 4, 2150: 5}),
    TWINS: Level(1300, {1200: 4, 2150: 6}),
    MAGNETIC: Level(1400, {1000: 3, 1800: 4}),
}


class TrainingPuzzle(NamedTuple):
    puzzle: Puzzle
    par: int
    difficulty: int | None  # the puzzle's rating. A warm-up has none


def next_puzzle(
    rating: int,
    rated: Mapping[Rules, int],
    chosen: Rules | None = None,
    recent: Collection[Puzzle] = (),
    random: Random | None = None,
) -> TrainingPuzzle:
    """`rated` has every set of rules that the player has met, with its count of rated puzzles."""
    random = random or SystemRandom()
    rules = chosen or _next_rules(rating, rated, random)
    sizes, is_warm_up = LEVELS[rules].sizes, rules is not CLASSIC and rules not in rated
    is_opening = is_warm_up or sum(rated.values()) < _OPENING_PUZZLES
    target = _EASIEST if is_opening else max(_EASIEST, min(rating - _EDGE, max(sizes)))
    discs = next(discs for hardest, discs in sizes.items() if target <= hardest)

    def miss(grade: Grade) -> float:
        return max(0, abs(grade.rating - target) - _NEAR_ENOUGH) / 1000

    avoid = {each.shape for each in recent if each.rules is rules}
    pars = _OPENING_PARS if is_opening else _PARS
    puzzle, grade, _ = deal(rules, discs, pars, miss, random, avoid)
    return TrainingPuzzle(puzzle, grade.par, None if is_warm_up else grade.rating)


def _next_rules(rating: int, rated: Mapping[Rules, int], random: Random) -> Rules:
    met = [rules for rules in LEVELS if rules is CLASSIC or rules in rated]
    if just_met := [rules for rules in met if rated.get(rules) == 0]:
        return just_met[0]
    reached = [rules for rules, unit in LEVELS.items() if rating >= unit.opens_at]
    new = [rules for rules in reached if rules not in met]
    if new and sum(rated.values()) >= _PUZZLES_BETWEEN_NEW_RULES * len(met):
        return new[0]
    hard_enough = [rules for rules in met if max(LEVELS[rules].sizes) >= rating - _EDGE]
    hardest = max(max(LEVELS[rules].sizes) for rules in met)
    return random.choice(hard_enough or [r for r in met if max(LEVELS[r].sizes) == hardest])
