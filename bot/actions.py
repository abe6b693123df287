"""Actions: what a button, a menu or a form does. The client finds each one by its id."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

import discord
from aiohttp import ClientError
from discord import ui

from bot import deferral
from bot.files import FileDidNotArrive, Upload
from bot.ids import Identified, UnknownButton
from bot.interactions import Interaction, own_language
from hanoi import HanoiError
from hanoi.language.text import tr, translate

T = TypeVar("T")
Handler = Callable[[Interaction, T], Awaitable[None]]
_DOWNLOAD_SECONDS = 20


class Field(NamedTuple):
    label: str
    example: str
    max_length: int
    long: bool
    filled_with: str | None


class Action(Identified):
    """Subclass this as a frozen dataclass with a `name`. Its fields travel in the button's id."""

    @property
    def series(self) -> Hashable:
        """Buttons that keep their places, and are pressed in quick succession, share a series.

        Any other tap hard on a person's last on that card is taken for a doubled one, and ignored.
        """
        return None

    async def run(self, interaction: Interaction) -> None:
        raise NotImplementedError


class Verbs(Action, Generic[T]):
    """An action for several buttons, which its last field, `verb`, tells apart.

    Each verb has a function, marked with `@YourAction.on("verb")`. That is given the interaction,
    and whatever `load` finds.
    """

    _handlers: ClassVar[dict[tuple[type, str], Any]] = {}

    if TYPE_CHECKING:  # declared by each subclass, so that it comes last in the id

        @property
        def verb(self) -> str: ...

    @classmethod
    def on(cls, *verbs: str) -> Callable[[Handler[T]], Handler[T]]:
        def register(handler: Handler[T]) -> Handler[T]:
            cls._handlers |= {(cls, verb): handler for verb in verbs}
            return handler

        return register

    async def load(self, interaction: Interaction) -> T:
        raise NotImplementedError

    async def run(self, interaction: Interaction) -> None:
        if not (handler := self._handlers.get((type(self), self.verb))):
            raise UnknownButton
        await handler(interaction, await self.load(interaction))


async def ask(
    interaction: Interaction,
    action: Action,
    *,
    title: str,
    label: str,
    example: str,
    max_length: int,
    long: bool = False,
    filled_with: str | None = None,
    file_label: str | None = None,
) -> None:
    """Show a form with a text field and perhaps one for a file, whose submission runs `action`."""
    field = Field(label, example, max_length, long, filled_with)
    form = build_form(action, title, field, file_label, await own_language(interaction))
    await deferral.call_off(interaction)
    if interaction.response.is_done():  # a form can only be the first response
        raise HanoiError(tr("I was too slow to open the form. Please try again."))
    await interaction.response.send_modal(form)


def build_form(
    action: Action, title: str, field: Field, file_label: str | None, language: str
) -> ui.Modal:
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id="text",
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        placeholder=translate(field.example, language),
        default=field.filled_with,
        max_length=field.max_length,
        required=not file_label,
    )
    form = ui.Modal(title=translate(title, language), custom_id=action.custom_id)
    form.add_item(ui.Label(text=translate(field.label, language), component=box))
    if file_label:
        upload: ui.FileUpload[Any] = ui.FileUpload(custom_id="file", required=False, min_values=0)
        form.add_item(ui.Label(text=translate(file_label, language), component=upload))
    form.stop()  # or discord.py would hold it in memory; the client dispatches it by its id
    return form


def typed_text(interaction: Interaction) -> str:
    data: Any = interaction.data
    fields = (row["component"] for row in data["components"])
    return next((field.get("value") or "" for field in fields if field["custom_id"] == "text"), "")


def uploaded_file(interaction: Interaction) -> Upload | None:
    data: Any = interaction.data
    files = data.get("resolved", {}).get("attachments", {}).values()
    return next((Upload(file["url"], file["size"]) for file in files), None)


async def fetch_file(client: discord.Client, url: str) -> bytes:
    """One try at downloading what someone attached."""
    try:
        async with asyncio.timeout(_DOWNLOAD_SECONDS):
            return await client.http.get_from_cdn(url)
    except (discord.HTTPException, ClientError, OSError) as error:  # a timeout is an OSError
        raise FileDidNotArrive(isinstance(error, discord.NotFound | discord.Forbidden)) from error


def chosen_value(interaction: Interaction) -> str:
    data: Any = interaction.data
    return str(data["values"][0])
