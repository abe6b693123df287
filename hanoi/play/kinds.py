"""The kinds of game, and the terms on which each is played."""

from collections.abc import Callable
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from hanoi.language.text import tr, trn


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
    counted: Callable[[int], str]  # such as “3 races”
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
    Kind.TOWER: Terms(
        lambda n: trn("{n} tower", "{n} towers", n), FREE_SLOT, Counts.TOWER_BOARDS, private=False
    ),
    Kind.SCRAMBLE: Terms(
        lambda n: trn("{n} scramble", "{n} scrambles", n), FREE_SLOT, private=False
    ),
    Kind.CUSTOM: Terms(
        lambda n: trn("{n} custom game", "{n} custom games", n), FREE_SLOT, private=False
    ),
    Kind.DAILY: Terms(
        lambda n: trn("{n} daily puzzle", "{n} daily puzzles", n),
        "daily/{day}",
        Counts.DAILY_BOARDS,
        tr("That would give away the daily puzzle. Finish /hanoi daily first."),
        everywhere=True,
        restart_keeps_count=True,
        has_deadline=True,
    ),
    Kind.PAST_DAILY: Terms(
        lambda n: trn("{n} past daily puzzle", "{n} past daily puzzles", n),
        "past daily/{daily_number}",
        everywhere=True,
    ),
    Kind.RACE: Terms(
        lambda n: trn("{n} race", "{n} races", n),
        "race/{race_id}",
        Counts.RACE,
        tr("That would give away a race that you are in. Finish it first."),
        hints=False,
        restart_keeps_count=True,
        has_deadline=True,
    ),
    Kind.SPRINT: Terms(
        lambda n: trn("{n} sprint puzzle", "{n} sprint puzzles", n),
        "sprint/{sprint_id}",
        spoiler_refusal=tr("That would give away a puzzle of your sprint. Finish your run first."),
        hints=False,
        has_deadline=True,
    ),
    Kind.CHALLENGE: Terms(
        lambda n: trn("{n} challenge game", "{n} challenge games", n),
        "challenge/{challenge_id}",
        Counts.CHALLENGE,
        tr("That would give away a challenge that is still open."),
        hints=False,
        restart_keeps_count=True,
        has_deadline=True,
    ),
    Kind.TRAINING: Terms(
        lambda n: trn("{n} training puzzle", "{n} training puzzles", n),
        "training",
        Counts.RATING,
        tr("That would give away your training puzzle. Finish /hanoi train first."),
        everywhere=True,
        restart_keeps_count=True,
    ),
    Kind.WARM_UP: Terms(
        lambda n: trn("{n} warm-up", "{n} warm-ups", n),
        "training",
        everywhere=True,
        restart_keeps_count=True,
    ),
    Kind.SECOND_CHANCE: Terms(
        lambda n: trn("{n} second chance", "{n} second chances", n),
        "training",
        everywhere=True,
        restart_keeps_count=True,
    ),
    Kind.PRACTICE: Terms(
        lambda n: trn("{n} practice puzzle", "{n} practice puzzles", n), "practice", everywhere=True
    ),
    Kind.RETRY: Terms(
        lambda n: trn("{n} retried position", "{n} retried positions", n),
        "practice",
        everywhere=True,
    ),
    # A slot for each puzzle, so that trying one ends no other game.
    Kind.SHARED: Terms(
        lambda n: trn("{n} shared puzzle", "{n} shared puzzles", n),
        "shared/{game.puzzle.rules.key}/{game.puzzle.start}/{game.puzzle.goal}",
        everywhere=True,
    ),
}
