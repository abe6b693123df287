"""The baseline: a discord.py bot that answers everything with ten buttons and an 8 kB file."""

import os
import re
from io import BytesIO
from typing import Any, Self

import discord
from discord import ui

_FILE = os.urandom(8000)


class _Button(ui.DynamicItem[ui.Button[Any]], template=r"\d"):
    @classmethod
    async def from_custom_id(cls, _: discord.Interaction, item: Any, match: re.Match[str]) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        view, file = _card()
        await interaction.response.edit_message(view=view, attachments=[file])


def _card() -> tuple[ui.LayoutView, discord.File]:
    file = discord.File(BytesIO(_FILE), "board.png")
    buttons = [_Button(ui.Button(label=f"A → {n}", custom_id=str(n))) for n in range(10)]
    rows = [ui.ActionRow(*buttons[:5]), ui.ActionRow(*buttons[5:])]
    picture = ui.MediaGallery(discord.MediaGalleryItem(file))
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(ui.TextDisplay("A card"), picture, *rows))
    view.stop()
    return view, file


class _Bot(discord.AutoShardedClient):
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.application_command:
            view, file = _card()
            await interaction.response.send_message(view=view, file=file)


if __name__ == "__main__":
    bot = _Bot(intents=discord.Intents(guilds=True), max_messages=None)
    bot.add_dynamic_items(_Button)
    bot.run(os.environ["DISCORD_TOKEN"], log_handler=None)
