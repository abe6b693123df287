"""Review and Replay, for a finished game."""

from dataclasses import dataclass

from bot import replies
from bot.actions import Action
from bot.cards import Button, Card, Part, Picture
from bot.interactions import Interaction, on_private_card, visit_of
from bot.pager import Book, Pages
from bot.services.games import reviews, saved_games
from bot.services.games.reviews import Charted
from cogs.play.lesson import buttons_after, lesson_of
from cogs.solve.animation import animated_card
from cogs.solve.pages import ShowSolution
from db.games import SavedGame
from hanoi.play.kinds import Kind
from hanoi.play.review import Judgement
from hanoi.wording import counted

_WASTED_PER_PAGE = 8
_TRAINING = (Kind.TRAINING, Kind.WARM_UP, Kind.SECOND_CHANCE, Kind.PRACTICE)


def _wasted_line(wasted: Judgement) -> str:
    if wasted.best:
        return f"**Move {wasted.number:,}** ({wasted.move}): {wasted.best.arrow} was best"
    return f"**Move {wasted.number:,}** ({wasted.move}): right, but taken back"


def _lesson_parts(saved: SavedGame, charted: Charted) -> list[Part]:
    """The lesson comes first, with its buttons, so that it fits a phone's screen."""
    onward = buttons_after(saved, Kind.TRAINING, Kind.PRACTICE) if saved.kind in _TRAINING else []
    if not (lesson := lesson_of(saved.game.puzzle, charted)):
        return [onward]
    return [lesson.moment, lesson.picture, *lesson.lines, buttons_after(saved, Kind.RETRY), onward]


@dataclass(frozen=True)
class ReviewPages(Pages, name="review"):
    game_id: int

    async def open(self, interaction: Interaction) -> Book:
        visit = visit_of(interaction)
        saved = await saved_games.stored(visit, self.game_id)
        charted, private = await reviews.review_to_show(visit, saved)
        result, chart = charted.review, charted.chart
        wasted, (moves, to_go) = result.wasted, result.distances[-1]
        chart_in_words = (
            f"The distance to the goal went from {saved.par:,} to {to_go:,} in "
            f"{counted(moves, 'move')}, and was {max(d for _, d in result.distances):,} at most."
        )

        verdict = f"**{counted(len(wasted), 'wasted move')}**"
        # A wrong move can cost two: itself, and the way back.
        if (cost := moves + to_go - saved.par) > len(wasted):
            verdict += f", costing {cost:,}"

        async def draw(shown: range, pager: list[Part]) -> Card:
            return Card(
                f"## Review · {saved.game.puzzle.title}",
                f"**Moves: {moves:,}** · Par: {saved.par:,}"
                + (f" · {to_go:,} to go" if to_go else ""),
                *([] if shown.start else _lesson_parts(saved, charted)),
                Picture("chart.png", lambda: chart, f"A chart. {chart_in_words}", chart_in_words),
                verdict if wasted else "No move was wasted.",
                *(_wasted_line(wasted[index]) for index in shown),
                *pager,
                [
                    Button("Solution", ShowSolution(saved.game.puzzle)),
                    Button("Replay", Replay(saved.id), disabled=not moves),
                ],
            )

        return Book(len(wasted), _WASTED_PER_PAGE, draw, private)


@dataclass(frozen=True)
class ShowReview(Action, name="show-review"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        await saved_games.own(visit_of(interaction), self.game_id)
        await ReviewPages(self.game_id).send(interaction)


@dataclass(frozen=True)
class Replay(Action, name="replay"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        saved = await saved_games.stored(visit, self.game_id)
        private = await reviews.must_be_private(visit, saved)
        private |= saved.user_id != visit.user_id or on_private_card(interaction)
        gif = await reviews.replay_of(visit, saved, replies.upload_limit(interaction))
        await replies.think(interaction, private=private)  # the upload alone may take seconds
        heading = f"Replay · {counted(saved.game.last.moves, 'move')}"
        card = animated_card(saved.game.puzzle, heading, gif)
        await replies.send(interaction, card, private=private)
