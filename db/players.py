"""Players' settings and last-known names."""

from typing import NamedTuple

from db.engine.database import Database, Reader, Writer, insert


class Player(NamedTuple):
    """Someone acting in a server, or outside servers."""

    user_id: int
    guild_id: int
    name: str
    ranked: bool  # whether that server has the bot, and so has boards


async def remember_name(writer: Writer, player: Player) -> None:
    await insert(
        writer,
        "names",
        "ON CONFLICT (user_id, guild_id) DO UPDATE SET name = excluded.name",
        user_id=player.user_id,
        guild_id=player.guild_id,
        name=player.name,
    )


async def correct_name(database: Database, player: Player) -> None:
    """Bring a stored name up to date, without storing one that isn't there."""
    outdated = "user_id = :user_id AND guild_id = :guild_id AND name <> :name"
    if await database.fetch(f"SELECT 1 FROM names WHERE {outdated}", **player._asdict()):
        await database.write(f"UPDATE names SET name = :name WHERE {outdated}", **player._asdict())


async def prefers_text(reader: Reader, user_id: int) -> bool:
    sql = "SELECT 1 FROM players WHERE user_id = :user_id AND style = 'text'"
    return bool(await reader.fetch(sql, user_id=user_id))


async def set_style(writer: Writer, user_id: int, style: str) -> None:
    on_conflict = "ON CONFLICT (user_id) DO UPDATE SET style = excluded.style"
    await insert(writer, "players", on_conflict, user_id=user_id, style=style)
