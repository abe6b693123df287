"""Who is acting, where and when."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.jobs.workers import Workers
from bot.services.visit import Visit
from db.engine.database import NO_SERVER, Database
from db.games import Moment
from db.players import Player
from hanoi import HanoiError
from hanoi.language.text import tr


class Client(commands.AutoShardedBot):
    """What a cog finds in `interaction.client`."""

    database: Database
    workers: Workers
    hanoi: app_commands.Group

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
    return Player(interaction.user.id, guild_id, interaction.user.display_name, has_bot)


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


def may_post(interaction: Interaction) -> bool:
    """Whether the person could send a message of their own in this channel."""
    if interaction.guild_id is None:
        return True
    if isinstance(interaction.channel, discord.Thread):
        return interaction.permissions.send_messages_in_threads
    return interaction.permissions.send_messages


def is_forced_private(interaction: Interaction) -> bool:
    """Whether Discord will show the answer to its asker alone, whatever the bot asks for."""
    is_visitor = interaction.guild_id is not None and not player_of(interaction).ranked
    return is_visitor and not interaction.permissions.use_external_apps
