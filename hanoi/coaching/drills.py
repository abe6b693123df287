"""The themes that a puzzle turns on, and short puzzles that turn on a given theme.

A puzzle's traps are the wasted moves that the textbook method might play while it is still on a
shortest line. That method brings one disc home at a time, each by a shortest way. Where it can't
go wrong, all that a player has to find is how to begin, so the traps are the wasted first moves.
"""

from collections.abc import Collection, Iterator
from itertools import islice
from random import Random, SystemRandom
from typing import NamedTuple

from hanoi.coaching.reasons import reason_for
from hanoi.coaching.themes import Theme
from hanoi.dealing.grading import Grader
from hanoi.errors import OverLimit
from hanoi.language.text import tr
from hanoi.position import Move, Position
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules
from hanoi.solvers.graph import graph_of

PUZZLES_IN_A_DRILL = 5
MOST_DISCS = 6  # beyond this, numbering every position takes seconds

_PARS = range(4, 13)
_TRICKY_STARTS, _PLAIN_STARTS = 8, 6  # how many are tried for each goal
# After this many tries the search settles for weaker traps, then for repeats, then for too few.
_TRIES_FOR_BEST, _TRIES_FOR_NEW, _MOST_TRIES = 100, 400, 3000


class Drill(NamedTuple):
    puzzle: Puzzle
    par: int
    tempting: Move  # a first move that is a mistake of the theme


def themes_of(puzzle: Puzzle) -> set[Theme]:
    """The themes of the puzzle's traps. One with more than `MOST_DISCS` discs is given none."""
    rules = puzzle.rules
    if puzzle.discs > MOST_DISCS or puzzle.goal not in graph_of(rules, puzzle.discs).numbers:
        return set()
    goal = _Goal(rules, puzzle.goal)
    traps = goal.traps(goal.graph.numbers[puzzle.start])
    return {theme for trap in traps if (theme := goal.theme_of(trap))}


def deal_drills(
    theme: Theme,
    rules: Rules,
    count: int = PUZZLES_IN_A_DRILL,
    avoid: Collection[Puzzle] = (),
    random: Random | None = None,
) -> list[Drill]:
    """`count` puzzles whose first move has a trap of this theme, shortest first.

    No two are the same puzzle in disguise. One that is like a puzzle in `avoid` is dealt only if
    the search finds too few others. Far more than five may not be found.
    Raises `OverLimit` unless `theme.arises_under(rules)`.
    """
    if not (rules.max_played and theme.arises_under(rules)):
        raise OverLimit(
            # Translators: {theme} is the name of an idea, and {rules} of a set of rules.
            tr(
                "“{theme}” has no drill under these rules: {rules}.",
                theme=theme.name,
                rules=rules.title,
            )
        )
    seen = {puzzle.shape for puzzle in avoid if puzzle.rules is rules}
    found: dict[tuple[str, ...], _Candidate] = {}
    for tries, (goal, start) in zip(
        range(_MOST_TRIES), _short_puzzles(rules, random), strict=False
    ):
        traps = (trap for trap in goal.traps(start) if trap.before == start)
        if trap := next((trap for trap in traps if goal.theme_of(trap) is theme), None):
            drill = goal.drill(trap)
            shape = drill.puzzle.shape
            found[shape] = _Candidate(shape in seen, trap.weakness, drill)
        good_enough = sum(
            (tries >= _TRIES_FOR_NEW or not each.is_repeat)
            and (tries >= _TRIES_FOR_BEST or not each.weakness)
            for each in found.values()
        )
        if good_enough >= count:
            break
    best = sorted(found.values(), key=lambda each: (each.is_repeat, each.weakness, each.drill.par))[
        :count
    ]
    return sorted((each.drill for each in best), key=lambda drill: drill.par)


class _Candidate(NamedTuple):
    is_repeat: bool
    weakness: int
    drill: Drill


class _Trap(NamedTuple):
    before: int
    after: int
    weakness: int  # 0 if the textbook method might play it, 1 if it moves the right disc, else 2


class _Goal(Grader):
    """Finds the traps on the way to one goal. A position is given by its number in the graph."""

    def __init__(self, rules: Rules, goal: Position) -> None:
        super().__init__(rules, goal)
        self._rules, self._goal = rules, goal

    def textbook_errors(self, number: int) -> list[int]:
        return [
            each for each in self.textbook_moves(number) if self.pars[each] >= self.pars[number]
        ]

    def traps(self, start: int) -> list[_Trap]:
        """The most tempting first."""
        traps, reached = [], {start}
        for to_go in reversed(range(self.pars[start])):
            traps += [_Trap(n, after, 0) for n in reached for after in self.textbook_errors(n)]
            reached = {
                n for each in reached for n in self.textbook_moves(each) if self.pars[n] == to_go
            }
        if traps or not self.pars[start]:
            return traps
        best = self.best_moves(start)
        right_discs = {self._move(start, after).disc for after in best}
        traps = [
            _Trap(start, after, 1 if self._move(start, after).disc in right_discs else 2)
            for after in self.graph.onward[start]
            if after not in best
        ]
        return sorted(traps, key=lambda trap: trap.weakness)

    def is_plain(self, start: int) -> bool:
        """Whether the textbook method is sure to finish in par."""
        return all(trap.weakness for trap in self.traps(start))

    def drill(self, trap: _Trap) -> Drill:
        puzzle = Puzzle(self._rules, self.graph.positions[trap.before], self._goal)
        return Drill(puzzle, self.pars[trap.before], self._move(trap.before, trap.after))

    def theme_of(self, trap: _Trap) -> Theme | None:
        puzzle, _, move = self.drill(trap)
        reason = reason_for(puzzle, move)
        return reason.theme if reason else None

    def _move(self, before: int, after: int) -> Move:
        moves = self._rules.legal_moves(self.graph.positions[before])
        return moves[self.graph.onward[before].index(after)]


def _short_puzzles(rules: Rules, random: Random | None) -> Iterator[tuple[_Goal, int]]:
    """Goals and starts without end, of the two smallest sizes from three discs up."""
    random = random or SystemRandom()
    sizes = [discs for discs in rules.sizes_played if discs >= 3][:2]
    while True:
        goal = _Goal(rules, random.choice(graph_of(rules, random.choice(sizes)).positions))
        starts = [start for start, par in enumerate(goal.pars) if par in _PARS]
        random.shuffle(starts)
        tricky = islice(filter(goal.textbook_errors, starts), _TRICKY_STARTS)
        plain = islice(filter(goal.is_plain, starts), _PLAIN_STARTS)
        yield from ((goal, start) for start in (*tricky, *plain))
