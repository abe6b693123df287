"""Runs the bot against Discord until it is told to stop."""

import asyncio
import gc
import logging
from contextlib import closing, suppress
from importlib.metadata import version

import aiohttp
import discord

from bot.client import HanoiBot
from bot.host.health import Health, watch_workers
from bot.host.hosted import HostedBot
from bot.host.settings import Settings, SetupError
from bot.host.shards import Backoff, Shards
from bot.host.signals import stop_event
from bot.jobs.workers import Workers
from db.engine.opening import opened

log = logging.getLogger(__name__)

TOKEN_REJECTED = (
    "Discord rejected DISCORD_TOKEN. In the Developer Portal, open Bot, press Reset Token, "
    "and paste the new token into .env."
)
UNREACHABLE = (OSError, aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound)

_MORE_SHARDS_NEEDED = 4011
# Close codes after which logging in again can only fail again.
_ADVICE_BY_CLOSE_CODE = {
    4004: TOKEN_REJECTED,
    4010: "Discord refused a shard. Check SHARD_IDS and SHARD_COUNT, or leave both out.",
    _MORE_SHARDS_NEEDED: (
        "The bot is in too many servers for its shards. Raise SHARD_COUNT, or leave it out."
    ),
    **dict.fromkeys([4012, 4013], "Discord no longer accepts this version. Upgrade hanoi-bot."),
}
_FIRST_WAIT_SECONDS = 2
_WIND_DOWN_SECONDS = 8  # Docker kills after 10
# Every click makes hundreds of objects, so Python's usual 700 would collect all the time.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


async def run(settings: Settings) -> None:
    log.info("Starting hanoi-bot %s", version("hanoi-bot"))
    token, stop = settings.token(), stop_event()
    shards, restarts = Shards(), Backoff(_FIRST_WAIT_SECONDS)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with closing(Workers(settings.max_workers)) as workers:
        watch_workers(workers)
        async with (
            opened(settings.url) as database,
            (health := Health(database, settings)).reporting(),
        ):
            while not stop.is_set():
                bot = health.bot = HostedBot(database, workers, settings, shards, restarts)
                problem = await _serve_until_it_fails(bot, token, stop)
                if not stop.is_set():
                    wait = restarts.next_wait()
                    log.warning("Can't reach Discord (%s). Trying again in %d s", problem, wait)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(stop.wait(), wait)
    log.info("Stopped")


async def _serve_until_it_fails(bot: HanoiBot, token: str, stop: asyncio.Event) -> str:
    """Returns what went wrong if trying again may help, and raises `SetupError` if it won't."""
    follows_advice = bot.shard_count is None  # Discord is then asked how many shards to run
    try:
        await _serve(bot, token, stop)
    except discord.LoginFailure:
        raise SetupError(TOKEN_REJECTED) from None
    except (*UNREACHABLE, discord.ConnectionClosed) as error:
        code = error.code if isinstance(error, discord.ConnectionClosed) else None
        if code == _MORE_SHARDS_NEEDED and follows_advice:
            return "it wants more shards"
        if code in _ADVICE_BY_CLOSE_CODE:
            raise SetupError(_ADVICE_BY_CLOSE_CODE[code]) from None
        return str(error) or type(error).__name__
    return "the connection was closed"


async def _serve(bot: HanoiBot, token: str, stop: asyncio.Event) -> None:
    async with bot:
        serving, stopping = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        await bot.wind_down(_WIND_DOWN_SECONDS)
        stopping.cancel()
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving
