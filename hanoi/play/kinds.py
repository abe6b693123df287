"""The kinds of game, and the terms on which each is played."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    TOWER = "tower"
    SCRAMBLE = "scramble"
    CUSTOM = "custom"
    DAILY = "daily"
    PAST_DAILY = "past daily"
    RACE = "race"
    SPRINT = "sprint"  # one puzzle of a run
    CHALLENGE = "challenge"
    TRAINING = "training"
    WARM_UP = "warm-up"
    SECOND_CHANCE = "second chance"  # a missed training puzzle that has come back
    PRACTICE = "practice"  # a training puzzle that the player asked to try again
    RETRY = "retry"  # from the position just before a mistake
    SHARED = "shared"  # a puzzle that someone passed on


class Counts(Enum):
    """What a finished game counts for, besides its player's stats."""

    NOTHING = auto()
    TOWER_BOARDS = auto()
    DAILY_BOARDS = auto()
    RACE = auto()
    CHALLENGE = auto()
    RATING = auto()


class Terms(NamedTuple):
    noun: str  # what one such game is called when they are counted
    slot: str  # filled in from the game's fields. A player has one open game in each slot
    counts_for: Counts = Counts.NOTHING
    # A contest has one, which is what someone is told who asks the bot for its answer.
    spoiler_refusal: str = ""
    everywhere: bool = False  # follows its player from server to server
    private: bool = True
    hints: bool = True
    restart_keeps_count: bool = False
    has_deadline: bool = False

    @property
    def contest(self) -> bool:
        """Whether the game counts against other people's, so that its answer is kept secret."""
        return bool(self.spoiler_refusal)


FREE_SLOT = "free/{guild_id}"

TERMS = {
    Kind.TOWER: Terms("tower", FREE_SLOT, Counts.TOWER_BOARDS, private=False),
    Kind.SCRAMBLE: Terms("scramble", FREE_SLOT, private=False),
    Kind.CUSTOM: Terms("custom game", FREE_SLOT, private=False),
    Kind.DAILY: Terms(
        "daily puzzle",
        "daily/{day}",
        Counts.DAILY_BOARDS,
        "That would give away the daily puzzle. Finish /hanoi daily first.",
        everywhere=True,
        restart_keeps_count=True,
        has_deadline=True,
    ),
    Kind.PAST_DAILY: Terms("past daily puzzle", "past daily/{daily_number}", everywhere=True),
    Kind.RACE: Terms(
        "race",
        "race/{race_id}",
        Counts.RACE,
        "That would give away a race that you are in. Finish it first.",
        hints=False,
        restart_keeps_count=True,
        has_deadline=True,
    ),
    Kind.SPRINT: Terms(
        "sprint puzzle",
        "sprint/{sprint_id}",
        spoiler_refusal="That would give away a puzzle of your sprint. Finish your run first.",
        hints=False,
        has_deadline=True,
    ),
    Kind.CHALLENGE: Terms(
        "challenge game",
        "challenge/{challenge_id}",
        Counts.CHALLENGE,
        "That would give away a challenge that is still open.",
        hints=False,
        restart_keeps_count=True,
        has_deadline=True,
    ),
    Kind.TRAINING: Terms(
        "training puzzle",
        "training",
        Counts.RATING,
        "That would give away your training puzzle. Finish /hanoi train first.",
        everywhere=True,
        restart_keeps_count=True,
    ),
    Kind.WARM_UP: Terms("warm-up", "training", everywhere=True, restart_keeps_count=True),
    Kind.SECOND_CHANCE: Terms(
        "second chance", "training", everywhere=True, restart_keeps_count=True
    ),
    Kind.PRACTICE: Terms("practice puzzle", "practice", everywhere=True),
    Kind.RETRY: Terms("retried position", "practice", everywhere=True),
    # A slot for each puzzle, so that trying one ends no other game.
    Kind.SHARED: Terms(
        "shared puzzle",
        "shared/{game.puzzle.rules.key}/{game.puzzle.start}/{game.puzzle.goal}",
        everywhere=True,
    ),
}
