"""The moves of a solution, a page at a time."""

from dataclasses import dataclass
from functools import partial

from bot import replies
from bot.actions import Action
from bot.cards import Button, Card, Part, board, code
from bot.interactions import Interaction, on_private_card, visit_of
from bot.pager import Book, Pages
from bot.services.files import File
from bot.services.games import solutions
from bot.services.visit import Visit
from cogs.solve.animation import Animate
from hanoi import Puzzle, Solution
from hanoi.notation.listing import numbered
from hanoi.pictures.animation import MAX_MOVES
from hanoi.wording import counted

MOVES_PER_PAGE = 20
_DIGITS_KEPT = 4


@dataclass(frozen=True)
class SolutionPages(Pages, name="solve"):
    puzzle: Puzzle

    item_name = "move"

    async def open(self, interaction: Interaction) -> Book:
        return await self.book_for(visit_of(interaction))

    async def book_for(self, visit: Visit) -> Book:
        puzzle = self.puzzle
        solution, private = await solutions.solution_for(visit, puzzle)
        buttons = [Button("Download", DownloadMoves(puzzle))]
        extras: list[Part] = [buttons]
        if solution.length <= MAX_MOVES:
            buttons.append(Button("Animate", Animate(visit.user_id, puzzle)))
        else:
            extras.append(f"-# Animate is for solutions of up to {MAX_MOVES} moves.")

        async def draw(marked: int | None, shown: range, pager: list[Part]) -> Card:
            caveat = "" if puzzle.rules.proven else " (best known)"
            return Card(
                f"## {counted(solution.length, 'move')}{caveat}",
                f"{puzzle}. {puzzle.rules.restriction}".rstrip(". "),
                *_listing(solution, shown, marked),
                *_captioned_board(puzzle, solution, shown, marked),
                *pager,
                *extras,
            )

        return Book(solution.length, MOVES_PER_PAGE, partial(draw, None), private, draw)


def _listing(solution: Solution, shown: range, marked: int | None) -> list[Part]:
    """A page of moves. Long move numbers keep only their last digits, so lines fit a phone."""
    moves, first, last = solution[shown.start : shown.stop], shown.start + 1, shown.stop
    is_long = last >= 10 ** (_DIGITS_KEPT + 1)
    lines = list(numbered(moves, first, last))
    if is_long:
        ends = (f"{number % 10**_DIGITS_KEPT:0{_DIGITS_KEPT}}" for number in range(first, last + 1))
        lines = [f"…{end}. {move}" for end, move in zip(ends, moves, strict=True)]
    if marked is not None:
        lines[marked - shown.start] += " 👈"
    return [f"Moves {first:,} to {last:,}:" if is_long else None, code("\n".join(lines))]


def _captioned_board(
    puzzle: Puzzle, solution: Solution, shown: range, marked: int | None
) -> list[Part]:
    """The board after the marked move or the page's last, or else an unusual start."""
    if marked is None and not shown.start and puzzle.start.tower_peg != 0:
        return ["At the start:", board(puzzle.rules, puzzle.start, goal=puzzle.goal)]
    made = shown.stop if marked is None else marked + 1
    position, moved = solution.position_after(made), solution[made - 1].disc
    return [f"After move {made:,}:", board(puzzle.rules, position, goal=puzzle.goal, moved=moved)]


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
