"""Who is acting, where, when and in which language."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.jobs.workers import Workers
from bot.visit import Visit
from db import players, servers
from db.engine.database import NO_SERVER, Database, StoreUnavailable
from db.games import Moment
from db.players import Player, Preferences
from hanoi import HanoiError
from hanoi.language.catalogues import language_for
from hanoi.language.text import tr

DOUBLED_WITHIN_MS = 2000


class Client(commands.AutoShardedBot):
    """What a cog finds in `interaction.client`."""

    database: Database
    workers: Workers
    hanoi: app_commands.Group
    admin: app_commands.Group

    def serves(self, guild_id: int) -> bool:
        """Whether this process has the shard that a server is on."""
        return not self.shard_ids or (guild_id >> 22) % (self.shard_count or 1) in self.shard_ids


Interaction = discord.Interaction[Client]


def visit_of(interaction: Interaction) -> Visit:
    client = interaction.client
    # Discord's own timestamp, so that the bot's delays never count against a player.
    moment = Moment(round(interaction.created_at.timestamp() * 1000), interaction.id)
    return Visit(player_of(interaction), moment, client.database, client.workers)


def player_of(interaction: Interaction) -> Player:
    guild_id = interaction.guild_id or NO_SERVER
    # A user-installed app is also used in servers that don't have the bot.
    has_bot = interaction.is_guild_integration() or bool(interaction.client.get_guild(guild_id))
    user = interaction.user
    return Player(user.id, guild_id, user.display_name, has_bot, user.name)


def ranked_visit(interaction: Interaction) -> Visit:
    """As `visit_of`, but refused outside a server that has the bot."""
    visit = visit_of(interaction)
    if not visit.player.ranked:
        raise HanoiError(
            tr(
                "Leaderboards and challenges are kept only in servers that have the bot. "
                "/hanoi stats shows your own record anywhere."
            )
        )
    return visit


def managers_visit(interaction: Interaction) -> Visit:
    """Discord ignores permissions on subcommands, so each command and click is checked here."""
    visit = ranked_visit(interaction)
    if not (interaction.permissions.manage_guild or interaction.permissions.administrator):
        raise HanoiError(tr("That needs the Manage Server permission."))
    return visit


def on_private_card(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def may_post(interaction: Interaction, permissions: discord.Permissions | None = None) -> bool:
    """Whether the person, or whoever has these permissions, could send a message here."""
    if interaction.guild_id is None:
        return True
    has = interaction.permissions if permissions is None else permissions
    is_thread = isinstance(interaction.channel, discord.Thread)
    return has.send_messages_in_threads if is_thread else has.send_messages


def is_forced_private(interaction: Interaction) -> bool:
    """Whether Discord will show the answer to its asker alone, whatever the bot asks for."""
    is_visitor = interaction.guild_id is not None and not player_of(interaction).ranked
    return is_visitor and not interaction.permissions.use_external_apps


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


def is_doubled(interaction: Interaction, first_tap_at: int) -> bool:
    """Whether this is the second half of a doubled tap, which lands on the redrawn card.

    Only its timing gives it away. That is Discord's, however late either tap is handled.
    """
    return abs(visit_of(interaction).now - first_tap_at) < DOUBLED_WITHIN_MS
