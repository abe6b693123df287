import logging

import pytest
import simcord

from bot.client import HanoiBot
from tests.cogs.simulator import Sim
from tests.limits import check_request


@pytest.fixture
async def sim(database, workers, caplog):
    """Afterwards, checks every payload that was sent, and that no error was logged unexpectedly."""
    workers.solutions.clear()
    workers.animations.clear()
    bot = HanoiBot(database, workers, shard_count=1)
    env = simcord.Env(bot, settle_timeout=60)
    await env.start()
    sim = Sim(env, database, workers)
    yield sim
    await env.shutdown()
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
