"""/hanoi admin: for those who manage a server, and for that server alone."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.app_commands import Range

from bot import replies
from bot.actions import Action
from bot.cards import name_of
from bot.confirmation import confirm, report
from bot.deferral import PRIVATE
from bot.feature import Feature, Topic
from bot.interactions import Interaction, managers_visit
from bot.options import choices
from bot.services import deleting, exports
from bot.services.leaderboards import TITLES, board_key, title_of
from hanoi.rules import CLASSIC


@dataclass(frozen=True)
class RemovePlayer(Action, name="remove-player"):
    user_id: int

    async def run(self, interaction: Interaction) -> None:
        removed = await deleting.remove_from_boards(managers_visit(interaction), self.user_id)
        await report(
            interaction, "Removed their scores." if removed else "They had no scores here."
        )


@dataclass(frozen=True)
class ResetBoard(Action, name="reset-board"):
    key: str

    async def run(self, interaction: Interaction) -> None:
        await deleting.reset_board(managers_visit(interaction), self.key)
        await report(interaction, f"Emptied **{title_of(self.key)}**.")


class Admin(Feature):
    topic = Topic.MANAGE

    admin = app_commands.Group(name="admin", description="For those who manage this server")

    @admin.command(description="Managers: remove a player's scores")
    @app_commands.describe(player="Whose scores. For someone who has left, paste their user id")
    async def remove(self, interaction: Interaction, player: discord.User) -> None:
        managers_visit(interaction)
        question = f"Remove {name_of(player.display_name)} from every board in this server?"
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
        file = await exports.boards_csv(
            managers_visit(interaction), replies.upload_limit(interaction)
        )
        await replies.send_file(interaction, "Every board in this server:", file)


setup = Admin.setup
