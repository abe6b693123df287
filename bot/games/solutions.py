"""Solutions in every form, worked out once and off the event loop.

These apply fair play, unless a puzzle `is_own`: dealt by the bot, or of a finished game.
"""

from dataclasses import replace
from functools import partial

from bot.games import fair_play
from bot.games.kinds import Kind
from bot.jobs.memo import Memo
from bot.visit import Visit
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


async def solution_for(visit: Visit, puzzle: Puzzle, *, is_own: bool = False) -> Solution:
    if not is_own:
        await fair_play.guard(visit, puzzle)
    if not needs_search(puzzle):
        return solve(puzzle)
    search = partial(visit.workers.quick.run, visit.user_id, solve, puzzle)
    return await _searches.get(puzzle, search)


async def hint_for(visit: Visit, saved: SavedGame) -> Solution:
    """The best way to finish a game."""
    return await solution_for(visit, saved.game.remainder, is_own=not Kind.of(saved).is_described)


async def animation_for(
    visit: Visit, puzzle: Puzzle, speed: str, max_bytes: int, *, is_own: bool = False
) -> tuple[bytes, Solution]:
    solution = await solution_for(visit, puzzle, is_own=is_own)
    if solution.length > animation.MAX_MOVES:
        raise OverLimit(
            tr(
                "Animations go up to {max_moves} moves, and that is {length}. /hanoi solve "
                "shows any move.",
                max_moves=animation.MAX_MOVES,
                length=solution.length,
            )
        )
    request = (puzzle, speed, max_bytes)
    draw = partial(visit.workers.heavy.run, visit.user_id, animation.solution_gif, *request)
    return await _animations.get(request, draw), solution


async def listing_for(
    visit: Visit, puzzle: Puzzle, max_bytes: int, *, is_own: bool = False
) -> tuple[bytes, Solution]:
    solution = await solution_for(visit, puzzle, is_own=is_own)

    def check_fits(size: int) -> None:
        if size > max_bytes:
            raise OverLimit(
                trn(
                    "All {n} move would make a file of about {size}, and the upload limit here "
                    "is {limit}. Go to… opens any move.",
                    "All {n} moves would make a file of about {size}, and the upload limit here "
                    "is {limit}. Go to… opens any move.",
                    solution.length,
                    size=file_size(size),
                    limit=file_size(max_bytes),
                )
            )

    check_fits(listing_size(solution))
    listing = await visit.workers.heavy.run(visit.user_id, listing_file, puzzle)
    check_fits(len(listing))
    return listing, solution


async def verdict_for(
    visit: Visit, puzzle: Puzzle, moves: str | bytes, *, any_peg: bool
) -> Verdict:
    """A verdict names the best move, so fair play applies."""
    await fair_play.guard(visit, puzzle)
    return await _checked(visit, puzzle, moves, any_peg=any_peg, is_practice=True)


async def marking_of(visit: Visit, puzzle: Puzzle, moves: str | bytes, *, secret: bool) -> Verdict:
    """A verdict on a contest's own puzzle. If that is secret, it doesn't say what was best."""
    verdict = await _checked(visit, puzzle, moves, any_peg=False)
    return replace(verdict, wasted=None, remaining=None, best_next=None) if secret else verdict


async def _checked(
    visit: Visit, puzzle: Puzzle, moves: str | bytes, *, any_peg: bool, is_practice: bool = False
) -> Verdict:
    lane = visit.workers.quick if len(moves) <= _QUICK_CHECK_CHARACTERS else visit.workers.heavy
    return await lane.run(
        visit.user_id, check, puzzle, moves, any_peg=any_peg, is_practice=is_practice
    )
