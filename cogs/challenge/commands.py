"""/hanoi challenges, and closing those whose time is up."""

from dataclasses import dataclass

from discord import app_commands

from bot import clock, replies
from bot.actions import Action, chosen_value
from bot.cards import Card, Menu, escape, timestamp
from bot.chores import every
from bot.deferral import PRIVATE
from bot.feature import Feature, Topic
from bot.interactions import Interaction, ranked_visit
from bot.services.challenge import managing
from bot.shortcuts import shortcut
from cogs.challenge.buttons import drawing, refresh
from db import challenge as challenge_store
from hanoi.contests.challenge import MAX_OPEN

_CLOSED_SHOWN = 5


@dataclass(frozen=True)
class OpenChallenge(Action, name="open-challenge"):
    async def run(self, interaction: Interaction) -> None:
        draw = drawing(interaction.client, int(chosen_value(interaction)))
        await replies.send(interaction, await draw(None), private=True)


class Challenges(Feature):
    topic = Topic.COMPETE

    @app_commands.command(description="This server's open and recent challenges", extras=PRIVATE)
    async def challenges(self, interaction: Interaction) -> None:
        visit = ranked_visit(interaction)
        latest = await challenge_store.latest_in(
            visit.database, visit.guild_id, MAX_OPEN + _CLOSED_SHOWN
        )
        latest.sort(key=lambda each: (not each.is_open(visit.now), abs(each.deadline - visit.now)))
        lines = [
            f"**{escape(each.title)}**\n-# {each.puzzle.title} · "
            f"{'closes' if each.is_open(visit.now) else 'closed'} {timestamp(each.deadline)}"
            for each in latest
        ]
        titles = {str(each.id): each.title for each in latest}
        card = Card(
            "## Challenges",
            *(lines or ["There are none yet. A manager sets one with `/hanoi admin challenge`."]),
            Menu("Open a challenge", OpenChallenge(), titles)
            if latest
            else [shortcut("Daily", "daily"), shortcut("Train", "train")],
        )
        await replies.send(interaction, card, private=True)

    @every(seconds=30)
    async def update_cards(self) -> None:
        for challenge in await challenge_store.due_a_look(self.bot.database, clock.now()):
            if self.bot.serves(challenge.guild_id):
                await managing.settle(self.bot.database, challenge.id, clock.now())
                await refresh(self.bot, challenge.id, urgent=True)


setup = Challenges.setup
