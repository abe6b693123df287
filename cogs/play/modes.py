"""What differs between a free game, a daily and a race. Each feature registers its own."""

from typing import ClassVar, NamedTuple

from bot.cards import Button
from bot.interactions import Interaction
from db.games import Kind, SavedGame


class Ending(NamedTuple):
    lines: list[str]
    buttons: list[Button]


class Mode:
    _by_kind: ClassVar[dict[Kind, "Mode"]] = {}
    allows_hints = True

    def __init_subclass__(cls, *, kinds: tuple[Kind, ...]) -> None:
        Mode._by_kind |= dict.fromkeys(kinds, cls())

    @staticmethod
    def of(saved: SavedGame) -> "Mode":
        return Mode._by_kind[saved.kind]

    def title(self, interaction: Interaction, saved: SavedGame) -> str:
        raise NotImplementedError

    def footnote(self, interaction: Interaction, saved: SavedGame) -> str:
        """How the game in progress counts."""
        raise NotImplementedError

    async def ending(self, interaction: Interaction, saved: SavedGame) -> Ending:
        """What the card adds once the game is over."""
        raise NotImplementedError

    async def changed(self, interaction: Interaction, saved: SavedGame) -> None:
        """Called after a change has been stored and shown."""
