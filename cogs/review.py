"""Review and Replay, for a finished game."""

from dataclasses import dataclass

from bot import clock, replies
from bot.actions import Action
from bot.cards import Button, Card, Part, Picture
from bot.interactions import Interaction, on_private_card
from bot.pager import Book, Pages
from bot.solving import guard_contests
from cogs.animate import animated_card
from cogs.play.ownership import own_game, stored_game
from db import games
from db.games import SavedGame
from hanoi.pictures.animation import replay_gif
from hanoi.pictures.chart import distance_png
from hanoi.review import Judgement, Review, review
from hanoi.wording import counted

_WASTED_PER_PAGE = 8


async def review_of(interaction: Interaction, saved: SavedGame) -> Review:
    steps = await games.history(interaction.client.database, saved)
    reviewing = interaction.client.workers.quick.submit(review, saved.game.puzzle, steps)
    return await replies.in_time(interaction, reviewing)


async def _must_be_private(interaction: Interaction, saved: SavedGame) -> bool:
    if saved.deadline is None:
        return await guard_contests(interaction, saved.game.puzzle) or on_private_card(interaction)
    return clock.now() < saved.deadline  # until then, others may still be playing it


def _line(wasted: Judgement) -> str:
    lesson = f"{wasted.best.arrow} was best" if wasted.best else "right, but taken back"
    return f"**Move {wasted.number:,}** ({wasted.move}): {lesson}"


@dataclass(frozen=True)
class ReviewPages(Pages, name="review"):
    game_id: int

    async def open(self, interaction: Interaction) -> Book:
        saved = await stored_game(interaction, self.game_id)
        private = await _must_be_private(interaction, saved)
        result = await review_of(interaction, saved)
        drawing = interaction.client.workers.quick.submit(distance_png, result.distances)
        chart = await replies.in_time(interaction, drawing)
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
                Picture("chart.png", lambda: chart, f"A chart. {course}", course),
                verdict if wasted else "No move was wasted.",
                *(_line(wasted[index]) for index in shown),
                *pager,
                [Button("Replay", Replay(saved.id), disabled=not moves)],
            )

        return Book(len(wasted), _WASTED_PER_PAGE, draw, private)


@dataclass(frozen=True)
class ShowReview(Action, name="show-review"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        await own_game(interaction, self.game_id)
        await ReviewPages(self.game_id).send(interaction)


@dataclass(frozen=True)
class Replay(Action, name="replay"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        saved = await stored_game(interaction, self.game_id)
        private = await _must_be_private(interaction, saved) or saved.user_id != interaction.user.id
        steps = await games.history(interaction.client.database, saved)
        puzzle, limit = saved.game.puzzle, replies.upload_limit(interaction)
        drawing = interaction.client.workers.heavy.submit(replay_gif, puzzle, steps, limit)
        await replies.think(interaction, private=private)
        heading = f"Replay · {counted(saved.game.last.moves, 'move')}"
        await replies.send(
            interaction, animated_card(puzzle, heading, await drawing), private=private
        )
