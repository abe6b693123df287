"""/hanoi solve: the moves of a solution, a page at a time."""

from dataclasses import dataclass

from discord import app_commands

from bot import replies
from bot.actions import Action
from bot.cards import Button, Card, Download, Part, board, code
from bot.feature import Feature
from bot.interactions import Interaction, on_private_card
from bot.options import Discs, Pegs, puzzle_from_options, puzzle_options
from bot.pager import Book, Pages
from bot.solving import guard_contests, solution_of
from cogs.animate import Animate
from hanoi import OverLimit, Puzzle
from hanoi.notation.listing import listing_file, listing_size, numbered
from hanoi.pictures.animation import can_animate
from hanoi.wording import counted, file_size

MOVES_PER_PAGE = 20


@dataclass(frozen=True)
class SolutionPages(Pages, name="solve"):
    puzzle: Puzzle

    item_name = "move"

    async def open(self, interaction: Interaction) -> Book:
        puzzle = self.puzzle
        private = await guard_contests(interaction, puzzle)
        solution = await solution_of(interaction, puzzle)
        extras = [Button("Download", DownloadMoves(puzzle))]
        if can_animate(puzzle, solution):
            extras.append(Button("Animate", Animate(interaction.user.id, puzzle)))

        async def draw(shown: range, pager: list[Part]) -> Card:
            moves = solution[shown.start : shown.stop]
            position = solution.position_after(shown.stop)
            caveat = "" if puzzle.rules.proven else " (best known)"
            return Card(
                f"## {counted(solution.length, 'move')}{caveat}",
                f"{puzzle}. {puzzle.rules.restriction}".rstrip(". "),
                code("\n".join(numbered(moves, shown.start + 1, shown.stop))),
                f"After move {shown.stop:,}:",
                board(puzzle.rules, position, goal=puzzle.goal, moved=moves[-1].disc),
                *pager,
                extras,
            )

        return Book(solution.length, MOVES_PER_PAGE, draw, private)


@dataclass(frozen=True)
class ShowSolution(Action, name="solution"):
    puzzle: Puzzle

    async def run(self, interaction: Interaction) -> None:
        await SolutionPages(self.puzzle).send(interaction, private=on_private_card(interaction))


@dataclass(frozen=True)
class DownloadMoves(Action, name="download"):
    puzzle: Puzzle

    async def run(self, interaction: Interaction) -> None:
        await guard_contests(interaction, self.puzzle)
        solution = await solution_of(interaction, self.puzzle)
        moves, limit = counted(solution.length, "move"), replies.upload_limit(interaction)

        def check_fits(size: int) -> None:
            if size > limit:
                raise OverLimit(
                    f"All {moves} would make a file of about {file_size(size)}, and the upload "
                    f"limit here is {file_size(limit)}. Go to… opens any move."
                )

        check_fits(listing_size(solution))
        writing = interaction.client.workers.heavy.submit(listing_file, self.puzzle)
        await replies.think(interaction, private=True)
        file = Download(f"hanoi-{self.puzzle.discs}.txt", await writing)
        check_fits(len(file.data))
        await replies.send(interaction, Card(f"{self.puzzle} · {moves}", file), private=True)


class Solve(Feature):
    @app_commands.command(description="Page through the shortest solution")
    @app_commands.describe(
        discs="How many discs, from 1 to 64",
        move="Open at this move, such as 1,000 or 2^63 or 50%",
    )
    @puzzle_options
    async def solve(
        self,
        interaction: Interaction,
        discs: Discs,
        start: str | None = None,
        goal: str | None = None,
        move: str | None = None,
        rules: str = "classic",
        pegs: Pegs = 3,
    ) -> None:
        puzzle = puzzle_from_options(discs, start, goal, rules, pegs)
        await SolutionPages(puzzle).send(interaction, at=move)


setup = Solve.setup
