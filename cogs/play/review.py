"""Review and Replay, for a finished game."""

from dataclasses import dataclass

from bot import replies
from bot.actions import Action
from bot.cards import Button, Card, Part, Picture, describe_board
from bot.interactions import Interaction, visit_of
from bot.pager import Book, Pages
from bot.services.games import reviews, saved_games
from cogs.solve.animation import animated_card
from cogs.solve.pages import ShowSolution
from hanoi import Puzzle
from hanoi.play.review import Judgement, Lesson
from hanoi.wording import counted

_WASTED_PER_PAGE = 8


def _line(wasted: Judgement) -> str:
    lesson = f"{wasted.best.arrow} was best" if wasted.best else "right, but taken back"
    return f"**Move {wasted.number:,}** ({wasted.move}): {lesson}"


def _lesson(puzzle: Puzzle, lesson: Lesson | None, png: bytes | None) -> list[Part]:
    if not lesson:
        return []
    if not (lesson.played and png):
        return [f"💡 From where you stopped: **{lesson.idea}**"]
    alt, text = describe_board(puzzle.rules, lesson.position, puzzle.goal)
    choice = f"You played {lesson.played.arrow}, and {lesson.better.arrow} was better."
    return [
        f"Move {lesson.number:,} was the first to cost something. {choice}",
        Picture("lesson.png", lambda: png, f"{choice} {alt}", text),
        f"💡 **{lesson.idea}**",
    ]


@dataclass(frozen=True)
class ReviewPages(Pages, name="review"):
    game_id: int

    async def open(self, interaction: Interaction) -> Book:
        visit = visit_of(interaction)
        saved = await saved_games.stored(visit, self.game_id)
        private = await reviews.must_be_private(visit, saved)
        result, chart, lesson_board = await reviews.review_of(visit, saved)
        wasted, (moves, to_go) = result.wasted, result.distances[-1]
        course = (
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
                *([] if shown.start else _lesson(saved.game.puzzle, result.lesson, lesson_board)),
                Picture("chart.png", lambda: chart, f"A chart. {course}", course),
                verdict if wasted else "No move was wasted.",
                *(_line(wasted[index]) for index in shown),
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
        private = await reviews.must_be_private(visit, saved) or saved.user_id != visit.user_id
        gif = await reviews.replay_of(visit, saved, replies.upload_limit(interaction))
        await replies.think(interaction, private=private)  # the upload alone may take seconds
        heading = f"Replay · {counted(saved.game.last.moves, 'move')}"
        card = animated_card(saved.game.puzzle, heading, gif)
        await replies.send(interaction, card, private=private)
