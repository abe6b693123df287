"""A challenge's rules: one puzzle or one grade, open to a whole server until a deadline."""

from enum import StrEnum
from typing import NamedTuple

from hanoi.errors import HanoiError
from hanoi.language.text import tr, trc
from hanoi.periods import MINUTE
from hanoi.play.causes import Cause
from hanoi.play.checking import Fault, Verdict
from hanoi.play.game import Step
from hanoi.position import Position
from hanoi.puzzle import Puzzle
from hanoi.scoring import Result

MAX_OPEN = 10
MAX_HOURS = 30 * 24
MAX_ENTRANTS = 2000
MAX_PAR = 65_535  # written out, that many moves still fit in a file that can be handed in
MAX_TITLE = 60
CONFIRMING_MS = 10 * MINUTE  # after the deadline, for a solution that was sent before it

CHALLENGE = "challenge"  # the kind of game
CHALLENGES = "challenges"  # the table


class Deal(StrEnum):
    TOWER = "tower"  # or positions that the manager gave
    SCRAMBLE = "scramble"
    INDIVIDUAL = "individual"


class Stage(StrEnum):
    OPEN = "open"  # or past its deadline, until that is noticed
    CLOSED = "closed"  # no game can begin, and the deadline can't move
    POSTING = "posting"  # its podium may have been posted
    OVER = "over"


class Mark(StrEnum):
    """An entrant's verdict. The store and CSV files hold its value, and cards show its label."""

    OPTIMAL = "Optimal"
    SOLVED = "Solved"
    UNFINISHED = "Unfinished"
    ILLEGAL = "Illegal move"
    # For someone who has yet to finish an attempt. Only the first is stored.
    ENTERED = "Entered"
    PLAYING = "Playing"
    UNCONFIRMED = "Not yet confirmed"
    WAITING = "Waiting to be judged"
    # Why a solution that was sent in time didn't count.
    NEVER_CONFIRMED = "Never confirmed"
    UNREADABLE = "Unreadable"
    FILE_LOST = "File lost"
    UNJUDGED = "Could not be judged"

    @property
    def label(self) -> str:
        """Only an attempt's verdict has one. The rest appear in files alone."""
        return _LABELS[self]


_LABELS = {
    Mark.OPTIMAL: trc("verdict", "Optimal"),
    Mark.SOLVED: trc("verdict", "Solved"),
    Mark.UNFINISHED: trc("verdict", "Unfinished"),
    Mark.ILLEGAL: trc("verdict", "Illegal move"),
}


class How(StrEnum):
    TAPS = "taps"
    TYPED = "typed"
    HANDED_IN = "handed in"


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
    how: How | None = None
    reached: Position | None = None  # after its last legal move
    fault: Fault | None = None  # a hand-in's illegal move, or else its first wasted one
    causes: tuple[Cause, ...] = ()  # the mistakes in a recursion that print such a hand-in
    hidden: bool = False  # from the standings
    uncounted: Mark | None = None  # why their latest solution that didn't count didn't
    uncounted_at: int | None = None  # when that was sent

    @property
    def result(self) -> Result | None:
        is_solved = self.mark in (Mark.OPTIMAL, Mark.SOLVED)
        return Result(self.moves or 0, self.time_ms) if is_solved else None

    def after_game(self, last: Step, par: int, time_ms: int | None, at: int) -> "ChallengeEntry":
        """The entry with one more attempt: a game whose final step was `last`."""
        solved = Mark.OPTIMAL if last.moves == par else Mark.SOLVED
        attempt = self._replace(
            marked_at=at,
            mark=solved if last.position == self.puzzle.goal else Mark.UNFINISHED,
            moves=last.moves,
            time_ms=time_ms,
            how=How.TYPED if last.typed else How.TAPS,
            reached=last.position,
            fault=None,
            causes=(),
        )
        return self._keeping_the_better(attempt)

    def after_hand_in(self, verdict: Verdict, at: int) -> "ChallengeEntry":
        """The entry with one more attempt: a solution that was given this verdict."""
        attempt = self._replace(
            marked_at=at,
            mark=Mark[verdict.outcome.name],
            moves=verdict.played,
            time_ms=None,
            how=How.HANDED_IN,
            reached=verdict.position,
            fault=verdict.illegal or verdict.wasted,
            causes=verdict.causes,
        )
        return self._keeping_the_better(attempt)

    def _keeping_the_better(self, new: "ChallengeEntry") -> "ChallengeEntry":
        """The new attempt stands unless an earlier solution is at least as good."""
        is_better = not self.result or (new.result and new.result.order < self.result.order)
        return (new if is_better else self)._replace(attempts=self.attempts + 1)


class HandIn(NamedTuple):
    """A solution that has been sent and not yet judged. Its moves stay in the store."""

    id: int
    challenge_id: int
    user_id: int
    sent_at: int
    confirmed: bool  # at once, unless it would use the only attempt
    file_url: str | None = None  # None if the moves were pasted
    arrived_at: int | None = None  # None while its file has yet to be downloaded


class Challenge(NamedTuple):
    id: int
    guild_id: int
    title: str
    deal: Deal
    one_attempt: bool
    puzzle: Puzzle  # when each entrant has their own, the one whose grade those share
    par: int
    deadline: int
    stage: Stage = Stage.OPEN
    puzzles: int | None = None  # how many individual ones have been dealt
    on_the_way: bool = False  # whether the way to some tower passes through its puzzle

    @property
    def is_secret(self) -> bool:
        """A plain game gives hints towards a tower from anywhere, so the way to one is public."""
        return not (self.on_the_way or self.puzzle.ends_in_a_tower)

    @property
    def is_on_its_card(self) -> bool:
        """Any other puzzle is first seen on entering, which starts the entrant's clock."""
        return self.deal is Deal.TOWER and not self.is_secret

    @property
    def slot(self) -> str:
        return f"{CHALLENGE}/{self.id}"

    @property
    def can_be_tapped(self) -> bool:
        return self.puzzle.discs <= self.puzzle.rules.max_played

    def confirm_by(self, arrived_at: int = 0) -> int:
        """A file that arrives after the close leaves its sender the full time to confirm it."""
        return max(self.deadline, arrived_at) + CONFIRMING_MS

    def is_open(self, now: int) -> bool:
        return self.stage is Stage.OPEN and now < self.deadline

    def check_open(self, now: int) -> None:
        if not self.is_open(now):
            raise HanoiError(tr("That challenge has closed."))

    def check_sent_in_time(self, sent_at: int) -> None:
        """Unlike a new game, a hand-in counts even if it only arrives after the close."""
        if sent_at >= self.deadline:
            raise HanoiError(tr("That challenge has closed, so nothing was handed in."))
