"""`make translations`: updates each catalogue from the source, and lists what it lacks."""

import asyncio
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import Mock

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.client import HanoiBot, extensions
from bot.translator import CHOICE
from hanoi.language.catalogues import ENGLISH, LANGUAGES, catalogue_name

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "hanoi" / "language" / "locales"
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]

_HEADER = "# The Hanoi bot's messages. CONTRIBUTING.md says how to add to them or correct them."
_KEYWORDS: Any = {"tr": None, "trn": (1, 2), "trc": ((1, "c"), 2)}


async def template() -> Catalog:
    """Every English message: those marked in the source, the commands', and the questions'."""
    catalogue = Catalog(project="hanoi-bot", fuzzy=False)
    for package in ("cogs", "bot", "db", "hanoi"):
        for file, line, english, comments, context in extract_from_dir(
            ROOT / package,
            keywords=_KEYWORDS,
            comment_tags=["Translators:"],
            strip_comment_tags=True,
        ):
            where = [(f"{package}/{file}", line)]
            catalogue.add(english, locations=where, auto_comments=comments, context=context)
    for extension in extensions():
        for english, context, note in getattr(extension, "messages", list)():
            where = [(str(extension.__package__).replace(".", "/"), 0)]
            catalogue.add(english, locations=where, auto_comments=[note], context=context)
    bot = HanoiBot(Mock(), Mock())
    await bot.setup_hook()
    for english, context, note in _command_texts(bot.hanoi.to_dict(bot.tree), "/hanoi"):
        catalogue.add(english, context=context, auto_comments=[note])
    return catalogue


def _command_texts(command: dict[str, Any], path: str) -> Iterator[tuple[str, str | None, str]]:
    yield command["description"], None, f"Describes {path}, in at most 100 characters"
    for choice in command.get("choices", []):
        if choice["name"] not in LANGUAGES.values():
            yield choice["name"], CHOICE, f"A choice of {path}"
    for option in command.get("options", []):
        yield from _command_texts(option, f"{path} {option['name']}")


def read(language: str) -> Catalog:
    path, locale = FOLDER / catalogue_name(language), language.replace("-", "_")
    if not path.exists():
        return Catalog(locale=locale, project="hanoi-bot", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file)


def write(catalogue: Catalog, name: str) -> None:
    catalogue.header_comment = _HEADER
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = "none"
    with (FOLDER / name).open("wb") as file:
        write_po(file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)


def missing(catalogue: Catalog) -> list[Message]:
    """The messages that would be shown in English."""

    def is_translated(message: Message) -> bool:
        forms = [message.string] if isinstance(message.string, str) else message.string
        return bool(forms and all(forms)) and not message.fuzzy

    return [message for message in catalogue if message.id and not is_translated(message)]


def main() -> None:
    english = asyncio.run(template())
    write(english, "messages.pot")
    for language in TRANSLATED:
        catalogue = read(language)
        catalogue.update(english, no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue, catalogue_name(language))
        lacking = missing(catalogue)
        print(f"{language}: {len(catalogue) - len(lacking)} of {len(catalogue)} translated")
        for message in lacking if "--quiet" not in sys.argv else []:
            print(f"  {message.id!r}")


if __name__ == "__main__":
    main()
