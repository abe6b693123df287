"""A simulated server with the bot and five people in it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from typing import Any, NamedTuple

import discord
import simcord
from discord.app_commands import AppCommandError

from bot.client import HanoiBot
from bot.errors import answer_error, is_refusal
from bot.jobs.workers import Workers
from db.engine.opening import opened
from hanoi.language.catalogues import ENGLISH

# Never DATABASE_URL, so that the demo can't touch real data.
_DATABASE_URL = "sqlite:///hanoi-demo.db"


class World(NamedTuple):
    env: simcord.Env
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]
    role: simcord.RoleHandle


@asynccontextmanager
async def demo_world(language: str = ENGLISH) -> AsyncIterator[World]:
    with closing(Workers()) as workers:
        async with opened(_DATABASE_URL) as database:
            bot = HanoiBot(database, workers, shard_count=1)
            env = simcord.Env(bot, settle_timeout=60)
            # The simulator makes ids from its clock. People are made before it is set, so that
            # they find their saved games again; messages after, so that their ids never repeat.
            world = _populate(env)
            _set_clock_to_now(env)
            _speak(env, language)
            await env.start()
            await bot.tree.sync()
            _count_refusals_as_answers(bot)
            ticking = asyncio.create_task(_keep_time(env))
            try:
                yield world
            finally:
                ticking.cancel()
                await env.shutdown()


def _populate(env: simcord.Env) -> World:
    env.backend.bot_user.name = "Hanoi"
    guild = env.create_guild("Hanoi demo")
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    puzzlers = guild.create_role("Puzzlers", mentionable=True)
    players = [
        guild.add_member(env.create_user("Player")),
        guild.add_member(env.create_user("Manager"), roles=[managers]),
    ]
    channel = guild.create_text_channel("hanoi")
    # Ids are given out in order and are stored in hanoi-demo.db, so newcomers go last.
    players += [guild.add_member(env.create_user(name)) for name in ("Ada", "Ben", "Cleo")]
    return World(env, channel, players, puzzlers)


def _speak(env: simcord.Env, language: str) -> None:
    """The simulator says that everyone's Discord is in English. Correct that as it is sent."""

    def set_locale(event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            payload["locale"] = language

    env.backend.subscribers.insert(0, set_locale)


def _count_refusals_as_answers(bot: HanoiBot) -> None:
    """The simulator takes any error that reaches the tree for a crash, and says so on its page."""
    record = bot.tree.on_error

    @bot.tree.error
    async def on_error(interaction: discord.Interaction[Any], error: AppCommandError) -> None:
        await (answer_error if is_refusal(error) else record)(interaction, error)


def _set_clock_to_now(env: simcord.Env) -> None:
    env.backend.advance_clock(max(0.0, (datetime.now(UTC) - env.now()).total_seconds()))


async def _keep_time(env: simcord.Env) -> None:
    while True:
        await asyncio.sleep(0.05)
        _set_clock_to_now(env)
