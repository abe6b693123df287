"""Background work at a fixed interval. Each run asks the database what is due."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord.ext import tasks

from db.engine.database import StoreUnavailable

log = logging.getLogger(__name__)


def every(seconds: int) -> Callable[[Callable[[Any], Awaitable[None]]], tasks.Loop[Any]]:
    """Makes a `Feature`'s method run once the bot is ready, and at this interval from then on."""

    def decorate(chore: Callable[[Any], Awaitable[None]]) -> tasks.Loop[Any]:
        async def run_once(feature: object) -> None:
            """Logs any exception, as one that escaped would end the loop for good."""
            loop = getattr(feature, chore.__name__)
            if loop.next_iteration and loop.next_iteration < discord.utils.utcnow():
                loop.restart()  # or after a long pause it would run every turn that it missed
                return
            try:
                await chore(feature)
            except StoreUnavailable as fault:
                log.warning("%s is put off for %d s: %s", chore.__qualname__, seconds, fault)
            except Exception:
                log.exception("%s failed, and will run again in %d s", chore.__qualname__, seconds)

        run_once.__name__ = chore.__name__  # discord.py stores each cog's loop under this name
        return tasks.loop(seconds=seconds)(run_once)

    return decorate
