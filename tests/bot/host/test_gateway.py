"""What the real Discord can do to a running bot, on loopback."""

import asyncio
import json
import socket
from importlib.metadata import version
from unittest.mock import AsyncMock, Mock

import aiohttp
import psutil
import pytest
from discord.shard import EventType

from bot.host.health import Health
from bot.host.settings import Settings
from bot.host.shards import Backoff, Shards
from cogs.post import store as post_store
from db.engine.opening import connected, opened
from tests.bot.host.hurried import hurry, launched, running
from tests.loopback import process
from tests.loopback.process import until
from tests.loopback.server import GUILDS

CHECKS = ("gateway", "requests", "event_loop", "store")


def test_logins_stay_far_below_the_daily_limit_and_start_afresh_after_a_healthy_session():
    for shards in (1, 16):
        now, logins = [0.0], 0
        backoff = Backoff(5, shards, lambda now=now: now[0])
        while now[0] < 86_400:
            now[0] += max(5, backoff.seconds_until_login())
            backoff.logging_in()
            backoff.connected()  # for a session that is lost at once
            logins += shards
        assert logins < 700
    now[0] += 600
    assert backoff.seconds_until_login() == 0 and backoff.next_wait() == 5


@pytest.mark.sweep
async def test_invalid_sessions_are_met_with_longer_waits(discord, tmp_path):
    discord.refusal = "invalid session"
    async with process.launched(discord, tmp_path, "run") as bot:
        await until(lambda: bot.output.count("logs in again") == 2)
    waits = [int(line.split()[-2]) for line in bot.output.splitlines() if "logs in again" in line]
    assert waits[0] <= 5 < waits[1] and discord.identifies == 2


async def test_a_gateway_outage_backs_off_and_logs_a_line_for_each_try(discord, tmp_path):
    discord.failures["gateway"] = [503] * 9
    async with launched(discord, tmp_path, "run") as bot:
        await until(lambda: "again in 2 s" in bot.output)
    assert "Traceback" not in bot.output and "503" in bot.output


@pytest.mark.parametrize(
    ("code", "advice"), [(4004, "Reset Token"), (4010, "SHARD_IDS"), (4011, "SHARD_COUNT")]
)
async def test_a_close_that_needs_the_host_ends_the_run(discord, tmp_path, code, advice):
    discord.refusal = code
    async with launched(discord, tmp_path, "run", SHARD_COUNT="1") as bot:
        assert await bot.exit_code() == 78
    assert advice in bot.output.splitlines()[-1] and discord.identifies == 1


async def test_told_to_use_more_shards_it_asks_how_many(discord, tmp_path):
    async with running(discord, tmp_path) as bot:
        # A bot that is still starting may write to the closed socket first, and miss the code.
        await until(lambda: "Ready as" in bot.output)
        discord.shards = 2
        await discord.sockets[GUILDS[0]].close(code=4011)
        await until(lambda: bot.has_ended or len(set(discord.sockets.values())) == 2)
        assert "15 moves" in (await discord.run(1, "solve", GUILDS[1], discs=4)).text


@pytest.mark.only("sqlite")
async def test_a_shard_that_backs_off_holds_up_no_other(discord, hosted, caplog, monkeypatch):
    hurry(monkeypatch.setattr)
    async with hosted(shard_count=2) as bot:
        bot._shards._backoffs[0]._not_before += 3600
        await discord.sockets[GUILDS[0]].send_json({"op": 9, "d": False})
        await until(lambda: "Shard 0 lost its session" in caplog.text)
        await discord.sockets[GUILDS[1]].close(code=4000)
        await until(lambda: discord.resumes and GUILDS[1] in discord.sockets, seconds=20)
        assert "15 moves" in (await discord.run(1, "solve", GUILDS[1], discs=4)).text
        assert GUILDS[0] not in discord.sockets
    await until(lambda: not bot._shards._reconnecting, seconds=20)


async def test_shards_that_are_lost_together_log_in_five_seconds_apart(monkeypatch):
    monkeypatch.setattr("bot.host.shards.time", Mock(monotonic=lambda: 100))
    monkeypatch.setattr("bot.host.shards.asyncio", Mock(sleep=(sleep := AsyncMock())))
    shards = Shards()
    for number in range(3):
        await shards._reconnect(AsyncMock(id=number), Mock(type=EventType.identify))
    assert [call.args for call in sleep.call_args_list] == [(0,), (5,), (10,)]


@pytest.mark.sweep
@pytest.mark.only("sqlite")
async def test_a_global_rate_limit_that_lasts_is_unhealthy(discord, hosted, database, monkeypatch):
    monkeypatch.setattr("bot.host.health._LONGEST_GLOBAL_LIMIT_SECONDS", 1)
    health = Health(database, Settings())

    async def until_requests(are_well):
        async with asyncio.timeout(20):
            while json.loads((await health._health(None)).text)["requests"] != are_well:
                await asyncio.sleep(0.05)

    async with hosted() as health.bot, health.reporting():
        await until_requests(True)
        discord.failures["history"], discord.retry_after = [429], 4
        discord.is_limit_global = True
        reading = asyncio.ensure_future(anext(health.bot.get_partial_messageable(1).history(), 0))
        await until_requests(False)
        await reading
        await until_requests(True)


async def test_a_removal_during_a_lost_session_is_noticed(discord, tmp_path):
    async def removed():
        async with connected(f"sqlite:///{tmp_path}/hanoi.db") as database:
            rows = await database.fetch("SELECT guild_id FROM servers WHERE removed_at IS NOT NULL")
        return [row["guild_id"] for row in rows]

    async with running(discord, tmp_path) as bot:
        await until(lambda: "in 2 servers" in bot.output)
        discord.guilds = GUILDS[:1]
        await discord.sockets[GUILDS[0]].send_json({"op": 9, "d": False})
        await until(lambda: "in 1 servers" in bot.output)
        assert await removed() == [GUILDS[1]]


async def test_unsetting_the_development_server_takes_its_copy_away(discord, tmp_path):
    async with running(discord, tmp_path, DEV_GUILD_ID=str(GUILDS[1])) as bot:
        await until(lambda: discord.server_commands.get(GUILDS[1]) and "Ready" in bot.output)
        for _ in range(2):  # the first is finished with by the time that the second is answered
            await discord.run(1, "play", GUILDS[1])
    assert discord.server_commands[GUILDS[1]] and not discord.commands
    async with running(discord, tmp_path):
        await until(lambda: discord.commands and not discord.server_commands[GUILDS[1]])
        discord.server_commands[GUILDS[0]] = discord.commands  # as if among many servers
        await discord.run(1, "play")
        await until(lambda: not discord.server_commands[GUILDS[0]])


async def test_an_activitys_entry_point_is_kept(discord, tmp_path):
    launch = {"id": "7", "name": "launch", "type": 4, "description": "", "handler": 2}
    discord.commands = [launch]
    for _ in range(2):
        async with running(discord, tmp_path) as bot:
            await bot.commands_settled()
    names = [each["name"] for each in discord.commands]
    assert names == ["hanoi", "Check these moves", "launch"] and discord.syncs == 1


async def test_a_rate_limited_sync_does_not_delay_connecting(discord, tmp_path):
    discord.failures["commands"], discord.retry_after = [429], 3600
    async with running(discord, tmp_path):
        assert "15 moves" in (await discord.run(1, "solve", discs=4)).text and not discord.syncs


async def test_health_and_metrics(discord, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        async with launched(discord, tmp_path, "run", HEALTH_PORT=port) as bot:
            assert await bot.exit_code() == 78 and "Change HEALTH_PORT" in bot.output

    async def get(path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{path}") as response:
            return response.status, await (response.json() if path == "health" else response.text())

    async with running(discord, tmp_path, HEALTH_PORT=port) as bot:
        await discord.run(4242, "play")
        await discord.run(4242, "solve", discs=4, to="Z")
        await until(lambda: "Ready" in bot.output)
        assert await get("health") == (200, dict.fromkeys(CHECKS, True))
        _, metrics = await get("metrics")
        for outcome in ("answered", "refused"):
            assert f'{{kind="application_command",outcome="{outcome}"}} 1.0' in metrics
        assert "hanoi_answer_seconds_count 2.0" in metrics and 'queued{lane="heavy"} 0' in metrics
        assert "Player" not in metrics and str(GUILDS[0]) not in metrics
        [listening] = [c for c in psutil.Process(bot.pid).net_connections() if c.status == "LISTEN"]
        assert listening.laddr.ip == "127.0.0.1"
        assert bot.output.splitlines()[0].endswith(f"hanoi-bot {version('hanoi-bot')}")

        async with connected(f"sqlite:///{tmp_path}/hanoi.db") as database:
            await database.write("DELETE FROM processes")
        discord.failures["gateway"] = [503] * 9
        await discord.sockets[GUILDS[0]].close(code=4000)
        await until(lambda: "reconnect" in bot.output)
        assert await get("health") == (
            503,
            dict(zip(CHECKS, (False, True, True, False), strict=True)),
        )


@pytest.mark.only("postgres")
async def test_two_processes_make_each_daily_post_once(discord, tmp_path, url):
    await subscribe(url, 60)
    async with (
        launched(discord, tmp_path, "run", DATABASE_URL=url),
        launched(discord, tmp_path, "run", DATABASE_URL=url),
        connected(url) as database,
    ):
        while await database.fetch("SELECT 1 FROM posts WHERE day = '' OR held_until IS NOT NULL"):
            await asyncio.sleep(0.1)
    assert sorted(channel for channel, _ in discord.posts) == list(range(1, 61))


async def subscribe(url, servers):
    async with opened(url) as database:
        for number in range(1, servers + 1):
            await post_store.turn_on(database, post_store.Setting(number, number, 0, None))


@pytest.mark.only("sqlite")
async def test_an_event_loop_that_wakes_late_is_unhealthy(database, monkeypatch):
    health = Health(database, Settings())
    times = iter([0, 6])
    monkeypatch.setattr("bot.host.health.time", Mock(monotonic=lambda: next(times, 6)))
    assert '"event_loop": true' in (await health._health(None)).text
    async with health.reporting():
        await until(lambda: health._lag)
        assert '"event_loop": false' in (await health._health(None)).text
