"""/hanoi solve and /hanoi animate."""

from discord import app_commands

from bot.feature import Feature, Topic
from bot.games.solution_card import SolutionPages, send_animation
from bot.interactions import Interaction
from bot.options import Discs, Pegs, choices, private_option, puzzle_from_options, puzzle_options
from hanoi.pictures import animation


class Solve(Feature):
    topic = Topic.LEARN
    order = 62

    @app_commands.command(description="Page through the shortest solution")
    @app_commands.describe(
        discs="How many discs, from 1 to 64",
        move="Open at this move, such as 1,000 or 2^63 or 50%",
    )
    @puzzle_options
    @private_option
    async def solve(
        self,
        interaction: Interaction,
        discs: Discs,
        start: str | None = None,
        goal: str | None = None,
        move: str | None = None,
        rules: str = "classic",
        pegs: Pegs | None = None,
        private: bool = False,
    ) -> None:
        puzzle = puzzle_from_options(discs, start, goal, rules, pegs)
        await SolutionPages(puzzle).send(interaction, at=move, private=private)

    @app_commands.command(description="Watch the solution play out")
    @app_commands.describe(
        discs="How many discs. The solution may have up to 255 moves",
        speed="How fast the discs move",
    )
    @app_commands.choices(speed=choices(*animation.SPEEDS))
    @puzzle_options
    async def animate(
        self,
        interaction: Interaction,
        discs: Discs,
        start: str | None = None,
        goal: str | None = None,
        rules: str = "classic",
        pegs: Pegs | None = None,
        speed: str = "normal",
    ) -> None:
        await send_animation(
            interaction, puzzle_from_options(discs, start, goal, rules, pegs), speed
        )


setup = Solve.setup
