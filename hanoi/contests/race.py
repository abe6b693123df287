"""A race's rules: a lobby, then one game for each racer, then standings."""

from enum import StrEnum
from typing import NamedTuple

from hanoi.contests.scoring import Result, placed
from hanoi.errors import HanoiError
from hanoi.play.game import Status
from hanoi.puzzle import Puzzle

MAX_RACERS = 10
LOBBY_MINUTES = 15
RACE_MINUTES = 30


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
    opponent_id: int | None
    ranked: bool
    phase: Phase
    deadline: int  # when the lobby lapses, then when the race closes
    puzzle: Puzzle
    par: int
    rematch_id: int | None
    racers: list[Racer]

    def racer(self, user_id: int) -> Racer | None:
        return next((racer for racer in self.racers if racer.user_id == user_id), None)

    def awaits(self, user_id: int) -> bool:
        racer = self.racer(user_id)
        return racer is not None and not racer.is_done

    def standings(self) -> list[tuple[int | None, Racer]]:
        return placed(self.racers)

    def phase_at(self, now: int) -> Phase:
        if self.phase is Phase.LOBBY and now >= self.deadline:
            return Phase.CALLED_OFF
        all_done = all(racer.is_done for racer in self.racers)
        if self.phase is Phase.RUNNING and (all_done or now >= self.deadline):
            return Phase.FINISHED
        return self.phase

    @property
    def awaits_only_absentees(self) -> bool:
        started = [racer for racer in self.racers if racer.status]
        return bool(started) and all(racer.is_done for racer in started)

    def check_may_join(self, user_id: int) -> None:
        if self.phase is not Phase.LOBBY:
            raise HanoiError("That race has already started. Open another with /hanoi race.")
        if self.opponent_id and user_id not in (self.host_id, self.opponent_id):
            raise HanoiError("That invitation is for someone else. Open your own with /hanoi race.")
        if len(self.racers) >= MAX_RACERS:
            raise HanoiError(
                f"That race is full: it holds {MAX_RACERS}. Open another with /hanoi race."
            )

    def check_may_start(self, user_id: int) -> None:
        if user_id != self.host_id:
            raise HanoiError("Only the host can start the race.")
        if len(self.racers) < 2:
            raise HanoiError("A race needs at least 2 people. Wait for someone to join.")

    def check_may_end(self, user_id: int) -> None:
        if user_id != self.host_id:
            raise HanoiError("Only the host can end the race.")
        if not self.awaits_only_absentees:
            raise HanoiError("The race can be ended once everyone who has started is done.")
