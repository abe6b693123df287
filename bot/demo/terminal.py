"""The demo as one command and its reply, in text."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from discord import ComponentType

from bot.demo.typed import run_typed
from bot.demo.world import demo_world
from hanoi.language.catalogues import ENGLISH


async def reply_to(typed: str, language: str = ENGLISH) -> str:
    async with demo_world(language) as world:
        result = await run_typed(world, world.players[0], typed)
        messages = [message for message in (result.response, *result.followups) if message]
        return "\n".join(line for each in messages for line in _lines(each.components))


def _lines(components: list[dict[str, Any]]) -> Iterator[str]:
    for component in components:
        match ComponentType(component["type"]):
            case ComponentType.text_display:
                yield _plain(component["content"])
            case ComponentType.media_gallery:
                yield f"(Picture: {component['items'][0]['description']})"
            case ComponentType.file:
                yield f"(File: {component['name']})"
            case ComponentType.action_row:
                controls = component["components"]
                yield " ".join(f"[{c.get('label') or c['placeholder']}]" for c in controls)
            case _:
                yield from _lines(component.get("components", []))


def _plain(markdown: str) -> str:
    def when(match: re.Match[str]) -> str:
        return f"{datetime.fromtimestamp(int(match[1]), UTC):%Y-%m-%d %H:%M} UTC"

    text = re.sub(r"<t:(\d+):\w>", when, markdown.replace("\xa0", " ").replace("\u2060", ""))
    text = re.sub(r"(?m)^```\w*\n|\n```$|^-?#+ |(?<!\\)(?:\*\*|`)", "", text)
    return re.sub(r"\\(\W|_)", r"\1", text)
