"""Runs the bot against Discord until it is told to stop."""

import asyncio
import gc
import logging
from contextlib import closing, suppress

import aiohttp
import discord

from bot.client import HanoiBot
from bot.host.hosted import HostedBot
from bot.host.settings import Settings, SetupError
from bot.host.signals import stop_event
from bot.services.workers import Workers
from db.engine.opening import opened

log = logging.getLogger(__name__)

TOKEN_REJECTED = (
    "Discord rejected DISCORD_TOKEN. In the Developer Portal, open Bot, press Reset Token, "
    "and paste the new token into .env."
)
UNREACHABLE = (OSError, aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound)

# Discord resets a token after 1,000 logins in a day. The longest wait allows about 100.
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 2, 900
_WIND_DOWN_SECONDS = 8  # Docker kills after 10
# Every click makes hundreds of objects, so Python's usual 700 would collect all the time.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


async def run(settings: Settings) -> None:
    token, stop = settings.token(), stop_event()
    wait = _FIRST_WAIT_SECONDS
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with closing(Workers()) as workers:
        async with opened(settings.url) as database:
            while not stop.is_set():
                bot = HostedBot(database, workers, settings)
                try:
                    await _serve(bot, token, stop)
                    problem = "the connection was closed"
                except discord.LoginFailure:
                    raise SetupError(TOKEN_REJECTED) from None
                except (*UNREACHABLE, discord.ConnectionClosed) as error:
                    problem = str(error) or type(error).__name__
                if not stop.is_set():
                    log.warning("Can't reach Discord (%s). Trying again in %d s", problem, wait)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(stop.wait(), wait)
                    wait = min(2 * wait, _LONGEST_WAIT_SECONDS)
    log.info("Stopped")


async def _serve(bot: HanoiBot, token: str, stop: asyncio.Event) -> None:
    async with bot:
        serving, stopping = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        await bot.wind_down(_WIND_DOWN_SECONDS)
        stopping.cancel()
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving
