"""Sends each post once: claim it in the store, send it, and note that it is done.

A claim lapses if its sender dies, and a slow sender renews it.
"""

import asyncio
import logging
from contextlib import suppress

import discord

from bot import clock
from bot.interactions import Client, shared_language
from bot.live.cards import FAILURES
from bot.live.once import pause_after, send_once
from cogs.post import service, store
from cogs.post.cards import PlayFromPost, post_card
from cogs.post.store import Claim, Off, Setting
from db.engine.database import StoreUnavailable

log = logging.getLogger(__name__)

_RENEW_SECONDS = service.HOLD_SECONDS / 3
_CLOCK_SKEW_MS = 10_000
_LASTING_REFUSALS = {
    **dict.fromkeys([10003, 10004], Off.CHANNEL_GONE),
    **dict.fromkeys([50001, 50013], Off.NO_PERMISSION),
}


async def post_if_due(client: Client, guild_id: int) -> None:
    try:
        if not (claim := await service.claim(client.database, guild_id, clock.now())):
            return
        renewing = asyncio.create_task(_keep_renewing(client, claim))
        try:
            await _post_once(client, claim)
        except discord.HTTPException as refusal:
            await _note_refusal(client, claim, refusal)
        finally:
            renewing.cancel()
    except FAILURES as error:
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
            await service.renew(client.database, claim, clock.now())


async def _post_once(client: Client, claim: Claim) -> None:
    setting, role_id = claim.setting, role_to_ping(client, claim.setting)
    post = await service.gather(client.database, client.workers, claim, clock.now())
    card = post_card(post, role_id)
    card.language = await shared_language(client, setting.guild_id, setting.language)
    sent = await send_once(
        client,
        setting.channel_id,
        card,
        marker=PlayFromPost(claim.day.toordinal()),
        tried_since=claim.claimed_at - _CLOCK_SKEW_MS if claim.is_retry else None,
        role_id=role_id,
    )
    if not sent:
        log.warning(
            "Server %d's post may have gone out, and is not sent again today: "
            "the bot can't check without Read Message History",
            setting.guild_id,
        )
    await store.mark_done(
        client.database, claim, crowned=service.season_to_crown(claim) if sent else 0
    )


async def _note_refusal(client: Client, claim: Claim, refusal: discord.HTTPException) -> None:
    guild_id = claim.setting.guild_id
    log.warning("Server %d's post was refused: %s", guild_id, refusal)
    if refusal.status == 429:
        # Every server's post is held back, as Discord counts the refusals against the whole bot.
        await store.pause_all(client.database, claim, clock.now() + pause_after(refusal))
    elif because := _LASTING_REFUSALS.get(refusal.code):
        await store.turn_off(client.database, guild_id, because, untold=True)
        client.dispatch("post_turned_off", guild_id)
    elif refusal.status < 500:  # the same post would only be refused again
        await store.mark_done(client.database, claim)
