from dataclasses import dataclass

from discord import app_commands

from bot import replies
from bot.actions import Action
from bot.cards import Button, Card, board
from bot.feature import Feature
from bot.interactions import Interaction
from bot.options import Discs
from hanoi import Puzzle, solve


@dataclass(frozen=True)
class Halfway(Action, name="halfway"):
    discs: int

    def card(self) -> Card:
        puzzle = Puzzle.tower(self.discs)
        solution = solve(puzzle)
        return Card(
            f"## Halfway through {self.discs} discs",
            board(puzzle.rules, solution.position_after(solution.length // 2)),
            [Button("One more", Halfway(self.discs + 1), disabled=self.discs == 64)],
        )

    async def run(self, interaction: Interaction) -> None:
        await replies.edit(interaction, self.card())


class Middle(Feature):
    @app_commands.command(description="The board halfway through")
    @app_commands.describe(discs="How many discs, from 1 to 64")
    async def middle(self, interaction: Interaction, discs: Discs) -> None:
        await replies.send(interaction, Halfway(discs).card())


setup = Middle.setup
