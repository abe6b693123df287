"""Posts a challenge's podium once its results are final, as its card has long scrolled away.

The store notes that a post is about to be sent. Whoever finds that note, after a crash or a lost
reply, first looks for the post in the channel.
"""

import logging
from datetime import UTC, datetime

import discord

from bot import clock, live
from bot.cards import GOLD, Card, escape
from bot.interactions import Client
from bot.services.challenge import closing, entering
from cogs.challenge.card import podium, task
from cogs.challenge.press import PressChallenge, Verb, button
from db import cards
from db import challenge as challenge_store
from db.cards import Place
from hanoi.contests.challenge import Challenge, Stage
from hanoi.contests.periods import MINUTE
from hanoi.language.text import tr

log = logging.getLogger(__name__)

_RATE_LIMIT_PAUSE_MS = 10 * MINUTE  # the span over which Discord counts refused requests


async def update_podium(client: Client, challenge: Challenge) -> bool:
    """Post it if it is due, or redraw the one that was posted. False means to try again later."""
    if challenge.stage is Stage.OVER:  # since then, someone may have been removed from it
        subject_id = closing.podium_id(challenge)
        return await live.update(client, subject_id, _drawing(client, challenge.id))
    if not await closing.is_podium_due(client.database, challenge, clock.now()):
        return True
    posted = None
    try:
        posted = await _post_once(client, challenge)
    except live.FAILURES as error:
        log.warning("The podium of challenge %d was not posted: %r", challenge.id, error)
        status = error.status if isinstance(error, discord.HTTPException) else None
        if status == 429 or isinstance(error, discord.RateLimited):
            await closing.put_off(client.database, challenge, clock.now() + _RATE_LIMIT_PAUSE_MS)
            return False
        if status is None or status >= 500:
            return False
    await closing.note_podium_done(client.database, challenge, posted)
    return True


def _drawing(client: Client, challenge_id: int) -> live.Draw:
    async def draw(_: int | None) -> Card:
        challenge = await entering.load(client.database, challenge_id)
        return Card(
            "## " + tr("Final results: {title}", title=escape(challenge.title)),
            task(challenge) + "\n",
            *podium(await challenge_store.entries(client.database, challenge_id)),
            [
                button(tr("Standings"), challenge, Verb.STANDINGS_ONLY),
                button(tr("My result"), challenge, Verb.MY_RESULT),
            ],
            "-# " + tr("My result has your review and the solution."),
            accent=GOLD,
        )

    return draw


async def _post_once(client: Client, challenge: Challenge) -> Place | None:
    """Returns where the post is, or None if there is nothing to post or nowhere to post it."""
    card = await cards.load(client.database, challenge.id)
    _, solved = await challenge_store.tally(client.database, challenge.id)
    if not (card and card.in_reach and solved):
        return None
    channel = client.get_partial_messageable(card.channel_id, guild_id=card.guild_id)
    permissions = _permissions_in(client, card.channel_id)
    message = None
    if challenge.stage is Stage.POSTING:
        if permissions and not permissions.read_message_history:
            return None  # Discord would send an empty history, and no post is better than two
        message = await _find_post(client, channel, challenge)
    if not message:
        language = await live.language_of(client, challenge.guild_id, challenge.id)
        results = await _drawing(client, challenge.id)(None)
        view, _ = results.render(as_text=True, language=language)
        await closing.note_podium_begun(client.database, challenge)
        # For a few minutes, Discord itself drops a repeat that has the same nonce.
        message = await channel.send(view=view, nonce=f"podium-{challenge.id:x}")
    now = clock.now()
    return card._replace(message_id=message.id, token=None, token_ends=now, shown_at=now)


def _permissions_in(client: Client, channel_id: int) -> discord.Permissions | None:
    """The bot's own, or None if the channel isn't known, as an archived thread isn't."""
    channel = client.get_channel(channel_id)
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return channel.permissions_for(channel.guild.me)
    return None


async def _find_post(
    client: Client, channel: discord.PartialMessageable, challenge: Challenge
) -> discord.Message | None:
    closed_at = datetime.fromtimestamp(challenge.deadline / 1000, UTC)
    # No other public message has this button.
    standings = PressChallenge(challenge.id, Verb.STANDINGS_ONLY).custom_id
    async for message in channel.history(limit=None, after=closed_at):
        if message.author == client.user:
            parts = discord.ui.LayoutView.from_message(message).walk_children()
            if any(getattr(part, "custom_id", None) == standings for part in parts):
                return message
    return None
