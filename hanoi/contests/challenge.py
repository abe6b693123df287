"""A challenge's rules: one puzzle or one grade, open to a whole server until a deadline."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from hanoi.contests.scoring import Result
from hanoi.dealing.dealer import deal
from hanoi.dealing.grading import Grade, grade_of
from hanoi.errors import HanoiError
from hanoi.play.game import Step
from hanoi.puzzle import Puzzle

MAX_OPEN = 10
MAX_HOURS = 30 * 24
MAX_ENTRANTS = 2000
MAX_PAR = 65_535  # written out, that many moves still fit in a file that can be handed in
MAX_TITLE = 60

_SAME_GRADE = 30  # in rating points


class Deal(StrEnum):
    TOWER = "tower"  # or positions that the manager gave
    SCRAMBLE = "scramble"
    INDIVIDUAL = "individual"


class Mark(StrEnum):
    ENTERED = "Entered"
    OPTIMAL = "Optimal"
    SOLVED = "Solved"
    UNFINISHED = "Unfinished"
    ILLEGAL = "Illegal move"


class ChallengeEntry(NamedTuple):
    """An entrant, and their best attempt."""

    user_id: int
    name: str | None
    puzzle: Puzzle
    entered_at: int
    marked_at: int
    attempts: int = 0
    mark: Mark = Mark.ENTERED
    moves: int | None = None
    time_ms: int | None = None

    @property
    def result(self) -> Result | None:
        is_solved = self.mark in (Mark.OPTIMAL, Mark.SOLVED)
        return Result(self.moves or 0, self.time_ms) if is_solved else None

    def after(self, mark: Mark, moves: int, time_ms: int | None, at: int) -> "ChallengeEntry":
        """With one more attempt, which stands unless an earlier solution is at least as good."""
        kept = self._replace(attempts=self.attempts + 1)
        new = kept._replace(mark=mark, moves=moves, time_ms=time_ms, marked_at=at)
        if self.result and not (new.result and new.result.order < self.result.order):
            return kept
        return new

    def after_game(self, last: Step, par: int, time_ms: int | None, at: int) -> "ChallengeEntry":
        """The entry with one more attempt: a game whose final step was `last`."""
        solved = Mark.OPTIMAL if last.moves == par else Mark.SOLVED
        mark = solved if last.position == self.puzzle.goal else Mark.UNFINISHED
        return self.after(mark, last.moves, time_ms, at)


class Challenge(NamedTuple):
    id: int
    guild_id: int
    title: str
    deal: Deal
    one_attempt: bool
    puzzle: Puzzle  # when each entrant has their own, the one whose grade those share
    par: int
    deadline: int

    @property
    def is_secret(self) -> bool:
        return not self.puzzle.tower_pegs

    @property
    def can_be_tapped(self) -> bool:
        return self.puzzle.discs <= self.puzzle.rules.max_played

    def is_open(self, now: int) -> bool:
        return now < self.deadline

    def check_may_attempt(self, entry: ChallengeEntry | None, now: int) -> None:
        if not self.is_open(now):
            raise HanoiError("That challenge has closed.")
        if entry and entry.attempts and self.one_attempt:
            raise HanoiError(f"You have used your one attempt. Its verdict: {entry.mark}.")


def another_like(puzzle: Puzzle, taken: Iterable[Puzzle]) -> Puzzle:
    """One with the same par and as near the same grade as can be found, and not yet taken."""
    model = grade_of(puzzle)

    def miss(grade: Grade) -> float:
        return max(0, abs(grade.rating - model.rating) - _SAME_GRADE) / 1000

    pars = range(model.par, model.par + 1)
    return deal(puzzle.rules, puzzle.discs, pars, miss, avoid={each.shape for each in taken}).puzzle
