"""Looking back at a finished game."""

from functools import partial
from typing import NamedTuple

from bot.jobs.memo import Memo
from bot.services.games import fair_play
from bot.services.snapshots import in_a_worker
from bot.services.visit import Visit
from db import games
from db.engine.database import Snapshot
from db.games import SavedGame
from hanoi import Puzzle
from hanoi.pictures.animation import replay_gif
from hanoi.pictures.board import lesson_png
from hanoi.pictures.chart import distance_png
from hanoi.play.game import Step
from hanoi.play.kinds import Kind
from hanoi.play.review import Review, review

_QUICK_STEPS = 300


class Charted(NamedTuple):
    review: Review
    chart: bytes
    lesson_board: bytes | None


_reviews: Memo[Charted] = Memo(50_000, lambda charted: 200 + len(charted.review.distances))
_replays: Memo[bytes] = Memo(16_000_000, len)


async def must_be_private(visit: Visit, saved: SavedGame) -> bool:
    """Raises `Spoiler` if the game would give away a contest that the viewer has yet to finish."""
    if saved.kind is Kind.CHALLENGE:  # which may allow another attempt
        await fair_play.guard(visit, saved.game.puzzle)
    if saved.terms.has_deadline:
        return visit.now < (saved.deadline or 0)  # until then, others may still be playing it
    return await fair_play.guard(visit, saved.game.puzzle) or saved.private


async def review_of(visit: Visit, saved: SavedGame) -> Charted:
    async def work() -> Charted:
        if saved.game.last.revision > _QUICK_STEPS:
            return await in_a_worker(visit, _long_review, saved)
        steps = await games.history(visit.database, saved.id, saved.game.puzzle)
        return await visit.workers.quick.run(visit.user_id, _charted, saved.game.puzzle, steps)

    return await _reviews.get((saved.id, saved.game.last.revision), work)


async def replay_of(visit: Visit, saved: SavedGame, max_bytes: int) -> bytes:
    work = partial(in_a_worker, visit, _replay, saved, max_bytes)
    return await _replays.get((saved.id, saved.game.last.revision, max_bytes), work)


def _charted(puzzle: Puzzle, steps: list[Step]) -> Charted:
    result = review(puzzle, steps)
    board = None
    if (lesson := result.lesson) and lesson.played:
        board = lesson_png(puzzle.rules, lesson.position, puzzle.goal, lesson.played, lesson.better)
    return Charted(result, distance_png(result.distances), board)


async def _long_review(snapshot: Snapshot, saved: SavedGame) -> Charted:
    return _charted(saved.game.puzzle, await games.history(snapshot, saved.id, saved.game.puzzle))


async def _replay(snapshot: Snapshot, saved: SavedGame, max_bytes: int) -> bytes:
    puzzle = saved.game.puzzle
    return replay_gif(puzzle, await games.history(snapshot, saved.id, puzzle), max_bytes)
