"""Looking back at a finished game."""

from functools import partial
from typing import NamedTuple

from bot.games.kinds import Kind
from bot.jobs.memo import Memo
from bot.visit import Visit, in_a_worker
from db import games
from db.engine.database import Snapshot
from db.games import SavedGame
from hanoi import HanoiError, Puzzle
from hanoi.coaching.review import Review, review
from hanoi.language.text import tr
from hanoi.pictures.animation import replay_gif
from hanoi.pictures.chart import distance_png
from hanoi.play.game import Status, Step

_QUICK_STEPS = 300  # a longer game is reviewed in the lane for heavy jobs


class Charted(NamedTuple):
    """A review with its chart, as a PNG file."""

    review: Review
    chart: bytes


_reviews: Memo[Charted] = Memo(50_000, lambda charted: 200 + len(charted.review.distances))
_replays: Memo[bytes] = Memo(16_000_000, len)


async def must_be_private(visit: Visit, saved: SavedGame) -> bool:
    """Whether only the viewer may be shown the game's moves. Raises `Spoiler` if not even they."""
    kind = Kind.of(saved)
    await kind.check_may_review(visit, saved)
    return kind.is_live(visit, saved) if saved.deadline else saved.private


async def review_to_show(visit: Visit, saved: SavedGame) -> tuple[Charted, bool]:
    """The review, and whether it must be private. Raises `Spoiler` as `must_be_private` does."""
    if saved.status is Status.PLAYING:
        raise HanoiError(tr("A game can be reviewed once it has ended."))
    is_open_to_all = not saved.private or (
        saved.deadline and not Kind.of(saved).is_live(visit, saved)
    )
    if saved.user_id != visit.user_id and not is_open_to_all:
        raise HanoiError(
            tr("That is someone else's private game. Start your own with /hanoi play.")
        )
    private, charted = await must_be_private(visit, saved), await review_of(visit, saved)
    return charted, private


async def review_of(visit: Visit, saved: SavedGame) -> Charted:
    """Whoever asks. To show a player any best move from it, use `review_to_show`."""

    async def work() -> Charted:
        if saved.game.last.revision > _QUICK_STEPS:
            return await in_a_worker(visit, _long_review, saved)
        steps = await games.history(visit.database, saved.id, saved.game.puzzle)
        return await visit.workers.quick.run(
            visit.user_id, charted_review, saved.game.puzzle, steps
        )

    return await _reviews.get((saved.id, saved.game.last.revision), work)


async def replay_of(visit: Visit, saved: SavedGame, max_bytes: int) -> bytes:
    work = partial(in_a_worker, visit, _replay, saved, max_bytes)
    return await _replays.get((saved.id, saved.game.last.revision, max_bytes), work)


def charted_review(puzzle: Puzzle, steps: list[Step]) -> Charted:
    result = review(puzzle, steps)
    return Charted(result, distance_png(result.distances))


async def _long_review(snapshot: Snapshot, saved: SavedGame) -> Charted:
    return charted_review(
        saved.game.puzzle, await games.history(snapshot, saved.id, saved.game.puzzle)
    )


async def _replay(snapshot: Snapshot, saved: SavedGame, max_bytes: int) -> bytes:
    puzzle = saved.game.puzzle
    return replay_gif(puzzle, await games.history(snapshot, saved.id, puzzle), max_bytes)
