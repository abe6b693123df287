"""Public cards that the bot keeps up to date. A subject, such as a race, has one live card.

A card is edited through its channel where the bot can see that. Elsewhere it is edited with the
token of its latest interaction, which lasts 15 minutes.
"""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache, TTLCache

from bot import clock, replies
from bot.cards import GREY, Card, Picture
from bot.interactions import (
    Client,
    Interaction,
    is_forced_private,
    may_post,
    own_language,
    shared_language,
    visit_of,
)
from bot.jobs.memo import Locks
from bot.live.loop import Subject
from db import cards, due
from db.cards import Place
from db.engine.database import NO_SERVER, StoreUnavailable
from hanoi import HanoiError, periods
from hanoi.language.catalogues import ENGLISH
from hanoi.language.text import tr, verbatim

log = logging.getLogger(__name__)

Draw = Callable[[Place], Awaitable[Card]]

TOKEN_MS = 14 * periods.MINUTE
FAILURES = (
    discord.HTTPException,
    discord.RateLimited,
    aiohttp.ClientError,
    OSError,
    StoreUnavailable,
    HanoiError,
)
REFUSAL_REST_MS = 10 * periods.MINUTE
_PROGRESS_REST_MS = 5000  # keeps clear of the channel's rate limit
_ARCHIVED_THREAD, _NO_ACCESS = 50083, 50001

_editing = Locks()  # so that an older drawing can't land on top of a newer one
# Messages that Discord won't edit for now, as in an archived thread. They are left alone a while.
_refused: TTLCache[int, bool] = TTLCache(10_000, REFUSAL_REST_MS, timer=lambda: clock.now())

# What each subject's card was last made to show, so that no edit is sent that changes nothing.
_shown: LRUCache[int, int] = LRUCache(10_000)


class LiveCard(Subject):
    """A subject's public card. Subclass this with its `table`, and write `draw`."""

    _retry_at = due.AT_ONCE

    async def draw(self, place: Place | None) -> Card:
        """The subject as it now stands. A private copy has no place."""
        raise NotImplementedError

    async def attend(self) -> bool:
        return await self.redraw()

    async def post(self, interaction: Interaction, *, unless_posted: bool = False) -> None:
        """Answer with a new card, which becomes the live one, or else with a private copy."""
        async with _editing[self.id]:
            older = await cards.load(self.database, self.id)
            is_hidden = is_forced_private(interaction) or replies.must_be_private(interaction)
            if is_hidden or (older and unless_posted):
                await replies.send(interaction, await self.draw(None), private=True)
                return
            language = older.language if older else await own_language(interaction)
            place = _place_of(interaction, self.id)._replace(language=language)
            card = await _drawn(self.client, place, self.draw)
            sent = await replies.send(interaction, card)
            _shown[self.id] = _looks_of(card)
            place = _place_sent(interaction, self.id, sent)._replace(language=language)
            await _make_live(self.client, place, older)

    async def redraw_clicked(self, interaction: Interaction) -> None:
        """Answer by redrawing the public card that was clicked, which becomes the live one."""
        async with _editing[self.id]:
            place = _place_of(interaction, self.id)
            older = await cards.load(self.database, self.id)
            place = place._replace(language=older.language) if older else place
            if older and older.message_id == place.message_id:
                place = place._replace(in_reach=place.in_reach and older.in_reach)
            card = await _drawn(self.client, place, self.draw)
            await replies.edit(interaction, card)
            _shown[self.id] = _looks_of(card)
            await _make_live(self.client, place, older)

    async def update(self, *, urgent: bool = True) -> None:
        """Show a change now if that can be done, and otherwise leave it due."""
        if not await self.redraw(urgent=urgent):
            with suppress(StoreUnavailable):
                await due.add(self.database, self.table, self.id, self._retry_at)

    async def redraw(self, *, urgent: bool = True) -> bool:
        """Whether the card is now up to date, or is gone or out of reach for good.

        News that isn't urgent is skipped if the card changed a moment ago. After a refusal, such
        as an archived thread's, Discord isn't asked for `REFUSAL_REST_MS`.
        """
        if not urgent and _editing[self.id].locked():
            return False
        try:
            async with _editing[self.id]:
                place, now = await cards.load(self.database, self.id), clock.now()
                if not place:
                    return True
                if not urgent and now < place.shown_at + _PROGRESS_REST_MS:
                    self._retry_at = place.shown_at + _PROGRESS_REST_MS
                    return False
                if place.message_id in _refused:
                    return False
                card = await _drawn(self.client, place, self.draw)
                if (looks := _looks_of(card)) == _shown.get(self.id):
                    return True
                if place := await _edit(self.client, place, self.draw, card):
                    _shown[self.id] = looks
                    await cards.store(self.database, place._replace(shown_at=now))
                else:
                    await cards.forget(self.database, self.id)
        except FAILURES as error:
            log.warning("The card of %d was not updated: %s", self.id, error)
            return isinstance(error, HanoiError)  # there is no longer anything to draw
        return True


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
                await delete(client, older)
    except FAILURES as error:
        log.warning("The older card of %d was left as it was: %s", subject_id, error)


def stale_after(place: Place | None) -> int | None:
    """When the bot will no longer be able to edit the card by itself, if ever."""
    return place.token_ends if place and not place.in_reach else None


async def _drawn(client: Client, place: Place, draw: Draw) -> Card:
    """The card is everyone's, so its language never follows whoever pressed last."""
    card = await draw(place)
    card.language = await shared_language(client, place.guild_id, place.language)
    return card


def _looks_of(card: Card) -> int:
    view: Any = card.render(as_text=True, language=card.language or ENGLISH)[0]
    return hash(str(view.to_components()))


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
        may_send=may_post(interaction, interaction.app_permissions),
    )


def _link_to(place: Place) -> str:
    server = "@me" if place.guild_id == NO_SERVER else place.guild_id
    return f"https://discord.com/channels/{server}/{place.channel_id}/{place.message_id}"


async def _make_live(client: Client, place: Place, older: Place | None) -> None:
    """Make this the live card, and turn the one that it replaces into a link to it."""

    async def pointer(_: Place) -> Card:
        return Card(
            tr("This card has [moved]({link}).", link=verbatim(_link_to(place))), accent=GREY
        )

    _refused.pop(place.message_id, None)  # it has just been drawn, so its thread is open again
    try:
        await cards.store(client.database, place)
        if older and older.message_id != place.message_id:
            await _edit(client, older, pointer)
    except FAILURES as error:
        log.warning("The older card of %d was left as it was: %s", place.subject_id, error)


async def _edit(client: Client, place: Place, draw: Draw, card: Card | None = None) -> Place | None:
    """Edit the card by whichever route still reaches it.

    Returns the place as it is now known to be, or None if its message has been deleted. Raises
    one of `FAILURES` if the edit may work later.
    """
    if not place.can_be_changed(clock.now()):
        return place
    try:
        await _put_with_fallback(client, place, card or await _drawn(client, place, draw))
    except discord.NotFound:
        return None
    except discord.HTTPException as error:
        if error.code != _ARCHIVED_THREAD and error.status in (401, 403):
            log.warning("Channel %d refused an edit of a card: %s", place.channel_id, error)
            token = place.token if place.in_reach else None  # the one way that is left to try
            return await _edit(client, place._replace(in_reach=False, token=token), draw)
        if error.status < 500:
            _refused[place.message_id] = True
        raise
    return place


async def _put_with_fallback(client: Client, place: Place, card: Card) -> None:
    """Use a text board if Discord refuses the picture."""
    try:
        await put(client, place, card)
    except discord.HTTPException as error:
        has_picture = any(isinstance(part, Picture) for part in card.parts)
        may_be_the_upload = error.code not in (_ARCHIVED_THREAD, _NO_ACCESS)
        if not (has_picture and may_be_the_upload and error.status in (400, 403, 413)):
            raise
        await put(client, place, card, as_text=True)


async def put(client: discord.Client, place: Place, card: Card, *, as_text: bool = False) -> None:
    """Replace what the message shows, in one request. It stores nothing, and raises any refusal."""
    view, files = card.render(as_text, card.language or ENGLISH)
    nobody = discord.AllowedMentions.none()
    if place.in_reach:
        await _message_at(client, place).edit(view=view, attachments=files, allowed_mentions=nobody)
    else:
        await _webhook_of(client, place).edit_message(
            place.message_id, view=view, attachments=files, allowed_mentions=nobody
        )


async def delete(client: discord.Client, place: Place) -> None:
    if place.in_reach:
        await _message_at(client, place).delete()
    else:
        await _webhook_of(client, place).delete_message(place.message_id)


def _message_at(client: discord.Client, place: Place) -> discord.PartialMessage:
    return client.get_partial_messageable(place.channel_id).get_partial_message(place.message_id)


def _webhook_of(client: discord.Client, place: Place) -> discord.Webhook:
    assert client.application_id and place.token
    return discord.Webhook.partial(client.application_id, place.token, client=client)
