"""/hanoi admin: for those who manage a server, and for that server alone."""

import asyncio
import csv
import io
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime

import discord
from discord import app_commands
from discord.app_commands import Range

from bot import replies
from bot.actions import Action
from bot.boards import TITLES, board_key, boards_under, title_of
from bot.cards import Download, name_of
from bot.confirmation import confirm, report
from bot.feature import Feature
from bot.interactions import Interaction, ranked_server
from bot.options import choices
from db import scores
from hanoi import HanoiError
from hanoi.rules import CLASSIC


def _managed_server(interaction: Interaction) -> int:
    """Discord ignores permissions on subcommands, so every command and click checks here."""
    guild_id = ranked_server(interaction)
    if not (interaction.permissions.manage_guild or interaction.permissions.administrator):
        raise HanoiError("That needs the Manage Server permission.")
    return guild_id


def _inert(name: str) -> str:
    """Spreadsheets run a cell that starts like a formula, and some also split cells at a `;`."""
    name = "".join(character for character in name if character >= " ")
    return ";".join(
        f"'{part}"
        if unicodedata.normalize("NFKC", part).lstrip(' "').startswith(tuple("=+-@"))
        else part
        for part in name.split(";")
    )


def _boards_csv(entries: list[tuple[scores.Board, scores.Entry]]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(
        ["board", "period", "rank", "user_id", "name", "score", "time_ms", "achieved_at"]
    )
    for (_, board, period), (rank, user_id, name, score, time_ms, at) in entries:
        when = datetime.fromtimestamp(at // 1000, UTC).isoformat()
        writer.writerow([board, period, rank, user_id, _inert(name or ""), score, time_ms, when])
    return file.getvalue().encode("utf-8-sig")  # the mark makes Excel read it as UTF-8


@dataclass(frozen=True)
class RemovePlayer(Action, name="remove-player"):
    user_id: int

    async def run(self, interaction: Interaction) -> None:
        guild_id = _managed_server(interaction)
        removed = await scores.remove_player(interaction.client.database, guild_id, self.user_id)
        await report(
            interaction, "Removed their scores." if removed else "They had no scores here."
        )


@dataclass(frozen=True)
class ResetBoard(Action, name="reset-board"):
    key: str

    async def run(self, interaction: Interaction) -> None:
        guild_id = _managed_server(interaction)
        resetting = scores.reset(interaction.client.database, guild_id, boards_under(self.key))
        await replies.in_time(interaction, resetting)
        await report(interaction, f"Emptied **{title_of(self.key)}**.")


class Admin(Feature):
    admin = app_commands.Group(name="admin", description="For those who manage this server")

    @admin.command(description="Managers: remove a player's scores")
    @app_commands.describe(player="Whose scores. For someone who has left, paste their user id")
    async def remove(self, interaction: Interaction, player: discord.User) -> None:
        _managed_server(interaction)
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
        _managed_server(interaction)
        key = board_key(board, discs)
        question = f"Empty **{title_of(key)}** in this server, for every period?"
        await confirm(interaction, question, "Reset board", ResetBoard(key))

    @admin.command(description="Managers: download the boards as CSV")
    async def export(self, interaction: Interaction) -> None:
        guild_id = _managed_server(interaction)
        await replies.think(interaction, private=True)
        entries = await scores.every_entry(self.bot.database, guild_id)
        file = Download("hanoi-boards.csv", await asyncio.to_thread(_boards_csv, entries))
        await replies.send_file(interaction, "Every board in this server:", file)


setup = Admin.setup
