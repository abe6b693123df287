"""/hanoi challenges, and the admin commands that set one and send the gradebook."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.app_commands import Range

from bot import replies
from bot.actions import Action, chosen_value
from bot.cards import Card, Menu, bold, dotted, escape, timestamp
from bot.deferral import PRIVATE
from bot.feature import ADMIN, Feature, Topic
from bot.interactions import Interaction, managers_visit, ranked_visit
from bot.options import Discs, choices, puzzle_options
from bot.widgets.shortcuts import shortcut
from cogs.challenge import results, setting, store
from cogs.challenge.cards import ChallengeCard, PressChallenge, Verb, button
from cogs.challenge.rules import MAX_HOURS, MAX_OPEN, MAX_TITLE, Challenge, Deal
from db.engine.database import Transaction
from hanoi import HanoiError, Rules
from hanoi.dealing.difficulty import Difficulty
from hanoi.language.text import tr, trc, verbatim

_CLOSED_SHOWN = 5


@dataclass(frozen=True)
class OpenChallenge(Action, name="open-challenge"):
    async def run(self, interaction: Interaction) -> None:
        await PressChallenge(int(chosen_value(interaction)), Verb.SHOW).run(interaction)


def _summary(challenge: Challenge, now: int) -> str:
    when = timestamp(challenge.deadline)
    if challenge.is_open(now):
        # Translators: said of a challenge. {when} is relative, such as “in 2 days”.
        deadline = tr("closes {when}", when=when)
    else:
        # Translators: said of a challenge. {when} is relative, such as “2 days ago”.
        deadline = tr("closed {when}", when=when)
    return bold(escape(challenge.title)) + "\n-# " + dotted(challenge.puzzle.title, deadline)


def _easier_than_asked(challenge: Challenge, difficulty: str) -> Card:
    return Card(
        tr(
            # Translators: {difficulty} is the value of an option, medium or hard.
            "**This size is too small for `{difficulty}`:** its par is {par}, and the usual is "
            "{usual} or more. For a harder one, close it and set another with more discs.",
            difficulty=verbatim(difficulty),
            par=challenge.par,
            usual=Difficulty(difficulty).least_par,
        ),
        [button(trc("end a challenge", "Close"), challenge, Verb.CLOSE)],
    )


class Challenges(Feature):
    topic = Topic.COMPETE
    order = 60

    async def before_forgetting(self, transaction: Transaction, user_id: int, now: int) -> None:
        await store.before_forgetting(transaction, user_id, now)

    async def remove_player(self, transaction: Transaction, guild_id: int, user_id: int) -> int:
        return await store.hide_player(transaction, guild_id, user_id)

    async def delete_old(self, now: int) -> None:
        await store.delete_old(self.bot.database, now)

    @app_commands.command(description="This server's open and recent challenges", extras=PRIVATE)
    async def challenges(self, interaction: Interaction) -> None:
        visit = ranked_visit(interaction)
        latest = await store.latest_in(visit.database, visit.guild_id, MAX_OPEN + _CLOSED_SHOWN)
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

    @app_commands.command(
        description="Managers: set a puzzle for an event or as homework", extras=ADMIN
    )
    @app_commands.describe(
        title="What to call it",
        discs="How many discs",
        hours="How long it stays open (48 by default, up to 720)",
        mode="A tower (the default), one scramble for all, or an individual one for each entrant",
        attempts="one (the default), or unlimited with the best counting",
        difficulty="Of a scramble: easy (the default), medium or hard, like a weekend's daily",
    )
    @app_commands.choices(
        mode=choices(*Deal), attempts=choices("one", "unlimited"), difficulty=choices(*Difficulty)
    )
    @puzzle_options
    async def challenge(
        self,
        interaction: Interaction,
        title: Range[str, 1, MAX_TITLE],
        discs: Discs,
        hours: Range[int, 1, MAX_HOURS] = 48,
        mode: str | None = None,
        attempts: str = "one",
        rules: str = "classic",
        pegs: Range[int, 3, 4] | None = None,
        start: str | None = None,
        goal: str | None = None,
        difficulty: str | None = None,
    ) -> None:
        visit = managers_visit(interaction)
        puzzle, deal = await setting.choose_puzzle(
            visit,
            Rules.named(rules, pegs),
            discs,
            start=start,
            goal=goal,
            deal=Deal(mode) if mode else None,
            difficulty=Difficulty(difficulty) if difficulty else None,
        )
        made = await setting.create(
            visit, title, puzzle, deal, hours=hours, one_attempt=attempts == "one"
        )
        try:
            await ChallengeCard(self.bot, made.id).post(interaction)
        except discord.HTTPException as refusal:
            raise HanoiError(
                tr(
                    "The challenge is set, but Discord refused its card. "
                    "Open it from /hanoi challenges, and press Post here."
                )
            ) from refusal
        if difficulty and made.par < Difficulty(difficulty).least_par:
            await replies.send(interaction, _easier_than_asked(made, difficulty), private=True)

    @app_commands.command(
        description="Managers: download every challenge's verdicts as CSV", extras=ADMIN | PRIVATE
    )
    async def gradebook(self, interaction: Interaction) -> None:
        visit, limit = managers_visit(interaction), replies.upload_limit(interaction)
        file = await results.gradebook_csv(visit, limit)
        await replies.send_file(interaction, tr("Everyone's verdict in each challenge here:"), file)


setup = Challenges.setup
