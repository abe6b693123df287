"""Sends the command tree to Discord only when it differs, because syncs are rationed."""

import logging
from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands

log = logging.getLogger(__name__)

_COMPARED = (
    *("name", "type", "description", "required", "autocomplete", "value"),
    *("min_value", "max_value", "min_length", "max_length"),
)
_GLOBAL_ONLY = ("contexts", "integration_types")


async def sync_commands(tree: app_commands.CommandTree[Any], guild_id: int | None) -> None:
    guild = discord.Object(guild_id) if guild_id else None
    # Raw, because `tree.fetch_commands` misreads contexts and install types, which would then
    # differ at every start.
    http, application_id = tree.client.http, tree.client.application_id
    if guild:
        tree.copy_global_to(guild=guild)
        fetched = await http.get_guild_commands(application_id, guild.id)
    else:
        fetched = await http.get_global_commands(application_id)
    ours = [_essence(each.to_dict(tree), guild_id) for each in tree.get_commands(guild=guild)]
    if ours != [_essence(each, guild_id) for each in fetched]:
        await tree.sync(guild=guild)
        log.info("Synced the commands %s", f"to server {guild_id}" if guild else "everywhere")


def _essence(command: Mapping[str, Any], guild_id: int | None) -> dict[str, object]:
    """What a command means, without the ids and defaults that Discord adds or drops."""
    essence = {
        key: value
        for key in _COMPARED
        if (value := command.get(key)) is not None and value is not False
    }
    for key in () if guild_id else _GLOBAL_ONLY:
        essence[key] = sorted(command.get(key) or [])
    for key in ("options", "choices"):
        essence[key] = [_essence(child, guild_id) for child in command.get(key) or []]
    return essence
