"""A sprint's rules: one series of ever harder puzzles, three minutes, and three misses."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from random import Random, SystemRandom
from typing import NamedTuple

from hanoi.dealing.dealer import Shape, deal, is_spread
from hanoi.dealing.grading import Grade
from hanoi.dealing.spoilers import shortest_routes
from hanoi.periods import DAY, MINUTE
from hanoi.position import Position
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules
from hanoi.solvers.graph import graph_of

RUN_MS = 3 * MINUTE
OPEN_MS = DAY
MAX_MISSES = 3
MAX_RUNNERS = 1000

SPRINT = "sprint"  # the kind of game, which is one puzzle of a run, and the board
SPRINTS = "sprints"  # the table

# Each puzzle's par. After the first group, one in each group is dealt to defeat the textbook
# method, where that par allows it. Finishing them all takes about two taps a second.
_PAR_GROUPS = (
    (2, 3, 3, 4),
    (5, 6),
    (7, 8, 9),
    (10, 11),
    (11, 12, 12),
    (12, 13, 13),
    (14, 14, 14),
    (17, 18, 18),
    (19, 19, 19),
    (20, 20, 20),
)
PUZZLES = sum(map(len, _PAR_GROUPS))


class SprintPuzzle(NamedTuple):
    puzzle: Puzzle
    # For each move, the positions that a shortest route can reach with it, as they are stored.
    # They are worked out when the series is dealt, so that a tap needs no search.
    routes: list[list[str]]

    @property
    def par(self) -> int:
        return len(self.routes)

    def is_on_course(self, moves: int, position: Position) -> bool:
        return str(position) in self.routes[moves - 1]


class Sprint(NamedTuple):
    id: int
    guild_id: int
    rules: Rules
    deadline: int  # for starting a run
    next_id: int | None = None  # of the sprint that Again posted

    @property
    def slot(self) -> str:
        return f"{SPRINT}/{self.id}"

    @property
    def final_at(self) -> int:
        """When the last run that could have started is over."""
        return self.deadline + RUN_MS


class SprintScore(NamedTuple):
    solved: int
    misses: int
    last_solve_ms: int  # since the run began

    @property
    def order(self) -> tuple[int, ...]:
        return -self.solved, self.misses, self.last_solve_ms


class Run(NamedTuple):
    """One person's go at a sprint."""

    sprint_id: int
    user_id: int
    started_at: int
    ends_at: int  # when its time is up, or when it ended before that
    solved: int = 0
    misses: int = 0
    last_solve_ms: int = 0
    # The tap that ended the last puzzle, such as AC, and whether it was a miss.
    last_tap: str = ""
    last_was_miss: bool = False
    name: str | None = None

    @property
    def played(self) -> int:
        return self.solved + self.misses

    @property
    def score(self) -> SprintScore:
        return SprintScore(self.solved, self.misses, self.last_solve_ms)

    @property
    def result(self) -> SprintScore | None:
        return self.score if self.solved else None

    @property
    def has_no_puzzle_left(self) -> bool:
        return self.misses == MAX_MISSES or self.played == PUZZLES

    def is_over(self, now: int) -> bool:
        return self.has_no_puzzle_left or now >= self.ends_at

    def after(self, tap: str, at: int, *, is_miss: bool) -> "Run":
        """The run once a tap has ended its puzzle."""
        run = self._replace(last_tap=tap, last_was_miss=is_miss)
        if is_miss:
            run = run._replace(misses=run.misses + 1)
        else:
            run = run._replace(solved=run.solved + 1, last_solve_ms=at - run.started_at)
        return run._replace(ends_at=at) if run.has_no_puzzle_left else run


def series(rules: Rules, random: Random | None = None) -> list[SprintPuzzle]:
    random = random or SystemRandom()
    dealt: list[SprintPuzzle] = []
    shapes: set[Shape] = set()
    for number, pars in enumerate(_PAR_GROUPS):
        tricky = random.randrange(len(pars)) if number else None
        for index, par in enumerate(pars):
            puzzle = _new_puzzle(
                rules, par, partial(_miss, is_tricky=index == tricky), shapes, random
            )
            shapes.add(puzzle.shape)
            reached = shortest_routes(puzzle)
            dealt.append(SprintPuzzle(puzzle, [sorted(map(str, each)) for each in reached[1:]]))
    return dealt


def _new_puzzle(
    rules: Rules, wanted: int, miss: Callable[[Grade], float], used: set[Shape], random: Random
) -> Puzzle:
    for discs, par in _sizes_for(rules, wanted):
        # Puzzles this short can't be kept from a plain game's hints. The clock guards them.
        puzzle, *_ = deal(rules, discs, range(par, par + 1), miss, random, used, secret=False)
        if puzzle.shape not in used:
            break
    return puzzle


def _miss(grade: Grade, *, is_tricky: bool) -> float:
    return grade.textbook > 0.25 if is_tricky else grade.textbook < 0.5


def _sizes_for(rules: Rules, par: int) -> Iterator[tuple[int, int]]:
    """Each disc count that has puzzles of that par, with the par. The largest may lower it."""
    *smaller, largest = (n for n in rules.sizes_played if n >= 3 and rules.is_graded(n))
    yield from ((discs, par) for discs in smaller if _longest_par(rules, discs) >= par)
    yield largest, min(par, _longest_par(rules, largest))


@cache
def _longest_par(rules: Rules, discs: int) -> int:
    """Of the puzzles to one goal. Longer ones may exist, but are rare and slow to deal."""
    graph = graph_of(rules, discs)
    spread = [number for number, each in enumerate(graph.positions) if is_spread(each)]
    distances = graph.distances_to(spread[:1])
    return max(distances[number] for number in spread)
