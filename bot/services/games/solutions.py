"""The one way to get a solution for a player, in any form. Each function applies fair play."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.jobs.memo import Memo
from bot.services.games import fair_play
from bot.services.visit import Visit
from db.games import SavedGame
from hanoi import OverLimit, Puzzle, Solution, solve
from hanoi.language.formats import (
    file_size,
)
from hanoi.language.text import tr, trn
from hanoi.notation.listing import listing_file, listing_size
from hanoi.pictures import animation
from hanoi.play.checking import Verdict, check
from hanoi.solvers import needs_search

_QUICK_CHECK_CHARACTERS = 6000  # as much as can be typed into Discord

_searches: Memo[Solution] = Memo(256)
_animations: Memo[bytes] = Memo(8_000_000, len)


class SolutionToShow(NamedTuple):
    solution: Solution
    private: bool  # others are still playing this puzzle


async def solution_for(visit: Visit, puzzle: Puzzle) -> SolutionToShow:
    private = await fair_play.guard(visit, puzzle)
    return SolutionToShow(await _solved(visit, puzzle), private)


async def hint_for(visit: Visit, saved: SavedGame) -> Solution:
    """The best way to finish a game. A contest allows a hint at its own puzzle, at a price."""
    if not saved.terms.contest:
        await fair_play.guard(visit, saved.game.remainder)
    return await _solved(visit, saved.game.remainder)


async def animation_for(
    visit: Visit, puzzle: Puzzle, speed: str, max_bytes: int
) -> tuple[bytes, SolutionToShow]:
    answer = await solution_for(visit, puzzle)
    if answer.solution.length > animation.MAX_MOVES:
        raise OverLimit(
            tr(
                "Animations go up to {max_moves} moves, and that is {length}. /hanoi solve "
                "shows any move.",
                max_moves=animation.MAX_MOVES,
                length=answer.solution.length,
            )
        )
    request = (puzzle, speed, max_bytes)
    draw = partial(visit.workers.heavy.run, visit.user_id, animation.solution_gif, *request)
    return await _animations.get(request, draw), answer


async def listing_for(visit: Visit, puzzle: Puzzle, max_bytes: int) -> tuple[bytes, SolutionToShow]:
    answer = await solution_for(visit, puzzle)

    def check_fits(size: int) -> None:
        if size > max_bytes:
            raise OverLimit(
                trn(
                    "All {n} move would make a file of about {size}, and the upload limit here "
                    "is {limit}. Go to… opens any move.",
                    "All {n} moves would make a file of about {size}, and the upload limit here "
                    "is {limit}. Go to… opens any move.",
                    answer.solution.length,
                    size=file_size(size),
                    limit=file_size(max_bytes),
                )
            )

    check_fits(listing_size(answer.solution))
    listing = await visit.workers.heavy.run(visit.user_id, listing_file, puzzle)
    check_fits(len(listing))
    return listing, answer


async def verdict_for(
    visit: Visit, puzzle: Puzzle, moves: str | bytes, *, any_peg: bool
) -> tuple[Verdict, bool]:
    """A verdict, and whether it must be private. It names the best move, so fair play applies."""
    private = await fair_play.guard(visit, puzzle)
    return await _checked(visit, puzzle, moves, any_peg=any_peg), private


async def marking_of(visit: Visit, puzzle: Puzzle, moves: str | bytes, *, secret: bool) -> Verdict:
    """A verdict on a contest's own puzzle. If that is secret, it doesn't say what was best."""
    verdict = await _checked(visit, puzzle, moves, any_peg=False)
    return replace(verdict, wasted=None, remaining=None, best_next=None) if secret else verdict


async def _checked(visit: Visit, puzzle: Puzzle, moves: str | bytes, *, any_peg: bool) -> Verdict:
    lane = visit.workers.quick if len(moves) <= _QUICK_CHECK_CHARACTERS else visit.workers.heavy
    return await lane.run(visit.user_id, check, puzzle, moves, any_peg=any_peg)


async def _solved(visit: Visit, puzzle: Puzzle) -> Solution:
    if not needs_search(puzzle):
        return solve(puzzle)
    search = partial(visit.workers.quick.run, visit.user_id, solve, puzzle)
    return await _searches.get(puzzle, search)
