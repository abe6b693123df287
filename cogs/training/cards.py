"""Training's kinds of game, their buttons, and the ratings board."""

from dataclasses import dataclass

from discord import ButtonStyle

from bot import replies
from bot.actions import Action
from bot.cards import Button, bold, dotted
from bot.games import reviews
from bot.games.buttons import game_card
from bot.games.kinds import Ending, Kind
from bot.games.review_card import lesson_of
from bot.games.sharing import share_button
from bot.interactions import Interaction, on_private_card, visit_of
from bot.jobs.workers import Busy
from bot.visit import Visit
from bot.widgets.boards import Leaderboard
from bot.widgets.shortcuts import shortcut
from cogs.training import service, store
from cogs.training.rating import Rating
from cogs.training.rules import PRACTICE, RATING, RETRY, SECOND_CHANCE, TRAINING, WARM_UP
from db.engine.database import Row, Transaction
from db.games import SavedGame
from db.players import Player
from db.puzzles import puzzle_columns
from db.scores import BoardEntry
from hanoi import Rules
from hanoi.language.text import joined, tr, trn
from hanoi.periods import DAY, Span


class TrainingGame(Kind):
    """What training's kinds share. All but one are unrated."""

    everywhere = restart_keeps_count = True
    price_of_a_hint = tr("This puzzle is unrated, so it costs nothing.")
    price_of_giving_up = tr("This puzzle is unrated, so your rating stays as it is.")

    async def reminder(self, visit: Visit, saved: SavedGame) -> str:
        return tr("This one is unrated. Aim for par, the fewest moves possible.")

    def after_review(self, ended: SavedGame) -> list[Button]:
        return [_next_button(), _again_button(ended)]

    def opening(self, saved: SavedGame) -> str:
        return saved.game.puzzle.rules.basics

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        return tr("There is no clock. A move that you undo still counts.")

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        if rated := await store.result_of(visit.database, saved.id):
            rating = rating_line(rated.rating, f"{rated.change:+}".replace("-", "−"))
        else:
            current = await store.rating_of(visit.database, saved.user_id)
            # Translators: in brackets after a rating that this puzzle did not affect.
            rating = rating_line(current, tr("unchanged"))
        # A retry may start inside a contest that others have yet to play.
        share = [] if saved.kind == RETRY else [share_button(saved)]
        is_loss = rated is not None and not saved.is_perfect
        ending = Ending(
            [rating],
            [_next_button(), _again_button(saved)],
            is_loss=is_loss,
            last_row=share,
        )
        return ending if saved.is_perfect else await _with_lesson(visit, saved, ending)


class RatedGame(TrainingGame, key=TRAINING):
    order = 90
    spoiler_refusal = tr("That would give away your training puzzle.")
    price_of_a_hint = tr("This puzzle will then count as a loss, and your rating will fall.")
    price_of_giving_up = tr("This puzzle will count as a loss, and your rating will fall.")

    async def count(
        self, transaction: Transaction, ended: SavedGame, player: Player | None
    ) -> None:
        await service.rate(transaction, ended)

    async def count_here_too(self, transaction: Transaction, visit: Visit, since: int) -> None:
        for rated in await store.results(transaction, visit.user_id, 1):
            if rated.at > since:
                await service.put_on_the_boards(transaction, visit.user_id, rated, [visit.guild_id])

    async def secrets(self, visit: Visit, rules: Rules) -> list[Row]:
        """A puzzle is secret from its own player alone, as nobody else is rated on it."""
        saved = await service.open_game(visit)
        if not (saved and saved.kind == TRAINING and saved.game.puzzle.rules is rules):
            return []
        return [puzzle_columns(saved.game.puzzle), puzzle_columns(saved.game.remainder)]

    def way_to(self, contest_id: int) -> list[Button]:
        return [shortcut(tr("Train"), "train", leading=True)]

    def counted(self, games: int) -> str:
        return trn("{n} training puzzle", "{n} training puzzles", games)

    def name(self, saved: SavedGame) -> str:
        return tr("Training")

    async def reminder(self, visit: Visit, saved: SavedGame) -> str:
        last = saved.game.last
        if last.hinted or last.moves >= saved.par:
            return tr("This one now counts as a loss. Finish it or give up to see the best line.")
        return tr("Par is the fewest moves possible. Solve it in par, without a hint, to win.")


class WarmUpGame(TrainingGame, key=WARM_UP):
    order = 100

    def counted(self, games: int) -> str:
        return trn("{n} warm-up", "{n} warm-ups", games)

    def name(self, saved: SavedGame) -> str:
        return tr("Warm-up")

    def opening(self, saved: SavedGame) -> str:
        rules = saved.game.puzzle.rules
        if rules.restriction:
            # Translators: {rules} is the name of a set of rules, such as London.
            return tr("**New: {rules}.** Its rule is above the picture.", rules=rules.title)
        return tr("**New: {rules}.** There is one more peg to park a disc on.", rules=rules.title)


class SecondChanceGame(TrainingGame, key=SECOND_CHANCE):
    order = 110

    def counted(self, games: int) -> str:
        return trn("{n} second chance", "{n} second chances", games)

    def name(self, saved: SavedGame) -> str:
        return tr("Second chance")

    def opening(self, saved: SavedGame) -> str:
        return tr("You missed this one earlier. Can you find the way now?")


class PracticeGame(TrainingGame, key=PRACTICE):
    order = 120
    restart_keeps_count = False

    def counted(self, games: int) -> str:
        return trn("{n} practice puzzle", "{n} practice puzzles", games)

    def name(self, saved: SavedGame) -> str:
        return tr("Another try")


class RetryGame(TrainingGame, key=RETRY):
    order = 130
    restart_keeps_count = False

    def after_review(self, ended: SavedGame) -> list[Button]:
        return []

    def for_a_lesson(self, ended: SavedGame) -> list[Button]:
        return [_retry_button(ended)]

    def counted(self, games: int) -> str:
        return trn("{n} retried position", "{n} retried positions", games)

    def name(self, saved: SavedGame) -> str:
        # Translators: a noun, the name of a game that starts from the mistake in an earlier one.
        return tr("Retry")


class RatingBoard(Leaderboard):
    key, order, span = RATING, 40, Span.ALL_TIME
    title, command = tr("Ratings"), "/hanoi train"
    ranking = tr("Settled ratings of those who have trained in the last 30 days.")
    stands_for = 30 * DAY

    def result(self, entry: BoardEntry) -> str:
        return bold(joined("", [entry.score]))

    async def note(self, visit: Visit) -> str | None:
        if not (left := await service.puzzles_until_settled(visit.database, visit.user_id)):
            return None
        return trn(
            "You join this board after about {n} more puzzle in `/hanoi train`.",
            "You join this board after about {n} more puzzles in `/hanoi train`.",
            left,
        )


def rating_line(rating: Rating, aside: str) -> str:
    line = tr("**Rating: {points}** ({aside})", points=rating.points, aside=aside)
    return dotted(line, tr("provisional")) if rating.is_provisional else line


def _next_button() -> Button:
    return Button(tr("Next puzzle"), NextPuzzle(), ButtonStyle.primary)


def _again_button(ended: SavedGame) -> Button:
    return Button(tr("Try again"), TryAgain(ended.id))


def _retry_button(ended: SavedGame) -> Button:
    return Button(tr("Retry from here"), Retry(ended.id), ButtonStyle.success)


async def _with_lesson(visit: Visit, saved: SavedGame, ending: Ending) -> Ending:
    try:
        charted, _ = await reviews.review_to_show(visit, saved)
    except Busy as refusal:  # the result is stored, and must be shown regardless
        return ending._replace(lines=[*ending.lines, str(refusal)])
    if not (lesson := lesson_of(saved.game.puzzle, charted)):
        return ending
    return ending._replace(
        lines=[*ending.lines, lesson.moment, *lesson.lines],
        buttons=[_retry_button(saved), _next_button()],  # a third would wrap on a phone
        last_row=[_again_button(saved), *ending.last_row],
        picture=lesson.picture,
    )


@dataclass(frozen=True)
class NextPuzzle(Action, name="next-puzzle"):
    async def run(self, interaction: Interaction) -> None:
        saved = await service.open_puzzle(visit_of(interaction), None, as_before=True)
        await _show(interaction, saved)


@dataclass(frozen=True)
class TryAgain(Action, name="try-again"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        await _show(interaction, await service.try_again(visit_of(interaction), self.game_id))


@dataclass(frozen=True)
class Retry(Action, name="retry"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        saved = await service.retry_from_lesson(visit_of(interaction), self.game_id)
        await _show(interaction, saved)


async def _show(interaction: Interaction, saved: SavedGame) -> None:
    """These games are private, so one takes a card's place only if that is private too."""
    card = await game_card(visit_of(interaction), saved)
    if on_private_card(interaction):
        await replies.edit(interaction, card)
    else:
        await replies.send(interaction, card, private=True)
