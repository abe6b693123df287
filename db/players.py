"""Players' settings, their last-known names, and the servers that they play in."""

from typing import NamedTuple

from db.engine.database import Database, Reader, Writer, insert


class Player(NamedTuple):
    """Someone acting in a server, or outside servers."""

    user_id: int
    guild_id: int
    name: str
    ranked: bool  # whether that server has the bot, and so has boards
    username: str = ""  # unique on Discord, as `name` isn't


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
        """ON CONFLICT (user_id, guild_id)
           DO UPDATE SET name = excluded.name, username = excluded.username""",
        user_id=player.user_id,
        guild_id=player.guild_id,
        name=player.name,
        username=player.username,
    )


async def correct_name(database: Database, player: Player) -> None:
    """Bring a stored name up to date, without storing one that isn't there."""
    outdated = """user_id = :user_id AND guild_id = :guild_id
        AND (name <> :name OR username <> :username)"""
    if await database.fetch(f"SELECT 1 FROM names WHERE {outdated}", **player._asdict()):
        sql = f"UPDATE names SET name = :name, username = :username WHERE {outdated}"
        await database.write(sql, **player._asdict())


async def usernames_in(reader: Reader, guild_id: int) -> dict[int, str]:
    sql = "SELECT user_id, username FROM names WHERE guild_id = :guild_id"
    return {row["user_id"]: row["username"] for row in await reader.fetch(sql, guild_id=guild_id)}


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


class Membership(NamedTuple):
    removed_at: int | None  # when a manager took the player off the boards, if they are off them


async def membership(reader: Reader, guild_id: int, user_id: int) -> Membership | None:
    sql = "SELECT removed_at FROM daily_servers WHERE user_id = :user_id AND guild_id = :guild_id"
    rows = await reader.fetch(sql, user_id=user_id, guild_id=guild_id)
    return Membership(**rows[0]) if rows else None


async def enter_server(writer: Writer, player: Player, now: int) -> None:
    await insert(
        writer,
        "daily_servers",
        "ON CONFLICT (user_id, guild_id) DO UPDATE SET opened_at = :opened_at, removed_at = NULL",
        user_id=player.user_id,
        guild_id=player.guild_id,
        opened_at=now,
    )


async def leave_server(writer: Writer, guild_id: int, user_id: int, now: int) -> None:
    await writer.write(
        """UPDATE daily_servers SET removed_at = :now
           WHERE user_id = :user_id AND guild_id = :guild_id""",
        user_id=user_id,
        guild_id=guild_id,
        now=now,
    )


async def servers_of(reader: Reader, user_id: int) -> list[int]:
    """The servers whose boards show the results that follow this player everywhere."""
    sql = "SELECT guild_id FROM daily_servers WHERE user_id = :user_id AND removed_at IS NULL"
    return [row["guild_id"] for row in await reader.fetch(sql, user_id=user_id)]
