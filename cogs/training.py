"""/hanoi train: one tap to the next puzzle, always near the player's level."""

from dataclasses import dataclass

from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from bot import replies
from bot.actions import Action
from bot.cards import Button, rating_line
from bot.deferral import PRIVATE
from bot.feature import Feature, Topic
from bot.interactions import Interaction, visit_of
from bot.options import choices, rules_from_options
from bot.services import training as training_service
from bot.services.games import reviews
from bot.services.visit import Visit
from cogs.play.modes import Ending, Mode
from cogs.play.turns import game_card, send_game
from db import training as training_store
from db.games import SavedGame
from hanoi.contests.training import LEVELS
from hanoi.play.kinds import Kind

_NAMES = {Kind.TRAINING: "Training", Kind.WARM_UP: "Warm-up", Kind.PRACTICE: "Another try"}


class TrainingPlay(Mode, kinds=tuple(_NAMES)):
    price_of_a_hint = "This puzzle will then count as a loss."

    def name(self, saved: SavedGame) -> str:
        return _NAMES[saved.kind]

    def opening(self, saved: SavedGame) -> str:
        rules = saved.game.puzzle.rules
        if saved.kind is not Kind.WARM_UP:
            return rules.in_full
        news = rules.restriction or "There is one more peg to park a disc on."
        return f"**New: {rules.title}.** {news} This first one is unrated."

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        if saved.kind is Kind.TRAINING:
            return "Par without a hint is a win, and anything else is a loss. There is no clock."
        return "This one is unrated."

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        if rated := await training_store.result_of(visit.database, saved.id):
            change = f"{rated.change:+}".replace("-", "−")
            rating = rating_line(rated.rating, change)
        else:
            rating = rating_line(
                await training_store.rating_of(visit.database, saved.user_id), "unchanged"
            )
        buttons = [
            Button("Next puzzle", NextPuzzle(), ButtonStyle.primary),
            Button("Try again", TryAgain(saved.id)),
        ]
        return Ending([rating, await _what_was_missed(visit, saved)], buttons)


async def _what_was_missed(visit: Visit, saved: SavedGame) -> str:
    if saved.is_perfect:
        return ""
    if lesson := (await reviews.review_of(visit, saved)).review.lesson:
        return f"💡 At move {lesson.number:,}: {lesson.idea}"
    if saved.game.last.hinted:
        return "💡 You found the route, but with a hint."
    return "💡 Every move was right, but those that you took back count too."


@dataclass(frozen=True)
class NextPuzzle(Action, name="next-puzzle"):
    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        saved = await training_service.open_puzzle(visit, None, as_before=True)
        await replies.edit(interaction, await game_card(visit, saved))


@dataclass(frozen=True)
class TryAgain(Action, name="try-again"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        saved = await training_service.try_again(visit, self.game_id)
        await replies.edit(interaction, await game_card(visit, saved))


class Train(Feature):
    topic = Topic.PLAY

    @app_commands.command(description="Short puzzles at your level, with a rating", extras=PRIVATE)
    @app_commands.describe(rules="Practise one set of rules", pegs="4 practises four pegs")
    @app_commands.choices(rules=choices(*dict.fromkeys(rules.name for rules in LEVELS)))
    async def train(
        self,
        interaction: Interaction,
        rules: str | None = None,
        pegs: Range[int, 3, 4] | None = None,
    ) -> None:
        chosen = rules_from_options(rules, pegs)
        saved = await training_service.open_puzzle(visit_of(interaction), chosen)
        is_other = chosen not in (None, saved.game.puzzle.rules)
        note = "Finish your open puzzle first, and then choose other rules." if is_other else None
        await send_game(interaction, saved, note=note)


setup = Train.setup
