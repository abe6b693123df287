"""The one table of what each kind of game is."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    TOWER = "tower"
    CUSTOM = "custom"
    SCRAMBLE = "scramble"
    DAILY = "daily"
    RACE = "race"
    CHALLENGE = "challenge"
    TRAINING = "training"
    WARM_UP = "warm-up"
    PRACTICE = "practice"
    PAST_DAILY = "past daily"


class Counts(Enum):
    """What a finished game counts for, besides its player's stats."""

    NOTHING = auto()
    TOWER_BOARDS = auto()
    DAILY_BOARDS = auto()
    RACE = auto()
    CHALLENGE = auto()
    RATING = auto()


class Terms(NamedTuple):
    slot: str  # filled in from the game's fields. A player has one open game in each slot
    counts_for: Counts = Counts.NOTHING
    contest: bool = False  # one attempt against others', so fair play keeps its puzzle secret
    everywhere: bool = False  # follows its player from server to server
    private: bool = False
    hints: bool = True
    restart_keeps_count: bool = False
    has_deadline: bool = False


FREE_SLOT = "free/{guild_id}"
_CONTEST = Terms("", contest=True, private=True, restart_keeps_count=True, has_deadline=True)
_UNRATED = Terms("", everywhere=True, private=True)

TERMS = {
    Kind.TOWER: Terms(FREE_SLOT, Counts.TOWER_BOARDS),
    Kind.CUSTOM: Terms(FREE_SLOT),
    Kind.SCRAMBLE: Terms(FREE_SLOT),
    Kind.DAILY: _CONTEST._replace(
        slot="daily/{day}", counts_for=Counts.DAILY_BOARDS, everywhere=True
    ),
    Kind.RACE: _CONTEST._replace(slot="race/{race_id}", counts_for=Counts.RACE, hints=False),
    Kind.CHALLENGE: _CONTEST._replace(
        slot="challenge/{challenge_id}", counts_for=Counts.CHALLENGE, hints=False
    ),
    Kind.TRAINING: _CONTEST._replace(
        slot="training", counts_for=Counts.RATING, everywhere=True, has_deadline=False
    ),
    Kind.WARM_UP: _UNRATED._replace(slot="training", restart_keeps_count=True),
    Kind.PRACTICE: _UNRATED._replace(slot="practice"),
    Kind.PAST_DAILY: _UNRATED._replace(slot="past daily/{daily_number}"),
}
