"""The post through discord.py's own HTTP client, whose rate limits and paging SimCord skips."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import discord
import pytest
import yarl
from aiohttp import web

from bot import clock
from bot.client import HanoiBot
from cogs.post import sending
from cogs.post import service as post_service
from cogs.post import store as post_store
from tests.loopback import payloads
from tests.loopback.process import until
from tests.loopback.server import GUILDS, TOKEN, Loopback

HOME, OTHER = GUILDS
_START = datetime(2026, 3, 3, 9, tzinfo=UTC)


def answer(body, status=200, **headers):
    return web.Response(
        body=json.dumps(body).encode(),
        status=status,
        headers=headers,
        content_type="application/json",
    )


class Channels(Loopback):
    """Keeps a history in pages, which is empty for a bot that may not read it."""

    def __init__(self):
        super().__init__()
        self.refusals, self.tries, self.kept = [], 0, []
        self.loses_reply = False
        self.granted = discord.Permissions(
            view_channel=True, send_messages=True, read_message_history=True
        )

    def say(self, sent):
        message_id = discord.utils.time_snowflake(discord.utils.utcnow()) + len(self.kept)
        self.kept.append(payloads.message(message_id, HOME, sent))
        return self.kept[-1]

    async def _post(self, request):
        self.tries += 1
        if self.refusals:
            return self.refusals.pop()
        message = self.say(await request.json())
        return answer({"code": 0}, 503) if self.loses_reply else answer(message)

    async def _history(self, request):
        later = [each for each in self.kept if int(each["id"]) > int(request.query["after"])]
        page = later[: int(request.query["limit"])] if self.granted.read_message_history else []
        return answer(page[::-1])

    async def _dispatch(self, socket, event, payload):
        if event == "GUILD_CREATE":
            everyone = {"id": payload["id"], "name": "@everyone", "permissions": self.granted.value}
            me = {"user": payloads.user(payloads.BOT_ID), "roles": [], "flags": 0}
            payload = payload | {"roles": [everyone], "members": [me]}
        await super()._dispatch(socket, event, payload)


@pytest.fixture
async def pass_time(monkeypatch):
    """Moves the wall clock and the event loop's clock forward together."""
    loop, passed = asyncio.get_running_loop(), []
    loop_time = loop.time
    monkeypatch.setattr(loop, "time", lambda: loop_time() + sum(passed))
    monkeypatch.setattr("discord.utils.utcnow", lambda: _START + timedelta(seconds=sum(passed)))
    return passed.append


@pytest.fixture
async def api(monkeypatch):
    async with Channels().serving() as api:
        monkeypatch.setattr("discord.http.Route.BASE", f"http://127.0.0.1:{api.port}/api")
        gateway = yarl.URL(f"ws://127.0.0.1:{api.port}/gateway")
        monkeypatch.setattr("discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", gateway)
        yield api


@pytest.fixture
async def bot(api, database, workers, pass_time):
    for guild_id in GUILDS:
        channel_id = int(payloads.channel(guild_id)["id"])
        await post_store.turn_on(database, post_store.Setting(guild_id, channel_id, 0, None))
    async with HanoiBot(database, workers, shard_count=1) as bot:
        await bot.login(TOKEN)
        yield bot


async def due(bot):
    return set(await post_service.due(bot.database, clock.now()))


async def test_a_long_global_rate_limit_is_waited_out_and_blocks_nothing_afterwards(
    api, bot, pass_time, caplog, monkeypatch
):
    renewals, renew = asyncio.Queue(), post_service.renew

    async def renew_and_tell(*claim):
        renewals.put_nowait(await renew(*claim))

    monkeypatch.setattr(post_service, "renew", renew_and_tell)
    api.refusals = [answer({"retry_after": 200, "global": True}, 429, Via="loopback")]
    posting = asyncio.create_task(sending.post_if_due(bot, HOME))
    await until(lambda: "Global rate limit" in caplog.text)
    for _ in range(4):
        pass_time(20)
        await asyncio.wait_for(renewals.get(), 10)
    assert await due(bot) == {OTHER} and not posting.done()
    pass_time(120)
    await asyncio.wait_for(asyncio.gather(posting, sending.post_if_due(bot, OTHER)), 10)
    assert len(api.kept) == 2 and await due(bot) == set()


@pytest.mark.parametrize(("headers", "seconds"), [({"Retry-After": "3600"}, 3600), ({}, 600)])
async def test_a_429_holds_back_every_server_for_as_long_as_it_says(
    api, bot, pass_time, headers, seconds
):
    api.refusals = [web.Response(status=429, text="You are banned for now", headers=headers)]
    for wait, tries in ((0, 1), (seconds - 1, 1), (1, 3)):
        pass_time(wait)
        for guild_id in GUILDS:
            await sending.post_if_due(bot, guild_id)
        assert api.tries == tries
    assert len(api.kept) == 2


async def test_one_slow_channel_holds_up_no_other_post(api, bot, caplog):
    api.refusals = [answer({"retry_after": 3600}, 429, Via="loopback")]
    await asyncio.wait_for(bot.get_cog("DailyPosts").post(), 10)
    await until(lambda: len(api.kept) == 1 and "Retrying in 3600" in caplog.text)


async def test_a_post_whose_reply_was_lost_is_found_on_a_later_page(api, bot, pass_time):
    for _ in range(250):
        api.say({})
    api.loses_reply = True
    await sending.post_if_due(bot, HOME)
    pass_time(60)
    await sending.post_if_due(bot, HOME)
    pass_time(60)
    assert api.tries == 1 and await due(bot) == {OTHER}


async def test_a_bot_that_may_not_read_the_history_does_not_post_twice(api, bot, pass_time, caplog):
    api.granted.read_message_history, api.loses_reply = False, True
    await sending.post_if_due(bot, HOME)
    pass_time(60)
    await bot.remove_cog("DailyPosts")  # or its own look would run beside this test's
    connection = asyncio.create_task(bot.connect())
    await until(lambda: bot.get_guild(HOME))
    await sending.post_if_due(bot, HOME)
    assert api.tries == 1 and "Read Message History" in caplog.text
    await bot.close()
    await connection
