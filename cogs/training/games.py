"""Training's kinds of game."""

from bot.cards import Button, bold, dotted
from bot.games import reviews
from bot.games.kinds import Ending, Kind
from bot.games.review_card import lesson_of
from bot.games.sharing import share_button
from bot.jobs.workers import Busy
from bot.visit import Visit
from bot.widgets.shortcuts import shortcut
from cogs.training import practice, service, store
from cogs.training.buttons import again_button, drill_button, next_button, retry_button
from cogs.training.progress import rating_line, signed, summary
from cogs.training.rules import DRILL, PRACTICE, RETRY, SECOND_CHANCE, TRAINING, WARM_UP
from db.engine.database import Row, Transaction
from db.games import SavedGame
from db.players import Player
from db.puzzles import puzzle_columns
from hanoi import Rules
from hanoi.coaching.drills import PUZZLES_IN_A_DRILL
from hanoi.coaching.themes import Theme
from hanoi.language.text import tr, trn
from hanoi.play.game import Status

_TRAIN = shortcut(tr("Train"), "train", leading=True)


class TrainingGame(Kind):
    """What training's kinds share. All but one are unrated."""

    everywhere = restart_keeps_count = True
    price_of_a_hint = tr("This puzzle is unrated, so it costs nothing.")
    price_of_giving_up = tr("This puzzle is unrated, so your rating stays as it is.")

    async def reminder(self, visit: Visit, saved: SavedGame) -> str:
        if _is_missed(saved):
            return tr("This one is unrated, and now a miss. Finish it or give up to see why.")
        return tr("This one is unrated. Aim for par, the fewest moves possible, without a hint.")

    def after_review(self, ended: SavedGame) -> list[Button]:
        return [next_button(ended), again_button(ended)]

    def opening(self, saved: SavedGame) -> str:
        return saved.game.puzzle.rules.basics

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        return tr("There is no clock. A move that you undo still counts.")

    async def result_lines(self, visit: Visit, saved: SavedGame) -> list[str]:
        current = await store.rating_of(visit.database, saved.user_id)
        # Translators: in brackets after a rating that this puzzle did not affect.
        return [rating_line(current, tr("unchanged"))]

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        # A retry may start inside a contest that others have yet to play.
        share = [] if saved.kind == RETRY else [share_button(saved)]
        ending = Ending(
            await self.result_lines(visit, saved),
            [await _onward(visit, saved), again_button(saved)],
            is_loss=not saved.is_perfect and saved.status is not Status.REPLACED,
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

    def title(self, visit: Visit, saved: SavedGame) -> str:
        # Translators: of a puzzle whose result changes the player's rating.
        return dotted(super().title(visit, saved), tr("rated"))

    async def reminder(self, visit: Visit, saved: SavedGame) -> str:
        if _is_missed(saved):
            return tr("This one now counts as a loss. Finish it or give up to see the best line.")
        return tr("Par is the fewest moves possible. Solve it in par, without a hint, to win.")

    async def result_lines(self, visit: Visit, saved: SavedGame) -> list[str]:
        rated = await store.result_of(visit.database, saved.id)
        return [rating_line(rated.rating, signed(rated.change))] if rated else []

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        ending = await super().ending(visit, saved)
        if not (stretch := await service.stretch_ended_by(visit.database, saved)):
            return ending
        # A lesson's theme has a Drill of its own.
        return ending._replace(
            below=[*ending.below, *summary(stretch, with_drill=not ending.below)]
        )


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
            new = tr("**New: {rules}.** Its rule is above the picture.", rules=rules.title)
        else:
            new = tr(
                "**New: {rules}.** There is one more peg to park a disc on.", rules=rules.title
            )
        return new + " " + rules.basics


class SecondChanceGame(TrainingGame, key=SECOND_CHANCE):
    order = 110

    def counted(self, games: int) -> str:
        return trn("{n} second chance", "{n} second chances", games)

    def name(self, saved: SavedGame) -> str:
        return tr("Second chance")

    def opening(self, saved: SavedGame) -> str:
        return tr("A new puzzle, on an idea that you missed earlier. Can you find the way now?")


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

    def for_a_lesson(self, ended: SavedGame, place: int) -> list[Button]:
        return [retry_button(ended, place)]

    def counted(self, games: int) -> str:
        return trn("{n} retried position", "{n} retried positions", games)

    def name(self, saved: SavedGame) -> str:
        # Translators: a noun, the name of a game that starts from the mistake in an earlier one.
        return tr("Retry")


class DrillGame(TrainingGame, key=DRILL):
    order = 135

    def for_a_theme(self, theme: Theme, rules: Rules) -> list[Button]:
        return [drill_button(theme, rules)]

    def counted(self, games: int) -> str:
        return trn("{n} drill puzzle", "{n} drill puzzles", games)

    def name(self, saved: SavedGame) -> str:
        _, number = practice.place_in_drill(saved)
        # Translators: a drill is five short puzzles on one idea, and this is one of them.
        return tr("Drill {number} of {total}", number=number, total=PUZZLES_IN_A_DRILL)

    def opening(self, saved: SavedGame) -> str:
        theme, _ = practice.place_in_drill(saved)
        return bold(tr("Theme: {theme}", theme=theme.name)) + " · " + theme.idea

    async def result_lines(self, visit: Visit, saved: SavedGame) -> list[str]:
        played = await practice.drill_of(visit, saved)
        ended = [each.is_perfect for each in played if each.status is not Status.PLAYING]
        marks = "".join("✅" if won else "❌" for won in ended).ljust(PUZZLES_IN_A_DRILL, "⬜")
        if len(ended) < PUZZLES_IN_A_DRILL:
            return [marks]
        # Translators: how many of a drill's puzzles were solved in par.
        return [marks, tr("**Drill score: {wins} of {total}**", wins=sum(ended), total=len(ended))]


def _is_missed(saved: SavedGame) -> bool:
    """Whether it is plain without the solver: every step but a move is a hint or takes one back."""
    last = saved.game.last
    return last.revision > last.moves or last.moves >= saved.par


async def _onward(visit: Visit, saved: SavedGame) -> Button:
    """The end of a drill or of a run's misses never leads to a rated puzzle unannounced."""
    origin = await practice.origin_of(visit, saved)
    if origin.kind == DRILL:
        is_last = practice.place_in_drill(origin)[1] == PUZZLES_IN_A_DRILL
    else:
        is_last = origin.status is Status.MISSED and not await practice.next_miss(visit, origin)
    return _TRAIN if is_last else next_button(saved)


async def _with_lesson(visit: Visit, saved: SavedGame, ending: Ending) -> Ending:
    try:
        charted, _ = await reviews.review_to_show(visit, saved)
    except Busy as refusal:  # the result is stored, and must be shown regardless
        return ending._replace(lines=[*ending.lines, str(refusal)])
    if not (lesson := lesson_of(saved.game.puzzle, charted)):
        return ending
    if theme := charted.review.lessons[0].theme:
        await store.blame(visit.database, saved.id, theme)
        is_mid_drill = saved.kind == DRILL and ending.buttons[0] is not _TRAIN
        drill = [] if is_mid_drill else [drill_button(theme, saved.game.puzzle.rules)]
        ending = ending._replace(below=[*lesson.theme, drill])
    onward, again = ending.buttons
    return ending._replace(
        lines=[*ending.lines, lesson.moment, *lesson.lines],
        buttons=[retry_button(saved), onward],  # a third would wrap on a phone
        last_row=[again, *ending.last_row],
        picture=lesson.picture,
    )
