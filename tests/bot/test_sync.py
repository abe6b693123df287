import simcord

from bot.client import HanoiBot


async def test_with_dev_guild_id_commands_go_to_that_server_and_only_once(database, workers):
    async with simcord.run(HanoiBot(database, workers, shard_count=1)) as env:
        guild = env.create_guild("Development")
        for _ in range(2):
            await env.restart_bot(HanoiBot(database, workers, shard_count=1, dev_guild_id=guild.id))
    syncs = [request.path for request in env.http_requests if request.method == "PUT"]
    assert [f"/guilds/{guild.id}/" in path for path in syncs] == [False, True]
