"""Public cards that the bot keeps up to date. A subject, such as a race, has one live card.

A card is edited through its channel where the bot can see that. Elsewhere it is edited with the
token of its latest interaction, which lasts 15 minutes.
"""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiohttp
import discord
from discord.http import Route, handle_message_parameters

from bot import clock, replies
from bot.cards import GREY, Card
from bot.interactions import Client, Interaction, on_private_card, visit_of
from bot.jobs.memo import Locks
from db import cards
from db.cards import Place
from db.engine.database import NO_SERVER, StoreUnavailable
from hanoi import HanoiError
from hanoi.contests import periods

log = logging.getLogger(__name__)

# Draws a subject as it now stands. It is given the time after which only a click will update it.
Draw = Callable[[int | None], Awaitable[Card]]

TOKEN_MS = 14 * periods.MINUTE
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, StoreUnavailable, HanoiError)
_PROGRESS_REST_MS = 5000  # keeps clear of the channel's rate limit

_editing = Locks()  # so that an older drawing can't land on top of a newer one


async def post(interaction: Interaction, subject_id: int, draw: Draw) -> None:
    """Answer with a new card, which becomes the live one."""
    async with _editing[subject_id]:
        place = _place_of(interaction, subject_id)
        sent = await replies.send(interaction, await draw(_stale_after(place)))
        place = _place_sent(interaction, subject_id, sent)
        older = await cards.load(interaction.client.database, subject_id)
        await _adopt(interaction.client, place, older)


async def redraw_clicked(interaction: Interaction, subject_id: int, draw: Draw) -> None:
    """Answer by redrawing the card that was clicked. A public one becomes the live one."""
    if on_private_card(interaction):
        await replies.edit(interaction, await draw(None))
        await update(interaction.client, subject_id, draw)
        return
    async with _editing[subject_id]:
        place = _place_of(interaction, subject_id)
        older = await cards.load(interaction.client.database, subject_id)
        if older and older.message_id == place.message_id:
            place = place._replace(in_reach=place.in_reach and older.in_reach)
        await replies.edit(interaction, await draw(_stale_after(place)))
        await _adopt(interaction.client, place, older)


async def update(client: Client, subject_id: int, draw: Draw, *, urgent: bool = True) -> None:
    """Redraw the live card. News that isn't urgent is skipped if the card changed a moment ago."""
    if not urgent and _editing[subject_id].locked():
        return
    try:
        async with _editing[subject_id]:
            place, now = await cards.load(client.database, subject_id), clock.now()
            if not place or not (urgent or now >= place.shown_at + _PROGRESS_REST_MS):
                return
            if place := await _edit(client, place, draw):
                await cards.store(client.database, place._replace(shown_at=now))
            else:
                await cards.forget(client.database, subject_id)
    except FAILURES as error:
        log.warning("The card of %d was not updated: %s", subject_id, error)


async def keep_track(
    interaction: Interaction, subject_id: int, sent: replies.Sent, *, delete_older: bool
) -> None:
    """Note where a subject's newest card is, and perhaps delete its last in that channel."""
    client, place = interaction.client, _place_sent(interaction, subject_id, sent)
    try:
        async with _editing[subject_id]:
            older = await cards.load(client.database, subject_id) if delete_older else None
            await cards.store(client.database, place)
        if older and older.channel_id == place.channel_id and older.can_be_changed(clock.now()):
            with suppress(discord.NotFound):
                await client.http.request(_route_to(client, older, "DELETE"))
    except FAILURES as error:
        log.warning("The older card of %d was left as it was: %s", subject_id, error)


def _place_sent(interaction: Interaction, subject_id: int, sent: replies.Sent) -> Place:
    token = interaction.token if sent.is_original else None
    return _place_of(interaction, subject_id)._replace(message_id=sent.message_id, token=token)


def _place_of(interaction: Interaction, subject_id: int) -> Place:
    visit = visit_of(interaction)
    return Place(
        subject_id=subject_id,
        guild_id=visit.guild_id,
        channel_id=interaction.channel_id or 0,
        message_id=interaction.message.id if interaction.message else 0,
        in_reach=visit.player.ranked and interaction.app_permissions.view_channel,
        token=interaction.token,
        token_ends=visit.now + TOKEN_MS,
        shown_at=visit.now,
    )


def _link_to(place: Place) -> str:
    server = "@me" if place.guild_id == NO_SERVER else place.guild_id
    return f"https://discord.com/channels/{server}/{place.channel_id}/{place.message_id}"


def _stale_after(place: Place) -> int | None:
    return None if place.in_reach else place.token_ends


async def _adopt(client: Client, place: Place, older: Place | None) -> None:
    async def pointer(_: int | None) -> Card:
        return Card(f"This card has [moved]({_link_to(place)}).", accent=GREY)

    try:
        await cards.store(client.database, place)
        if older and older.message_id != place.message_id:
            await _edit(client, older, pointer)
    except FAILURES as error:
        log.warning("The older card of %d was left as it was: %s", place.subject_id, error)


async def _edit(client: Client, place: Place, draw: Draw) -> Place | None:
    """Returns the place as it is now known to be, or None if its message has been deleted."""
    if not place.can_be_changed(clock.now()):
        return place
    view, files = (await draw(_stale_after(place))).render(as_text=False)
    route, nobody = _route_to(client, place, "PATCH"), discord.AllowedMentions.none()
    try:
        with handle_message_parameters(
            view=view, attachments=files, allowed_mentions=nobody
        ) as body:
            await client.http.request(
                route, json=body.payload, form=body.multipart, files=body.files
            )
    except discord.NotFound:
        return None
    except discord.Forbidden as refusal:
        if not place.in_reach:
            raise
        log.warning("Channel %d refused an edit of a card: %s", place.channel_id, refusal)
        return await _edit(client, place._replace(in_reach=False), draw)
    return place


def _route_to(client: Client, place: Place, method: str) -> Route:
    if place.in_reach:
        path = "/channels/{channel_id}/messages/{message_id}"
        return Route(method, path, channel_id=place.channel_id, message_id=place.message_id)
    path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
    return Route(method, path, webhook_id=client.application_id, webhook_token=place.token)
