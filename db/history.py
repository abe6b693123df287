"""A player's finished games, from every server, newest first."""

from db import games
from db.engine.database import Reader
from db.games import KEPT, SavedGame
from hanoi.play.kinds import Kind

# A game past its deadline is still stored as being played. A sprint's puzzles are too many to list.
_FINISHED = f"""games.user_id = :user_id AND kind <> '{Kind.SPRINT}' AND {KEPT}
    AND (status IN ('won', 'gave up', 'expired') OR (status = 'playing' AND deadline <= :at))"""
_MISSED = f"{_FINISHED} AND NOT (status = 'won' AND games.moves = par AND games.hinted = 0)"
_NEWEST_FIRST = "ORDER BY COALESCE(ended_at, deadline) DESC, opened_by DESC"


async def count(reader: Reader, user_id: int, now: int, *, only_missed: bool) -> int:
    sql = f"SELECT COUNT(*) AS games FROM games WHERE {_MISSED if only_missed else _FINISHED}"
    [row] = await reader.fetch(sql, user_id=user_id, at=now)
    return int(row["games"])


async def page(
    reader: Reader, user_id: int, now: int, shown: range, *, only_missed: bool
) -> list[SavedGame]:
    """The games at these places in the list, counted from 0."""
    ids = f"""SELECT id FROM games WHERE {_MISSED if only_missed else _FINISHED}
        {_NEWEST_FIRST} LIMIT :limit OFFSET :offset"""
    return await games.where(
        reader,
        f"games.id IN ({ids}) {_NEWEST_FIRST}",
        now,
        user_id=user_id,
        at=now,
        limit=len(shown),
        offset=shown.start,
    )
