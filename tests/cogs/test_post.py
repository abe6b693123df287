import asyncio

import discord
import pytest

from cogs.post import sending
from tests.cogs.test_daily import solve_daily

MESSAGES = "/channels/*/messages"


@pytest.fixture
async def boss(server):
    return server.join("Boss", manager=True)


@pytest.fixture
async def puzzles(server):
    return server.guild.create_text_channel("puzzles")


async def minute_later(sim):
    await sim.env.advance_time(61)


def sends(sim):
    return [r.json for r in sim.env.http_requests if r.method == "POST" and "/channels/" in r.path]


async def test_it_is_off_until_a_manager_asks(sim, boss, ann, puzzles):
    assert "Manage Server" in await ann.run("admin channel", channel=puzzles)
    assert "is off" in await boss.run("admin channel")
    assert "Give “channel”" in await boss.run("admin channel", hour=3)
    await sim.wait_until("2026-01-02T05:00")
    await minute_later(sim)
    assert sends(sim) == []


async def test_a_week_of_posts_through_restarts_and_a_months_end(
    sim, server, boss, ann, bob, puzzles
):
    await sim.wait_until("2026-01-28T08:00")
    role = server.guild.create_role("Puzzlers", mentionable=True)
    setting = await boss.run("admin channel", channel=puzzles, hour=9, role=role)
    assert setting.private and "09:00 UTC" in setting
    days = ["01-28", "01-29", "01-30", "01-31", "02-01", "02-02", "02-03"]
    for posted, day in enumerate(days):
        await sim.wait_until(f"2026-{day}T08:58")
        await minute_later(sim)
        assert len(sim.messages_in(puzzles)) == posted
        await minute_later(sim)
        await sim.restart()
        await minute_later(sim)
        assert len(sim.messages_in(puzzles)) == posted + 1
        if posted < 5:
            await solve_daily(ann, seconds=5)
            await solve_daily(bob, wasted=1)
    first, second, *_, new_month, _, last = sim.messages_in(puzzles)
    assert "Daily #28 · Star" in first and "Nobody here" in first and "streak" not in first
    assert "🥇 Ann" in second and "🥈 Bob" in second and "2 solved it, 1 in par" in second
    assert "January's champion\nAnn · **40 points**" in new_month and "streak: 4 days" in new_month
    assert "champion" not in second.text + last.text and not any(each.alt for each in (first, last))
    assert sends(sim)[0]["allowed_mentions"] == {"parse": [], "roles": [role.id]}
    assert f"<@&{role.id}>" in first and len({each["nonce"] for each in sends(sim)}) == 7
    game = await server.join("Cy").press(first, "Play")
    assert game.private and "Daily #34" in game


async def test_a_missed_post_is_made_up_on_the_same_day_only(sim, boss, puzzles):
    await boss.run("admin channel", channel=puzzles, hour=9)
    await sim.wait_until("2026-01-03T23:00")
    await sim.restart()
    await sim.wait_until("2026-01-05T08:00")
    await sim.restart()
    assert ["Daily #3 " in each for each in sim.messages_in(puzzles)] == [True]


@pytest.mark.parametrize("dies_in", ["cogs.post.sending._send", "db.post.mark_done"])
async def test_a_kill_on_either_side_of_the_send_leaves_one_post(
    sim, boss, puzzles, monkeypatch, dies_in
):
    async def die(*_):
        raise asyncio.CancelledError

    await boss.run("admin channel", channel=puzzles, hour=9)
    await sim.wait_until("2026-01-01T09:00")
    with monkeypatch.context() as patch:
        patch.setattr(dies_in, die)
        await sim.restart()
    for _ in range(2):
        await sim.wait(3600)
        await sim.restart()
        assert len(sim.messages_in(puzzles)) == 1


async def test_of_several_who_find_it_due_one_posts(sim, server, boss, puzzles):
    await boss.run("admin channel", channel=puzzles, hour=9)
    await sim.wait_until("2026-01-01T09:00")
    await asyncio.gather(*(sending.post_if_due(sim.env.bot, server.id) for _ in range(4)))
    assert len(sends(sim)) == 1


async def test_moving_it_or_turning_it_off_and_on_does_not_post_twice(sim, boss, ann, puzzles):
    setting = await boss.run("admin channel", channel=puzzles)
    [refusal] = await sim.deliver(ann.click(setting, "Turn off"))
    assert "Manage Server" in refusal
    assert "A manager turned it off" in await boss.press(setting, "Turn off")
    await boss.run("admin channel", channel=boss.channel)
    assert "05:00" in await boss.run("admin channel", hour=5) and len(sends(sim)) == 1
    await boss.press(await boss.run("admin channel"), "Turn off")
    await sim.wait_until("2026-01-02T12:00")
    await minute_later(sim)
    assert len(sends(sim)) == 1


@pytest.mark.parametrize(
    ("status", "code", "setting", "tries"),
    [
        (403, 50013, "lost its permission", 1),
        (404, 10003, "was deleted", 1),
        (400, 200000, "is on", 1),
        (503, 0, "is on", 2),
    ],
)
async def test_only_a_passing_refusal_is_tried_again(
    sim, boss, puzzles, status, code, setting, tries
):
    sim.refuse(status, code, path=MESSAGES)
    await boss.run("admin channel", channel=puzzles)
    for _ in range(3):
        await minute_later(sim)
    assert setting in await boss.run("admin channel") and len(sends(sim)) == tries
    assert len(sim.messages_in(puzzles)) == tries - 1


async def test_set_up_names_what_the_bot_lacks(sim, server, boss, puzzles):
    denied = discord.PermissionOverwrite(send_messages=False, read_message_history=False)
    everyone = server.guild.default_role
    locked = server.guild.create_text_channel("news", overwrites={everyone: denied})
    assert "lacks Send Messages and Read Message History" in await boss.run(
        "admin channel", channel=locked
    )
    quiet = server.guild.create_text_channel(
        "quiet", overwrites={everyone: discord.PermissionOverwrite(mention_everyone=False)}
    )
    role = server.guild.create_role("Staff")
    assert "can't ping Staff" in await boss.run("admin channel", channel=quiet, role=role)
    assert "rather than everyone" in await boss.run("admin channel", channel=puzzles, role=everyone)
    assert "is off" in await boss.run("admin channel")


async def test_a_process_posts_only_for_its_own_shards(sim, server, boss, puzzles, monkeypatch):
    await boss.run("admin channel", channel=puzzles, hour=9)
    monkeypatch.setattr(sim.env.bot, "serves", lambda guild_id: guild_id != server.id)
    await sim.wait_until("2026-01-01T09:00")
    await minute_later(sim)
    assert sends(sim) == []
