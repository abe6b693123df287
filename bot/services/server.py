"""A server's own settings."""

from bot.services.visit import Visit
from db import servers


async def set_language(visit: Visit, language: str | None) -> None:
    """Set the language of the cards that are everyone's. None leaves it to be chosen for each."""
    await servers.set_language(visit.database, visit.guild_id, language)
