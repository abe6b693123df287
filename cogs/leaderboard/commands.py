"""/hanoi leaderboard."""

from discord import app_commands
from discord.app_commands import Choice, Range

from bot import replies
from bot.cards import GOLD, Card
from bot.feature import Feature, Topic
from bot.interactions import Interaction, ranked_visit
from bot.options import choices, private_option
from bot.services import leaderboard as leaderboard_service
from bot.services.leaderboard import TITLES, TOWERS, board_at, board_key, span_of
from bot.shortcuts import shortcut
from cogs.leaderboard import lines
from cogs.leaderboard.pages import BoardPages, menu
from db import leaderboard as leaderboard_store
from db.leaderboard import DAILY, RATING, SEASON
from hanoi import HanoiError
from hanoi.contests.daily import daily_number
from hanoi.contests.periods import Span
from hanoi.rules import CLASSIC

_PERIODS = {Span.ALL_TIME: "all time", Span.MONTH: "this month", Span.WEEK: "this week"}
_PODIUM = 3


async def _overview(interaction: Interaction) -> Card:
    visit = ranked_visit(interaction)
    await leaderboard_service.refresh(visit)
    sections = {}
    for key, heading in (
        (DAILY, f"Daily #{daily_number(visit.today)}"),
        (SEASON, f"Season · {visit.today:%B}"),
        (RATING, "Ratings"),
    ):
        board = board_at(visit, key, span_of(key, Span.ALL_TIME), visit.today)
        leaders = await leaderboard_store.page(visit.database, board, 0, _PODIUM)
        sections[heading] = [lines.standing(board, each, visit.user_id) for each in leaders]
    for key, rules in TOWERS.items():
        records = await lines.records(visit, board_at(visit, key, Span.ALL_TIME, visit.today))
        if records or rules is CLASSIC:
            sections[f"{rules.title} tower records"] = records[
                -_PODIUM if rules is CLASSIC else -1 :
            ]
    body = [
        "\n".join([f"### {heading}", *(entries or ["-# Nobody yet."])])
        for heading, entries in sections.items()
    ]
    return Card(
        "## Leaderboards",
        *(body if any(sections.values()) else ["Nobody is here yet. Be the first!"]),
        [shortcut("Daily", "daily"), shortcut("Train", "train")],
        menu(interaction, Span.ALL_TIME),
        accent=GOLD,
    )


class Leaderboard(Feature):
    topic = Topic.COMPETE

    @app_commands.command(description="This server's rankings and records")
    @app_commands.describe(
        board="One board in full",
        discs="Rank the towers of this many discs",
        period="All time by default. Months and weeks are in UTC",
    )
    @app_commands.choices(
        board=choices(*TITLES),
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
            await replies.send(interaction, await _overview(interaction), private=private)
            return
        if period and board in leaderboard_service.FIXED_SPANS:
            raise HanoiError(f"The {board} board takes no period. Leave out “period”.")
        pages = BoardPages(board_key(board or CLASSIC.key, discs), period or Span.ALL_TIME)
        await pages.send(interaction, private=private)


setup = Leaderboard.setup
