"""Gets a card to the player, whatever has already been said and whatever Discord refuses."""

import asyncio
import gzip
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot.cards import Card, Download
from bot.interactions import Interaction
from db import players
from db.engine.database import StoreUnavailable
from hanoi import HanoiError, OverLimit
from hanoi.wording import file_size

T = TypeVar("T")

_PATIENCE_SECONDS = 1.0
_MAX_UPLOAD = 25_000_000  # a whole request may be 25 MiB, whatever one file may be
_UNKNOWN_MESSAGE = 10008
# Too large (twice), no access, no permission, and stopped by AutoMod.
_UPLOAD_REFUSALS = {40005, 50045, 50001, 50013, 200000}


def upload_limit(interaction: Interaction) -> int:
    return min(interaction.filesize_limit, _MAX_UPLOAD)


async def send(interaction: Interaction, card: Card, *, private: bool = False) -> int | None:
    """Answer with a new message, and return its id."""
    thinking_privately = interaction.extras.pop("thinking_privately", None)

    async def deliver(files: list[discord.File], **message: Any) -> int | None:
        if thinking_privately == private:
            return (await interaction.edit_original_response(attachments=files, **message)).id
        message |= {"files": files, "ephemeral": private}
        if not interaction.response.is_done():
            return (await interaction.response.send_message(**message)).message_id
        if thinking_privately is not None:
            # The placeholder's audience is fixed, and a follow-up would only take its place.
            await interaction.edit_original_response(content="…")
            await interaction.delete_original_response()
        return int((await interaction.followup.send(wait=True, **message)).id)

    try:
        return await _deliver(interaction, card, deliver)
    except Exception:
        interaction.extras["thinking_privately"] = thinking_privately  # the apology replaces it
        raise


async def send_file(interaction: Interaction, caption: str, file: Download) -> None:
    """Send a file privately, compressed if that is what it takes to fit."""
    limit = upload_limit(interaction)
    if len(file.data) > limit:
        file = Download(f"{file.filename}.gz", await asyncio.to_thread(gzip.compress, file.data))
    if len(file.data) > limit:
        raise OverLimit(
            f"The file is {file_size(len(file.data))} even compressed, and the upload limit here "
            f"is {file_size(limit)}. Ask whoever hosts the bot for a copy."
        )
    await send(interaction, Card(caption, file), private=True)


async def edit(interaction: Interaction, card: Card) -> None:
    """Replace the card that was clicked."""

    async def deliver(files: list[discord.File], **message: Any) -> None:
        if interaction.response.is_done():
            await interaction.edit_original_response(attachments=files, **message)
        else:
            await interaction.response.edit_message(attachments=files, **message)

    try:
        await _deliver(interaction, card, deliver)
    except discord.NotFound as error:
        if error.code != _UNKNOWN_MESSAGE or not interaction.message:
            raise
        await send(interaction, card, private=interaction.message.flags.ephemeral)


async def edit_own(interaction: Interaction, card: Card, owner_id: int) -> None:
    """Replace the card for its owner. Anyone else gets a private copy."""
    if interaction.user.id == owner_id:
        await edit(interaction, card)
    else:
        await send(interaction, card, private=True)


async def think(interaction: Interaction, *, private: bool) -> None:
    """Show that an answer is on its way. `send` puts it in place."""
    if not interaction.response.is_done():
        await interaction.response.defer(thinking=True, ephemeral=private)
        interaction.extras["thinking_privately"] = private


async def in_time(interaction: Interaction, work: Awaitable[T], *, private: bool = False) -> T:
    """Wait for work that is usually quick, and defer only if it isn't."""
    pending = asyncio.ensure_future(work)
    if await _is_slow(pending) and not interaction.response.is_done():
        if interaction.message:
            await interaction.response.defer()
        else:
            await think(interaction, private=private)
    return await pending


async def _is_slow(pending: asyncio.Future[T]) -> bool:
    done, _ = await asyncio.wait([pending], timeout=_PATIENCE_SECONDS)
    return not done


async def _deliver(interaction: Interaction, card: Card, deliver: Callable[..., Awaitable[T]]) -> T:
    as_text = card.as_text
    if as_text is None:
        as_text = card.has_picture and await _prefers_text(interaction)
    mentions = {}
    if card.ping:
        pinged = [discord.Object(card.ping)]
        mentions = {"allowed_mentions": discord.AllowedMentions(users=pinged)}
    view, files = card.render(as_text)
    try:
        return await deliver(files, view=view, **mentions)
    except discord.HTTPException as error:
        if not files or not (error.status == 413 or error.code in _UPLOAD_REFUSALS):
            raise
        if any(isinstance(part, Download) for part in card.parts):
            raise HanoiError("Discord refused the file here. Try in a DM with the bot.") from error
    view, files = card.render(as_text=True)
    return await deliver(files, view=view, **mentions)


async def _prefers_text(interaction: Interaction) -> bool:
    try:
        return await players.prefers_text(interaction.client.database, interaction.user.id)
    except StoreUnavailable:
        return False  # a picture is better than no answer
