"""A race's rules: a lobby, then one game for each racer, then standings."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from hanoi.errors import HanoiError
from hanoi.language.text import tr
from hanoi.periods import MINUTE
from hanoi.play.game import Status
from hanoi.puzzle import Puzzle
from hanoi.scoring import Result, placed

MAX_RACERS = 10
LOBBY_MINUTES = 15
RACE_MINUTES = 30
LAST_CALL_MINUTES = 2  # to open the puzzle in, once someone has pressed End race

RACE = "race"  # the kind of game
RACES = "races"  # the board, and the table


class Phase(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    FINISHED = "finished"
    CALLED_OFF = "called off"


class Racer(NamedTuple):
    user_id: int | None  # None once they have deleted their data
    name: str | None
    status: Status | None = None  # None until they first look at the puzzle
    moves: int = 0
    time_ms: int | None = None
    wins_before: int = 0  # in the earlier races of a run of rematches

    @property
    def is_done(self) -> bool:
        return self.status not in (None, Status.PLAYING)

    @property
    def result(self) -> Result | None:
        return Result(self.moves, self.time_ms) if self.status is Status.WON else None


class Race(NamedTuple):
    id: int
    guild_id: int
    host_id: int | None
    opponent_id: int | None  # the one person who may join, if it is an invitation
    ranked: bool
    phase: Phase
    deadline: int  # when the lobby lapses, then when the race closes
    puzzle: Puzzle
    par: int
    rematch_id: int | None  # the race that was opened from this one's final card
    racers: list[Racer]
    previous_id: int | None = None  # the race, finished or called off, that this is a rematch of
    absent: Sequence[Racer] = ()  # the people of the earlier races who aren't in this one
    invited: Sequence[Racer] = ()  # those of them who have a place kept, even after the start
    declined: Sequence[Racer] = ()
    picks_rules: bool = False  # the puzzle may be replaced at the start, to suit the racers
    start_by: int | None = None  # the end of the last call, if one has been made
    on_the_way: bool = False  # to a tower, so that the puzzle's answer can't be kept secret

    def racer(self, user_id: int) -> Racer | None:
        return next((racer for racer in self.racers if racer.user_id == user_id), None)

    def awaits(self, user_id: int) -> bool:
        racer = self.racer(user_id)
        return racer is not None and not racer.is_done

    @property
    def is_over(self) -> bool:
        return self.phase in (Phase.FINISHED, Phase.CALLED_OFF)

    @property
    def invited_ids(self) -> list[int]:
        """Who has been asked to join, and hasn't yet."""
        asked = [self.opponent_id] if self.opponent_id else [each.user_id for each in self.invited]
        return [user_id for user_id in asked if user_id and not self.racer(user_id)]

    @property
    def starts_on_accepting(self) -> bool:
        """Whether this is a lobby of its host alone, who is waiting for one person."""
        return self.phase is Phase.LOBBY and len(self.racers) == len(self.invited_ids) == 1

    @property
    def yet_to_begin(self) -> list[Racer]:
        return [racer for racer in (*self.racers, *self.invited) if not racer.status]

    @property
    def lobby_opened_at(self) -> int:
        return self.deadline - LOBBY_MINUTES * MINUTE

    def standings(self) -> list[tuple[int | None, Racer]]:
        return placed(self.racers)

    def winners(self) -> list[Racer]:
        """Nobody, until the race has finished."""
        is_final = self.phase is Phase.FINISHED
        return [racer for place, racer in self.standings() if is_final and place == 1]

    def score(self) -> list[tuple[Racer, int]]:
        """Everyone's wins in this run of rematches, the leader first."""
        winners, everyone = self.winners(), (*self.racers, *self.absent)
        wins = [(racer, racer.wins_before + (racer in winners)) for racer in everyone]
        return sorted(wins, key=lambda pair: -pair[1])

    def wins_of(self, user_id: int) -> int | None:
        """None for someone who has had no part in this run of rematches."""
        return next((wins for racer, wins in self.score() if racer.user_id == user_id), None)

    def after(self, earlier: Sequence["Race"]) -> "Race":
        """This rematch, with the people and the wins of the races before it, the latest first.

        It invites the racers of the last one to be run, and of any lobby called off since.
        """
        absent: dict[int, Racer] = {}
        invited, declined = [], {each.user_id for each in self.declined}
        is_invited = True
        for race in earlier:
            for racer, wins in race.score():
                if racer.user_id and racer.user_id not in absent and not self.racer(racer.user_id):
                    absent[racer.user_id] = Racer(racer.user_id, racer.name, wins_before=wins)
                    if is_invited and racer.user_id not in declined:
                        invited.append(absent[racer.user_id])
            is_invited = is_invited and race.phase is Phase.CALLED_OFF
        room = MAX_RACERS - len(self.racers)
        return self._replace(absent=list(absent.values()), invited=invited[:room])

    def admits(self, user_id: int, now: int) -> bool:
        """Whether this person could begin the puzzle now. The invited needn't have joined."""
        has_a_place = bool(self.racer(user_id)) or user_id in self.invited_ids
        return has_a_place and self.is_open_to_starters(now)

    def is_open_to_starters(self, now: int) -> bool:
        return self.phase is Phase.RUNNING and now < (self.start_by or self.deadline)

    def phase_at(self, now: int) -> Phase:
        if self.phase is Phase.LOBBY and now >= self.deadline:
            return Phase.CALLED_OFF
        counted = self.racers if self.is_open_to_starters(now) else self._started
        all_done = all(racer.is_done for racer in counted)
        if self.phase is Phase.RUNNING and (all_done or now >= self.deadline):
            return Phase.FINISHED
        return self.phase

    @property
    def _started(self) -> list[Racer]:
        return [racer for racer in self.racers if racer.status]

    def why_not_end(self, user_id: int) -> str | None:
        """The reason that this person can't use End race now, if there is one."""
        if not ((racer := self.racer(user_id)) and racer.is_done):
            return tr("Only a racer who has finished can end the race.")
        if self.phase is not Phase.RUNNING or all(racer.is_done for racer in self.racers):
            return tr("That race is already over.")
        if self.start_by:
            return tr("That race is already ending.")
        if all(racer.status for racer in self.racers):
            return tr("Everyone has started, so the race ends when they are done.")
        return None

    def check_may_join(self, user_id: int, now: int) -> None:
        if user_id == self.host_id or self.admits(user_id, now):
            return
        if self.phase is not Phase.LOBBY:
            raise HanoiError(tr("That race has already started. Open another with /hanoi race."))
        if self.opponent_id and user_id != self.opponent_id:
            raise HanoiError(
                tr("That invitation is for someone else. Open your own with /hanoi race.")
            )
        kept_for_others = [each for each in self.invited if each.user_id != user_id]
        if len(self.racers) + len(kept_for_others) >= MAX_RACERS:
            raise HanoiError(
                tr(
                    "That race is full: it holds {most}. Open another with /hanoi race.",
                    most=MAX_RACERS,
                )
            )

    def check_may_start(self, user_id: int | None) -> None:
        if user_id != self.host_id:
            raise HanoiError(tr("Only the host can start the race."))
        if len(self.racers) < 2:
            raise HanoiError(tr("A race needs at least 2 people. Wait for someone to join."))

    def check_may_end(self, user_id: int) -> None:
        if reason := self.why_not_end(user_id):
            raise HanoiError(reason)
