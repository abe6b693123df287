"""Unrated games that go back over a finished one: all of it, or from where it went wrong."""

from bot.services.games import reviews, saved_games
from bot.services.visit import Visit
from db import games
from db.engine.database import Stale
from db.games import SavedGame
from hanoi import HanoiError, Puzzle
from hanoi.language.text import tr
from hanoi.play.kinds import TERMS, Kind


async def try_again(visit: Visit, game_id: int) -> SavedGame:
    ended = await saved_games.own(visit, game_id)
    kind = Kind.RETRY if ended.kind is Kind.RETRY else Kind.PRACTICE
    return await _start(visit, kind, ended.game.puzzle, ended.par)


async def retry_from_lesson(visit: Visit, game_id: int) -> SavedGame:
    """Anyone who may see the game's review gets this, as a private game of their own."""
    ended = await saved_games.stored(visit, game_id)
    charted, _ = await reviews.review_to_show(visit, ended)
    if not (lesson := charted.review.lesson):
        raise HanoiError(tr("That game was perfect, so there is nothing to retry."))
    rest = ended.game.puzzle.starting_at(lesson.position)
    return await _start(visit, Kind.RETRY, rest, lesson.to_go)


async def _start(visit: Visit, kind: Kind, puzzle: Puzzle, par: int) -> SavedGame:
    """Asking twice, even at the same moment, gives one game."""
    slot = (visit.database, visit.user_id, TERMS[kind].slot, visit.now)
    old, new = await games.open_in(*slot), saved_games.unsaved(visit, kind, puzzle, par)
    if old and (old.kind, old.game) == (kind, new.game):
        return await saved_games.resume(visit, old)
    try:
        async with visit.database.transaction() as transaction:
            return await saved_games.replace(transaction, visit, old, new)
    except Stale:
        if not (rival := await games.open_in(*slot)):
            raise
        return rival
