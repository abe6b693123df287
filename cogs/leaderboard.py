"""/hanoi leaderboard."""

from dataclasses import dataclass

from discord import app_commands
from discord.app_commands import Choice, Range

from bot import clock, replies
from bot.actions import Action, chosen_value
from bot.cards import GOLD, Card, Menu, Part, name_of, play_time, rank_mark
from bot.feature import Feature
from bot.interactions import Interaction, ranked_visit
from bot.options import choices
from bot.pager import Book, Pages
from bot.services import daily, leaderboards
from bot.services.leaderboards import TITLES, TOWERS, board_key, boards_under, title_of
from db import scores
from db.scores import Board, Entry
from hanoi import HanoiError, periods
from hanoi.rules import CLASSIC
from hanoi.scoring import FULL_POINTS
from hanoi.week import daily_number
from hanoi.wording import counted, listed

PER_PAGE = 10

_PERIODS = {"all": "All time", "month": "This month", "week": "This week"}
_BY_MOVES = "Fewest moves, then shortest time. Several moves in one message mean no time."
_RANKING = {
    scores.SEASON: f"A daily scores {FULL_POINTS}, less 1 for each extra move, down to 1.",
    scores.RACES: "Most races won.",
    scores.TRIVIA: "A point for each right answer. A written question scores once.",
}


@dataclass(frozen=True)
class BoardPages(Pages, name="board"):
    key: str
    period: str

    async def open(self, interaction: Interaction) -> Book:
        visit = ranked_visit(interaction)
        database, guild_id = visit.database, visit.guild_id
        period, when = self._period()
        board = Board(guild_id, self.key, period)
        await leaderboards.refresh(visit)
        size = 0 if self.key in TOWERS else await scores.size(database, board)

        async def draw(shown: range, pager: list[Part]) -> Card:
            if self.key in TOWERS:
                lines = await _records(interaction, board)
            else:
                lines = await _ranking(interaction, board, shown)
            return Card(
                f"## {title_of(self.key)}",
                f"-# Server records · {when}" if self.key in TOWERS else f"-# {when}",
                *(lines or [f"Nobody is here yet. Be the first, with `{_invitation(self.key)}`."]),
                f"-# {_RANKING.get(self.key, _BY_MOVES)}",
                *pager,
                self._menu(interaction),
                accent=GOLD,
            )

        return Book(size, PER_PAGE, draw)

    def _period(self) -> tuple[str, str]:
        """The period's name in the store, and in words."""
        today = clock.today()
        if self.key == scores.DAILY:
            return today.isoformat(), f"#{daily_number(today)}, today (UTC)"
        if self.key == scores.SEASON:
            return periods.month(today), f"{today:%B %Y}"
        if self.period == "all":
            return periods.ALL_TIME, _PERIODS["all"]
        name = periods.month(today) if self.period == "month" else periods.week(today)
        return name, f"{_PERIODS[self.period]} (UTC)"

    def _menu(self, interaction: Interaction) -> Menu:
        variant = self.key.partition("/")[0]
        keys = [*(boards_under(variant) if variant in TOWERS else []), *TITLES]
        options = {key: title_of(key) for key in keys if key != self.key}
        return Menu("Open a board", OpenBoard(interaction.user.id, self.period), options)


def _invitation(key: str) -> str:
    variant, _, discs = key.partition("/")
    if not (rules := TOWERS.get(variant)):
        return "/hanoi " + {scores.RACES: "race", scores.SEASON: "daily"}.get(key, key)
    options = [
        f" discs:{discs}" if discs else "",
        f" rules:{rules.name}" if rules.name != CLASSIC.name else "",
        f" pegs:{rules.pegs}" if rules.pegs != CLASSIC.pegs else "",
    ]
    return "/hanoi play" + "".join(options)


def _result(board: Board, entry: Entry) -> str:
    if board.board in scores.POINTS_BOARDS:
        return f"**{counted(entry.score, 'win' if board.board == scores.RACES else 'point')}**"
    return f"**{counted(entry.score, 'move')}** · {play_time(entry.time_ms)}"


async def _records(interaction: Interaction, variant: Board) -> list[str]:
    lines = []
    for discs, key in enumerate(boards_under(variant.board), 1):
        board = variant._replace(board=key)
        if holders := await leaderboards.record_holders(interaction.client.database, board):
            names = listed([name_of(entry.name) for entry in holders])
            lines.append(f"{counted(discs, 'disc')}: {names} · {_result(board, holders[0])}")
    return lines


async def _ranking(interaction: Interaction, board: Board, shown: range) -> list[str]:
    database, asker_id = interaction.client.database, interaction.user.id

    async def line(entry: Entry) -> str:
        you = " (you)" if entry.user_id == asker_id else ""
        text = f"{rank_mark(entry.rank)} {name_of(entry.name)}{you} · {_result(board, entry)}"
        if board.board in (scores.DAILY, scores.SEASON):
            streak = await daily.streak(database, entry.user_id, clock.now())
            text += f" · 🔥 {streak}" if streak else ""
        return text

    entries = await scores.page(database, board, shown.start, PER_PAGE)
    lines = [await line(entry) for entry in entries]
    on_page = any(entry.user_id == asker_id for entry in entries)
    if not on_page and (own := await scores.entry_of(database, board, asker_id)):
        lines.append(f"\n{await line(own)}")
    return lines


@dataclass(frozen=True)
class OpenBoard(Action, name="open-board"):
    owner_id: int
    period: str

    async def run(self, interaction: Interaction) -> None:
        pages = BoardPages(chosen_value(interaction), self.period)
        card = await pages.card(interaction, await pages.open(interaction), 0)
        await replies.edit_own(interaction, card, self.owner_id)


class Leaderboard(Feature):
    @app_commands.command(description="This server's records and rankings")
    @app_commands.describe(
        board="Which board (classic towers by default)",
        discs="Rank the towers of this many discs",
        period="All time by default. Months and weeks are in UTC",
    )
    @app_commands.choices(
        board=choices(*TITLES),
        period=[Choice(name=name.lower(), value=value) for value, name in _PERIODS.items()],
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        board: str = CLASSIC.key,
        discs: Range[int, 1, CLASSIC.max_played] | None = None,
        period: str | None = None,
    ) -> None:
        if period and board in (scores.DAILY, scores.SEASON):
            raise HanoiError(
                "The daily board is today's, and the season this month's. Leave out “period”."
            )
        await BoardPages(board_key(board, discs), period or "all").send(interaction)


setup = Leaderboard.setup
