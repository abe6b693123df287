"""Pages of anything, with First, Previous, Next, Last and Go to…."""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

from discord import ButtonStyle

from bot import replies
from bot.actions import Action, ask, typed_text
from bot.cards import Button, Card, Part
from bot.ids import Identified
from bot.interactions import Interaction
from hanoi.language.text import tr, trc
from hanoi.notation import numbers


class Book(NamedTuple):
    """How many items there are to page through right now, and how to draw a page of them."""

    items: int
    per_page: int
    # Given the items to show, counted from 0, and the pager to place on the card.
    draw: Callable[[range, list[Part]], Awaitable[Card]]
    private: bool = False
    # Draws a page that was opened at one of its items.
    draw_marking: Callable[[int, range, list[Part]], Awaitable[Card]] | None = None

    @property
    def pages(self) -> int:
        return max(1, -(-self.items // self.per_page))


class Pages(Identified):
    """Subclass this as a frozen dataclass, and write `open`. Its fields go in the buttons' ids."""

    # What Go to… asks for: "move", or None for a page.
    item_name: ClassVar[str | None] = None

    async def open(self, interaction: Interaction) -> Book:
        raise NotImplementedError

    async def send(
        self, interaction: Interaction, *, at: str | None = None, private: bool = False
    ) -> None:
        book = await self.open(interaction)
        card = await (
            self.card(interaction, book, 0) if at is None else self.card_at(interaction, book, at)
        )
        await replies.send(interaction, card, private=private or book.private)

    async def card_at(self, interaction: Interaction, book: Book, text: str) -> Card:
        if not self.item_name:
            return await self.card(
                interaction, book, numbers.parse_place(text, book.pages, "page") - 1
            )
        item = numbers.parse_place(text, book.items, self.item_name) - 1
        if book.draw_marking:
            book = book._replace(draw=partial(book.draw_marking, item))
        return await self.card(interaction, book, item // book.per_page)

    async def card(self, interaction: Interaction, book: Book, page: int) -> Card:
        last = book.pages - 1
        page = min(page, last)  # the book may have shrunk since the button was made
        shown = range(page * book.per_page, min(book.items, (page + 1) * book.per_page))
        if not last:
            return await book.draw(shown, [])

        def turn(
            label: str, slot: str, to: int, style: ButtonStyle = ButtonStyle.secondary
        ) -> Button:
            to = max(0, min(to, last))
            return Button(label, Turn(slot, interaction.user.id, to, self), style, to == page)

        buttons = [
            turn(trc("page", "First"), "F", 0),
            turn(trc("page", "Previous"), "P", page - 1),
            turn(trc("page", "Next"), "N", page + 1, ButtonStyle.primary),
            turn(trc("page", "Last"), "L", last),
            Button(tr("Go to…"), AskWhere(interaction.user.id, self)),
        ]
        return await book.draw(
            shown, ["-# " + tr("Page {page} of {pages}", page=page + 1, pages=book.pages), buttons]
        )


@dataclass(frozen=True)
class Turn(Action, name="page"):
    slot: str  # keeps ids unique when two buttons lead to the same page
    owner_id: int
    page: int
    pages: Pages

    @property
    def series(self) -> Hashable:
        return self.pages

    async def run(self, interaction: Interaction) -> None:
        card = await self.pages.card(interaction, await self.pages.open(interaction), self.page)
        await replies.edit_own(interaction, card, self.owner_id)


@dataclass(frozen=True)
class AskWhere(Action, name="goto"):
    owner_id: int
    pages: Pages

    async def run(self, interaction: Interaction) -> None:
        by_move = self.pages.item_name == "move"
        await ask(
            interaction,
            Jump(self.owner_id, self.pages),
            title=tr("Go to a move") if by_move else tr("Go to a page"),
            label=tr("Move number") if by_move else tr("Page number"),
            example=tr("Such as 12 or 2^10-1 or 50%"),
            max_length=numbers.MAX_LENGTH,
        )


@dataclass(frozen=True)
class Jump(Action, name="jump"):
    owner_id: int
    pages: Pages

    async def run(self, interaction: Interaction) -> None:
        book = await self.pages.open(interaction)
        card = await self.pages.card_at(interaction, book, typed_text(interaction))
        await replies.edit_own(interaction, card, self.owner_id)
