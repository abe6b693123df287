"""All boards at a glance, and one board in pages, for the present period or an earlier one."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from bot import replies
from bot.actions import Action, chosen_value
from bot.cards import GOLD, Button, Card, Menu, dotted, name_of
from bot.feature import Feature
from bot.ids import UnknownButton
from bot.interactions import Client, Interaction, on_private_card, ranked_visit
from bot.visit import Visit
from bot.widgets.boards import Leaderboard
from bot.widgets.pager import Book, Pages
from bot.widgets.shortcuts import shortcut
from bot.widgets.standings import Standing, rank_mark, standings_book
from db import players, scores
from db.scores import Board, BoardEntry
from hanoi.language.formats import (
    count_of_discs,
    listed,
    long_date,
    month_and_year,
)
from hanoi.language.text import joined, tr, trn, verbatim
from hanoi.periods import FIRST_DAY, Span

_PODIUM = 3

_ROOM = 3200  # of a card's 4,000 characters, in English, which leaves room for a longer language


def boards_of(client: Client) -> dict[str, Leaderboard]:
    offered = (board for feature in Feature.all_of(client) for board in feature.boards)
    return {board.key: board for board in sorted(offered, key=lambda board: board.order)}


class Named(NamedTuple):
    """What a key such as `classic` or `classic/3` stands for."""

    board: Leaderboard
    title: str
    command: str
    stored: list[str]  # the keys of the lists that it covers


def named(client: Client, key: str) -> Named:
    name, _, discs = key.partition("/")
    if not (board := boards_of(client).get(name)):
        raise UnknownButton
    if discs:
        return Named(board, *board.sized(int(discs)), [key])
    return Named(board, board.title, board.command, _keys_by_size(board) or [key])


def _keys_by_size(board: Leaderboard) -> list[str]:
    return [f"{board.key}/{discs}" for discs in board.sizes]


async def _refresh(client: Client, visit: Visit) -> None:
    await players.correct_name(visit.database, visit.player)
    for board in boards_of(client).values():
        await board.refresh(visit)


def _standing(board: Leaderboard, entry: BoardEntry, badge: str | None = None) -> Standing:
    return Standing(
        entry.user_id, rank_mark(entry.rank), entry.name, dotted(board.result(entry), badge)
    )


async def _podium(visit: Visit, board: Leaderboard, ranked: Board, viewer_id: int) -> list[str]:
    top = await scores.leaders(visit.database, ranked, _PODIUM, down_to_rank=_PODIUM)
    lines = [_standing(board, entry).line(viewer_id) for entry in top.named]
    if top.unnamed:
        lines.append(trn("and {n} more who tied", "and {n} more who tied", top.unnamed))
    return lines


async def _records(visit: Visit, board: Leaderboard, ranked: Board, most_named: int) -> list[str]:
    """A line for each size that has a record, smallest first."""
    lines: list[str] = []
    for discs, key in zip(board.sizes, _keys_by_size(board), strict=True):
        holders, unnamed = await scores.leaders(
            visit.database, ranked._replace(board=key), most_named, down_to_rank=1
        )
        if holders:
            names = [name_of(entry.name) for entry in holders]
            # Translators: the end of a list of names, as in “Ann, Bo and 3 more”.
            everyone = listed([*names, trn("{n} more", "{n} more", unnamed)] if unnamed else names)
            lines.append(count_of_discs(discs) + ": " + dotted(everyone, board.result(holders[0])))
    return lines


async def _ranking(visit: Visit, board: Leaderboard, ranked: Board, shown: range) -> list[Standing]:
    async def standing(entry: BoardEntry) -> Standing:
        return _standing(board, entry, await board.badge(visit, entry.user_id))

    entries = await scores.page(visit.database, ranked, shown.start, len(shown))
    rows = [await standing(entry) for entry in entries]
    is_on_page = any(entry.user_id == visit.user_id for entry in entries)
    if not is_on_page and (own := await scores.entry_of(visit.database, ranked, visit.user_id)):
        rows.append((await standing(own))._replace(is_off_the_page=True))
    return rows


async def _latest_day(visit: Visit, board: Leaderboard, today: date) -> date | None:
    """A day in the latest period that has results, of a board that starts afresh each period."""
    if board.span in (None, Span.ALL_TIME):
        return None
    period = await scores.latest_period(visit.database, board.at(visit, board.span, today))
    return board.span.day_in(period) if period else None


async def overview(interaction: Interaction, private: bool) -> Card:
    """The top of every board that has anyone on it, or had before its present period."""
    visit = ranked_visit(interaction)
    await _refresh(interaction.client, visit)
    sections = []
    for board in sorted(boards_of(interaction.client).values(), key=lambda each: bool(each.sizes)):
        today = await board.today(visit)
        day = await _latest_day(visit, board, today) or today
        ranked = board.at(visit, Span.ALL_TIME, day)
        if board.sizes:
            top = await _records(visit, board, ranked, 1)
        else:
            top = await _podium(visit, board, ranked, visit.user_id if private else 0)
        sections.append(["### " + board.heading(day), *top])
    if filled := [section for section in sections if len(section) > 1]:
        lines = _fitted(filled)
    elif await scores.has_any(visit.database, visit.guild_id):
        lines = [tr("No result here is current. Play to get on a board.")]
    else:
        lines = [tr("Nobody is here yet. Be the first!")]
    return Card(
        "## " + tr("Leaderboards"),
        *lines,
        [shortcut(tr("Daily"), "daily"), shortcut(tr("Train"), "train")],
        menu(interaction, Span.ALL_TIME),
        accent=GOLD,
    )


def _fitted(sections: list[list[str]]) -> list[str]:
    """As many sections as a card can hold."""
    texts: list[str] = [joined("\n", section) for section in sections]
    fitting = sum(length <= _ROOM for length in accumulate(map(len, texts)))
    return (
        texts
        if fitting == len(texts)
        else [*texts[:fitting], "-# " + tr("The menu has more boards.")]
    )


@dataclass(frozen=True)
class BoardPages(Pages, name="board"):
    key: str
    period: str
    day: int = 0  # the ordinal of a day in the period. 0 is whichever day it is now
    private: bool = False  # whether its caller asked for that

    async def open(self, interaction: Interaction) -> Book:
        visit = ranked_visit(interaction)
        board, title, command, stored = named(interaction.client, self.key)
        span = board.span or Span(self.period)
        today = await board.today(visit)
        day = date.fromordinal(self.day) if self.day else today
        is_present = span.name_on(day) == span.name_on(today)
        ranked = board.at(visit, span, day, self.key)
        await _refresh(interaction.client, visit)

        def step(label: str, to: date, possible: bool) -> Button:
            action = TurnPeriod(interaction.user.id, replace(self, day=to.toordinal()))
            return Button(label, action, disabled=not possible)

        earlier, later = span.neighbours(day)
        steps = [
            step(tr("Earlier"), earlier, earlier >= FIRST_DAY),
            step(tr("Later"), later, span.name_on(day) < span.name_on(today)),
        ]
        when, records = board.period_name(day, is_present) or _when(span, day, is_present), []
        if stored != [self.key]:
            when, records = (
                dotted(tr("Server records"), when),
                await _records(visit, board, ranked, 5),
            )
        note, size = await board.note(visit), await scores.size(visit.database, ranked)
        empty = None
        if not (size or records or note):
            nobody = tr("Nobody was on this board.")
            empty = await _invitation(visit, command) if is_present else nobody
        return standings_book(
            visit.user_id,
            size,
            partial(_ranking, visit, board, ranked),
            above=["## " + title, "-# " + when, *records],
            if_empty=empty,
            notes=[note, "-# " + board.ranking],
            below=[
                None if span is Span.ALL_TIME else steps,
                menu(interaction, self.period, self.key),
            ],
            private=self.private or on_private_card(interaction),
        )

    async def replace_clicked(self, interaction: Interaction, owner_id: int) -> None:
        pages = replace(self, private=interaction.user.id != owner_id)  # they get a copy
        card = await pages.card(interaction, await pages.open(interaction), 0)
        await replies.edit_own(interaction, card, owner_id)


async def _invitation(visit: Visit, command: str) -> str:
    """For a board that has nobody in its present period."""
    how = verbatim(command)
    if await scores.has_any(visit.database, visit.guild_id):
        return tr("This board is empty for now. Be the first, with `{command}`.", command=how)
    return tr("Nobody is here yet. Be the first, with `{command}`.", command=how)


def menu(interaction: Interaction, period: str, shown: str = "") -> Menu:
    client = interaction.client
    keys = [*(_keys_by_size(named(client, shown).board) if shown else []), *boards_of(client)]
    options = {key: named(client, key).title for key in keys if key != shown}
    return Menu(tr("Open a board"), OpenBoard(interaction.user.id, period), options)


def _when(span: Span, day: date, is_present: bool) -> str:
    match span:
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
        await self.pages.send(interaction)
