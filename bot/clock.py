"""The time now. All code asks here, so that tests and the demo can simulate it."""

from datetime import date

import discord

from hanoi.periods import day_of


def now() -> int:
    """Milliseconds since 1970."""
    return round(discord.utils.utcnow().timestamp() * 1000)


def today() -> date:
    return day_of(now())
