from unittest.mock import Mock

import pytest
import simcord
from discord import Interaction, Message, app_commands

from bot.client import HanoiBot
from bot.host.sync import sync_commands
from hanoi.language.catalogues import translations
from tests.limits import check_command

pytestmark = pytest.mark.only("sqlite")


@pytest.fixture(autouse=True)
def _catalogues_stay_loaded(monkeypatch):
    monkeypatch.setattr("bot.host.sync.translations", Mock())


async def test_commands_are_synced_where_asked_and_only_when_they_differ(database, workers):
    async with simcord.run(HanoiBot(database, workers, shard_count=1)) as env:
        guild = env.create_guild("Development")

        async def syncs(guild_id):
            before = len(env.http_requests)
            await sync_commands(env.bot.tree, guild_id)
            return [each.path for each in env.http_requests[before:] if each.method == "PUT"]

        assert len(await syncs(None)) == 1 and await syncs(None) == []
        env.bot.hanoi.get_command("solve").description = "Something else"
        assert len(await syncs(None)) == 1
        assert f"/guilds/{guild.id}/" in (await syncs(guild.id))[0] and await syncs(guild.id) == []


async def test_a_change_of_translation_alone_is_synced(database, workers, monkeypatch):
    async with simcord.run(HanoiBot(database, workers, shard_count=1)) as env:
        await sync_commands(env.bot.tree, None)
        description = env.bot.hanoi.get_command("solve").description
        monkeypatch.setitem(translations("es-ES")._catalog, description, "Otra cosa")
        await sync_commands(env.bot.tree, None)
        _, [command, _] = [each.json for each in env.http_requests if each.method == "PUT"]
    [solve] = [each for each in command["options"] if each["name"] == "solve"]
    translated = solve["description_localizations"]
    assert translated["es-ES"] == translated["es-419"] == "Otra cosa" and "en-GB" not in translated
    assert not solve.get("name_localizations")
    assert check_command(command) <= 8000


@pytest.mark.parametrize("name", ["Look at this", "hanoi"])
async def test_a_message_command_is_synced_once(database, workers, monkeypatch, name):
    async def look(interaction: Interaction, message: Message):
        pass

    stored, syncs = [], []

    async def as_discord_answers(route, json=None, **_):
        if route.method == "PUT":
            syncs.append(json)
            stored[:] = [
                {"description": "", **each}
                | {"integration_types": each["integration_types"] or [0, 1]}
                for each in reversed(json)
            ]
        return stored

    async with simcord.run(HanoiBot(database, workers, shard_count=1)) as env:
        tree = env.bot.tree
        with monkeypatch.context() as patched:
            patched.setattr(env.bot.http, "request", as_discord_answers)
            await sync_commands(tree, None)
            tree.add_command(app_commands.ContextMenu(name=name, callback=look))
            for _ in range(2):
                await sync_commands(tree, None)
                assert len(syncs) == 2
    assert (3, name) in [(each["type"], each["name"]) for each in stored]


async def test_a_message_commands_name_is_translated_and_then_left_alone(
    database, workers, monkeypatch
):
    monkeypatch.setitem(translations("de")._catalog, "Check these moves", "Diese Züge prüfen")
    async with simcord.run(HanoiBot(database, workers, shard_count=1)) as env:
        for _ in range(2):
            await sync_commands(env.bot.tree, None)
        [[hanoi, command]] = [each.json for each in env.http_requests if each.method == "PUT"]
    assert (command["type"], command["name"]) == (3, "Check these moves")
    assert command["name_localizations"]["de"] == "Diese Züge prüfen"
    assert all(command[key] == hanoi[key] for key in ("contexts", "integration_types"))
    assert check_command(command) == 0
