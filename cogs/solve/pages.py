"""The moves of a solution, a page at a time."""

from dataclasses import dataclass

from bot import replies
from bot.actions import Action
from bot.cards import Button, Card, Part, board, code
from bot.interactions import Interaction, on_private_card, visit_of
from bot.pager import Book, Pages
from bot.services import solutions
from bot.services.files import File
from cogs.solve.animation import Animate
from hanoi import Puzzle
from hanoi.notation.listing import numbered
from hanoi.pictures.animation import can_animate
from hanoi.wording import counted

MOVES_PER_PAGE = 20


@dataclass(frozen=True)
class SolutionPages(Pages, name="solve"):
    puzzle: Puzzle

    item_name = "move"

    async def open(self, interaction: Interaction) -> Book:
        puzzle = self.puzzle
        solution, private = await solutions.solution_for(visit_of(interaction), puzzle)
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
        limit = replies.upload_limit(interaction)
        listing, answer = await solutions.listing_for(visit_of(interaction), self.puzzle, limit)
        caption = f"{self.puzzle} · {counted(answer.solution.length, 'move')}"
        await replies.send_file(
            interaction, caption, File(f"hanoi-{self.puzzle.discs}.txt", listing)
        )
