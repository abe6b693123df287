"""Exporting and deleting everything that is stored about one person."""

from db.engine.database import Database, Row

# Tables whose rows belong to the person in their user_id column.
_OWN_ROWS = (
    "players",
    "names",
    "games",
    "scores",
    "trivia_answers",
    "trivia_asked",
    "trivia_scored",
    "daily_servers",
    "racers",
)
# Rows that are shared with others, and stay without the mention.
_MENTIONS = (("trivia_rounds", "starter_id"), ("races", "host_id"), ("races", "opponent_id"))


async def export(database: Database, user_id: int) -> dict[str, list[Row]]:
    queries = {table: f"SELECT * FROM {table} WHERE user_id = :user_id" for table in _OWN_ROWS}
    queries["steps"] = """SELECT steps.* FROM steps JOIN games ON id = game_id
        WHERE user_id = :user_id ORDER BY game_id, revision"""
    for table, column in _MENTIONS:
        # Only the mention: the rest would give away a race's puzzle or a round's answers.
        queries[f"{table}.{column}"] = (
            f"SELECT id, guild_id, {column} FROM {table} WHERE {column} = :user_id"
        )
    async with database.snapshot() as snapshot:
        return {name: await snapshot.fetch(sql, user_id=user_id) for name, sql in queries.items()}


async def erase(database: Database, user_id: int) -> None:
    async with database.transaction() as transaction:
        await transaction.fetch(
            """UPDATE races SET phase = 'called off'
               WHERE phase = 'lobby' AND :user_id IN (host_id, opponent_id)""",
            user_id=user_id,
        )
        for table in _OWN_ROWS:
            await transaction.fetch(
                f"DELETE FROM {table} WHERE user_id = :user_id", user_id=user_id
            )
        for table, column in _MENTIONS:
            sql = f"UPDATE {table} SET {column} = NULL WHERE {column} = :user_id"
            await transaction.fetch(sql, user_id=user_id)
