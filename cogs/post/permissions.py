"""The post may do only what both the bot and the manager who sets it up are allowed to do."""

import discord

from hanoi import HanoiError
from hanoi.language.formats import listed
from hanoi.language.text import tr, verbatim


def check_channel(channel: discord.TextChannel, manager: discord.Member) -> None:
    has = channel.permissions_for(channel.guild.me)
    name = verbatim(f"#{channel.name}")
    needed = {
        # Translators: a permission, as Discord names it in your language.
        tr("View Channel"): has.view_channel,
        # Translators: a permission, as Discord names it in your language.
        tr("Send Messages"): has.send_messages,
        # Translators: a permission, as Discord names it in your language.
        tr("Read Message History"): has.read_message_history,
    }
    if lacking := [permission for permission, is_granted in needed.items() if not is_granted]:
        raise HanoiError(
            tr(
                "In {channel} the bot lacks {permissions}. "
                "Allow that in the channel's settings, and try again.",
                channel=name,
                permissions=listed(lacking),
            )
        )
    if not channel.permissions_for(manager).send_messages:
        raise HanoiError(
            tr(
                "You can't send messages in {channel}, so you can't have the bot post there.",
                channel=name,
            )
        )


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
            role=verbatim(role.name),
        )
    if not channel.permissions_for(manager).mention_everyone:
        return tr(
            "You can't ping {role} in {channel}, so you can't have the bot do it.",
            role=verbatim(role.name),
            channel=verbatim(f"#{channel.name}"),
        )
    return None
