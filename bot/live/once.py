"""Sending a message exactly once, whatever crashes or gets no reply.

The sender first notes in the store that it is about to try. Whoever finds that note later passes
on its time, and the channel is then searched before anything is sent.

No request here has a timeout. Cancelling one while discord.py waits out a global rate limit would
block every later request of the bot's.
"""

from datetime import UTC, datetime
from hashlib import sha256

import discord

from bot.actions import Action
from bot.cards import Card
from hanoi.language.catalogues import ENGLISH
from hanoi.periods import MINUTE

_USUAL_PAUSE_MS = 10 * MINUTE  # the span over which Discord counts a bot's refused requests


async def send_once(
    client: discord.Client,
    channel_id: int,
    card: Card,
    *,
    marker: Action,
    tried_since: int | None,
    role_id: int | None = None,
) -> discord.Message | None:
    """The message, or None if it may have gone out and the bot can't look: none beats two.

    `marker` is the action of a button that is on this card, and on no other in the channel.
    """
    channel = client.get_partial_messageable(channel_id)
    if tried_since is not None:
        if _is_history_hidden(client, channel_id):
            return None
        after = datetime.fromtimestamp(tried_since / 1000, UTC)
        async for message in channel.history(limit=None, after=after):
            if message.author == client.user and _has_button(message, marker):
                return message
    roles = [discord.Object(role_id)] if role_id else []
    return await channel.send(
        view=card.render(as_text=True, language=card.language or ENGLISH)[0],
        allowed_mentions=discord.AllowedMentions(everyone=False, users=False, roles=roles),
        # For a few minutes, Discord itself drops a repeat, such as the library's own retry.
        nonce=sha256(f"{channel_id} {marker.custom_id}".encode()).hexdigest()[:25],
    )


def pause_after(rate_limit: discord.HTTPException) -> int:
    """How many milliseconds to wait after a 429."""
    try:
        return round(float(rate_limit.response.headers["Retry-After"]) * 1000)
    except (AttributeError, KeyError, ValueError):
        return _USUAL_PAUSE_MS


def _has_button(message: discord.Message, action: Action) -> bool:
    parts = discord.ui.LayoutView.from_message(message).walk_children()
    return any(getattr(part, "custom_id", None) == action.custom_id for part in parts)


def _is_history_hidden(client: discord.Client, channel_id: int) -> bool:
    """Whether looking would prove nothing.

    Discord doesn't refuse a bot that lacks Read Message History. It sends an empty history.
    """
    channel = client.get_channel(channel_id)
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return False  # as for an archived thread, which isn't cached
    has = channel.permissions_for(channel.guild.me)
    return has.view_channel and not has.read_message_history  # one that it can't see is refused
