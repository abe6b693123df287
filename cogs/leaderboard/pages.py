"""One board in pages, for the present period or an earlier one."""

from dataclasses import dataclass, replace
from datetime import date

from bot import replies
from bot.actions import Action, chosen_value
from bot.cards import GOLD, Button, Card, Menu, Part
from bot.interactions import Interaction, on_private_card, ranked_visit
from bot.pager import Book, Pages
from bot.services import leaderboard as leaderboard_service
from bot.services.leaderboard import TITLES, TOWERS, boards_under, title_of
from bot.services.training import puzzles_until_settled
from cogs.leaderboard import lines
from db import leaderboard as leaderboard_store
from db.leaderboard import DAILY, RACES, RATING, SEASON, SPRINT, TRIVIA
from hanoi.contests.daily import daily_number
from hanoi.contests.periods import Span
from hanoi.contests.scoring import FULL_POINTS
from hanoi.rules import CLASSIC
from hanoi.wording import counted

PER_PAGE = 10

_BY_MOVES = "Fewest moves, then shortest time. Several moves typed at once mean no time."
_RANKING = {
    DAILY: "Fewest moves, then shortest time.",
    SEASON: f"A daily scores {FULL_POINTS}, less 1 for each extra move, down to 1.",
    RATING: "Settled ratings of those who have trained in the last 30 days.",
    RACES: "Most races won.",
    SPRINT: "Each player's best classic run: most solved, fewest misses, earliest last solve.",
    TRIVIA: "A point for each right answer. A written question scores once.",
}
_COMMANDS = {
    RACES: "race",
    SEASON: "daily",
    RATING: "train",
}


@dataclass(frozen=True)
class BoardPages(Pages, name="board"):
    key: str
    period: str
    day: int = 0  # the ordinal of a day in the period. 0 is whichever day it is now

    async def open(self, interaction: Interaction) -> Book:
        visit = ranked_visit(interaction)
        span = leaderboard_service.span_of(self.key, Span(self.period))
        day = date.fromordinal(self.day) if self.day else visit.today
        is_present = span.name_on(day) == span.name_on(visit.today)
        board = leaderboard_service.board_at(visit, self.key, span, day)
        await leaderboard_service.refresh(visit)
        size = 0 if self.key in TOWERS else await leaderboard_store.size(visit.database, board)

        def step(label: str, to: date, possible: bool) -> Button:
            action = TurnPeriod(interaction.user.id, replace(self, day=to.toordinal()))
            return Button(label, action, disabled=not possible)

        async def draw(shown: range, pager: list[Part]) -> Card:
            when = _when(span, day, is_present)
            if self.key in TOWERS:
                entries, when = await lines.records(visit, board), f"Server records · {when}"
            else:
                entries = await lines.ranking(visit, board, shown)
            invitation = f"Nobody is here yet. Be the first, with `{_invitation(self.key)}`."
            if self.key == RATING and (
                left := await puzzles_until_settled(visit.database, visit.user_id)
            ):
                entries.append(
                    f"Your rating joins this board after about {counted(left, 'more puzzle')} "
                    "of `/hanoi train`."
                )
            earlier, later = span.neighbours(day)
            steps = [
                step("Earlier", earlier, daily_number(earlier) > 0),
                step("Later", later, not is_present),
            ]
            return Card(
                f"## {title_of(self.key)}",
                f"-# {when}",
                *(entries or [invitation if is_present else "Nobody was on this board."]),
                f"-# {_RANKING.get(self.key, _BY_MOVES)}",
                *pager,
                None if span is Span.ALL_TIME else steps,
                menu(interaction, self.period, self.key),
                accent=GOLD,
            )

        return Book(size, PER_PAGE, draw)

    async def replace_clicked(self, interaction: Interaction, owner_id: int) -> None:
        card = await self.card(interaction, await self.open(interaction), 0)
        await replies.edit_own(interaction, card, owner_id)


def menu(interaction: Interaction, period: str, shown: str = "") -> Menu:
    variant = shown.partition("/")[0]
    keys = [*(boards_under(variant) if variant in TOWERS else []), *TITLES]
    options = {key: title_of(key) for key in keys if key != shown}
    return Menu("Open a board", OpenBoard(interaction.user.id, period), options)


def _when(span: Span, day: date, is_present: bool) -> str:
    match span:
        case Span.DAY if is_present:
            return f"#{daily_number(day)}, today (UTC)"
        case Span.DAY:
            return f"#{daily_number(day)}, {day.day} {day:%B %Y}"
        case Span.WEEK if is_present:
            return "This week (UTC)"
        case Span.WEEK:
            monday = span.first_day(day)
            return f"The week from {monday.day} {monday:%B %Y}"
        case Span.MONTH:
            return f"This month (UTC), {day:%B %Y}" if is_present else f"{day:%B %Y}"
    return "All time"


def _invitation(key: str) -> str:
    variant, _, discs = key.partition("/")
    if not (rules := TOWERS.get(variant)):
        return f"/hanoi {_COMMANDS.get(key, key)}"
    options = [
        f" discs:{discs}" if discs else "",
        f" rules:{rules.name}" if rules.name != CLASSIC.name else "",
        f" pegs:{rules.pegs}" if rules.pegs != CLASSIC.pegs else "",
    ]
    return "/hanoi play" + "".join(options)


@dataclass(frozen=True)
class OpenBoard(Action, name="open-board"):
    owner_id: int
    period: str

    async def run(self, interaction: Interaction) -> None:
        pages = BoardPages(chosen_value(interaction), self.period)
        await pages.replace_clicked(interaction, self.owner_id)


@dataclass(frozen=True)
class TurnPeriod(Action, name="period"):
    owner_id: int
    pages: BoardPages

    async def run(self, interaction: Interaction) -> None:
        await self.pages.replace_clicked(interaction, self.owner_id)


@dataclass(frozen=True)
class ShowBoard(Action, name="show-board"):
    pages: BoardPages

    async def run(self, interaction: Interaction) -> None:
        await self.pages.send(interaction, private=on_private_card(interaction))
