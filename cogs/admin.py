"""/hanoi admin: for those who manage a server, and for that server alone."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, Range, Transform

from bot import live, replies
from bot.actions import Action
from bot.cards import Card, name_of
from bot.confirmation import confirm, report
from bot.deferral import PRIVATE
from bot.feature import Feature, Topic
from bot.interactions import Client, Interaction, managers_visit
from bot.options import AUTO, Discs, choices, language_option, puzzle_options
from bot.services import leaderboard as leaderboard_service
from bot.services import server as server_service
from bot.services.challenge import managing, results
from bot.services.leaderboard import TITLES, board_key, title_of
from cogs.challenge.card import drawing
from cogs.post.setting import configure, suggest_time_zones
from db import servers
from hanoi import HanoiError, Rules
from hanoi.contests import time_zones
from hanoi.contests.challenge import MAX_HOURS, MAX_TITLE, Deal
from hanoi.dealing.difficulty import Difficulty
from hanoi.language.catalogues import LANGUAGES, language_for
from hanoi.language.text import tr, verbatim
from hanoi.rules import CLASSIC


@dataclass(frozen=True)
class RemovePlayer(Action, name="remove-player"):
    user_id: int

    async def run(self, interaction: Interaction) -> None:
        removed = await leaderboard_service.remove_from_boards(
            managers_visit(interaction), self.user_id
        )
        await report(
            interaction, tr("Removed their scores.") if removed else tr("They had no scores here.")
        )


@dataclass(frozen=True)
class ResetBoard(Action, name="reset-board"):
    key: str

    async def run(self, interaction: Interaction) -> None:
        await leaderboard_service.reset_board(managers_visit(interaction), self.key)
        await report(interaction, tr("Emptied **{board}**.", board=title_of(self.key)))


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
            tr("The bot can't see that channel. To post here, it must be a member of this server.")
        )
    return channel


async def _language_card(client: Client, guild_id: int) -> Card:
    chosen = await servers.language_of(client.database, guild_id)
    guild = client.get_guild(guild_id)
    automatic = guild.preferred_locale.value if guild and "COMMUNITY" in guild.features else None
    return Card(
        tr("Shared cards in this server use this language: **{language}**.", language=_name(chosen))
        if chosen
        else tr("The language of shared cards in this server is set to `auto`."),
        tr(
            "With `auto`, they use this Community server's language: {language}.",
            language=_name(automatic),
        )
        if automatic
        else tr("With `auto`, each is in the language of whoever started it."),
        "-# "
        + tr(
            "Shared cards are posts, races, sprints, challenges and trivia rounds. "
            "What one person sees or plays is in their own language."
        ),
    )


def _name(language: str) -> str:
    return verbatim(LANGUAGES[language_for(language)])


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
        await replies.send_file(interaction, tr("Everyone's verdict in each challenge here:"), file)

    @admin.command(description="Managers: set the language of shared cards", extras=PRIVATE)
    @app_commands.describe(language="Leave it out to see the setting")
    @language_option
    async def language(self, interaction: Interaction, language: str | None = None) -> None:
        visit = managers_visit(interaction)
        if language:
            await server_service.set_language(visit, None if language == AUTO else language)
        await replies.send(
            interaction, await _language_card(self.bot, visit.guild_id), private=True
        )

    @admin.command(description="Managers: remove a player's scores")
    @app_commands.describe(player="Whose scores. For someone who has left, paste their user id")
    async def remove(self, interaction: Interaction, player: discord.User) -> None:
        managers_visit(interaction)
        question = tr(
            "Remove {player} from every board in this server, "
            "and from the standings of the challenges that they have entered?",
            player=name_of(player.display_name),
        )
        await confirm(interaction, question, tr("Remove scores"), RemovePlayer(player.id))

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
        question = tr("Empty **{board}** in this server, for every period?", board=title_of(key))
        await confirm(interaction, question, tr("Reset board"), ResetBoard(key))

    @admin.command(description="Managers: download the boards as CSV", extras=PRIVATE)
    async def export(self, interaction: Interaction) -> None:
        file = await leaderboard_service.boards_csv(
            managers_visit(interaction), replies.upload_limit(interaction)
        )
        await replies.send_file(interaction, tr("Every board in this server:"), file)


setup = Admin.setup
