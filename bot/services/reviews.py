"""Looking back at a finished game."""

from typing import NamedTuple

from bot.services import fair_play
from bot.services.memo import Memo
from bot.services.visit import Visit
from db import games
from db.engine.database import Row
from db.games import SavedGame
from hanoi import Puzzle
from hanoi.pictures.animation import replay_gif
from hanoi.pictures.chart import distance_png
from hanoi.review import Review, review

_QUICK_STEPS = 300


class Charted(NamedTuple):
    review: Review
    chart: bytes


_reviews: Memo[Charted] = Memo(50_000, lambda charted: 200 + len(charted.review.distances))
_replays: Memo[bytes] = Memo(16_000_000, len)


async def must_be_private(visit: Visit, saved: SavedGame) -> bool:
    """Raises `Spoiler` if the game would give away a contest that the viewer has yet to finish."""
    if saved.terms.has_deadline:
        return visit.now < (saved.deadline or 0)  # until then, others may still be playing it
    return await fair_play.guard(visit, saved.game.puzzle) or saved.private


async def review_of(visit: Visit, saved: SavedGame) -> Charted:
    async def work() -> Charted:
        is_long = saved.game.last.revision > _QUICK_STEPS
        lane = visit.workers.heavy if is_long else visit.workers.quick
        rows = await games.history_rows(visit.database, saved.id)
        return await lane.run(visit.user_id, _charted, saved.game.puzzle, rows)

    return await _reviews.get((saved.id, saved.game.last.revision), work)


async def replay_of(visit: Visit, saved: SavedGame, max_bytes: int) -> bytes:
    async def work() -> bytes:
        rows = await games.history_rows(visit.database, saved.id)
        puzzle = saved.game.puzzle
        return await visit.workers.heavy.run(visit.user_id, _replay, puzzle, rows, max_bytes)

    return await _replays.get((saved.id, saved.game.last.revision, max_bytes), work)


def _charted(puzzle: Puzzle, rows: list[Row]) -> Charted:
    result = review(puzzle, games.steps_from(rows, puzzle))
    return Charted(result, distance_png(result.distances))


def _replay(puzzle: Puzzle, rows: list[Row], max_bytes: int) -> bytes:
    return replay_gif(puzzle, games.steps_from(rows, puzzle), max_bytes)
