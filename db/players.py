"""Players' settings and last-known names."""

from typing import NamedTuple

from db.engine.database import Database, Reader, Transaction


class Player(NamedTuple):
    """Someone acting in a server, or outside servers."""

    user_id: int
    guild_id: int
    name: str
    ranked: bool  # whether that server has the bot, and so has boards


async def remember_name(transaction: Transaction, player: Player) -> None:
    await transaction.fetch(
        """INSERT INTO names VALUES (:user_id, :guild_id, :name)
           ON CONFLICT (user_id, guild_id) DO UPDATE SET name = excluded.name""",
        **player._asdict(),
    )


async def prefers_text(reader: Reader, user_id: int) -> bool:
    sql = "SELECT 1 FROM players WHERE user_id = :user_id AND style = 'text'"
    return bool(await reader.fetch(sql, user_id=user_id))


async def set_style(database: Database, user_id: int, style: str) -> None:
    await database.write(
        """INSERT INTO players VALUES (:user_id, :style)
           ON CONFLICT (user_id) DO UPDATE SET style = excluded.style""",
        user_id=user_id,
        style=style,
    )
