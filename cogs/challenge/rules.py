"""A challenge's rules: one puzzle or one grade, open to a whole server until a deadline."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from hanoi.errors import HanoiError
from hanoi.language.text import tr, trc, trn
from hanoi.periods import DAY, MINUTE
from hanoi.play.checking import Fault, Verdict
from hanoi.play.game import Step
from hanoi.position import PEG_LETTERS, Position
from hanoi.programs.causes import Bug
from hanoi.puzzle import Puzzle
from hanoi.scoring import Result
from hanoi.solvers import needs_search, par

MAX_OPEN = 10
MAX_HOURS = 30 * 24
MAX_ENTRANTS = 2000
MAX_PAR = 65_535  # written out, that many moves still fit in a file that can be handed in
MAX_TITLE = 60
CONFIRMING_MS = 10 * MINUTE  # after the deadline, for a solution that was sent before it
LATE_DAYS = 14  # after the close, in which work can still be handed in
MAX_KEPT_MOVES = 2000  # of a hand-in, for its review. Every size that can be played has a lower par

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
    """An entrant, and their best attempt. Their late work is an entry of its own."""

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
    bugs: tuple[Bug, ...] = ()  # each prints such a hand-in, the likeliest first
    hidden: bool = False  # from the standings
    uncounted: Mark | None = None  # why their latest solution that didn't count didn't
    uncounted_at: int | None = None  # when that was sent
    late: bool = False
    hand_in_id: int | None = None
    kept_moves: str | None = None  # a hand-in's, such as "AB AC", if its size can be reviewed
    peg_reading: str | None = None  # a hand-in's own names for the pegs, such as "P=A, Q=C"

    @property
    def result(self) -> Result | None:
        is_solved = self.mark in (Mark.OPTIMAL, Mark.SOLVED)
        return Result(self.moves or 0, self.time_ms) if is_solved else None

    @property
    def wrong_peg(self) -> int | None:
        """Where the whole tower ended, if that is neither where it began nor its goal."""
        ends, peg = self.puzzle.tower_pegs, self.reached.tower_peg if self.reached else None
        return peg if self.mark is Mark.UNFINISHED and ends and peg not in ends else None

    def after_game(self, last: Step, fewest: int, time_ms: int | None, at: int) -> "ChallengeEntry":
        """The entry with one more attempt: a game whose final step was `last`."""
        solved = Mark.OPTIMAL if last.moves == fewest else Mark.SOLVED
        attempt = self._replace(
            marked_at=at,
            mark=solved if last.position == self.puzzle.goal else Mark.UNFINISHED,
            moves=last.moves,
            time_ms=time_ms,
            how=How.TYPED if last.typed else How.TAPS,
            reached=last.position,
            fault=None,
            bugs=(),
            hand_in_id=None,
            kept_moves=None,
            peg_reading=None,
        )
        return self._keeping_the_better(attempt, {})

    def after_hand_in(
        self, hand_in: "HandIn", verdict: Verdict, to_go: Mapping[Position, int]
    ) -> "ChallengeEntry":
        """The entry with one more attempt. `to_go` has any distances that took a search."""
        names = verdict.peg_reading.items()
        has_own_names = any(name.upper() != letter for name, letter in names)
        attempt = self._replace(
            marked_at=hand_in.sent_at,
            mark=Mark[verdict.outcome.name],
            moves=verdict.played,
            time_ms=None,
            how=How.HANDED_IN,
            reached=verdict.position,
            fault=verdict.illegal or verdict.wasted,
            bugs=verdict.bugs,
            hand_in_id=hand_in.id,
            kept_moves=_moves_to_keep(verdict),
            peg_reading=", ".join(map("=".join, names)) if has_own_names else None,
        )
        return self._keeping_the_better(attempt, to_go)

    def _keeping_the_better(
        self, new: "ChallengeEntry", to_go: Mapping[Position, int]
    ) -> "ChallengeEntry":
        """The best solution stands or, while there is none, the latest that got nearest."""
        if self.result:
            is_better = bool(new.result and new.result.order < self.result.order)
        elif new.result or not (self.reached and new.reached):
            is_better = True
        else:
            is_better = not _is_nearer(self.puzzle, self.reached, new.reached, to_go)
        return (new if is_better else self)._replace(attempts=self.attempts + 1)


def _is_nearer(
    puzzle: Puzzle, one: Position, other: Position, to_go: Mapping[Position, int]
) -> bool:
    """By moves to go. No search may hold up the store, so failing that, by discs in place."""
    if one in to_go and other in to_go:
        return to_go[one] < to_go[other]
    rests = puzzle.starting_at(one), puzzle.starting_at(other)
    if any(map(needs_search, rests)):
        return len(one.discs_home(puzzle.goal)) > len(other.discs_home(puzzle.goal))
    return par(rests[0]) < par(rests[1])


def _moves_to_keep(verdict: Verdict) -> str | None:
    """As far as a game could have gone, which ends at the goal."""
    puzzle, position, kept = verdict.puzzle, verdict.puzzle.start, []
    if puzzle.discs > puzzle.rules.max_played:
        return None
    for move in verdict.opening[:MAX_KEPT_MOVES]:
        kept.append(PEG_LETTERS[move.source] + PEG_LETTERS[move.target])
        if (position := position.after(move)) == puzzle.goal:
            break
    return " ".join(kept)


class HandIn(NamedTuple):
    """A solution that has been sent and not yet judged. Its moves stay in the store."""

    id: int
    challenge_id: int
    user_id: int
    sent_at: int
    confirmed: bool  # at once, unless it would use the only attempt or its goal is in doubt
    file_url: str | None = None  # None if the moves were pasted
    arrived_at: int | None = None  # None while its file has yet to be downloaded
    late: bool = False
    goal_choice: int = 0  # which of its `goal_choices` its sender chose, counted from 1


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
    heading: str = ""  # of its column in the gradebook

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

    @property
    def late_until(self) -> int:
        return self.deadline + LATE_DAYS * DAY

    @property
    def spent_until(self) -> int:
        """How long it must be remembered that someone who deleted their data had entered."""
        return self.late_until if self.one_attempt else self.deadline

    def confirm_by(self, hand_in: HandIn, now: int) -> int:
        """A file that arrives after the close leaves its sender the full time to confirm it."""
        last_call = self.late_until if hand_in.late else self.deadline
        return max(last_call, hand_in.arrived_at or now) + CONFIRMING_MS

    def is_held_back(self, now: int) -> bool:
        """Whether nothing may be shown yet that tells a good move from a bad one."""
        return self.is_secret and self.is_open(now)

    def is_open(self, now: int) -> bool:
        return self.stage is Stage.OPEN and now < self.deadline

    def check_open(self, now: int) -> None:
        if not self.is_open(now):
            raise HanoiError(tr("That challenge has closed."))

    def is_late(self, sent_at: int) -> bool:
        """Unlike a new game, a hand-in that was sent in time counts whenever it arrives."""
        return sent_at >= self.deadline

    def check_takes_work(self, now: int) -> None:
        if now >= self.late_until:
            raise HanoiError(
                trn(
                    "That challenge closed more than {n} day ago, so it takes no more work.",
                    "That challenge closed more than {n} days ago, so it takes no more work.",
                    LATE_DAYS,
                )
            )
