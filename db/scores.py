"""Leaderboards. Every kind of board is ranked by the same indexed queries."""

from collections.abc import AsyncIterator, Iterable, Mapping
from typing import NamedTuple

from db.engine.database import Reader, Row, Snapshot, Transaction, Value, Writer

NO_TIME = 2**62  # ranks after any time
# A tie-break holds any misses above the time, so that one column orders by both.
PER_MISS = 2**40

# Leaves out scores that are being deleted, whose rows may still be there.
KEPT = """NOT EXISTS (SELECT 1 FROM erasures WHERE erasures.guild_id = scores.guild_id
    AND erasures.board IN (scores.board, '*') AND achieved_at <= up_to)"""
# The time up to which one board is being emptied. Unlike KEPT, it is looked up only once.
_ERASED_UP_TO = """(SELECT COALESCE(MAX(up_to), -1) FROM erasures
    WHERE guild_id = :guild_id AND board IN (:board, '*'))"""
_ON_BOARD = f"""guild_id = :guild_id AND board = :board AND period = :period
    AND achieved_at > {_ERASED_UP_TO} AND achieved_at >= :since"""
_IS_ERASED = f"scores.achieved_at <= {_ERASED_UP_TO}"
_UPSERT = """INSERT INTO scores (guild_id, board, period, user_id, score, tiebreak, achieved_at)
    VALUES (:guild_id, :board, :period, :user_id, :score, :tiebreak, :achieved_at)
    ON CONFLICT (user_id, guild_id, board, period)
    DO UPDATE SET tiebreak = excluded.tiebreak, achieved_at = excluded.achieved_at"""


class Board(NamedTuple):
    guild_id: int
    board: str
    period: str
    since: int = 0  # older entries are left out


class BoardEntry(NamedTuple):
    rank: int
    user_id: int
    name: str | None
    score: int  # moves, points, or puzzles solved
    time_ms: int | None
    achieved_at: int
    misses: int = 0


async def offer_result(
    transaction: Transaction,
    boards: Iterable[Board],
    user_id: int,
    moves: int,
    time_ms: int | None,
    at: int,
) -> None:
    """Keep a result wherever it beats the player's own."""
    await transaction.run_many(
        f"""{_UPSERT}, score = excluded.score
            WHERE (excluded.score, excluded.tiebreak) < (scores.score, scores.tiebreak)
                OR {_IS_ERASED}""",
        _rows(boards, user_id, moves, NO_TIME if time_ms is None else time_ms, at),
    )


async def add_points(
    transaction: Transaction, boards: Iterable[Board], user_id: int, points: int, at: int
) -> None:
    await transaction.run_many(
        f"""{_UPSERT},
            score = excluded.score + CASE WHEN {_IS_ERASED} THEN 0 ELSE scores.score END""",
        _rows(boards, user_id, -points, NO_TIME, at),
    )


async def set_points(
    transaction: Transaction, boards: Iterable[Board], user_id: int, points: int, at: int
) -> None:
    rows = _rows(boards, user_id, -points, NO_TIME, at)
    await transaction.run_many(f"{_UPSERT}, score = excluded.score", rows)


def _rows(boards: Iterable[Board], user_id: int, score: int, tiebreak: int, at: int) -> list[Row]:
    result = {"user_id": user_id, "score": score, "tiebreak": tiebreak, "achieved_at": at}
    return [board._asdict() | result for board in boards]


async def size(reader: Reader, board: Board, *, at_most: int = 2**31) -> int:
    """How many are on a board, or how many of them made `at_most` moves."""
    sql = f"SELECT COUNT(*) AS players FROM scores WHERE {_ON_BOARD} AND score <= :at_most"
    return int((await reader.fetch(sql, **board._asdict(), at_most=at_most))[0]["players"])


async def periods_of(reader: Reader, guild_id: int, board: str) -> list[str]:
    sql = f"""SELECT DISTINCT period FROM scores
        WHERE guild_id = :guild_id AND board = :board AND achieved_at > {_ERASED_UP_TO}"""
    return [row["period"] for row in await reader.fetch(sql, guild_id=guild_id, board=board)]


async def latest_period(reader: Reader, board: Board) -> str | None:
    """The latest that has anyone in it, up to the board's own."""
    rows = await reader.fetch(
        f"""SELECT period FROM scores
            WHERE guild_id = :guild_id AND board = :board AND period <= :period
                AND achieved_at > {_ERASED_UP_TO} AND achieved_at >= :since
            ORDER BY period DESC LIMIT 1""",
        **board._asdict(),
    )
    return next((row["period"] for row in rows), None)


async def has_any(reader: Reader, guild_id: int) -> bool:
    sql = f"SELECT 1 FROM scores WHERE guild_id = :guild_id AND {KEPT} LIMIT 1"
    return bool(await reader.fetch(sql, guild_id=guild_id))


async def page(reader: Reader, board: Board, offset: int, limit: int) -> list[BoardEntry]:
    rows = await reader.fetch(
        f"""SELECT page.*, name FROM (
                SELECT guild_id, board, user_id, score, tiebreak, achieved_at
                FROM scores WHERE {_ON_BOARD}
                ORDER BY score, tiebreak, achieved_at, user_id LIMIT :limit OFFSET :offset
            ) AS page LEFT JOIN names USING (user_id, guild_id)
            ORDER BY score, tiebreak, achieved_at, user_id""",
        **board._asdict(),
        offset=offset,
        limit=limit,
    )
    entries: list[BoardEntry] = []
    for index, row in enumerate(rows):
        if not index:  # a tie may reach back to an earlier page
            rank = await _rank(reader, board, row) if offset else 1
        elif any(row[column] != rows[index - 1][column] for column in ("score", "tiebreak")):
            rank = offset + index + 1
        entries.append(_entry(rank, row))
    return entries


async def entry_of(reader: Reader, board: Board, user_id: int) -> BoardEntry | None:
    rows = await reader.fetch(
        f"""SELECT scores.*, name FROM scores LEFT JOIN names USING (user_id, guild_id)
            WHERE {_ON_BOARD} AND user_id = :user_id""",
        **board._asdict(),
        user_id=user_id,
    )
    return _entry(await _rank(reader, board, rows[0]), rows[0]) if rows else None


async def count_level_with(reader: Reader, board: Board, entry: BoardEntry) -> int:
    """How many share an entry's rank, counting that entry."""
    [row] = await reader.fetch(
        f"""SELECT COUNT(*) AS players FROM scores WHERE {_ON_BOARD} AND (score, tiebreak) = (
                SELECT score, tiebreak FROM scores WHERE {_ON_BOARD} AND user_id = :user_id
            )""",
        **board._asdict(),
        user_id=entry.user_id,
    )
    return int(row["players"])


async def _rank(reader: Reader, board: Board, row: Row) -> int:
    [ahead] = await reader.fetch(
        f"""SELECT COUNT(*) AS players FROM scores
            WHERE {_ON_BOARD} AND (score, tiebreak) < (:score, :tiebreak)""",
        **board._asdict(),
        score=row["score"],
        tiebreak=row["tiebreak"],
    )
    return int(ahead["players"]) + 1


def _entry(rank: int, row: Row) -> BoardEntry:
    misses, time_ms = (0, None) if row["tiebreak"] == NO_TIME else divmod(row["tiebreak"], PER_MISS)
    score, at = abs(row["score"]), row["achieved_at"]
    return BoardEntry(rank, row["user_id"], row["name"], score, time_ms, at, misses)


async def every_entry(
    snapshot: Snapshot, guild_id: int, since: Mapping[str, int]
) -> AsyncIterator[tuple[Board, BoardEntry]]:
    """Every board's entries with their ranks, read in the index's order so that none is sorted.

    `since` has the time before which entries are left out, for each board that has one.
    """
    board, result, seen, rank = None, None, 0, 0
    async for rows in snapshot.batches(
        f"""SELECT scores.*, name FROM scores LEFT JOIN names USING (user_id, guild_id)
            WHERE scores.guild_id = :guild_id AND {KEPT}
            ORDER BY board, period, score, tiebreak, achieved_at, scores.user_id""",
        guild_id=guild_id,
    ):
        for row in rows:
            if row["achieved_at"] < since.get(row["board"], 0):
                continue
            if board != (this_board := Board(guild_id, row["board"], row["period"])):
                board, result, seen = this_board, None, 0
            seen += 1
            if result != (this_result := (row["score"], row["tiebreak"])):
                result, rank = this_result, seen
            yield this_board, _entry(rank, row)


async def remove_player(writer: Writer, guild_id: int, user_id: int) -> int:
    """Returns how many entries went."""
    sql = "DELETE FROM scores WHERE guild_id = :guild_id AND user_id = :user_id RETURNING 1"
    return len(await writer.write(sql, guild_id=guild_id, user_id=user_id))


class Leaders(NamedTuple):
    named: list[BoardEntry]
    unnamed: int  # how many more are tied with the last of those


async def leaders(reader: Reader, board: Board, most: int, *, down_to_rank: int) -> Leaders:
    """The top of a board, naming at most `most` players."""
    top = await page(reader, board, 0, most + 1)
    placed = [entry for entry in top if entry.rank <= down_to_rank]
    if len(placed) <= most:
        return Leaders(placed, 0)
    last = placed[-1]
    level = await count_level_with(reader, board, last)
    return Leaders(placed[:most], last.rank - 1 + level - most)


async def ranked_page(
    reader: Reader,
    rows: str,
    by: str,
    then_by: str,
    shown: range,
    viewer_id: int,
    /,
    **values: Value,
) -> list[Row]:
    """One page of a contest's own standings, and the viewer's row wherever it is.

    `rows` selects everyone, and each row gains its `place`. Rows that `by` can't order share one.
    """
    return await reader.fetch(
        f"""SELECT page.*, name FROM (
                SELECT *, RANK() OVER (ORDER BY {by}) AS place,
                    ROW_NUMBER() OVER (ORDER BY {by}, {then_by}) - 1 AS line
                FROM ({rows}) AS everyone
            ) AS page LEFT JOIN names USING (user_id, guild_id)
            WHERE (line >= :first AND line < :end) OR user_id = :viewer_id ORDER BY line""",
        first=shown.start,
        end=shown.stop,
        viewer_id=viewer_id,
        **values,
    )
