import simcord

from bot.client import HanoiBot
from bot.host.sync import sync_commands
from hanoi.language.catalogues import translations
from tests.limits import check_command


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
        _, [command] = [each.json for each in env.http_requests if each.method == "PUT"]
    [solve] = [each for each in command["options"] if each["name"] == "solve"]
    translated = solve["description_localizations"]
    assert translated["es-ES"] == translated["es-419"] == "Otra cosa" and "en-GB" not in translated
    assert not solve.get("name_localizations")
    assert check_command(command) <= 8000
