"""/hanoi leaderboard."""

from itertools import accumulate

from discord import app_commands
from discord.app_commands import Choice, Range

from bot import replies
from bot.cards import GOLD, Card, dotted
from bot.feature import Feature, Topic
from bot.interactions import Interaction, ranked_visit
from bot.options import choices, private_option
from bot.services import leaderboard as leaderboard_service
from bot.services.leaderboard import TITLES, TOWERS, board_at, board_key, span_of
from bot.shortcuts import shortcut
from cogs.leaderboard import lines
from cogs.leaderboard.pages import BoardPages, menu
from db.leaderboard import DAILY, SEASON
from hanoi import HanoiError
from hanoi.contests.daily import daily_number
from hanoi.contests.periods import Span
from hanoi.language.formats import (
    month_name,
)
from hanoi.language.text import joined, tr, verbatim
from hanoi.rules import CLASSIC

_PERIODS = {Span.ALL_TIME: "all time", Span.MONTH: "this month", Span.WEEK: "this week"}
_ROOM = 3200  # of a card's 4,000 characters, in English, which leaves room for a longer language


async def _overview(interaction: Interaction) -> Card:
    """The top of every board that has anyone on it."""
    visit = ranked_visit(interaction)
    await leaderboard_service.refresh(visit)
    headings = TITLES | {
        DAILY: tr("Daily #{number}", number=daily_number(visit.today)),
        SEASON: dotted(tr("Season"), month_name(visit.today)),
    }
    sections = []
    for key in sorted(TITLES, key=lambda key: key in TOWERS):
        board = board_at(visit, key, span_of(key, Span.ALL_TIME), visit.today)
        if key not in TOWERS:
            sections.append(["### " + headings[key], *await lines.podium(visit, board)])
        else:
            records = await lines.records(visit, board, most_named=1)
            sections.append(
                ["### " + tr("{rules} tower records", rules=TOWERS[key].title), *records]
            )
    filled = [section for section in sections if len(section) > 1]
    return Card(
        "## " + tr("Leaderboards"),
        *(_fitted(filled) or [tr("Nobody is here yet. Be the first!")]),
        [shortcut(tr("Daily"), "daily"), shortcut(tr("Train"), "train")],
        menu(interaction, Span.ALL_TIME),
        accent=GOLD,
    )


def _fitted(sections: list[list[str]]) -> list[str]:
    """As many sections as a card can hold."""
    texts = [joined("\n", section) for section in sections]
    fitting = sum(length <= _ROOM for length in accumulate(map(len, texts)))
    return (
        texts
        if fitting == len(texts)
        else [*texts[:fitting], "-# " + tr("The menu has more boards.")]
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
            raise HanoiError(
                tr("The {board} board takes no period. Leave out “period”.", board=verbatim(board))
            )
        pages = BoardPages(board_key(board or CLASSIC.key, discs), period or Span.ALL_TIME)
        await pages.send(interaction, private=private)


setup = Leaderboard.setup
