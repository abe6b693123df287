"""/hanoi settings and /hanoi data: what is kept about a player, under their control."""

import asyncio
import json
from dataclasses import dataclass

from discord import app_commands

from bot import replies
from bot.actions import Action
from bot.cards import Card, Download
from bot.confirmation import confirm, report
from bot.feature import Feature
from bot.interactions import Interaction
from bot.options import choices
from db import players, privacy
from db.engine.database import Row

_STYLES = {"picture": "Boards are drawn as pictures", "text": "Boards are written as text"}
_ABOUT = "Everything this bot stores about you. Times are milliseconds since 1970, in UTC."


def _export_json(tables: dict[str, list[Row]]) -> bytes:
    def exact(value: object) -> object:
        # Many JSON readers round whole numbers above 2^53, as Discord's ids are.
        return str(value) if isinstance(value, int) and value >= 2**53 else value

    exported = {
        name: [{column: exact(value) for column, value in row.items()} for row in rows]
        for name, rows in tables.items()
    }
    return json.dumps({"about": _ABOUT, **exported}, ensure_ascii=False, indent=1).encode()


@dataclass(frozen=True)
class Erase(Action, name="erase"):
    async def run(self, interaction: Interaction) -> None:
        erasing = privacy.erase(interaction.client.database, interaction.user.id)
        await replies.in_time(interaction, erasing)
        await report(interaction, "Deleted. The bot now holds nothing about you.")


class Account(Feature):
    @app_commands.command(description="Choose picture or text boards")
    @app_commands.describe(style="text suits screen readers and slow connections")
    @app_commands.choices(style=choices(*_STYLES))
    async def settings(self, interaction: Interaction, style: str | None = None) -> None:
        database, user_id = self.bot.database, interaction.user.id
        if style:
            await players.set_style(database, user_id, style)
        else:
            style = "text" if await players.prefers_text(database, user_id) else "picture"
        [other] = _STYLES.keys() - {style}
        card = Card(
            f"{_STYLES[style]} for you.", f"-# `/hanoi settings style:{other}` changes that."
        )
        await replies.send(interaction, card, private=True)

    data = app_commands.Group(name="data", description="What the bot stores about you")

    @data.command(description="Download everything stored about you")
    async def export(self, interaction: Interaction) -> None:
        await replies.think(interaction, private=True)
        tables = await privacy.export(self.bot.database, interaction.user.id)
        file = Download("hanoi-data.json", await asyncio.to_thread(_export_json, tables))
        await replies.send_file(interaction, "Everything that this bot stores about you:", file)

    @data.command(description="Delete everything stored about you")
    async def delete(self, interaction: Interaction) -> None:
        question = (
            "Delete your games, scores, streak, answers, names and settings, in every server?"
        )
        await confirm(interaction, question, "Delete everything", Erase())


setup = Account.setup
