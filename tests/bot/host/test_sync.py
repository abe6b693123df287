import simcord

from bot.client import HanoiBot
from bot.host.sync import sync_commands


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
