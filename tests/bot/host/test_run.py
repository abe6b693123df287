"""The real `hanoi-bot run`, in its own process."""

import asyncio
import re
import signal
from collections import Counter
from random import Random
from urllib.parse import urlsplit

import psutil
import pytest

from cogs.post import store as post_store
from db.engine.opening import connected, opened
from tests.bot.host.hurried import launched, running
from tests.cogs.simulator import route_on
from tests.loopback.process import has_ended, until
from tests.loopback.server import GUILDS, TOKEN, Reply


def moves_on(card):
    return int(re.search(r"Moves: ([\d,]+)", card.text)[1].replace(",", ""))


async def test_it_logs_an_invite_and_syncs_only_when_the_commands_differ(discord, tmp_path):
    for syncs in (1, 1, 2):
        if syncs == 2:
            discord.commands[0]["options"][0]["options"][0]["max_value"] = 9
        async with running(discord, tmp_path) as bot:
            assert "15 moves" in (await discord.run(1, "solve", discs=4)).text
            await bot.commands_settled()
            assert discord.syncs == syncs
    view, send, attach, history = (1 << bit for bit in (10, 11, 15, 16))
    assert f"permissions={view | send | attach | history}" in bot.output
    assert "WARNING" not in bot.output  # such as discord.py's, that voice won't work


@pytest.mark.parametrize("kills", [2, pytest.param(5, marks=pytest.mark.sweep)])
async def test_sigkill_at_random_moments_loses_no_shown_move_and_doubles_none(
    discord, tmp_path, url, kills
):
    random, shown, cards = Random(7), Counter(), {}

    async def keep_playing(user):
        card = await discord.run(user, "play", **({} if user in cards else {"discs": 5}))
        # One click may have been stored without being shown.
        assert moves_on(card) - shown[user] in (0, 1)
        if moves_on(card) > shown[user]:
            repeated = await discord.press(user, cards[user], ("A → B", "B → A")[shown[user] % 2])
            assert moves_on(repeated) == moves_on(card)
        while True:
            cards[user], shown[user] = card, moves_on(card)
            card = await discord.press(user, card, ("A → B", "B → A")[shown[user] % 2])
            assert moves_on(card) == shown[user] + 1

    for _ in range(kills):
        async with running(discord, tmp_path, DATABASE_URL=url) as bot:
            players = [asyncio.create_task(keep_playing(user)) for user in range(1, 21)]
            target = shown.total() + random.randrange(60, 200)
            await until(lambda: shown.total() >= target or any(p.done() for p in players))  # noqa: B023
            bot.signal(signal.SIGKILL)
            await bot.exit_code()
            for player in players:
                player.cancel()
            for ending in await asyncio.gather(*players, return_exceptions=True):
                assert isinstance(ending, asyncio.CancelledError | ConnectionError), ending

    async with connected(url) as database:
        await database.check_integrity()
        stored = await database.fetch(
            """SELECT user_id, COUNT(*) AS made FROM games JOIN steps ON game_id = id
               WHERE deed = 'move' GROUP BY user_id"""
        )
    assert len(stored) == 20
    assert all(row["made"] - shown[row["user_id"]] in (0, 1) for row in stored)


@pytest.mark.parametrize("got_through", [True, False])
async def test_sigkill_while_a_post_is_sent_leaves_one_post(discord, tmp_path, url, got_through):
    async with opened(url) as database:
        await post_store.turn_on(
            database, post_store.Setting(GUILDS[0], channel_id=1, hour=0, role_id=None)
        )
        discord.answers_posts = False
        async with running(discord, tmp_path, DATABASE_URL=url) as bot:
            await until(lambda: discord.history)
            bot.signal(signal.SIGKILL)
        discord.answers_posts = True
        if not got_through:
            discord.history.clear()

        await database.write("UPDATE posts SET held_until = 0")  # in place of a minute's wait
        async with running(discord, tmp_path, DATABASE_URL=url), asyncio.timeout(60):
            while await database.fetch("SELECT * FROM posts WHERE held_until IS NOT NULL"):
                await asyncio.sleep(0.01)

    # Counted by day, because this runs on the real clock and midnight may pass.
    per_day = Counter(Reply(post).buttons["Play"] for post in discord.history)
    assert set(per_day.values()) == {1}


async def test_sigkill_in_the_middle_of_a_sprint_loses_nothing(discord, tmp_path, url):
    def route(card):
        return [" → ".join(hop) for hop in route_on(card.text.splitlines()[0], card.alt)]

    async with running(discord, tmp_path, DATABASE_URL=url) as bot:
        shared = await discord.run(1, "sprint")
        card = await discord.press(1, shared, "Play")
        for label in route(card):
            card = await discord.press(1, card, label)
        card = await discord.press(1, card, route(card)[0])
        bot.signal(signal.SIGKILL)
        await bot.exit_code()
    async with running(discord, tmp_path, DATABASE_URL=url):
        assert (await discord.press(1, shared, "Play")).text == card.text
        for label in route(card):
            card = await discord.press(1, card, label)
        assert "**Solved: 2** · Misses: 0" in card.text


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_finishes_what_is_under_way_and_exits_0(discord, tmp_path, number):
    async with running(discord, tmp_path) as bot:
        await discord.run(1, "animate", discs=1)
        workers = psutil.Process(bot.pid).children()
        animation = asyncio.create_task(discord.run(1, "animate", discs=8))
        await asyncio.sleep(0)
        card = await discord.run(2, "play")  # sent second, so the animation is now under way
        bot.signal(number)
        assert "255 moves" in (await asyncio.wait_for(animation, 30)).text
        assert await bot.exit_code() == 0
        await until(lambda: all(map(has_ended, workers)), seconds=10)
    assert "Traceback" not in bot.output and not (tmp_path / "hanoi.db-wal").exists()
    async with running(discord, tmp_path):
        assert moves_on(await discord.press(2, card, "A → C")) == 1


async def test_one_worker_can_do_every_kind_of_job(discord, tmp_path):
    async with running(discord, tmp_path, MAX_WORKERS="1") as bot:
        replies = await asyncio.gather(
            discord.run(1, "animate", discs=2),
            discord.run(2, "check", discs=1, moves="AC"),
            discord.run(3, "data export"),
            discord.run(4, "play", mode="scramble"),
        )
        for reply, words in zip(replies, ("3 moves", "Optimal", "stores", "Moves: 0"), strict=True):
            assert words in reply.text
        await discord.run(2, "check", discs=1, moves="AC")
        assert len(psutil.Process(bot.pid).children(recursive=True)) == 1


async def test_a_killed_worker_is_replaced(discord, tmp_path):
    async with running(discord, tmp_path) as bot:
        await discord.run(1, "check", discs=1, moves="AC")
        [worker] = psutil.Process(bot.pid).children()
        worker.kill()
        await until(lambda: has_ended(worker))
        assert "Optimal" in (await discord.run(1, "check", discs=1, moves="AC")).text


@pytest.mark.parametrize(("token", "advice"), [("", "is not set"), ("wrong", "Reset Token")])
async def test_a_missing_or_rejected_token_ends_with_one_line(discord, tmp_path, token, advice):
    async with launched(discord, tmp_path, "run", DISCORD_TOKEN=token) as bot:
        assert await bot.exit_code() == 78
    assert advice in bot.output.splitlines()[-1] and "Traceback" not in bot.output
    assert discord.logins <= 1


async def test_start_up_failures_back_off(discord, tmp_path):
    discord.failures["gateway_address"] = [503, 503]
    async with launched(discord, tmp_path, "run") as bot:
        await until(lambda: "again in 4 s" in bot.output)
        assert "again in 2 s" in bot.output and discord.logins == 2
        bot.signal(signal.SIGTERM)
        assert await bot.exit_code() == 0


async def test_a_dropped_gateway_a_429_and_a_5xx_lose_no_move(discord, tmp_path):
    async with running(discord, tmp_path) as bot:
        card = await discord.press(1, await discord.run(1, "play"), "A → C")
        await discord.sockets[GUILDS[0]].close(code=4000)
        await until(lambda: discord.resumes and discord.sockets)
        for status, label in ((429, "A → B"), (502, "C → B")):
            discord.failures["callback"] = [status]
            card = await discord.press(1, card, label)
        assert moves_on(card) == 3 and discord.logins == 1, bot.output


async def test_logs_hold_no_secret_even_at_debug(discord, tmp_path, url):
    async with running(discord, tmp_path, DATABASE_URL=url, LOG_LEVEL="debug") as bot:
        discord.failures["callback"] = [429]
        await discord.run(1, "play")
    assert "Invite the bot" in bot.output
    for secret in filter(None, (TOKEN, "interaction-secret", urlsplit(url).password)):
        assert secret not in bot.output


@pytest.mark.only("postgres")
async def test_two_shard_processes_serve_one_database(discord, tmp_path, url):
    def shard(number):
        return launched(
            discord, tmp_path, "run", DATABASE_URL=url, SHARD_COUNT="2", SHARD_IDS=str(number)
        )

    async with shard(0) as first, shard(1) as second:
        await until(lambda: len(set(discord.sockets.values())) == 2)
        cards = await asyncio.gather(*(discord.daily(1, guild) for guild in GUILDS))
        assert cards[0].message["components"] == cards[1].message["components"]
        move = cards[0].moves[0]
        await asyncio.gather(*(discord.press(1, cards[0], move, guild) for guild in GUILDS))
        await first.commands_settled()
        first.signal(signal.SIGTERM)
        assert await first.exit_code() == 0
        assert "Moves: 1" in (await discord.run(1, "daily", GUILDS[1])).text
    async with connected(url) as database:
        assert len(await database.fetch("SELECT * FROM dailies")) == 1
        assert len(await database.fetch("SELECT * FROM steps WHERE deed = 'move'")) == 1
    assert discord.syncs == 1 and "ERROR" not in first.output + second.output
