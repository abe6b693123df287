"""The post may do only what both the bot and the manager who sets it up are allowed to do.

Channels are named by mention, as Discord hides a channel's name from a bot that can't view it.
"""

import discord

from bot.cards import channel_mention, escape
from hanoi.language.formats import listed
from hanoi.language.text import tr


def why_not_post(channel: discord.TextChannel, manager: discord.Member) -> str | None:
    has = channel.permissions_for(channel.guild.me)
    name = channel_mention(channel.id)
    needed = {
        # Translators: a permission, as Discord names it in your language.
        tr("View Channel"): has.view_channel,
        # Translators: a permission, as Discord names it in your language.
        tr("Send Messages"): has.send_messages,
        # Translators: a permission, as Discord names it in your language.
        tr("Read Message History"): has.read_message_history,
    }
    if lacking := [permission for permission, is_granted in needed.items() if not is_granted]:
        return tr(
            "In {channel} the bot lacks {permissions}. "
            "Allow that in the channel's settings, and try again.",
            channel=name,
            permissions=listed(lacking),
        )
    if not channel.permissions_for(manager).send_messages:
        return tr(
            "You can't send messages in {channel}, so you can't have the bot post there.",
            channel=name,
        )
    return None


def why_not_ping(
    role: discord.Role, channel: discord.TextChannel, manager: discord.Member
) -> str | None:
    """The reason that the post may not ping a role in that channel, if there is one."""
    if role.is_default():
        return tr("Choose a role that members can join or leave, rather than everyone.")
    if role.mentionable:
        return None
    if not channel.permissions_for(channel.guild.me).mention_everyone:
        return tr(
            "The bot can't ping {role}. Let anyone mention that role, "
            "or allow the bot to Mention Everyone in that channel.",
            role=escape(role.name),
        )
    if not channel.permissions_for(manager).mention_everyone:
        return tr(
            "You can't ping {role} in {channel}, so you can't have the bot do it.",
            role=escape(role.name),
            channel=channel_mention(channel.id),
        )
    return None
