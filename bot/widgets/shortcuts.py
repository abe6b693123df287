"""Buttons that lead to another feature, without one feature importing another."""

from dataclasses import dataclass
from typing import Any

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import Button
from bot.ids import UnknownButton
from bot.interactions import Interaction


@dataclass(frozen=True)
class RunCommand(Action, name="run"):
    """Runs a subcommand, such as `daily`, with at most one option, such as `board=season`."""

    command: str
    option: str = ""

    async def run(self, interaction: Interaction) -> None:
        command: Any = interaction.client.hanoi.get_command(self.command)
        if not command:
            raise UnknownButton
        name, _, value = self.option.partition("=")
        options = {name: int(value) if value.isdigit() else value} if name else {}
        await command.callback(command.binding, interaction, **options)


def shortcut(label: str, command: str, option: str = "", *, leading: bool = False) -> Button:
    style = ButtonStyle.primary if leading else ButtonStyle.secondary
    return Button(label, RunCommand(command, option), style)
