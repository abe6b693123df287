"""Cards: what a message shows, and its Components V2 form."""

import re
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import groupby
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ui

from bot.actions import Action, Control
from hanoi import Position, Rules
from hanoi.notation.positions import describe_stacks
from hanoi.pictures.board import board_png
from hanoi.wording import stopwatch

BLUE, GOLD, GREEN, RED, GREY = 0x60B0FF, 0xFACC50, 0x60D690, 0xFF7070, 0x687294

_MAX_ALT_TEXT = 1024
_TEXT_DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")


class Button(NamedTuple):
    label: str
    action: Action
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


class Menu(NamedTuple):
    placeholder: str
    action: Action
    options: dict[str, str]  # the label for each value


class Picture(NamedTuple):
    filename: str
    draw: Callable[[], bytes]
    alt: str
    as_text: str  # shown in its place in the text style, or if the upload is refused


class Download(NamedTuple):
    filename: str
    data: bytes


class Divider:
    pass


Block = Picture | Download | list[Button] | Menu | Divider
Part = str | Block | None


class Card:
    """Parts from top to bottom. Strings are lines, a list is a row, and empty ones are left out."""

    def __init__(
        self,
        *parts: Part,
        accent: int = BLUE,
        as_text: bool | None = None,
        ping: int | None = None,
    ) -> None:
        self.parts = [part for part in parts if part]
        self.accent = accent
        self.as_text = as_text  # None follows the reader's setting
        self.ping = ping

    @property
    def has_picture(self) -> bool:
        return any(isinstance(part, Picture) for part in self.parts)

    def render(self, as_text: bool) -> tuple[ui.LayoutView, list[discord.File]]:
        files: list[discord.File] = []
        parts = [p.as_text if as_text and isinstance(p, Picture) else p for p in self.parts]
        view = ui.LayoutView(timeout=None)
        view.add_item(ui.Container(*_items(parts, files), accent_colour=self.accent))
        # A stopped view is never stored. A stored one would, on expiry, unregister `Control`.
        view.stop()
        return view, files


def _items(parts: list[Any], files: list[discord.File]) -> Iterator[ui.Item[Any]]:
    for is_text, run in groupby(parts, key=lambda part: isinstance(part, str)):
        if is_text:
            yield ui.TextDisplay("\n".join(run))
        else:
            yield from (_item(part, files) for part in run)


def _item(part: Block, files: list[discord.File]) -> ui.Item[Any]:
    match part:
        case Divider():
            return ui.Separator()
        case Picture(filename, draw, alt, _):
            alt = alt[:_MAX_ALT_TEXT]
            files.append(discord.File(BytesIO(draw()), filename, description=alt))
            return ui.MediaGallery(discord.MediaGalleryItem(files[-1], description=alt))
        case Download(filename, data):
            files.append(discord.File(BytesIO(data), filename))
            return ui.File(files[-1])
        case Menu(placeholder, action, labels):
            options = [discord.SelectOption(label=labels[value], value=value) for value in labels]
            menu: ui.Select[Any] = ui.Select(
                custom_id=action.custom_id, placeholder=placeholder, options=options
            )
            return ui.ActionRow(Control(menu))
    return ui.ActionRow(
        *[
            Control(ui.Button(label=label, custom_id=action.custom_id, style=style, disabled=off))
            for label, action, style, off in part
        ]
    )


def board(
    rules: Rules,
    position: Position,
    *,
    goal: Position | None = None,
    moved: int | None = None,
    in_play: int | None = None,
) -> Picture:
    goal = None if goal == position else goal
    alt, text = describe_board(position, goal)
    return Picture(
        "board.png",
        lambda: board_png(rules, position, goal=goal, moved=moved, in_play=in_play),
        alt,
        text,
    )


def describe_board(position: Position, goal: Position | None = None) -> tuple[str, str]:
    """A board as alt text, and as a text board."""
    sections = {"Discs from bottom to top": describe_stacks(position)}
    if goal and goal.tower_peg is None:
        sections["Goal"] = describe_stacks(goal)
    return (
        " ".join(f"{name}. {'. '.join(lines)}." for name, lines in sections.items()),
        code("\n\n".join("\n".join([name, *lines]) for name, lines in sections.items())),
    )


def code(text: str, language: str = "") -> str:
    return f"```{language}\n{text}\n```"


def escape(text: str) -> str:
    """Keep someone's text from becoming formatting, a link or a mention."""
    text = discord.utils.escape_markdown(_TEXT_DIRECTION.sub("", text), ignore_links=False)
    return discord.utils.escape_mentions(text).replace("<", r"\<").replace("://", ":\u200b//")


def name_of(name: str | None) -> str:
    return escape(name or "A player")


def rank_mark(rank: int) -> str:
    # Bold, because Discord would renumber a plain list and so hide ties.
    return {1: "🥇", 2: "🥈", 3: "🥉"}.get(rank, f"**{rank:,}.**")


def play_time(time_ms: int | None) -> str:
    return "no time" if time_ms is None else stopwatch(time_ms)


def timestamp(instant: int, style: str = "R") -> str:
    """Discord shows it in each reader's own time zone."""
    return f"<t:{instant // 1000}:{style}>"
