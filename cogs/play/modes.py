"""The words on each kind of game's card. Each feature registers its own."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from bot.cards import Button, Picture, dotted
from bot.interactions import Client
from bot.services.visit import Visit
from db.games import SavedGame
from hanoi.language.text import tr
from hanoi.play.kinds import Kind
from hanoi.rules import FOUR_PEGS


class Ending(NamedTuple):
    """What a kind of game adds to the card of one that is over."""

    lines: list[str]
    buttons: list[Button]
    looks_back: bool = True  # whether Review and Solution are offered
    is_loss: bool = False  # whatever the board shows, as when a rated puzzle took more than par
    picture: Picture | None = None  # shown in place of the final board
    last_row: Sequence[Button] = ()  # these follow Review and Solution


class Mode:
    """Subclass this with `kinds=(…)` to give those kinds of game their words."""

    _by_kind: ClassVar[dict[Kind, "Mode"]] = {}
    price_of_a_hint = tr("It makes this game unranked.")
    price_of_giving_up = tr("This ends the game, and can't be undone.")

    def __init_subclass__(cls, *, kinds: tuple[Kind, ...]) -> None:
        Mode._by_kind |= dict.fromkeys(kinds, cls())

    @staticmethod
    def of(saved: SavedGame) -> "Mode":
        return Mode._by_kind[saved.kind]

    @staticmethod
    def for_kind(kind: Kind) -> "Mode":
        return Mode._by_kind[kind]

    def button_after(self, ended: SavedGame) -> Button:
        """Starts a game of this kind from a finished one, if this is a kind that can follow."""
        raise NotImplementedError

    def name(self, saved: SavedGame) -> str:
        """Short enough for a button."""
        raise NotImplementedError

    def title(self, visit: Visit, saved: SavedGame) -> str:
        return dotted(self.name(saved), saved.game.puzzle.title)

    def opening(self, saved: SavedGame) -> str:
        """What stands under the buttons until the first move."""
        rules = saved.game.puzzle.rules
        has_room = rules is not FOUR_PEGS  # whose twelve keys leave none on a phone
        return rules.basics if has_room and not saved.terms.contest else ""

    async def reminder(self, visit: Visit, saved: SavedGame) -> str:
        """A line under the buttons for the whole game. This runs for every move."""
        return ""

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        """How the game in progress counts."""
        raise NotImplementedError

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        """What the card adds once the game is over."""
        raise NotImplementedError

    async def changed(self, client: Client, saved: SavedGame) -> None:
        """Called after a turn has been stored and shown, so that a shared card can follow it."""
