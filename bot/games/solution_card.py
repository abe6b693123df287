"""A solution as pages of moves, as a file and as a looping GIF."""

from dataclasses import dataclass
from functools import partial

from bot import replies
from bot.actions import Action
from bot.cards import Button, Card, Part, Picture, board, code, describe_board, dotted
from bot.files import File
from bot.games import solutions
from bot.interactions import Interaction, on_private_card, visit_of
from bot.visit import Visit
from bot.widgets.pager import Book, Pages
from hanoi import Puzzle, Solution
from hanoi.language.formats import count_of_moves
from hanoi.language.text import joined, tr, trn
from hanoi.pictures.animation import MAX_MOVES

MOVES_PER_PAGE = 20
_DIGITS_KEPT = 4


@dataclass(frozen=True)
class SolutionPages(Pages, name="solve"):
    puzzle: Puzzle
    is_own: bool = False  # rather than described, and so never refused

    item_name = "move"

    async def open(self, interaction: Interaction) -> Book:
        return await self.book_for(visit_of(interaction))

    async def book_for(self, visit: Visit) -> Book:
        puzzle, is_own = self.puzzle, self.is_own
        solution = await solutions.solution_for(visit, puzzle, is_own=is_own)
        buttons = [Button(tr("Download"), DownloadMoves(puzzle, is_own))]
        extras: list[Part] = [buttons]
        if solution.length <= MAX_MOVES:
            buttons.append(Button(tr("Animate"), Animate(visit.user_id, puzzle, is_own)))
        else:
            extras.append(
                "-# "
                + trn(
                    "Animate is for solutions of up to {n} move.",
                    "Animate is for solutions of up to {n} moves.",
                    MAX_MOVES,
                )
            )

        async def draw(marked: int | None, shown: range, pager: list[Part]) -> Card:
            restriction = puzzle.rules.restriction
            return Card(
                "## " + _length(puzzle, solution.length),
                joined(". ", [puzzle, restriction]) if restriction else str(puzzle),
                *_listing(solution, shown, marked),
                *_captioned_board(puzzle, solution, shown, marked),
                *pager,
                *extras,
            )

        return Book(solution.length, MOVES_PER_PAGE, partial(draw, None), draw_marking=draw)


def _length(puzzle: Puzzle, moves: int) -> str:
    if puzzle.rules.proven:
        return count_of_moves(moves)
    return trn("{n} move (best known)", "{n} moves (best known)", moves)


def _listing(solution: Solution, shown: range, marked: int | None) -> list[Part]:
    """A page of moves. Long move numbers keep only their last digits, so lines fit a phone."""
    moves, first, last = solution[shown.start : shown.stop], shown.start + 1, shown.stop
    is_long = last >= 10 ** (_DIGITS_KEPT + 1)
    lines = []
    for number, move in enumerate(moves, first):
        digits = str(number)
        label = "…" + digits[-_DIGITS_KEPT:] if is_long else digits.rjust(len(str(last)))
        lines.append(joined("", [label, ". ", str(move), " 👈" if number - 1 == marked else ""]))
    heading = tr("Moves {first} to {last}:", first=first, last=last) if is_long else None
    return [heading, code(joined("\n", lines))]


def _captioned_board(
    puzzle: Puzzle, solution: Solution, shown: range, marked: int | None
) -> list[Part]:
    """The board after the marked move or the page's last, or else an unusual start."""
    if marked is None and not shown.start and puzzle.start.tower_peg != 0:
        return [tr("At the start:"), board(puzzle.rules, puzzle.start, goal=puzzle.goal)]
    made = shown.stop if marked is None else marked + 1
    position, moved = solution.position_after(made), solution[made - 1].disc
    caption = tr("After move {number}:", number=made)
    return [caption, board(puzzle.rules, position, goal=puzzle.goal, moved=moved)]


@dataclass(frozen=True)
class ShowSolution(Action, name="solution"):
    """Only for a finished game or a closed contest, as it is never refused."""

    puzzle: Puzzle

    async def run(self, interaction: Interaction) -> None:
        await SolutionPages(self.puzzle, is_own=True).send(
            interaction, private=on_private_card(interaction)
        )


@dataclass(frozen=True)
class DownloadMoves(Action, name="download"):
    puzzle: Puzzle
    is_own: bool = False

    async def run(self, interaction: Interaction) -> None:
        limit = replies.upload_limit(interaction)
        listing, solution = await solutions.listing_for(
            visit_of(interaction), self.puzzle, limit, is_own=self.is_own
        )
        caption = dotted(str(self.puzzle), count_of_moves(solution.length))
        await replies.send_file(
            interaction, caption, File(f"hanoi-{self.puzzle.discs}.txt", listing)
        )


def animated_card(puzzle: Puzzle, heading: str, gif: bytes) -> Card:
    alt, text = describe_board(puzzle.rules, puzzle.start, puzzle.goal)
    refused = tr("Discord refused the animation here. It starts like this:") + "\n" + text
    alt = tr("An animation. At the start: {board}", board=alt)
    picture = Picture("hanoi.gif", lambda: gif, alt, refused)
    # Whoever asks for an animation wants it, even with the text style.
    return Card("## " + heading, str(puzzle), picture, as_text=False)


async def send_animation(
    interaction: Interaction,
    puzzle: Puzzle,
    speed: str,
    *,
    private: bool = False,
    is_own: bool = False,
) -> None:
    limit = replies.upload_limit(interaction)
    gif, solution = await solutions.animation_for(
        visit_of(interaction), puzzle, speed, limit, is_own=is_own
    )
    moves = count_of_moves(solution.length)
    await replies.think(interaction, private=private)  # the upload alone may take seconds
    await replies.send(interaction, animated_card(puzzle, moves, gif), private=private)


@dataclass(frozen=True)
class Animate(Action, name="animate"):
    owner_id: int
    puzzle: Puzzle
    is_own: bool = False

    async def run(self, interaction: Interaction) -> None:
        private = on_private_card(interaction) or interaction.user.id != self.owner_id
        await send_animation(
            interaction, self.puzzle, "normal", private=private, is_own=self.is_own
        )
