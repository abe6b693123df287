"""/hanoi leaderboard, and the admin commands that empty and export the boards."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot import replies
from bot.actions import Action
from bot.cards import name_of
from bot.deferral import PRIVATE
from bot.feature import ADMIN, Feature, Topic
from bot.interactions import Interaction, managers_visit
from bot.options import choices, private_option
from bot.widgets.confirmation import confirm, report
from cogs.leaderboard import service
from cogs.leaderboard.cards import BoardPages, boards_of, named, overview
from db import players, scores
from hanoi import HanoiError
from hanoi.language.text import tr, verbatim
from hanoi.periods import Span
from hanoi.rules import CLASSIC

_PERIODS = {Span.ALL_TIME: "all time", Span.MONTH: "this month", Span.WEEK: "this week"}


def _key(board: str, discs: int | None) -> str:
    return board if discs is None else f"{board}/{discs}"


@dataclass(frozen=True)
class RemovePlayer(Action, name="remove-player"):
    """Results that follow them everywhere stay off the boards until they play here again."""

    user_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = managers_visit(interaction)
        whom = (visit.guild_id, self.user_id)
        async with visit.database.transaction() as transaction:
            await transaction.lock(self.user_id)
            await players.leave_server(transaction, *whom, visit.now)
            removed = await scores.remove_player(transaction, *whom)
            for feature in Feature.all_of(interaction.client):
                removed += await feature.remove_player(transaction, *whom)
        await report(
            interaction, tr("Removed their scores.") if removed else tr("They had no scores here.")
        )


@dataclass(frozen=True)
class ResetBoard(Action, name="reset-board"):
    key: str

    async def run(self, interaction: Interaction) -> None:
        board = named(interaction.client, self.key)
        await service.reset_board(managers_visit(interaction), board.stored)
        await report(interaction, tr("Emptied **{board}**.", board=board.title))


class Leaderboards(Feature):
    topic = Topic.COMPETE
    order = 80

    def all_loaded(self) -> None:
        for command in (self.leaderboard, self.reset):
            app_commands.choices(board=choices(*boards_of(self.bot)))(command)

    @app_commands.command(description="This server's rankings and records")
    @app_commands.describe(
        board="One board in full",
        discs="Rank the towers of this many discs",
        period="All time by default. Months and weeks are in UTC",
    )
    @app_commands.choices(
        period=[Choice(name=name, value=span.value) for span, name in _PERIODS.items()],
    )
    @private_option
    async def leaderboard(
        self,
        interaction: Interaction,
        board: str | None = None,
        discs: Range[int, 1, CLASSIC.max_played] | None = None,
        period: str | None = None,
        private: bool = False,
    ) -> None:
        if not (board or discs or period):
            await replies.send(interaction, await overview(interaction, private), private=private)
            return
        if period and board and named(self.bot, board).board.span:
            raise HanoiError(
                tr("The {board} board takes no period. Leave out “period”.", board=verbatim(board))
            )
        key = _key(board or CLASSIC.key, discs)
        await BoardPages(key, period or Span.ALL_TIME, private=private).send(interaction)

    @app_commands.command(description="Managers: remove a player's scores", extras=ADMIN)
    @app_commands.describe(player="Whose scores. For someone who has left, paste their user id")
    async def remove(self, interaction: Interaction, player: discord.User) -> None:
        managers_visit(interaction)
        question = tr(
            "Remove {player} from every board in this server, "
            "and from the standings of the challenges that they have entered?",
            player=name_of(player.display_name),
        )
        await confirm(interaction, question, tr("Remove scores"), RemovePlayer(player.id))

    @app_commands.command(description="Managers: empty a leaderboard", extras=ADMIN)
    @app_commands.describe(board="Which board", discs="Only the towers of this many discs")
    async def reset(
        self,
        interaction: Interaction,
        board: str,
        discs: Range[int, 1, CLASSIC.max_played] | None = None,
    ) -> None:
        managers_visit(interaction)
        key = _key(board, discs)
        question = tr(
            "Empty **{board}** in this server, for every period?", board=named(self.bot, key).title
        )
        await confirm(interaction, question, tr("Reset board"), ResetBoard(key))

    @app_commands.command(
        description="Managers: download the boards as CSV", extras=ADMIN | PRIVATE
    )
    async def export(self, interaction: Interaction) -> None:
        visit, boards = managers_visit(interaction), boards_of(self.bot).values()
        since = {each.key: each.at(visit, Span.ALL_TIME, visit.today).since for each in boards}
        file = await service.boards_csv(visit, since, replies.upload_limit(interaction))
        await replies.send_file(interaction, tr("Every board in this server:"), file)


setup = Leaderboards.setup
