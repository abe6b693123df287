import asyncio
from contextlib import asynccontextmanager

import pytest
import yarl

from bot.host.hosted import HostedBot
from bot.host.settings import Settings
from bot.host.shards import Backoff, Shards
from tests.loopback.process import until
from tests.loopback.server import TOKEN, Loopback


@pytest.fixture
async def discord():
    async with Loopback().serving() as discord:
        yield discord
    assert discord.refused == []


@pytest.fixture
def on_loopback(discord, monkeypatch):
    """Points discord.py, in the test's own process, at the loopback server."""
    monkeypatch.setattr("discord.http.Route.BASE", f"http://127.0.0.1:{discord.port}/api")
    gateway = yarl.URL(f"ws://127.0.0.1:{discord.port}/gateway")
    monkeypatch.setattr("discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", gateway)


@pytest.fixture
def hosted(on_loopback, database, workers):
    """Runs the bot in the test's own process."""

    @asynccontextmanager
    async def hosted(**settings):
        async with HostedBot(database, workers, Settings(**settings), Shards(), Backoff(1)) as bot:
            serving = asyncio.create_task(bot.start(TOKEN))
            await until(bot.is_ready)
            yield bot
        await serving

    return hosted
