"""What a button, a menu or a form does, and the one way in which all of them are dispatched."""

from typing import Any

import discord
from discord import ui

from bot import deferral
from bot.ids import Identified
from bot.interactions import Interaction
from hanoi import HanoiError


class Action(Identified):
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
) -> None:
    """Show a form with one field, whose submission runs `action`."""
    style = discord.TextStyle.paragraph if long else discord.TextStyle.short
    field: ui.TextInput[Any] = ui.TextInput(
        custom_id="text", style=style, placeholder=example, max_length=max_length
    )
    form = ui.Modal(title=title, custom_id=action.custom_id)
    form.add_item(ui.Label(text=label, component=field))
    form.stop()  # or discord.py would hold it in memory; the client dispatches it by its id
    await deferral.call_off(interaction)
    if interaction.response.is_done():  # a form can only be the first response
        raise HanoiError("I was too slow to open the form. Please try again.")
    await interaction.response.send_modal(form)


def typed_text(interaction: Interaction) -> str:
    data: Any = interaction.data
    return str(data["components"][0]["component"]["value"])


def chosen_value(interaction: Interaction) -> str:
    data: Any = interaction.data
    return str(data["values"][0])
