"""Posting a finished game once, and opening its puzzle for whoever wants to try it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.services.games import fair_play, saved_games
from bot.services.games.solutions import solution_for
from bot.services.visit import Visit
from db import games
from db.games import SavedGame
from hanoi import HanoiError, Puzzle
from hanoi.language.text import tr
from hanoi.play.kinds import Kind


@asynccontextmanager
async def once(visit: Visit, saved: SavedGame) -> AsyncIterator[None]:
    """Lets a result be posted once. If posting it fails, the player can try again."""
    if not await games.set_shared(visit.database, saved.id, shared=True):
        raise HanoiError(tr("You have already shared this result."))
    try:
        yield
    except Exception:
        await games.set_shared(visit.database, saved.id, shared=False)
        raise


async def game_to_pass_on(visit: Visit, game_id: int) -> SavedGame:
    """The player's game, unless showing its puzzle would spoil a contest for others."""
    saved = await saved_games.own(visit, game_id)
    if await fair_play.guard(visit, saved.game.puzzle):
        raise HanoiError(
            tr("Others are still playing that puzzle in a contest. Share it afterwards.")
        )
    return saved


async def try_it(visit: Visit, puzzle: Puzzle) -> SavedGame:
    """Begin or resume an unranked game of a shared puzzle, beside the player's other games."""
    par = (await solution_for(visit, puzzle)).solution.length
    return await saved_games.begin_or_resume(
        visit, saved_games.unsaved(visit, Kind.SHARED, puzzle, par)
    )
