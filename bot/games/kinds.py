"""A kind of game: its terms, what its result counts for, what it keeps secret, and its words."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from bot.visit import Visit
from db.engine.database import Row, Transaction
from db.games import SavedGame
from db.players import Player
from hanoi import Rules
from hanoi.coaching.aims import Aim
from hanoi.coaching.themes import Theme
from hanoi.language.text import joined, tr, trn

if TYPE_CHECKING:  # worker processes import this, and have no use for Discord
    from bot.cards import Button, Part, Picture
    from bot.interactions import Client, Interaction

_KEYS_THAT_LEAVE_ROOM = 6  # on a phone, for a line under them


class Coaching(Enum):
    """What the coach does in a game. Unless it is off, every card has a line that gives the aim.

    It shows what a wasted move would lead to before that is stored, so one taken back is free.
    """

    OFF = auto()
    WARNS = auto()  # the player may take the move back, or carry on
    STOPS = auto()  # they can only take it back


class Ending(NamedTuple):
    """What a kind of game adds to the card of one that is over."""

    lines: Sequence[str]
    buttons: list[Button]
    looks_back: bool = True  # whether Review and Solution are offered
    is_loss: bool = False  # whatever the board shows, as when a rated puzzle took more than par
    picture: Picture | None = None  # shown in place of the final board
    last_row: Sequence[Button] = ()  # these follow Review and Solution
    below: Sequence[Part] = ()  # under the buttons, which so stay on a phone's screen


class Kind:
    """Subclass this with a `key`, which is stored with each game and so never changes.

    Every member is optional. A game whose kind has since been removed gets them all as they are.
    """

    _by_key: ClassVar[dict[str, Kind]] = {}

    key = ""
    order = 1000  # its place in /hanoi stats, lowest first
    everywhere = False  # whether it follows its player from server to server
    private = True
    hints = True
    has_coach = False  # whether its player may switch the coach on, which counts as a hint
    restart_keeps_count = False
    is_described = False  # whether its player chose the puzzle, so that fair play applies to hints
    has_bests = False  # whether it is a standard tower, whose wins are ranked and can be bests
    is_listed = True  # in stats and history. Of a longer run's puzzles, history has only the misses
    why_not_typed = ""  # what /hanoi move says, if it is played by taps alone
    contest_column = "contest_id"  # of `games`, in which `SavedGame.contest_id` is stored
    # A kind that counts against other people's games has a sentence for whoever asks its answer.
    spoiler_refusal = ""
    price_of_a_hint = tr("It makes this game unranked.")
    price_of_giving_up = tr("This ends the game, and can't be undone.")

    def __init_subclass__(cls, *, key: str = "") -> None:
        if key:
            cls.key = key
            Kind._by_key[key] = cls()

    @staticmethod
    def named(key: str) -> Kind:
        return Kind._by_key.get(key) or Kind()

    @staticmethod
    def of(saved: SavedGame) -> Kind:
        return Kind.named(saved.kind)

    @staticmethod
    def all() -> list[Kind]:
        return list(Kind._by_key.values())

    @property
    def is_contest(self) -> bool:
        return bool(self.spoiler_refusal)

    # Its result

    async def count(
        self, transaction: Transaction, ended: SavedGame, player: Player | None
    ) -> None:
        """Store whatever a game counts for, as it ends. `player` is given if they ended it."""

    async def count_here_too(self, transaction: Transaction, visit: Visit, since: int) -> None:
        """Put a player's results since that time on the boards of a server that is new to them."""

    async def changed(self, client: Client, saved: SavedGame) -> None:
        """Called after a turn has been stored and shown, so that a shared card can follow it."""

    async def ending_shown(
        self, interaction: Interaction, ended: SavedGame, message_id: int
    ) -> None:
        """Called once a game's last card is in this message, which the interaction can edit."""

    # The coach

    def coaching(self, saved: SavedGame) -> Coaching:
        """Override this to coach a game from its start, which doesn't count as a hint."""
        return Coaching.WARNS if saved.game.last.coached else Coaching.OFF

    def aim_line(self, saved: SavedGame, aims: Sequence[Aim]) -> str:
        """The coach's line, above the keypad. The last of the aims gives the next move away."""
        # Translators: {aim} is a sentence, such as "Disc 3 must reach C, and its way is clear."
        return "🎯 " + tr("Aim: {aim}", aim=aims[0])

    # Fair play

    async def secrets(self, visit: Visit, rules: Rules) -> list[Row]:
        """The `start` and `goal` of its live puzzles under these rules, in every server.

        A row may also have the `id` and `guild_id` of its contest.
        """
        return []

    async def can_still_score(
        self, visit: Visit, open_games: list[SavedGame]
    ) -> list[tuple[Rules, int]]:
        """The rules and the id of each contest that the player has seen and can still score in.

        `open_games` are their games of this kind whose deadline is still ahead.
        """
        unaided = (saved for saved in open_games if not saved.game.last.hinted)
        return [(saved.game.puzzle.rules, saved.contest_id) for saved in unaided]

    def way_to(self, contest_id: int) -> list[Button]:
        """The button on a refusal. The id is 0 for a contest that has none, or isn't theirs."""
        return []

    def is_live(self, visit: Visit, ended: SavedGame) -> bool:
        """Whether others may still be playing this puzzle, so that its review is private."""
        return visit.now < (ended.deadline or 0)

    async def check_may_review(self, visit: Visit, ended: SavedGame) -> None:
        """Raise `Spoiler` if even its own player must wait for the review."""

    # Its words

    def counted(self, games: int) -> str:
        return trn("{n} other game", "{n} other games", games)

    def name(self, saved: SavedGame) -> str:
        """Short enough for a button."""
        return tr("Your game")

    def title(self, visit: Visit, saved: SavedGame) -> str:
        return joined(" · ", [self.name(saved), saved.game.puzzle.title])

    def opening(self, saved: SavedGame) -> str:
        """What stands under the buttons until the first move."""
        rules = saved.game.puzzle.rules
        has_room = len(rules.pairs) <= _KEYS_THAT_LEAVE_ROOM
        return rules.basics if has_room and not self.is_contest else ""

    async def reminder(self, visit: Visit, saved: SavedGame) -> str:
        """A line under the buttons for the whole game. This runs for every move."""
        return ""

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        """How the game in progress counts."""
        return tr("This one is unranked.")

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        """What the card adds once the game is over."""
        return Ending([], [])

    def after_review(self, ended: SavedGame) -> list[Button]:
        """What its review offers to do next."""
        return []

    def for_a_lesson(self, ended: SavedGame, place: int) -> list[Button]:
        """What this kind offers, such as a retry, under that lesson of a game of any kind."""
        return []

    def for_a_theme(self, theme: Theme, rules: Rules) -> list[Button]:
        """What this kind offers under the theme of any lesson."""
        return []

    def for_an_ending(self, ended: SavedGame) -> list[Button]:
        """What this kind offers on the last card of a game of any kind, in a row of its own."""
        return []
