import logging

import pytest
import simcord

from bot.client import HanoiBot
from tests.cogs.simulator import Sim
from tests.languages import Watcher
from tests.limits import check_request


@pytest.fixture
async def sim(database, workers, caplog, monkeypatch):
    """Afterwards, checks every payload that was sent, and that no error was logged unexpectedly."""
    # Or a slow machine would defer at random, and the timer would move the simulator's clock.
    monkeypatch.setattr("bot.deferral.PATIENCE_SECONDS", 10**6)
    bot = HanoiBot(database, workers, shard_count=1)
    env = simcord.Env(bot, settle_timeout=60)
    await env.start()
    # SimCord gives its clock to the bot's own tasks only. A test that calls in needs it too.
    monkeypatch.setattr("discord.utils.utcnow", env.now)
    await bot.tree.set_translator(None)  # which would slow every test. test_sync.py covers it
    await bot.tree.sync()
    sim = Sim(env, database, workers)
    watcher = Watcher(monkeypatch)
    yield sim
    await env.shutdown()
    watcher.check_limits()
    assert sim.has_unmarked_cog or not watcher.unmarked(), watcher.unmarked()
    for request in env.http_requests:
        if request.json:
            check_request(request.path, request.json)
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert len(errors) == sim.expected_errors, [each.getMessage() for each in errors]


@pytest.fixture
async def server(sim):
    return sim.server("Home")


@pytest.fixture
async def ann(server):
    return server.join("Ann")


@pytest.fixture
async def bob(server):
    return server.join("Bob")


@pytest.fixture
async def boss(server):
    return server.join("Boss", manager=True)


@pytest.fixture
async def puzzles(server):
    return server.guild.create_text_channel("puzzles")
