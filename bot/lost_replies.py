"""Finding out whether a message went out, after a crash or a reply that never came."""

from datetime import UTC, datetime

import discord

from bot.actions import Action


def is_history_hidden(client: discord.Client, channel_id: int) -> bool:
    """Whether looking would prove nothing.

    Discord doesn't refuse a bot that lacks Read Message History. It sends an empty history.
    """
    channel = client.get_channel(channel_id)
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return False  # as for an archived thread, which isn't cached
    has = channel.permissions_for(channel.guild.me)
    return has.view_channel and not has.read_message_history  # one that it can't see is refused


async def find_sent(
    client: discord.Client, channel_id: int, with_button: Action, since: int
) -> discord.Message | None:
    """The bot's first message since that time which has a button for this action."""
    channel, wanted = client.get_partial_messageable(channel_id), with_button.custom_id
    async for message in channel.history(
        limit=None, after=datetime.fromtimestamp(since / 1000, UTC)
    ):
        if message.author == client.user:
            parts = discord.ui.LayoutView.from_message(message).walk_children()
            if any(getattr(part, "custom_id", None) == wanted for part in parts):
                return message
    return None
