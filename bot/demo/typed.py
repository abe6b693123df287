"""Runs a command that was typed out in full, like `/hanoi solve 4 to:B`."""

import re
from pathlib import Path
from typing import Any

import simcord
from discord import AppCommandOptionType, app_commands

from bot.client import HanoiBot
from bot.demo.world import World
from hanoi import HanoiError

Command = app_commands.Command[Any, ..., Any]


async def run_typed(
    world: World, player: simcord.MemberActor, typed: str
) -> simcord.InteractionResult:
    assert isinstance(world.env.bot, HanoiBot)
    command, rest = _find_command(world.env.bot.hanoi, typed)
    options = _options(command, rest, world)
    try:
        result = await player.slash(world.channel, command.qualified_name, **options)
    except simcord.SetupError as refusal:
        raise HanoiError(f"{refusal}.") from None
    if result.modal:
        raise HanoiError("That opens a form. Add moves:, or pick the command from the list.")
    return result


def _find_command(group: app_commands.Group, typed: str) -> tuple[Command, str]:
    found: Command | app_commands.Group = group
    rest = re.sub(r"^\s*/?hanoi\b", "", typed, flags=re.IGNORECASE)
    while isinstance(found, app_commands.Group):
        name, _, rest = rest.strip().partition(" ")
        if not (child := found.get_command(name.lower())):
            names = ", ".join(each.name for each in found.commands)
            raise HanoiError(f"After /{found.qualified_name}, give one of: {names}.")
        found = child
    return found, rest


def _options(command: Command, text: str, world: World) -> dict[str, object]:
    """Reads `name:value` pairs. Text before the first of them is the first option's."""
    parameters = {parameter.display_name: parameter for parameter in command.parameters}
    bare, *named = re.split(r"(?:^|\s)([A-Za-z]{2,}):", text)
    typed = dict(zip(map(str.lower, named[::2]), named[1::2], strict=True))
    if bare.strip():
        typed = {next(iter(parameters), bare.strip()): bare} | typed
    for name in typed.keys() - parameters.keys():
        known = ", ".join(parameters) or "none"
        raise HanoiError(f"/{command.qualified_name} has no option “{name}”. Its options: {known}.")
    return {
        name: _option_value(parameters[name], value.strip(), world) for name, value in typed.items()
    }


def _option_value(parameter: app_commands.Parameter, text: str, world: World) -> object:
    try:
        match parameter.type:
            case AppCommandOptionType.integer:
                return int(text)
            case AppCommandOptionType.number:
                return float(text)
            case AppCommandOptionType.attachment:
                return Path(text).name, Path(text).read_bytes()
            case AppCommandOptionType.boolean:
                return text.lower() not in ("false", "no", "0")
            case AppCommandOptionType.channel:
                return world.channel  # the only one
            case AppCommandOptionType.role:
                return world.role
            case AppCommandOptionType.user:
                return {each.name.lower(): each for each in world.players}[text.lower().lstrip("@")]
    except ValueError:
        raise HanoiError(f"{parameter.display_name} takes a number, not “{text}”.") from None
    except OSError as error:
        raise HanoiError(f"Can't read {text}: {error.strerror}.") from None
    except KeyError:
        names = ", ".join(each.name for each in world.players)
        raise HanoiError(f"The demo's people are {names}.") from None
    for choice in parameter.choices:
        if text.casefold() in (choice.name.casefold(), str(choice.value).casefold()):
            return choice.value
    return text.strip('"')
