"""Sends each post once: claim it in the store, send it, and note that it is done.

A claim lapses if its sender dies. Whoever takes it over first looks in the channel, as the post
may have gone out just before.

Requests here are never given a timeout. Cancelling one while discord.py waits out a global rate
limit would block every later request of the bot's, so a slow sender renews its claim instead.
"""

import asyncio
import logging
from contextlib import suppress

import discord

from bot import clock, languages, live, lost_replies
from bot.interactions import Client
from bot.services import post as post_service
from cogs.post.card import PlayFromPost, post_card
from db.engine.database import StoreUnavailable
from db.post import Claim, Off, Setting

log = logging.getLogger(__name__)

_RENEW_SECONDS = post_service.HOLD_SECONDS / 3
_CLOCK_SKEW_MS = 10_000
_USUAL_PAUSE_SECONDS = 600  # the span over which Discord counts a bot's refused requests
_LASTING_REFUSALS = {
    **dict.fromkeys([10003, 10004], Off.CHANNEL_GONE),
    **dict.fromkeys([50001, 50013], Off.NO_PERMISSION),
}


async def post_if_due(client: Client, guild_id: int) -> None:
    try:
        if not (claim := await post_service.claim(client.database, guild_id, clock.now())):
            return
        renewing = asyncio.create_task(_keep_renewing(client, claim))
        try:
            await _post_once(client, claim)
        except discord.HTTPException as refusal:
            await _note_refusal(client, claim, refusal)
        finally:
            renewing.cancel()
    except live.FAILURES as error:
        log.warning("Server %d's post is put off for a minute: %r", guild_id, error)


def role_to_ping(client: Client, setting: Setting) -> int | None:
    """The post's role, unless it has been deleted."""
    guild = client.get_guild(setting.guild_id)
    is_deleted = guild and not guild.unavailable and not guild.get_role(setting.role_id or 0)
    return None if is_deleted else setting.role_id


async def _keep_renewing(client: Client, claim: Claim) -> None:
    while True:
        await asyncio.sleep(_RENEW_SECONDS)
        with suppress(StoreUnavailable):
            await post_service.renew(client.database, claim, clock.now())


async def _post_once(client: Client, claim: Claim) -> None:
    if claim.first_tried_at is None:
        await _send(client, claim)
    elif lost_replies.is_history_hidden(client, claim.setting.channel_id):
        log.warning(
            "Server %d's post may have gone out, and is not sent again today: "
            "the bot can't check without Read Message History",
            claim.setting.guild_id,
        )
        await post_service.skip_day(client.database, claim)
        return
    elif not await _is_in_channel(client, claim, since=claim.first_tried_at):
        await _send(client, claim)
    await post_service.note_sent(client.database, claim)


async def _note_refusal(client: Client, claim: Claim, refusal: discord.HTTPException) -> None:
    guild_id = claim.setting.guild_id
    log.warning("Server %d's post was refused: %s", guild_id, refusal)
    if refusal.status == 429:
        await post_service.note_rate_limit(
            client.database, claim, until=clock.now() + _retry_after_ms(refusal)
        )
    elif because := _LASTING_REFUSALS.get(refusal.code):
        await post_service.note_lasting_refusal(client.database, claim, because)
        client.dispatch("post_turned_off", guild_id)
    elif refusal.status < 500:  # the same post would only be refused again
        await post_service.skip_day(client.database, claim)


def _retry_after_ms(refusal: discord.HTTPException) -> int:
    try:
        return round(float(refusal.response.headers["Retry-After"]) * 1000)
    except (KeyError, ValueError):
        return _USUAL_PAUSE_SECONDS * 1000


async def _is_in_channel(client: Client, claim: Claim, since: int) -> bool:
    play, channel_id = PlayFromPost(claim.day.toordinal()), claim.setting.channel_id
    return bool(await lost_replies.find_sent(client, channel_id, play, since - _CLOCK_SKEW_MS))


async def _send(client: Client, claim: Claim) -> None:
    setting = claim.setting
    channel_id, role_id = setting.channel_id, role_to_ping(client, setting)
    card = post_card(await post_service.gather(client.database, client.workers, claim), role_id)
    roles = [discord.Object(role_id)] if role_id else []
    language = await languages.shared_language(client, setting.guild_id, setting.language)
    await client.get_partial_messageable(channel_id).send(
        view=card.render(as_text=True, language=language)[0],
        allowed_mentions=discord.AllowedMentions(everyone=False, users=False, roles=roles),
        # For a few minutes, Discord itself drops a repeat, such as the library's own retry.
        nonce=f"{channel_id:x}-{claim.day.toordinal():x}",
    )
