"""/hanoi challenges, and the chores that close challenges and judge what was left waiting."""

from dataclasses import dataclass
from functools import partial

from discord import app_commands

from bot import clock, live, replies
from bot.actions import Action, chosen_value
from bot.cards import Card, Menu, bold, dotted, escape, timestamp
from bot.chores import every
from bot.deferral import PRIVATE
from bot.feature import Feature, Topic
from bot.interactions import Interaction, ranked_visit
from bot.services.challenge import closing, handing_in
from bot.shortcuts import shortcut
from cogs.challenge import entering, managing, my_result  # noqa: F401 (they handle the buttons)
from cogs.challenge.card import drawing
from cogs.challenge.podium import update_podium
from cogs.check.moves import download
from db import challenge as challenge_store
from hanoi.contests.challenge import MAX_OPEN, Challenge
from hanoi.language.text import tr, verbatim

_CLOSED_SHOWN = 5


@dataclass(frozen=True)
class OpenChallenge(Action, name="open-challenge"):
    async def run(self, interaction: Interaction) -> None:
        draw = drawing(interaction.client, int(chosen_value(interaction)))
        await replies.send(interaction, await draw(None), private=True)


def _summary(challenge: Challenge, now: int) -> str:
    when = timestamp(challenge.deadline)
    if challenge.is_open(now):
        # Translators: said of a challenge. {when} is relative, such as “in 2 days”.
        deadline = tr("closes {when}", when=when)
    else:
        # Translators: said of a challenge. {when} is relative, such as “2 days ago”.
        deadline = tr("closed {when}", when=when)
    return bold(escape(challenge.title)) + "\n-# " + dotted(challenge.puzzle.title, deadline)


class Challenges(Feature):
    topic = Topic.COMPETE

    @app_commands.command(description="This server's open and recent challenges", extras=PRIVATE)
    async def challenges(self, interaction: Interaction) -> None:
        visit = ranked_visit(interaction)
        latest = await challenge_store.latest_in(
            visit.database, visit.guild_id, MAX_OPEN + _CLOSED_SHOWN
        )
        latest.sort(key=lambda each: (not each.is_open(visit.now), abs(each.deadline - visit.now)))
        lines = [_summary(each, visit.now) for each in latest]
        titles = {str(each.id): verbatim(each.title) for each in latest}
        card = Card(
            "## " + tr("Challenges"),
            *(
                lines
                or [tr("There are none yet. A manager sets one with `/hanoi admin challenge`.")]
            ),
            Menu(tr("Open a challenge"), OpenChallenge(), titles)
            if latest
            else [shortcut(tr("Daily"), "daily"), shortcut(tr("Train"), "train")],
        )
        await replies.send(interaction, card, private=True)

    @every(seconds=30)
    async def judge_hand_ins(self) -> None:
        bot = self.bot
        await handing_in.judge_those_left(bot.database, bot.workers, bot.serves)

    @every(seconds=30)
    async def download_hand_ins(self) -> None:
        """Apart from judging, which a slow download must not hold up."""
        bot, downloader = self.bot, partial(download, self.bot)
        await handing_in.download_those_left(bot.database, downloader, clock.now(), bot.serves)

    @every(seconds=30)
    async def update_cards(self) -> None:
        for challenge in await challenge_store.needing_attention(self.bot.database, clock.now()):
            if self.bot.serves(challenge.guild_id):
                await self._update(challenge)

    async def _update(self, challenge: Challenge) -> None:
        bot = self.bot
        challenge = await closing.begin_update(bot.database, challenge, clock.now())
        is_card_done = await live.update(bot, challenge.id, drawing(bot, challenge.id))
        if await update_podium(bot, challenge) and is_card_done:
            await closing.end_update(bot.database, challenge.id, clock.now())


setup = Challenges.setup
