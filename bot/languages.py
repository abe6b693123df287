"""Which language a card is in: its one reader's, or the server's if it is everyone's."""

from bot.interactions import Client, Interaction
from db import players, servers
from db.engine.database import StoreUnavailable
from db.players import Preferences
from hanoi.language.catalogues import language_for


async def preferences_of(interaction: Interaction) -> Preferences:
    try:
        return await players.preferences_of(interaction.client.database, interaction.user.id)
    except StoreUnavailable:
        return Preferences()  # the usual ones are better than no answer


async def own_language(interaction: Interaction, known: Preferences | None = None) -> str:
    """The person's setting, or else their Discord language."""
    preferences = known or await preferences_of(interaction)
    return language_for(preferences.language or interaction.locale.value)


async def shared_language(client: Client, guild_id: int, starters: str) -> str:
    """A manager's setting, else a Community server's own, else that of whoever started the card."""
    if chosen := await servers.language_of(client.database, guild_id):
        return language_for(chosen)
    guild = client.get_guild(guild_id)
    if guild and "COMMUNITY" in guild.features:  # any other says en-US, having no way to choose
        return language_for(guild.preferred_locale.value)
    return starters


async def language_for_everyone(interaction: Interaction) -> str:
    """For a card that this interaction starts."""
    starters = await own_language(interaction)
    return await shared_language(interaction.client, interaction.guild_id or 0, starters)
