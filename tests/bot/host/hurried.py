"""The bot with its pauses around a login cut short, for tests that aren't about their length."""

import asyncio
from functools import partial, partialmethod
from types import SimpleNamespace

import discord

from bot.host import cli, shards
from tests.loopback import process

launched = partial(process.launched, module="tests.bot.host.hurried")
running = partial(process.running, module="tests.bot.host.hurried")


def hurry(patch):
    quicker = {"sleep": lambda seconds: asyncio.sleep(seconds / 20)}
    for module in (discord.client, discord.shard, shards):
        patch(module, "asyncio", SimpleNamespace(**vars(asyncio) | quicker))
    patch(
        discord.Client, "__init__", partialmethod(discord.Client.__init__, guild_ready_timeout=0.4)
    )


if __name__ == "__main__":
    hurry(setattr)
    cli.main()
