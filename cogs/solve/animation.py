"""A solution as a looping GIF."""

from dataclasses import dataclass

from bot import replies
from bot.actions import Action
from bot.cards import Card, Picture, describe_board
from bot.interactions import Interaction, on_private_card, visit_of
from bot.services.games import solutions
from hanoi import Puzzle
from hanoi.language.formats import count_of_moves
from hanoi.language.text import tr


def animated_card(puzzle: Puzzle, heading: str, gif: bytes) -> Card:
    alt, text = describe_board(puzzle.rules, puzzle.start, puzzle.goal)
    refused = tr("Discord refused the animation here. It starts like this:") + "\n" + text
    alt = tr("An animation. At the start: {board}", board=alt)
    picture = Picture("hanoi.gif", lambda: gif, alt, refused)
    # Whoever asks for an animation wants it, even with the text style.
    return Card("## " + heading, str(puzzle), picture, as_text=False)


async def send_animation(
    interaction: Interaction, puzzle: Puzzle, speed: str, *, private: bool = False
) -> None:
    limit = replies.upload_limit(interaction)
    gif, answer = await solutions.animation_for(visit_of(interaction), puzzle, speed, limit)
    private, moves = private or answer.private, count_of_moves(answer.solution.length)
    await replies.think(interaction, private=private)  # the upload alone may take seconds
    await replies.send(interaction, animated_card(puzzle, moves, gif), private=private)


@dataclass(frozen=True)
class Animate(Action, name="animate"):
    owner_id: int
    puzzle: Puzzle

    async def run(self, interaction: Interaction) -> None:
        private = on_private_card(interaction) or interaction.user.id != self.owner_id
        await send_animation(interaction, self.puzzle, "normal", private=private)
