"""Every test that asks for a database runs on SQLite, and on PostgreSQL if one is named."""

import os
import secrets
from contextlib import asynccontextmanager, closing

import asyncpg
import pytest
from hypothesis import HealthCheck, settings

from bot.client import extensions
from bot.jobs.workers import Workers
from db.engine.opening import opened
from tests.chance import seeded
from tests.memory import forget_everything

extensions()  # so that every kind of game is known, whichever test runs first

# A server on which the tests may create and drop databases of their own.
POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_generate_tests(metafunc):
    if "engine" in metafunc.fixturenames:
        only = metafunc.definition.get_closest_marker("only")
        engines = only.args if only else ["sqlite", "postgres"] if POSTGRES_URL else ["sqlite"]
        metafunc.parametrize("engine", engines)


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """More than there are cores, as tests often wait on the disk or on another process."""
    return (yield) + 2


def pytest_addoption(parser):
    parser.addoption("--deal", default="", help="any text, to deal the tests other puzzles")


@pytest.fixture(autouse=True)
def repeatable(request):
    """No test depends on chance, or on the tests that ran before it."""
    forget_everything()
    with seeded(request.node.nodeid + request.config.getoption("deal")):
        yield


@asynccontextmanager
async def empty_postgres_database():
    if not POSTGRES_URL:
        pytest.skip("TEST_POSTGRES_URL is not set")
    name = f"hanoi_test_{secrets.token_hex(6)}"
    server = await asyncpg.connect(POSTGRES_URL)
    await server.execute(f"CREATE DATABASE {name}")
    try:
        yield f"{POSTGRES_URL.rpartition('/')[0]}/{name}"
    finally:
        await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await server.close()


@pytest.fixture
async def url(engine, tmp_path):
    if engine == "sqlite":
        yield f"sqlite:///{tmp_path / 'hanoi.db'}"
    else:
        async with empty_postgres_database() as url:
            yield url


@pytest.fixture
async def database(url):
    async with opened(url) as database:
        yield database


@pytest.fixture(scope="session")
def workers():
    with closing(Workers()) as workers:
        yield workers
