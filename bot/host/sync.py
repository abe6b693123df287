"""Sends the command tree to Discord only when it differs, because syncs are rationed."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from hanoi.language.catalogues import LANGUAGES, translations

log = logging.getLogger(__name__)

_COMPARED = (
    *("name", "type", "description", "required", "autocomplete", "value"),
    *("name_localizations", "description_localizations"),
    *("min_value", "max_value", "min_length", "max_length"),
)
_ENTRY_POINT = 4
# What Discord reports for a global command that leaves these out.
_GLOBAL_DEFAULTS: dict[str, list[int]] = {"contexts": [], "integration_types": [0, 1]}


async def sync_commands(tree: app_commands.CommandTree[Any], guild_id: int | None) -> None:
    guild = discord.Object(guild_id) if guild_id else None
    # Raw, because `tree.fetch_commands` misreads contexts and install types, which would then
    # differ at every start, and it leaves out the translations.
    http, scope = tree.client.http, f"/guilds/{guild_id}" if guild else ""
    path = f"/applications/{tree.client.application_id}{scope}/commands"
    fetched = await http.request(Route("GET", path), params={"with_localizations": "true"})
    if guild:
        tree.copy_global_to(guild=guild)
    for language in LANGUAGES:  # reading them all would hold up the first interactions
        await asyncio.to_thread(translations, language)
    assert tree.translator
    ours: list[Any] = [
        await each.get_translated_payload(tree, tree.translator)
        for each in tree.get_commands(guild=guild)
    ]
    translations.cache_clear()  # that read every catalogue, and most hosts need few of them
    # An app with Activities has an entry point, and Discord refuses a sync that would remove it.
    ours += [each for each in fetched if each.get("type") == _ENTRY_POINT]
    if _comparable_by_name(ours, guild_id) == _comparable_by_name(fetched, guild_id):
        log.info("The commands are up to date")
        return
    await http.request(Route("PUT", path), json=ours)
    log.info("Synced the commands %s", f"to server {guild_id}" if guild else "everywhere")


async def clear_server_commands(tree: app_commands.CommandTree[Any], guild_id: int) -> None:
    """Remove a server's own copy of the commands, which would be listed beside the global one."""
    guild = discord.Object(guild_id)
    with suppress(discord.Forbidden):  # it has the bot without its commands
        if await tree.fetch_commands(guild=guild):
            await tree.sync(guild=guild)  # the tree holds none for it
            log.info("Took the second copy of the commands out of server %d", guild_id)


def _comparable_by_name(
    commands: Iterable[Mapping[str, Any]], guild_id: int | None
) -> dict[object, object]:
    return {(each["type"], each["name"]): _comparable(each, guild_id) for each in commands}


def _comparable(command: Mapping[str, Any], guild_id: int | None) -> dict[str, object]:
    """What a command means, without the ids and defaults that Discord adds or drops."""
    fields = {
        key: value
        for key in _COMPARED
        if (value := command.get(key)) is not False and value not in (None, "", {})
    }
    fields["channel_types"] = sorted(command.get("channel_types") or [])
    for key, default in () if guild_id else _GLOBAL_DEFAULTS.items():
        fields[key] = sorted(command.get(key) or default)
    for key in ("options", "choices"):
        fields[key] = [_comparable(child, guild_id) for child in command.get(key) or []]
    return fields
