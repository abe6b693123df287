"""Answers an interaction with a card, even after a deferral or a refused upload."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

import discord

from bot import deferral
from bot.cards import Card, Download
from bot.files import File
from bot.interactions import Interaction, may_post, own_language, preferences_of
from hanoi import HanoiError
from hanoi.language.text import tr

T = TypeVar("T")

_MAX_UPLOAD = 25_000_000  # a whole request may be 25 MiB, whatever one file may be
_UNKNOWN_MESSAGE = 10008
# Unknown interaction, already answered, unknown webhook, and a dead token.
TOO_LATE = {10062, 40060, 10015, 50027}


class Sent(NamedTuple):
    message_id: int
    is_original: bool  # whether it is the first response, which the interaction's token can edit


def upload_limit(interaction: Interaction) -> int:
    return min(interaction.filesize_limit, _MAX_UPLOAD)


def must_be_private(interaction: Interaction) -> bool:
    """Anyone who can read a channel can press a button there, but that must not let them post."""
    return interaction.message is not None and not may_post(interaction)


async def send(interaction: Interaction, card: Card, *, private: bool = False) -> Sent:
    """Answer with a new message."""
    private = private or must_be_private(interaction)

    async def deliver(files: list[discord.File], **message: Any) -> Sent:
        thinking_privately = interaction.extras.get("thinking_privately")
        if thinking_privately == private:
            shown = await interaction.edit_original_response(attachments=files, **message)
            del interaction.extras["thinking_privately"]
            return Sent(shown.id, is_original=True)
        message |= {"files": files, "ephemeral": private}
        if not interaction.response.is_done():
            response = await interaction.response.send_message(**message)
            return Sent(response.message_id or 0, is_original=True)
        if thinking_privately is not None:
            # "Thinking…" is showing to the wrong audience, and a follow-up would inherit that.
            await interaction.edit_original_response(content="…")
            await interaction.delete_original_response()
            del interaction.extras["thinking_privately"]
        return Sent((await interaction.followup.send(wait=True, **message)).id, is_original=False)

    return await _deliver(interaction, card, deliver)


async def send_file(interaction: Interaction, caption: str, file: File) -> None:
    await think(interaction, private=True)  # the upload alone may take seconds
    await send(interaction, Card(caption, Download(*file)), private=True)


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
    await deferral.call_off(interaction)
    if not interaction.response.is_done():
        await deferral.show_thinking(interaction, private=private or must_be_private(interaction))


async def _deliver(interaction: Interaction, card: Card, deliver: Callable[..., Awaitable[T]]) -> T:
    reader = card.reader or await preferences_of(interaction)
    as_text = reader.prefers_text if card.as_text is None else card.as_text
    language = card.language or await own_language(interaction, reader)
    mentions = {}
    if card.pings:
        pinged = [discord.Object(user_id) for user_id in card.pings]
        mentions = {"allowed_mentions": discord.AllowedMentions(users=pinged)}
    view, files = card.render(as_text, language)
    await deferral.call_off(interaction)
    try:
        return await deliver(files, view=view, **mentions)
    except discord.HTTPException as error:
        is_refusal = error.status in (400, 403, 413) and error.code not in TOO_LATE
        if not (files and is_refusal):
            raise
        if any(isinstance(part, Download) for part in card.parts):
            raise HanoiError(
                tr("Discord refused the file here. Try in a DM with the bot.")
            ) from error
    view, files = card.render(as_text=True, language=language)
    return await deliver(files, view=view, **mentions)
