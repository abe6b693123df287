import pytest

from tests.loopback.server import Loopback


@pytest.fixture
async def discord():
    async with Loopback().serving() as discord:
        yield discord
    assert discord.refused == []
