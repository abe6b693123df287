"""Who is acting, where and when."""

from typing import TYPE_CHECKING

import discord

from db.engine.database import NO_SERVER
from db.games import Moment
from db.players import Player
from hanoi import HanoiError

if TYPE_CHECKING:
    from bot.client import HanoiBot  # noqa: F401

Interaction = discord.Interaction["HanoiBot"]


def player_of(interaction: Interaction) -> Player:
    guild_id = interaction.guild_id or NO_SERVER
    # A user-installed app is also used in servers that don't have the bot.
    has_bot = interaction.is_guild_integration() or bool(interaction.client.get_guild(guild_id))
    return Player(interaction.user.id, guild_id, interaction.user.display_name, has_bot)


def moment_of(interaction: Interaction) -> Moment:
    """Discord's own timestamp, so that the bot's delays never count against a player."""
    return Moment(round(interaction.created_at.timestamp() * 1000), interaction.id)


def ranked_server(interaction: Interaction) -> int:
    player = player_of(interaction)
    if not player.ranked:
        raise HanoiError(
            "Leaderboards are kept only in servers that have the bot. "
            "/hanoi stats shows your own record anywhere."
        )
    return player.guild_id


def on_private_card(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral
