"""Posts a challenge's podium once its results are final, as its card has long scrolled away.

The store notes that a post is about to be sent. Whoever finds that note, after a crash or a lost
reply, first looks for the post in the channel.
"""

import logging

import discord

from bot import clock, live, lost_replies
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
    message = None
    if challenge.stage is Stage.POSTING:
        if lost_replies.is_history_hidden(client, card.channel_id):
            return None  # no post is better than two
        standings = PressChallenge(challenge.id, Verb.STANDINGS_ONLY)  # on no other public message
        message = await lost_replies.find_sent(client, channel.id, standings, challenge.deadline)
    if not message:
        language = await live.language_of(client, challenge.guild_id, challenge.id)
        results = await _drawing(client, challenge.id)(None)
        view, _ = results.render(as_text=True, language=language)
        await closing.note_podium_begun(client.database, challenge)
        # For a few minutes, Discord itself drops a repeat that has the same nonce.
        message = await channel.send(view=view, nonce=f"podium-{challenge.id:x}")
    now = clock.now()
    return card._replace(message_id=message.id, token=None, token_ends=now, shown_at=now)
