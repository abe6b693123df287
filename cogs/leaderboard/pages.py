"""One board in pages, for the present period or an earlier one."""

from dataclasses import dataclass, replace
from datetime import date

from bot import replies
from bot.actions import Action, chosen_value
from bot.cards import GOLD, Button, Card, Menu, Part, dotted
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
from hanoi.language.formats import (
    long_date,
    month_and_year,
)
from hanoi.language.text import tr, trn, verbatim
from hanoi.rules import CLASSIC

PER_PAGE = 10

_BY_MOVES = tr("Fewest moves, then shortest time. Several moves typed at once mean no time.")
_RANKING = {
    DAILY: tr("Fewest moves, then shortest time."),
    SEASON: tr(
        "A daily scores {full_points}, less 1 for each extra move, down to 1.",
        full_points=FULL_POINTS,
    ),
    RATING: tr("Settled ratings of those who have trained in the last 30 days."),
    RACES: tr("Most races won."),
    SPRINT: tr("Each player's best classic run: most solved, fewest misses, earliest last solve."),
    TRIVIA: tr("A point for each right answer. A written question scores once."),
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
                entries, when = (
                    await lines.records(visit, board),
                    dotted(tr("Server records"), when),
                )
            else:
                entries = await lines.ranking(visit, board, shown)
            invitation = tr(
                "Nobody is here yet. Be the first, with `{command}`.",
                command=verbatim(_invitation(self.key)),
            )
            if self.key == RATING and (
                left := await puzzles_until_settled(visit.database, visit.user_id)
            ):
                entries.append(
                    trn(
                        "You join this board after about {n} more puzzle in `/hanoi train`.",
                        "You join this board after about {n} more puzzles in `/hanoi train`.",
                        left,
                    )
                )
            earlier, later = span.neighbours(day)
            steps = [
                step(tr("Earlier"), earlier, daily_number(earlier) > 0),
                step(tr("Later"), later, not is_present),
            ]
            return Card(
                "## " + title_of(self.key),
                "-# " + when,
                *(entries or [invitation if is_present else tr("Nobody was on this board.")]),
                "-# " + _RANKING.get(self.key, _BY_MOVES),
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
    return Menu(tr("Open a board"), OpenBoard(interaction.user.id, period), options)


def _when(span: Span, day: date, is_present: bool) -> str:
    match span:
        case Span.DAY if is_present:
            return tr("#{number}, today (UTC)", number=daily_number(day))
        case Span.DAY:
            return tr("#{number}, {date}", number=daily_number(day), date=long_date(day))
        case Span.WEEK if is_present:
            return tr("This week (UTC)")
        case Span.WEEK:
            monday = span.first_day(day)
            return tr("The week from {date}", date=long_date(monday))
        case Span.MONTH:
            return (
                tr("This month (UTC), {month}", month=month_and_year(day))
                if is_present
                else month_and_year(day)
            )
    return tr("All time")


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
