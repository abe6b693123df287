"""Who stands where: one line for each player, and pages of them."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from bot.cards import GOLD, Card, Part, bold, dotted, name_of, play_time
from bot.widgets.pager import Book
from hanoi.language.formats import count_of_moves
from hanoi.language.text import joined, tr

PER_PAGE = 10


class Standing(NamedTuple):
    user_id: int | None
    mark: str  # such as a medal
    name: str | None
    result: str
    is_off_the_page: bool = False  # the viewer's own, which follows a page that it isn't on

    def line(self, viewer_id: int = 0) -> str:
        who = self.mark + " " + name_of(self.name)
        if self.user_id == viewer_id:
            who += " " + tr("(you)")
        return "\n" * self.is_off_the_page + dotted(who, self.result)


def rank_mark(rank: int, *, is_final: bool = True) -> str:
    # Bold, because Discord would renumber a plain list and so hide ties.
    medals = {1: "🥇", 2: "🥈", 3: "🥉"} if is_final else {}
    return medals.get(rank, joined("", ["**", rank, ".**"]))


def moves_and_time(moves: int, time_ms: int | None) -> str:
    return dotted(bold(count_of_moves(moves)), play_time(time_ms))


def placing(place: int, name: str | None, moves: int, time_ms: int | None) -> str:
    return Standing(None, rank_mark(place), name, moves_and_time(moves, time_ms)).line()


def standings_book(
    viewer_id: int,
    size: int,
    page: Callable[[range], Awaitable[list[Standing]]],
    *,
    above: Sequence[Part],
    if_empty: str | None,
    notes: Sequence[Part],
    below: Sequence[Part] = (),
    private: bool = True,
) -> Book:
    """`page` fetches only the places that are shown, counted from 0, and the viewer's own.

    Only a private card says “(you)”, as everyone reads a public one.
    """

    async def draw(shown: range, pager: list[Part]) -> Card:
        rows = sorted(await page(shown), key=lambda row: row.is_off_the_page)
        lines: list[Part] = [row.line(viewer_id if private else 0) for row in rows]
        return Card(*above, *(lines or [if_empty]), *notes, *pager, *below, accent=GOLD)

    return Book(size, PER_PAGE, draw, private)
