"""Gets someone's moves from a command or a form, as pasted text or as a file."""

import asyncio
from contextlib import suppress

import discord

from bot.actions import Action, ask, fetch_file
from bot.files import FileDidNotArrive, Upload
from bot.interactions import Interaction
from hanoi import HanoiError
from hanoi.language.text import tr, verbatim
from hanoi.notation.text import MAX_MEGABYTES, check_size

_FORM_LIMIT = 4000
_DOWNLOAD_PAUSES = (0, 0.2, 1)  # seconds before each try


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


async def download(client: discord.Client, url: str) -> bytes:
    for pause in _DOWNLOAD_PAUSES:
        await asyncio.sleep(pause)
        with suppress(FileDidNotArrive):
            return await fetch_file(client, url)
    raise FileDidNotArrive
