"""A server's settings."""

from db.engine.database import Reader, Writer, insert


async def language_of(reader: Reader, guild_id: int) -> str | None:
    rows = await reader.fetch("SELECT language FROM servers WHERE guild_id = :id", id=guild_id)
    return next((row["language"] for row in rows), None)


async def set_language(writer: Writer, guild_id: int, language: str | None) -> None:
    on_conflict = "ON CONFLICT (guild_id) DO UPDATE SET language = excluded.language"
    await insert(writer, "servers", on_conflict, guild_id=guild_id, language=language)
