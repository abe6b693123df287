"""The buttons that open training's games."""

from dataclasses import dataclass

from discord import ButtonStyle

from bot import replies
from bot.actions import Action
from bot.cards import Button
from bot.games.buttons import game_card
from bot.ids import UnknownButton
from bot.interactions import Interaction, on_private_card, visit_of
from cogs.training import practice, service
from db.games import SavedGame
from hanoi import Rules
from hanoi.coaching.themes import THEMES, Theme
from hanoi.language.text import tr
from hanoi.rules import VARIANTS


def next_button(ended: SavedGame) -> Button:
    return Button(tr("Next puzzle"), NextPuzzle(ended.id), ButtonStyle.primary)


def again_button(ended: SavedGame) -> Button:
    return Button(tr("Try again"), TryAgain(ended.id))


def retry_button(ended: SavedGame, place: int = 0) -> Button:
    return Button(tr("Retry from here"), Retry(ended.id, place), ButtonStyle.success)


def drill_button(theme: Theme, rules: Rules) -> Button:
    # Translators: a button that deals five short puzzles on one idea.
    return Button(tr("Drill"), StartDrill(theme.key, rules.key))


@dataclass(frozen=True)
class NextPuzzle(Action, name="next-puzzle"):
    after: int = 0  # a game's id

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        saved = await practice.following(visit, self.after) if self.after else None
        await _show(interaction, saved or await service.open_puzzle(visit, None, as_before=True))


@dataclass(frozen=True)
class TryAgain(Action, name="try-again"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        await _show(interaction, await practice.try_again(visit_of(interaction), self.game_id))


@dataclass(frozen=True)
class Retry(Action, name="retry"):
    game_id: int
    place: int = 0  # of the lesson

    async def run(self, interaction: Interaction) -> None:
        saved = await practice.retry(visit_of(interaction), self.game_id, self.place)
        await _show(interaction, saved)


@dataclass(frozen=True)
class StartDrill(Action, name="drill"):
    theme: str
    rules: str

    async def run(self, interaction: Interaction) -> None:
        if self.theme not in THEMES or self.rules not in VARIANTS:
            raise UnknownButton
        theme, rules = THEMES[self.theme], VARIANTS[self.rules]
        await _show(interaction, await practice.start_drill(visit_of(interaction), theme, rules))


async def _show(interaction: Interaction, saved: SavedGame) -> None:
    """These games are private, so one takes a card's place only if that is private too."""
    card = await game_card(visit_of(interaction), saved)
    if on_private_card(interaction):
        await replies.edit(interaction, card)
    else:
        await replies.send(interaction, card, private=True)
