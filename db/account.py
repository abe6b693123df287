"""Exporting and deleting everything that is stored about one person."""

from db.engine.database import Reader, Transaction, new_id
from db.leaderboard import KEPT, NO_TIME, PER_MISS, SPRINT

# Tables whose rows belong to the person in their user_id column, besides their games.
_OWN_ROWS = (
    "players",
    "names",
    "scores",
    "trivia_answers",
    "trivia_asked",
    "trivia_scored",
    "daily_servers",
    "racers",
    "drills",
    "entries",
    "hand_ins",
    "sprint_runs",
)
# Rows that are shared with others, and stay without the mention.
_MENTIONS = (("trivia_rounds", "starter_id"), ("races", "host_id"), ("races", "opponent_id"))

# A query with a :user_id for each part of an export. The steps come first, being most of it.
EXPORT_QUERIES = {
    "steps": """SELECT steps.* FROM steps JOIN games ON id = game_id
        WHERE user_id = :user_id ORDER BY game_id, revision""",
    **{table: f"SELECT * FROM {table} WHERE user_id = :user_id" for table in ("games", *_OWN_ROWS)},
    # As the boards show them: in the table, points are negated so that lower is always better.
    "scores": f"""SELECT guild_id, board, period, user_id, ABS(score) AS score,
            CASE board WHEN '{SPRINT}' THEN tiebreak % {PER_MISS}
                ELSE NULLIF(tiebreak, {NO_TIME}) END AS time_ms,
            achieved_at
        FROM scores WHERE user_id = :user_id AND {KEPT}""",
    # Only the mention: the rest would give away a race's puzzle or a round's answers.
    **{
        f"{table}.{column}": f"SELECT id, guild_id, {column} FROM {table} WHERE {column} = :user_id"
        for table, column in _MENTIONS
    },
}


async def forget(transaction: Transaction, user_id: int) -> None:
    """Remove every trace of who someone is. Their games lose their owner, and are deleted later."""
    statements = [
        """UPDATE races SET phase = 'called off'
           WHERE phase = 'lobby' AND (host_id = :user_id OR opponent_id = :user_id)""",
        "UPDATE racers SET user_id = :nobody WHERE user_id = :user_id AND status IS NOT NULL",
        "DELETE FROM cards WHERE subject_id IN (SELECT id FROM games WHERE user_id = :user_id)",
        """UPDATE challenges SET look_at = 0
           WHERE id IN (SELECT challenge_id FROM entries WHERE user_id = :user_id)""",
        "UPDATE games SET user_id = :nobody, status = 'erased' WHERE user_id = :user_id",
        *(f"DELETE FROM {table} WHERE user_id = :user_id" for table in _OWN_ROWS),
        *(f"UPDATE {t} SET {column} = NULL WHERE {column} = :user_id" for t, column in _MENTIONS),
    ]
    for sql in statements:
        await transaction.write(sql, user_id=user_id, nobody=-new_id())


async def count_steps(reader: Reader, user_id: int) -> int:
    sql = "SELECT COUNT(*) AS steps FROM steps JOIN games ON id = game_id WHERE user_id = :user_id"
    return int((await reader.fetch(sql, user_id=user_id))[0]["steps"])
