"""/hanoi animate: the solution as a looping GIF."""

from dataclasses import dataclass

from discord import app_commands

from bot import replies
from bot.actions import Action
from bot.cards import Card, Picture, describe_board
from bot.feature import Feature
from bot.interactions import Interaction, on_private_card
from bot.options import Discs, Pegs, choices, puzzle_from_options, puzzle_options
from bot.solving import guard_contests, solution_of
from hanoi import OverLimit, Puzzle
from hanoi.pictures import animation
from hanoi.wording import counted


def animated_card(puzzle: Puzzle, heading: str, gif: bytes) -> Card:
    alt, text = describe_board(puzzle.start, puzzle.goal)
    refused = f"Discord refused the animation here. It starts like this:\n{text}"
    picture = Picture("hanoi.gif", lambda: gif, f"An animation. At the start: {alt}", refused)
    # Whoever asks for an animation wants it, even with the text style.
    return Card(f"## {heading}", str(puzzle), picture, as_text=False)


async def send_animation(
    interaction: Interaction, puzzle: Puzzle, speed: str, *, private: bool = False
) -> None:
    private = await guard_contests(interaction, puzzle) or private
    solution = await solution_of(interaction, puzzle)
    moves = counted(solution.length, "move")
    if not animation.can_animate(puzzle, solution):
        raise OverLimit(
            f"Animations go up to {animation.MAX_DISCS} discs and {animation.MAX_MOVES} moves, and "
            f"that is {counted(puzzle.discs, 'disc')} and {moves}. /hanoi solve shows any move."
        )
    workers = interaction.client.workers
    request = (puzzle, speed, replies.upload_limit(interaction))
    gif = workers.animations.get(request)
    drawing = None if gif else workers.heavy.submit(animation.solution_gif, *request)
    await replies.think(interaction, private=private)  # the upload alone may take seconds
    if drawing:
        workers.animations[request] = gif = await drawing
    assert gif
    await replies.send(interaction, animated_card(puzzle, moves, gif), private=private)


@dataclass(frozen=True)
class Animate(Action, name="animate"):
    owner_id: int
    puzzle: Puzzle

    async def run(self, interaction: Interaction) -> None:
        private = on_private_card(interaction) or interaction.user.id != self.owner_id
        await send_animation(interaction, self.puzzle, "normal", private=private)


class Animation(Feature):
    @app_commands.command(description="Watch the solution play out")
    @app_commands.describe(discs="How many discs, from 1 to 8", speed="How fast the discs move")
    @app_commands.choices(speed=choices(*animation.SPEEDS))
    @puzzle_options
    async def animate(
        self,
        interaction: Interaction,
        discs: Discs,
        start: str | None = None,
        goal: str | None = None,
        rules: str = "classic",
        pegs: Pegs = 3,
        speed: str = "normal",
    ) -> None:
        await send_animation(
            interaction, puzzle_from_options(discs, start, goal, rules, pegs), speed
        )


setup = Animation.setup
