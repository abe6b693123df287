"""Gets someone's moves from a command, a form or a message, as pasted text or as a file."""

import asyncio
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

import discord
from cachetools import TTLCache

from bot.actions import Action, ask, fetch_file
from bot.files import FileDidNotArrive, Upload
from bot.interactions import Interaction
from hanoi import HanoiError
from hanoi.language.text import tr, verbatim
from hanoi.notation.text import MAX_MEGABYTES, check_size

_FORM_LIMIT = 4000
_DOWNLOAD_PAUSES = (0, 0.2, 1)  # seconds before each try
_MEDIA = ("image/", "video/", "audio/")
_OUTPUT_SUFFIXES = ("", ".txt", ".out", ".log", ".csv", ".tsv", ".json", ".md")


class Given(NamedTuple):
    moves: str | Upload
    message_id: int = 0  # of the message that held them, if one was pointed at

    async def read(self, client: discord.Client) -> str | bytes:
        return self.moves if isinstance(self.moves, str) else await download(client, self.moves.url)


# Moves don't fit in a button's id, and aren't stored. One that finds them gone asks for them again.
recently_given: TTLCache[int, Given] = TTLCache(maxsize=500, ttl=3600)


async def ask_for_moves(interaction: Interaction, action: Action, title: str) -> None:
    await ask(
        interaction,
        action,
        title=title,
        label=tr("Your moves"),
        example=verbatim("Move disc 1 from A to C\nA -> B\n…"),
        max_length=_FORM_LIMIT,
        long=True,
        # Translators: a label in a form, of at most 45 characters.
        file_label=tr("Or a text file of them, up to {limit} MB", limit=MAX_MEGABYTES),
    )


def moves_given(text: str | None, file: Upload | None) -> str | Upload:
    """Whichever of the two was given."""
    text = text if text and text.strip() else None
    if text and file:
        raise HanoiError(tr("Give either moves or a file, not both."))
    if file:
        check_size(file.size)
        return file
    if not text:
        raise HanoiError(tr("Paste your moves, or attach a file of them."))
    return text


def moves_in_message(message: discord.Message) -> str | Upload:
    """Its first file of output, or else its text, or else a file that will say why it won't do."""
    held = message.message_snapshots[0] if message.message_snapshots else message  # if forwarded
    files = [each for each in held.attachments if not (each.content_type or "").startswith(_MEDIA)]
    outputs = [it for it in files if PurePosixPath(it.filename.lower()).suffix in _OUTPUT_SUFFIXES]
    if held.content.strip() and not outputs:
        return held.content
    if not files:
        raise HanoiError(tr("That message has no text and no text file. I can't read pictures."))
    file = (outputs or files)[0]
    return moves_given(None, Upload(file.url, file.size))


async def download(client: discord.Client, url: str) -> bytes:
    for pause in _DOWNLOAD_PAUSES:
        await asyncio.sleep(pause)
        with suppress(FileDidNotArrive):
            return await fetch_file(client, url)
    raise FileDidNotArrive
