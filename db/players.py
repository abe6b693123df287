"""Players' settings and last-known names."""

from typing import NamedTuple

from db.engine.database import Database, Reader, Writer, insert


class Player(NamedTuple):
    """Someone acting in a server, or outside servers."""

    user_id: int
    guild_id: int
    name: str
    ranked: bool  # whether that server has the bot, and so has boards


class Preferences(NamedTuple):
    style: str = "picture"
    language: str | None = None  # None follows their Discord language

    @property
    def prefers_text(self) -> bool:
        return self.style == "text"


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


async def preferences_of(reader: Reader, user_id: int) -> Preferences:
    sql = "SELECT style, language FROM players WHERE user_id = :user_id"
    rows = await reader.fetch(sql, user_id=user_id)
    return Preferences(**rows[0]) if rows else Preferences()


async def set_style(writer: Writer, user_id: int, style: str) -> None:
    on_conflict = "ON CONFLICT (user_id) DO UPDATE SET style = excluded.style"
    await insert(writer, "players", on_conflict, user_id=user_id, style=style)


async def set_language(writer: Writer, user_id: int, language: str | None) -> None:
    on_conflict = "ON CONFLICT (user_id) DO UPDATE SET language = excluded.language"
    await insert(
        writer, "players", on_conflict, user_id=user_id, **Preferences(language=language)._asdict()
    )
