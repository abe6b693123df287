"""Asking before something that can't be undone."""

from dataclasses import dataclass

from discord import ButtonStyle

from bot import replies
from bot.actions import Action
from bot.cards import GREY, RED, Button, Card
from bot.interactions import Interaction
from hanoi.language.text import tr


async def confirm(interaction: Interaction, question: str, label: str, action: Action) -> None:
    buttons = [Button(label, action, ButtonStyle.danger), Button(tr("Cancel"), Cancel())]
    card = Card(question, tr("This can't be undone."), buttons, accent=RED)
    await replies.send(interaction, card, private=True)


async def report(interaction: Interaction, outcome: str) -> None:
    """Put the outcome in place of the question, so that it can't be answered twice."""
    await replies.edit(interaction, Card(outcome, accent=GREY))


@dataclass(frozen=True)
class Cancel(Action, name="cancel"):
    async def run(self, interaction: Interaction) -> None:
        await report(interaction, tr("Cancelled. Nothing was changed."))
