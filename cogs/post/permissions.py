"""The post may do only what both the bot and the manager who sets it up are allowed to do."""

import discord

from hanoi import HanoiError
from hanoi.wording import listed


def check_channel(channel: discord.TextChannel, manager: discord.Member) -> None:
    has = channel.permissions_for(channel.guild.me)
    needed = {
        "View Channel": has.view_channel,
        "Send Messages": has.send_messages,
        "Read Message History": has.read_message_history,
    }
    if lacking := [name for name, is_granted in needed.items() if not is_granted]:
        raise HanoiError(
            f"In #{channel.name} the bot lacks {listed(lacking)}. "
            "Allow that in the channel's settings, and try again."
        )
    if not channel.permissions_for(manager).send_messages:
        raise HanoiError(
            f"You can't send messages in #{channel.name}, so you can't have the bot post there."
        )


def why_not_ping(
    role: discord.Role, channel: discord.TextChannel, manager: discord.Member
) -> str | None:
    """The reason that the post may not ping a role in that channel, if there is one."""
    if role.is_default():
        return "Choose a role that members can join or leave, rather than everyone."
    if role.mentionable:
        return None
    if not channel.permissions_for(channel.guild.me).mention_everyone:
        return (
            f"The bot can't ping {role.name}. Let anyone mention that role, "
            "or allow the bot to Mention Everyone in that channel."
        )
    if not channel.permissions_for(manager).mention_everyone:
        return f"You can't ping {role.name} in #{channel.name}, so you can't have the bot do it."
    return None
