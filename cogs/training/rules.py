"""Which training puzzle a player gets next, and which theme they need to work on."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, repeat
from random import Random, SystemRandom
from typing import NamedTuple

from hanoi.coaching.drills import deal_drills, themes_of
from hanoi.coaching.themes import THEMES, Theme
from hanoi.dealing.dealer import Dealt, Shape, deal
from hanoi.dealing.grading import Grade
from hanoi.puzzle import Puzzle
from hanoi.rules import CLASSIC, FOUR_PEGS, LONDON, MAGNETIC, STAR, TWINS, Rules

NOT_REPEATED = 500  # how many of a player's latest rated puzzles a new one must differ from
REMEMBERED = 40  # how many of their latest puzzles of any kind decide what comes next

# The kinds of game. The first is rated, and the first three share a slot of that name.
TRAINING, WARM_UP, SECOND_CHANCE = "training", "warm-up", "second chance"
PRACTICE, RETRY = "practice", "retry"  # a finished game again: all of it, or from its mistake
DRILL = "drill"  # one of a few puzzles on one theme
RATING = "rating"  # the board

_EDGE = 120  # a puzzle this far below a player's rating is won two times in three
_NEAR_ENOUGH = 40  # to the puzzle rating that was wanted
# After this many puzzles under one set of rules, missing it by this much means a size is used up.
_MANY, _TOO_FAR = 20, 150
_NEW_FOR = 20  # rated puzzles, during which par changes gently
_STEEPEST_RISE, _LOWEST_PAR = 3, 2
_PUZZLES_BEFORE_A_SECOND_CHANCE = 10
_SECOND_CHANCES_COMPARED = 3  # the shortest of them is dealt
_MOST_DISCS = 6
_OPENING_PUZZLES = 3
_PUZZLES_BETWEEN_NEW_RULES = 4
_USUAL_LOWEST_PAR, _HIGHEST_OPENING_PAR, _HIGHEST_PAR = 3, 4, 18
_EASIEST = 600
_OPENING = 630  # near enough to every plain puzzle whose par is 3 or 4
# Classic puzzles this hard all have the same trick, so they are dealt only on request.
_HARDEST_CLASSIC = 1700


class Level(NamedTuple):
    """When a set of rules joins a player's training, and at what sizes."""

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
    difficulty: int | None  # the puzzle's rating, or None if it is played unrated
    is_second_chance: bool = False
    themes: Collection[Theme] = ()  # that it turns on


class PastPuzzle(NamedTuple):
    puzzle: Puzzle
    par: int
    won: bool | None  # None if it was unrated
    is_second_chance: bool = False
    themes: Collection[Theme] = ()  # that it turned on or, if a wrong move lost it, that move's


class ThemeRecord(NamedTuple):
    theme: Theme
    wins: int
    puzzles: int
    last_lost_under: Rules | None


class Trainee(NamedTuple):
    """What training knows of a player."""

    rating: int
    # Every set of rules that they have met, if only in a warm-up, with its count of rated puzzles.
    rated: Mapping[Rules, int]
    recent: Sequence[PastPuzzle] = ()  # the last `REMEMBERED`, newest first
    seen: Collection[Puzzle] = ()  # the last `NOT_REPEATED` that were rated


def difficulty_for(rating: int) -> int:
    """The puzzle rating that suits a player."""
    return max(_EASIEST, rating - _EDGE)


def theme_records(newest_first: Iterable[PastPuzzle]) -> list[ThemeRecord]:
    """The record in rated puzzles for each theme that they had, the weakest first."""
    rated, records = [past for past in newest_first if past.won is not None], []
    for theme in THEMES.values():
        if met := [past for past in rated if theme in past.themes]:
            lost = [past.puzzle.rules for past in met if not past.won]
            records.append(
                ThemeRecord(theme, len(met) - len(lost), len(met), next(iter(lost), None))
            )
    # A win and a loss are added to each, so that 0 of 1 doesn't count as worse than 1 of 9.
    return sorted(records, key=lambda each: (each.wins + 1) / (each.puzzles + 2))


def next_puzzle(
    trainee: Trainee, chosen: Rules | None = None, random: Random | None = None
) -> TrainingPuzzle:
    """A second chance if one is due, or else a new puzzle. `chosen` keeps to one set of rules."""
    random, rated = random or SystemRandom(), trainee.rated
    highest_par, *if_used_up = _highest_pars(trainee)
    met = (*trainee.seen, *(past.puzzle for past in trainee.recent))
    if due := _due_back(trainee.recent, chosen):
        theme, rules = due
        shortest, *_ = deal_drills(theme, rules, _SECOND_CHANCES_COMPARED, met, random)
        if shortest.par <= highest_par:
            return TrainingPuzzle(shortest.puzzle, shortest.par, None, True, [theme])
    rules = chosen or _next_rules(trainee.rating, rated, random)
    is_warm_up = rules is not CLASSIC and rules not in rated
    is_opening = is_warm_up or sum(rated.values()) < _OPENING_PUZZLES
    hardest = _HARDEST_CLASSIC if chosen is CLASSIC else max(LEVELS[rules].sizes)
    target = min(difficulty_for(trainee.rating), hardest)
    if is_opening:
        target, highest_par = _OPENING, min(highest_par, _HIGHEST_OPENING_PAR)
    avoid = {_shape(each) for each in met if each.rules is rules}
    for highest in chain([highest_par], if_used_up, repeat(_HIGHEST_PAR)):
        pars = range(min(_USUAL_LOWEST_PAR, highest), highest + 1)
        # Only two classic puzzles as short as an opening one lie off the way to every tower.
        if dealt := _deal_unseen(rules, target, pars, avoid, random, secret=not is_opening):
            break
    assert dealt
    difficulty = None if is_warm_up else dealt.grade.rating
    return TrainingPuzzle(dealt.puzzle, dealt.grade.par, difficulty, themes=themes_of(dealt.puzzle))


def _highest_pars(trainee: Trainee) -> list[int]:
    """The limit on the next puzzle's par, then a looser one in case nothing new is that short."""
    if not trainee.recent or sum(trainee.rated.values()) >= _NEW_FOR:
        return [_HIGHEST_PAR]
    last = trainee.recent[0]
    after_a_rise = min(last.par + _STEEPEST_RISE, _HIGHEST_PAR)
    results = [past.won for past in trainee.recent if past.won is not None]
    if last.won is False and results[:2] == [False, False]:
        return [max(last.par - 1, _LOWEST_PAR), *range(last.par, after_a_rise + 1)]
    return [after_a_rise]


def _due_back(recent: Sequence[PastPuzzle], chosen: Rules | None) -> tuple[Theme, Rules] | None:
    """The theme of the oldest loss that has had no second chance since. Two never come in a row."""
    if recent and recent[0].is_second_chance:
        return None
    due, came_back = None, set[Theme]()
    for age, past in enumerate(recent, 1):
        is_suitable = age >= _PUZZLES_BEFORE_A_SECOND_CHANCE and chosen in (None, past.puzzle.rules)
        if past.is_second_chance:
            came_back.update(past.themes)
        elif (
            past.won is False and is_suitable and past.themes and came_back.isdisjoint(past.themes)
        ):
            due = next(iter(past.themes)), past.puzzle.rules
    return due


def _deal_unseen(
    rules: Rules,
    target: int,
    pars: range,
    avoid: Collection[Shape],
    random: Random,
    *,
    secret: bool,
) -> Dealt | None:
    """A puzzle near the target rating, with more discs if the usual size has run out."""

    def miss(grade: Grade) -> float:
        return max(0, abs(grade.rating - target) - _NEAR_ENOUGH) / 1000

    unseen = []
    for discs in _sizes(rules, target):
        dealt = deal(rules, discs, pars, miss, random, avoid, secret=secret)
        if dealt.puzzle.shape not in avoid:
            unseen.append(dealt)
            if len(avoid) < _MANY or abs(dealt.grade.rating - target) < _TOO_FAR:
                break
    return min(unseen, key=lambda dealt: dealt.miss, default=None)


def _sizes(rules: Rules, target: int) -> list[int]:
    """The usual number of discs for a puzzle of this rating, and then each larger one."""
    sizes = LEVELS[rules].sizes
    usual = next((n for hardest, n in sizes.items() if target <= hardest), max(sizes.values()))
    return [n for n in rules.sizes_played if usual <= n <= _MOST_DISCS and rules.is_graded(n)]


@lru_cache(maxsize=4 * NOT_REPEATED)  # a player's history is the same from one deal to the next
def _shape(puzzle: Puzzle) -> Shape:
    return puzzle.shape


def _next_rules(rating: int, rated: Mapping[Rules, int], random: Random) -> Rules:
    """Rules just warmed up, else new ones that are due, else any that are hard enough."""
    met = [rules for rules in LEVELS if rules is CLASSIC or rules in rated]
    if just_met := [rules for rules in met if rated.get(rules) == 0]:
        return just_met[0]
    reached = [rules for rules, level in LEVELS.items() if rating >= level.opens_at]
    new = [rules for rules in reached if rules not in met]
    if new and sum(rated.values()) >= _PUZZLES_BETWEEN_NEW_RULES * len(met):
        return new[0]
    hard_enough = [rules for rules in met if max(LEVELS[rules].sizes) >= rating - _EDGE]
    hardest = max(max(LEVELS[rules].sizes) for rules in met)
    return random.choice(hard_enough or [r for r in met if max(LEVELS[r].sizes) == hardest])
