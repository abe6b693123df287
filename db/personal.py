"""Exporting and deleting everything that is stored about one person.

The schema says where that is. A row belongs to the person in its `user_id`. A row that is shared
with others names a person in one of the `_MENTIONS`, and stays without them.
"""

from db.engine.database import Reader, Transaction, new_id
from db.scores import KEPT, NO_TIME, PER_MISS

_MENTIONS = ("starter_id", "host_id", "opponent_id")


async def _places(reader: Reader) -> tuple[list[str], list[tuple[str, str]]]:
    """The tables of people's own rows, and each table and column that mentions someone."""
    tables = (await reader.columns()).items()
    return (
        [table for table, columns in tables if "user_id" in columns],
        [(table, each) for table, columns in tables for each in columns if each in _MENTIONS],
    )


async def export_queries(reader: Reader) -> dict[str, str]:
    """A query with a :user_id for each part of an export."""
    own, mentions = await _places(reader)
    return {
        "steps": """SELECT steps.* FROM steps JOIN games ON id = game_id
            WHERE user_id = :user_id ORDER BY game_id, revision""",
        **{table: f"SELECT * FROM {table} WHERE user_id = :user_id" for table in own},
        # As the boards show them: in the table, points are negated so that lower is always better.
        "scores": f"""SELECT guild_id, board, period, user_id, ABS(score) AS score,
                NULLIF(tiebreak, {NO_TIME}) % {PER_MISS} AS time_ms, achieved_at
            FROM scores WHERE user_id = :user_id AND {KEPT}""",
        # Only the mention: the rest of the row may hold a secret puzzle, or answers.
        **{
            f"{table}.{column}": f"""SELECT id, guild_id, {column} FROM {table}
                WHERE {column} = :user_id"""
            for table, column in mentions
        },
    }


async def forget(transaction: Transaction, user_id: int) -> None:
    """Remove every trace of who someone is. Their games lose their owner, and are deleted later."""
    own, mentions = await _places(transaction)
    statements = [
        "DELETE FROM cards WHERE subject_id IN (SELECT id FROM games WHERE user_id = :user_id)",
        "UPDATE games SET user_id = :nobody, status = 'erased' WHERE user_id = :user_id",
        *(f"DELETE FROM {table} WHERE user_id = :user_id" for table in own),
        *(f"UPDATE {t} SET {column} = NULL WHERE {column} = :user_id" for t, column in mentions),
    ]
    for sql in statements:
        await transaction.write(sql, user_id=user_id, nobody=-new_id())
