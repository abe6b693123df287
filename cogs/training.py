"""/hanoi train: one tap to the next puzzle, always near the player's level."""

from dataclasses import dataclass

from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from bot import replies
from bot.actions import Action
from bot.cards import Button, rating_line
from bot.deferral import PRIVATE
from bot.feature import Feature, Topic
from bot.interactions import Interaction, on_private_card, visit_of
from bot.jobs.workers import Busy
from bot.options import choices, rules_from_options
from bot.services import training as training_service
from bot.services.games import retries, reviews
from bot.services.games.fair_play import Spoiler
from bot.services.visit import Visit
from cogs.play.lesson import buttons_after, lesson_of
from cogs.play.modes import Ending, Mode
from cogs.play.sharing import share_button
from cogs.play.turns import game_card, send_game
from db import training as training_store
from db.games import SavedGame
from hanoi.contests.training import LEVELS
from hanoi.language.text import tr
from hanoi.play.kinds import Kind


class TrainingPlay(Mode, kinds=(Kind.TRAINING,)):
    price_of_a_hint = tr("This puzzle will then count as a loss, and your rating will fall.")
    price_of_giving_up = tr("This puzzle will count as a loss, and your rating will fall.")

    def name(self, saved: SavedGame) -> str:
        return tr("Training")

    def opening(self, saved: SavedGame) -> str:
        return saved.game.puzzle.rules.basics

    async def reminder(self, visit: Visit, saved: SavedGame) -> str:
        last = saved.game.last
        if last.hinted or last.moves >= saved.par:
            return tr("This one now counts as a loss. Finish it or give up to see the best line.")
        return tr("Par is the fewest moves possible. Solve it in par, without a hint, to win.")

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        return tr("There is no clock. A move that you undo still counts.")

    def button_after(self, ended: SavedGame) -> Button:
        return Button(tr("Next puzzle"), NextPuzzle(), ButtonStyle.primary)

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        if rated := await training_store.result_of(visit.database, saved.id):
            rating = rating_line(rated.rating, f"{rated.change:+}".replace("-", "−"))
        else:
            current = await training_store.rating_of(visit.database, saved.user_id)
            # Translators: in brackets after a rating that this puzzle did not affect.
            rating = rating_line(current, tr("unchanged"))
        # A retry may start inside a contest that others have yet to play.
        share = [] if saved.kind is Kind.RETRY else [share_button(saved)]
        is_loss = rated is not None and not saved.is_perfect
        ending = Ending(
            [rating],
            buttons_after(saved, Kind.TRAINING, Kind.PRACTICE),
            is_loss=is_loss,
            last_row=share,
        )
        return ending if saved.is_perfect else await _with_lesson(visit, saved, ending)


class UnratedPlay(TrainingPlay, kinds=()):
    price_of_a_hint = tr("This puzzle is unrated, so it costs nothing.")
    price_of_giving_up = tr("This puzzle is unrated, so your rating stays as it is.")

    async def reminder(self, visit: Visit, saved: SavedGame) -> str:
        return tr("This one is unrated. Aim for par, the fewest moves possible.")


class WarmUpPlay(UnratedPlay, kinds=(Kind.WARM_UP,)):
    def name(self, saved: SavedGame) -> str:
        return tr("Warm-up")

    def opening(self, saved: SavedGame) -> str:
        rules = saved.game.puzzle.rules
        if rules.restriction:
            # Translators: {rules} is the name of a set of rules, such as London.
            return tr("**New: {rules}.** Its rule is above the picture.", rules=rules.title)
        return tr("**New: {rules}.** There is one more peg to park a disc on.", rules=rules.title)


class SecondChancePlay(UnratedPlay, kinds=(Kind.SECOND_CHANCE,)):
    def name(self, saved: SavedGame) -> str:
        return tr("Second chance")

    def opening(self, saved: SavedGame) -> str:
        return tr("You missed this one earlier. Can you find the way now?")


class PracticePlay(UnratedPlay, kinds=(Kind.PRACTICE,)):
    def name(self, saved: SavedGame) -> str:
        return tr("Another try")

    def button_after(self, ended: SavedGame) -> Button:
        return Button(tr("Try again"), TryAgain(ended.id))


class RetryPlay(UnratedPlay, kinds=(Kind.RETRY,)):
    def name(self, saved: SavedGame) -> str:
        # Translators: a noun, the name of a game that starts from the mistake in an earlier one.
        return tr("Retry")

    def button_after(self, ended: SavedGame) -> Button:
        return Button(tr("Retry from here"), Retry(ended.id), ButtonStyle.success)


async def _with_lesson(visit: Visit, saved: SavedGame, ending: Ending) -> Ending:
    try:
        charted, _ = await reviews.review_to_show(visit, saved)
    except (Spoiler, Busy) as refusal:  # the result is stored, and must be shown regardless
        return ending._replace(lines=[*ending.lines, str(refusal)])
    if not (lesson := lesson_of(saved.game.puzzle, charted)):
        return ending
    return ending._replace(
        lines=[*ending.lines, lesson.moment, *lesson.lines],
        buttons=buttons_after(saved, Kind.RETRY, Kind.TRAINING),  # a third would wrap on a phone
        last_row=[*buttons_after(saved, Kind.PRACTICE), *ending.last_row],
        picture=lesson.picture,
    )


@dataclass(frozen=True)
class NextPuzzle(Action, name="next-puzzle"):
    async def run(self, interaction: Interaction) -> None:
        saved = await training_service.open_puzzle(visit_of(interaction), None, as_before=True)
        await _show(interaction, saved)


@dataclass(frozen=True)
class TryAgain(Action, name="try-again"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        await _show(interaction, await retries.try_again(visit_of(interaction), self.game_id))


@dataclass(frozen=True)
class Retry(Action, name="retry"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        saved = await retries.retry_from_lesson(visit_of(interaction), self.game_id)
        await _show(interaction, saved)


async def _show(interaction: Interaction, saved: SavedGame) -> None:
    """These games are private, so one takes a card's place only if that is private too."""
    card = await game_card(visit_of(interaction), saved)
    if on_private_card(interaction):
        await replies.edit(interaction, card)
    else:
        await replies.send(interaction, card, private=True)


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
        note = (
            tr("Finish your open puzzle first, and then choose other rules.") if is_other else None
        )
        await send_game(interaction, saved, note=note)


setup = Train.setup
