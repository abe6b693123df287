"""Makes each post once: claim it in the store, send it, and note that it is done.

A claim that is never finished lapses. Whoever takes it over first looks in the channel, as the
post may have gone out just before its sender died.
"""

import asyncio
import json
import logging
from datetime import UTC, datetime

import discord

from bot import clock, live
from bot.interactions import Client
from bot.services import post as post_service
from cogs.post.card import PlayFromPost, post_card
from db import post as post_store
from db.post import Claim, Off

log = logging.getLogger(__name__)

_POSTS_PER_SECOND = 25  # over all processes, and half of what Discord allows the whole bot
_AT_ONCE = 25
_SEND_SECONDS = (
    post_service.HOLD_SECONDS - 15
)  # so that a sender has stopped before its claim lapses
_CLOCK_SKEW_SECONDS = 10
_LASTING_REFUSALS = {
    **dict.fromkeys([10003, 10004], Off.CHANNEL_GONE),
    **dict.fromkeys([50001, 50013], Off.NO_PERMISSION),
}


async def post_all_due(client: Client) -> None:
    share = len(client.shard_ids) / (client.shard_count or 1) if client.shard_ids else 1
    room = asyncio.Semaphore(_AT_ONCE)
    async with asyncio.TaskGroup() as sending:
        for guild_id in filter(client.serves, await post_service.due(client.database, clock.now())):
            await room.acquire()
            task = sending.create_task(post_if_due(client, guild_id))
            task.add_done_callback(lambda _: room.release())
            await asyncio.sleep(1 / (_POSTS_PER_SECOND * share))


async def post_if_due(client: Client, guild_id: int) -> None:
    try:
        if claim := await post_service.claim(client.database, guild_id, clock.now()):
            async with asyncio.timeout(_SEND_SECONDS):
                await _make(client, claim)
    except live.FAILURES as error:
        log.warning("Server %d's post is put off for a minute: %r", guild_id, error)


async def _make(client: Client, claim: Claim) -> None:
    guild_id = claim.setting.guild_id
    try:
        if not await _is_in_channel(client, claim):
            await _send(client, claim)
    except discord.HTTPException as refusal:
        if refusal.status == 429 or refusal.status >= 500:
            raise
        # Asking again would only count towards Discord's limit on invalid requests.
        log.warning("Server %d's post was refused: %s", guild_id, refusal)
        if because := _LASTING_REFUSALS.get(refusal.code):
            await post_store.turn_off(client.database, guild_id, because)
            return
    await post_store.mark_done(client.database, claim)


async def _is_in_channel(client: Client, claim: Claim) -> bool:
    if claim.first_tried_at is None:
        return False
    since = datetime.fromtimestamp(claim.first_tried_at / 1000 - _CLOCK_SKEW_SECONDS, UTC)
    after = discord.utils.time_snowflake(since)
    messages = await client.http.logs_from(claim.setting.channel_id, 100, after=after)
    button = json.dumps(PlayFromPost(claim.day.toordinal()).custom_id)
    ours = (
        each for each in messages if client.user and int(each["author"]["id"]) == client.user.id
    )
    return any(button in json.dumps(each.get("components")) for each in ours)


async def _send(client: Client, claim: Claim) -> None:
    guild_id, channel_id, _, role_id, _ = claim.setting
    card = post_card(
        await post_service.gather(client.database, client.workers, guild_id, claim.day), role_id
    )
    roles = [discord.Object(role_id)] if role_id else []
    await client.get_partial_messageable(channel_id).send(
        view=card.render(as_text=True)[0],
        allowed_mentions=discord.AllowedMentions(everyone=False, users=False, roles=roles),
        # For a few minutes, Discord itself drops a repeat, such as the library's own retry.
        nonce=f"{channel_id:x}-{claim.day.toordinal():x}",
    )
