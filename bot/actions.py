"""Actions: what a button, a menu or a form does. The client finds each one by its id."""

from typing import Any, NamedTuple

import discord
from discord import ui

from bot import deferral, languages
from bot.ids import Identified
from bot.interactions import Interaction
from hanoi import HanoiError
from hanoi.language.text import tr, translate

_MAX_TITLE = 45


class Upload(NamedTuple):
    url: str
    size: int


class Action(Identified):
    """Subclass this as a frozen dataclass with a `name`. Its fields travel in the button's id."""

    async def run(self, interaction: Interaction) -> None:
        raise NotImplementedError


async def ask(
    interaction: Interaction,
    action: Action,
    *,
    title: str,
    label: str,
    example: str,
    max_length: int,
    long: bool = False,
    filled_with: str | None = None,
    file_label: str | None = None,
) -> None:
    """Show a form with a text field and perhaps one for a file, whose submission runs `action`."""
    language = await languages.own_language(interaction)
    style = discord.TextStyle.paragraph if long else discord.TextStyle.short
    field: ui.TextInput[Any] = ui.TextInput(
        custom_id="text",
        style=style,
        placeholder=translate(example, language),
        default=filled_with,
        max_length=max_length,
        required=not file_label,
    )
    form = ui.Modal(title=translate(title, language)[:_MAX_TITLE], custom_id=action.custom_id)
    form.add_item(ui.Label(text=translate(label, language), component=field))
    if file_label:
        upload: ui.FileUpload[Any] = ui.FileUpload(custom_id="file", required=False, min_values=0)
        form.add_item(ui.Label(text=translate(file_label, language), component=upload))
    form.stop()  # or discord.py would hold it in memory; the client dispatches it by its id
    await deferral.call_off(interaction)
    if interaction.response.is_done():  # a form can only be the first response
        raise HanoiError(tr("I was too slow to open the form. Please try again."))
    await interaction.response.send_modal(form)


def typed_text(interaction: Interaction) -> str:
    data: Any = interaction.data
    fields = (row["component"] for row in data["components"])
    return next((field.get("value") or "" for field in fields if field["custom_id"] == "text"), "")


def uploaded_file(interaction: Interaction) -> Upload | None:
    data: Any = interaction.data
    files = data.get("resolved", {}).get("attachments", {}).values()
    return next((Upload(file["url"], file["size"]) for file in files), None)


def chosen_value(interaction: Interaction) -> str:
    data: Any = interaction.data
    return str(data["values"][0])
