"""Cards: what a message shows, and how that is sent to Discord as Components V2."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import chain, groupby
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType, ui

from bot.actions import Action
from db.players import Preferences
from hanoi import Position, Rules
from hanoi.language.catalogues import ENGLISH
from hanoi.language.formats import stopwatch
from hanoi.language.text import Text, applied, joined, tr, translate, verbatim
from hanoi.notation.positions import describe_stacks
from hanoi.pictures.arrows import Arrow
from hanoi.pictures.board import board_png

BLUE, GOLD, GREEN, RED, GREY = 0x60B0FF, 0xFACC50, 0x60D690, 0xFF7070, 0x687294

_Component = dict[str, Any]

_MAX_ALT_TEXT = 1024
_TEXT_DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")
_MARKUP = re.compile(r"[\\*_~|`\[<]|^[>#]|^[-+](?=#? )", re.MULTILINE)
_LIST_NUMBER = re.compile(r"^( *[0-9]+)\.(?= )", re.MULTILINE)
_LINK = re.compile(r":(?=//)|(?<=\w)\.(?=[A-Za-z]+/)")  # Discord links an invite without https://
# The spaces in a move or a time. Code is matched only to be left alone, as people copy and run it.
_CODE_OR_BREAK = re.compile(
    r"(```.*?```|`[^`\n]*`)| → |(?<=\d[.,]\d{3})(?: (?=[^\W\d]\b)|(?=[秒초]))", re.DOTALL
)
_NO_BREAK_SPACE, _WORD_JOINER = "\xa0", "\u2060"


class Button(NamedTuple):
    label: str
    action: Action
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


class Menu(NamedTuple):
    placeholder: str
    action: Action
    options: Mapping[str, str]  # the label for each value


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
    """A message's parts from the top. A string is a line, a list is a row, and None is left out."""

    def __init__(
        self,
        *parts: Part,
        accent: int = BLUE,
        as_text: bool | None = None,
        pings: Sequence[int] = (),
        language: str | None = None,
        reader: Preferences | None = None,
    ) -> None:
        self.parts = [part for part in parts if part]
        self.accent = accent
        self.as_text = as_text  # None follows the reader's setting
        self.language = language  # None follows the reader's
        self.reader = reader  # the reader's settings, if they are already at hand
        self.pings = pings  # the users to notify

    def render(
        self, as_text: bool, language: str = ENGLISH
    ) -> tuple[ui.LayoutView, list[discord.File]]:
        """The card as Discord takes it, and whatever it needs uploaded."""
        files: list[discord.File] = []
        parts = [p.as_text if as_text and isinstance(p, Picture) else p for p in self.parts]
        inside = list(_components(parts, files, language))
        container = _component(ComponentType.container, components=inside, accent_color=self.accent)
        return _Rendered([container]), files


class _Rendered(ui.LayoutView):
    """A view made of ready JSON. Clicks are found by their ids, so it needs no button objects."""

    def __init__(self, components: list[_Component]) -> None:
        super().__init__(timeout=None)
        self._components = components
        self.stop()  # or discord.py would hold it in memory

    def to_components(self) -> list[_Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


def _component(kind: ComponentType, **fields: object) -> _Component:
    return {"type": kind.value, **fields}


def _components(parts: list[Any], files: list[discord.File], language: str) -> Iterator[_Component]:
    for is_text, run in groupby(parts, key=lambda part: isinstance(part, str)):
        if is_text:
            lines = [translate(line, language) for line in run]
            yield _component(ComponentType.text_display, content=_unbreakable("\n".join(lines)))
        else:
            yield from (_block(part, files, language) for part in run)


def _unbreakable(text: str) -> str:
    """Keep “A → B” and “29.295 s” each on one line."""

    def glued(found: re.Match[str]) -> str:
        return found[1] or found[0].replace(" ", _NO_BREAK_SPACE) or _WORD_JOINER

    return _CODE_OR_BREAK.sub(glued, text)


def _block(part: Block, files: list[discord.File], language: str) -> _Component:
    match part:
        case Divider():
            return _component(ComponentType.separator)
        case Picture(filename, draw, alt, _):
            alt = translate(alt, language)[:_MAX_ALT_TEXT]
            files.append(discord.File(BytesIO(draw()), filename, description=alt))
            item = {"media": {"url": files[-1].uri}, "description": alt}
            return _component(ComponentType.media_gallery, items=[item])
        case Download(filename, data):
            files.append(discord.File(BytesIO(data), filename))
            return _component(ComponentType.file, file={"url": files[-1].uri})
        case Menu(placeholder, action, labels):
            menu = _component(
                ComponentType.string_select,
                custom_id=action.custom_id,
                placeholder=translate(placeholder, language),
                options=[
                    {"label": translate(label, language), "value": value}
                    for value, label in labels.items()
                ],
            )
            return _component(ComponentType.action_row, components=[menu])
    return _component(
        ComponentType.action_row, components=[_button(each, language) for each in part]
    )


def _button(button: Button, language: str) -> _Component:
    return _component(
        ComponentType.button,
        label=translate(button.label, language),
        custom_id=button.action.custom_id,
        style=button.style.value,
        disabled=button.disabled,
    )


def board(
    rules: Rules,
    position: Position,
    *,
    goal: Position | None = None,
    moved: int | None = None,
    in_play: int | None = None,
    arrows: tuple[Arrow, ...] = (),
) -> Picture:
    alt, text = describe_board(rules, position, goal)
    goal = None if goal == position else goal
    return Picture(
        "board.png",
        lambda: board_png(rules, position, goal=goal, moved=moved, in_play=in_play, arrows=arrows),
        alt,
        text,
    )


@lru_cache(maxsize=256)  # players of one puzzle pass through the same boards
def describe_board(
    rules: Rules, position: Position, goal: Position | None = None
) -> tuple[str, str]:
    """A board as alt text, and as a text board."""
    sections = [[tr("Discs from bottom to top"), *describe_stacks(position)]]
    if goal and (rules.written_as_stacks or (goal.tower_peg is None and goal != position)):
        sections.append([tr("Goal"), *describe_stacks(goal)])
    return (
        joined(". ", chain(*sections)) + ".",
        code(joined("\n\n", [joined("\n", lines) for lines in sections])),
    )


def bulleted(items: Iterable[str]) -> str:
    """The empty line after it keeps what follows out of its last item."""
    return joined("", ["- " + item + "\n" for item in items])


def bold(text: str) -> str:
    return "**" + text + "**"


def dotted(*facts: object) -> Text:
    """Short facts on one line. Empty ones are left out."""
    return joined(" · ", [fact for fact in facts if fact not in (None, "")])


def code(text: str, language: str = "") -> Text:
    return (
        verbatim(f"```{language}\n")
        + (text if isinstance(text, Text) else verbatim(text))
        + "\n```"
    )


def escape(text: str) -> Text:
    """Keep someone's text from becoming formatting, a link or a mention."""
    return applied(_escaped, text if isinstance(text, Text) else verbatim(text))


def _escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", _TEXT_DIRECTION.sub("", text).lstrip())
    text = _LIST_NUMBER.sub(r"\1\\.", discord.utils.escape_mentions(text))
    return _LINK.sub("\\g<0>\u200b", text)


def name_of(name: str | None) -> Text:
    shown = escape(name) if name else tr("A player")
    is_right_to_left = any(
        unicodedata.bidirectional(each) in ("R", "AL", "AN") for each in name or ""
    )
    # These marks keep a right-to-left name from swapping places with the figures beside it.
    return "\u2068" + shown + "\u2069" if is_right_to_left else shown


def play_time(time_ms: int | None) -> Text:
    return tr("no time") if time_ms is None else stopwatch(time_ms)


def timestamp(instant: int, style: str = "R") -> str:
    """Discord shows it in each reader's own time zone."""
    return f"<t:{instant // 1000}:{style}>"


def channel_mention(channel_id: int) -> str:
    return f"<#{channel_id}>"


def role_mention(role_id: int) -> str:
    return f"<@&{role_id}>"
