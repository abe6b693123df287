"""/hanoi admin: for those who manage a server, and for that server alone."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, Range, Transform

from bot import live, replies
from bot.actions import Action
from bot.cards import name_of
from bot.confirmation import confirm, report
from bot.deferral import PRIVATE
from bot.feature import Feature, Topic
from bot.interactions import Interaction, managers_visit
from bot.options import Discs, choices, puzzle_options
from bot.services import leaderboard as leaderboard_service
from bot.services.challenge import managing, results
from bot.services.leaderboard import TITLES, board_key, title_of
from cogs.challenge.card import drawing
from cogs.post.setting import configure, suggest_time_zones
from hanoi import HanoiError, Rules
from hanoi.contests import time_zones
from hanoi.contests.challenge import MAX_HOURS, MAX_TITLE, Deal
from hanoi.dealing.difficulty import Difficulty
from hanoi.rules import CLASSIC


@dataclass(frozen=True)
class RemovePlayer(Action, name="remove-player"):
    user_id: int

    async def run(self, interaction: Interaction) -> None:
        removed = await leaderboard_service.remove_from_boards(
            managers_visit(interaction), self.user_id
        )
        await report(
            interaction, "Removed their scores." if removed else "They had no scores here."
        )


@dataclass(frozen=True)
class ResetBoard(Action, name="reset-board"):
    key: str

    async def run(self, interaction: Interaction) -> None:
        await leaderboard_service.reset_board(managers_visit(interaction), self.key)
        await report(interaction, f"Emptied **{title_of(self.key)}**.")


class _TextChannelOption(app_commands.Transformer):
    """Leaves the channel as Discord sent it. Looking it up fails in a server that lacks the bot."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news]

    async def transform(self, interaction: discord.Interaction, value: object, /) -> object:
        return value


def _resolved(option: AppCommandChannel) -> discord.TextChannel:
    if not isinstance(channel := option.resolve(), discord.TextChannel):
        raise HanoiError(
            "The bot can't see that channel. To post here, it must be a member of this server."
        )
    return channel


class Admin(Feature):
    topic = Topic.MANAGE

    admin = app_commands.Group(name="admin", description="For those who manage this server")

    @admin.command(description="Managers: set up the daily post", extras=PRIVATE)
    @app_commands.describe(
        channel="Where to post. Leave out everything to see the setting",
        hour="When, from 0 to 23 in the time zone (0 by default)",
        role="Who to ping",
        timezone="A city or a zone, such as Europe/Berlin (UTC by default)",
    )
    @app_commands.autocomplete(timezone=suggest_time_zones)
    async def channel(
        self,
        interaction: Interaction,
        channel: Transform[AppCommandChannel, _TextChannelOption] | None = None,
        hour: Range[int, 0, 23] | None = None,
        role: discord.Role | None = None,
        timezone: Range[str, 1, time_zones.MAX_TYPED] | None = None,
    ) -> None:
        managers_visit(interaction)
        await configure(interaction, _resolved(channel) if channel else None, hour, role, timezone)

    @admin.command(description="Managers: set a puzzle for an event or as homework")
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
        puzzle, deal = await managing.choose_puzzle(
            visit,
            Rules.named(rules, pegs),
            discs,
            start=start,
            goal=goal,
            deal=Deal(mode) if mode else None,
            difficulty=Difficulty(difficulty) if difficulty else None,
        )
        made = await managing.create(
            visit, title, puzzle, deal, hours=hours, one_attempt=attempts == "one"
        )
        await live.post(interaction, made.id, drawing(self.bot, made.id))

    @admin.command(
        description="Managers: download every challenge's verdicts as CSV", extras=PRIVATE
    )
    async def gradebook(self, interaction: Interaction) -> None:
        visit, limit = managers_visit(interaction), replies.upload_limit(interaction)
        file = await results.gradebook_csv(visit, limit)
        await replies.send_file(interaction, "Everyone's verdict in each challenge here:", file)

    @admin.command(description="Managers: remove a player's scores")
    @app_commands.describe(player="Whose scores. For someone who has left, paste their user id")
    async def remove(self, interaction: Interaction, player: discord.User) -> None:
        managers_visit(interaction)
        question = (
            f"Remove {name_of(player.display_name)} from every board in this server, "
            "and from the standings of the challenges that they have entered?"
        )
        await confirm(interaction, question, "Remove scores", RemovePlayer(player.id))

    @admin.command(description="Managers: empty a leaderboard")
    @app_commands.describe(board="Which board", discs="Only the towers of this many discs")
    @app_commands.choices(board=choices(*TITLES))
    async def reset(
        self,
        interaction: Interaction,
        board: str,
        discs: Range[int, 1, CLASSIC.max_played] | None = None,
    ) -> None:
        managers_visit(interaction)
        key = board_key(board, discs)
        question = f"Empty **{title_of(key)}** in this server, for every period?"
        await confirm(interaction, question, "Reset board", ResetBoard(key))

    @admin.command(description="Managers: download the boards as CSV", extras=PRIVATE)
    async def export(self, interaction: Interaction) -> None:
        file = await leaderboard_service.boards_csv(
            managers_visit(interaction), replies.upload_limit(interaction)
        )
        await replies.send_file(interaction, "Every board in this server:", file)


setup = Admin.setup
