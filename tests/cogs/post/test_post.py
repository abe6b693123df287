import asyncio
from datetime import UTC, date, datetime

import discord
import pytest

from cogs.daily.rules import DAILY, SEASON
from cogs.post import sending
from cogs.post import store as post_store
from db import scores
from db.engine import schema
from db.engine.opening import connected
from db.scores import Board
from tests.cogs.daily.test_daily import solve_daily

MESSAGES = "/channels/*/messages"


async def minute_later(sim):
    await sim.env.advance_time(61)


def sends(sim):
    return [r.json for r in sim.env.http_requests if r.method == "POST" and "/channels/" in r.path]


def stamp(moment):
    return f"<t:{int(datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp())}:R>"


async def post_on(sim, day, channel):
    await sim.wait_until(f"2026-{day}T00:00")
    await minute_later(sim)
    return sim.messages_in(channel)[-1]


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
    days = ["01-28", "01-29", "01-30", "01-31", "02-01", "02-02", "02-03", "02-04"]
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
    first, second, *_, new_month, too_soon, crowning, last = sim.messages_in(puzzles)
    assert "Daily #28 · Star" in first and "Nobody here" in first and "streak" not in first
    assert "🥇 Ann" in second and "🥈 Bob" in second and "2 solved it, 1 in par" in second
    assert "January's champion\nAnn · **40 points**" in crowning and "streak: 4 days" in new_month
    assert "champion" not in second.text + new_month.text + too_soon.text + last.text
    assert "so far" not in second and not any(each.alt for each in (first, last))
    assert sends(sim)[0]["allowed_mentions"] == {"parse": [], "roles": [role.id]}
    assert f"<@&{role.id}>" in first and len({each["nonce"] for each in sends(sim)}) == 8
    assert "Season · January\n**1.** Ann · **40 points**\n**2.** Bob · **36 points**" in new_month
    ended = await ann.press(second, "Play")
    assert ended.private and "Daily #29 has ended. Today's is #35." in ended
    assert "Daily #35" in await ann.press(ended, "Today's daily")
    assert "Daily #29 (practice)" in await ann.press(ended, "Practise it")


async def test_a_missed_post_is_made_up_on_the_same_day_only(sim, boss, puzzles):
    await boss.run("admin channel", channel=puzzles, hour=9)
    await sim.wait_until("2026-01-03T23:00")
    await sim.restart()
    await sim.wait_until("2026-01-05T08:00")
    await sim.restart()
    assert ["Daily #3 " in each for each in sim.messages_in(puzzles)] == [True]


@pytest.mark.parametrize("dies_in", ["cogs.post.sending.send_once", "cogs.post.store.mark_done"])
async def test_a_kill_on_either_side_of_the_send_leaves_one_post(
    sim, boss, puzzles, monkeypatch, dies_in
):
    async def die(*_, **__):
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
    refusal = await boss.run("admin channel", channel=locked)
    assert f"{locked.mention} the bot lacks Send Messages and Read Message History" in refusal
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


async def test_a_daily_finished_after_midnight_can_still_win_the_month(
    sim, boss, ann, bob, puzzles
):
    await sim.wait_until("2026-01-31T23:50")
    await boss.run("admin channel", channel=puzzles)
    await solve_daily(bob, wasted=1)
    game = await ann.daily()
    first = await post_on(sim, "02-01", puzzles)
    assert "Yesterday, so far\n🥇 Bob" in first and "champion" not in first
    await ann.tap(game, game.route)
    assert "January's champion\nAnn · **10 points**" in await post_on(sim, "02-03", puzzles)


async def test_only_an_attempt_that_could_reach_this_board_makes_it_so_far(
    sim, boss, ann, bob, puzzles
):
    await boss.run("admin channel", channel=puzzles)
    await sim.server().join("Cy").daily()
    await ann.control(await ann.daily(), "Hint")
    await bob.daily()
    await boss.press(await boss.run("admin remove", player=bob), "Remove scores")
    assert "Yesterday\nNobody here solved it." in await post_on(sim, "01-02", puzzles)
    await bob.daily()
    assert "so far\nNobody here has solved it yet." in await post_on(sim, "01-03", puzzles)


async def test_the_champion_is_crowned_once_by_the_first_post_that_gets_out(
    sim, boss, ann, puzzles
):
    await boss.run("admin channel", channel=puzzles)
    await solve_daily(ann)
    sim.refuse(400, 200000, path=MESSAGES)
    assert "Daily #1 " in await post_on(sim, "02-03", puzzles)
    assert "January's champion" in await post_on(sim, "02-05", puzzles)
    assert "champion" not in await post_on(sim, "02-06", puzzles)


async def test_ties_past_five_are_counted(sim, server, boss, puzzles):
    day, season = Board(server.id, DAILY, "2026-02-02"), Board(server.id, SEASON, "2026-01")
    async with sim.database.transaction() as transaction:
        for user, moves in enumerate([9, 10, *[11] * 7, 12]):
            await scores.offer_result(transaction, [day], user, moves, None, 1)
            await scores.add_points(transaction, [season], user, 10 - (user > 7), 1)
    await sim.wait_until("2026-02-03T00:00")
    await boss.run("admin channel", channel=puzzles)
    [post] = sim.messages_in(puzzles)
    assert f"champions\n{', '.join(['A player'] * 5)} and 3 more · **10 points**" in post
    assert post.text.count("🥉") == 3 and "\nand 4 more\n10 solved it" in post


async def test_after_a_crash_only_the_bots_own_post_of_that_day_is_taken_for_it(
    sim, server, boss, ann
):
    await sim.wait_until("2026-01-01T23:59:58")
    await boss.run("admin channel", channel=server.channel)
    await sim.wait(3)
    sim.refuse(503, path=MESSAGES)
    await sending.post_if_due(sim.env.bot, server.id)
    await ann.run("play")
    lookalike = await ann.run("play", discs=4)
    lookalike.stored.components = sends(sim)[-1]["components"]
    lookalike.stored.author_id = ann.id
    await minute_later(sim)
    await minute_later(sim)
    assert len(sends(sim)) == 3 and "Daily #2 " in sim.messages_in(server.channel)[-1]


async def test_a_failed_post_waits_for_its_claim_to_lapse(sim, server, boss, puzzles):
    sim.refuse(503, path=MESSAGES)
    await boss.run("admin channel", channel=puzzles)
    for seconds, tries in ((1, 1), (50, 1), (5, 2)):
        await sim.wait(seconds)
        await sending.post_if_due(sim.env.bot, server.id)
        assert len(sends(sim)) == tries


async def test_a_change_keeps_the_rest_and_says_what_changed_and_what_is_next(
    sim, server, boss, ann, puzzles
):
    role = server.guild.create_role("Puzzlers", mentionable=True)
    await sim.wait_until("2026-01-01T08:00")
    setting = await boss.run("admin channel", channel=puzzles, hour=9, role=role)
    assert f"\nThe next post is due {stamp('2026-01-01T09:00')}" in setting
    setting = await boss.run("admin channel", hour=7)
    assert "due now" in setting and "Until now it came at 09:00" in setting
    assert role.mention in sim.messages_in(puzzles)[0]
    setting = await boss.run("admin channel", channel=server.channel)
    assert f"moved from {puzzles.mention}" in setting and "at 07:00 UTC" in setting
    assert f"Today's post is done. The next post is due {stamp('2026-01-02T07:00')}" in setting
    assert "Manage Server" in (await sim.deliver(ann.click(setting, "Stop pinging")))[0]
    assert f"It pings {role.mention}" in await boss.run("admin channel")
    assert "pings nobody" in await boss.press(setting, "Stop pinging")
    assert "pings nobody" in await boss.run("admin channel")


def closed_to_managers(server, name, **denied):
    overwrites = {server.managers: discord.PermissionOverwrite(**denied)}
    return server.guild.create_text_channel(name, overwrites=overwrites)


async def test_a_manager_cannot_borrow_the_bots_rights(sim, server, boss, puzzles):
    locked = closed_to_managers(server, "news", send_messages=False)
    refusal = await boss.run("admin channel", channel=locked)
    assert refusal.private and f"You can't send messages in {locked.mention}" in refusal
    quiet = closed_to_managers(server, "quiet", mention_everyone=False)
    role = server.guild.create_role("Staff")
    assert "You can't ping Staff" in await boss.run("admin channel", channel=quiet, role=role)
    assert sends(sim) == []

    may_ping = {server.managers: discord.PermissionOverwrite(mention_everyone=True)}
    loud = server.guild.create_text_channel("loud", overwrites=may_ping)
    assert "It pings <" in await boss.run("admin channel", channel=loud, role=role, hour=9)
    moved = await boss.run("admin channel", channel=quiet)
    assert f"no longer pings {role.mention}" in moved and "You can't ping Staff" in moved
    assert "pings nobody" in await boss.run("admin channel")


async def test_a_deleted_role_is_not_mentioned(sim, server, boss, puzzles):
    role = server.guild.create_role("Puzzlers", mentionable=True)
    await boss.run("admin channel", channel=puzzles, role=role)
    sim.env.backend.delete_role(server.id, role.id)
    assert "<@&" not in await post_on(sim, "01-02", puzzles)
    assert not sends(sim)[-1]["allowed_mentions"].get("roles")
    assert "role was deleted" in await boss.run("admin channel")


@pytest.fixture
async def turned_itself_off(sim, boss, puzzles):
    await boss.run("admin channel", channel=puzzles, hour=9)
    sim.refuse(403, 50013, path=MESSAGES)
    await sim.wait_until("2026-01-01T09:00")
    await minute_later(sim)


def notices(sim, server):
    return [each for each in sim.messages_in(server.channel) if "turned itself off" in each]


@pytest.mark.parametrize("restarts", [False, True])
async def test_the_next_manager_is_told_once_that_it_turned_itself_off(
    sim, server, boss, ann, turned_itself_off, restarts
):
    if restarts:
        await sim.restart()
    solution = await ann.run("solve", discs=6)
    await sim.server().join("Cy", manager=True).run("stats")
    assert notices(sim, server) == []
    notice = await (boss.run("stats") if restarts else boss.press(solution, solution.enabled[0]))
    assert notice.private and "turned itself off" in notice and "lost its permission" in notice
    await sim.restart()
    await server.join("Deputy", manager=True).run("stats")
    assert len(notices(sim, server)) == 1


async def test_a_manager_who_saw_the_setting_is_not_told_again(
    sim, server, boss, turned_itself_off
):
    assert "lost its permission" in await boss.run("admin channel")
    await boss.run("stats")
    assert notices(sim, server) == []


async def test_the_notice_costs_one_query_in_all(sim, boss, ann, turned_itself_off, monkeypatch):
    asked, mark_told = [], post_store.mark_told
    monkeypatch.setattr(post_store, "mark_told", lambda *to: asked.append(to) or mark_told(*to))
    for person in (ann, boss):
        await person.run("play", discs=2)
        await person.win(2)
    assert len(asked) == 1


async def test_an_upgrade_remembers_the_last_post_and_owes_the_notices(url):
    async with connected(url) as database:
        await schema.migrate(database, 9)
        await database.write(
            """INSERT INTO posts (guild_id, channel_id, hour, off_because, day) VALUES
               (1, 1, 0, NULL, '2026-02-09'), (2, 2, 0, 'manager', ''),
               (3, 3, 0, 'channel gone', '')"""
        )
        await schema.migrate(database)
        claim = await post_store.claim(database, 1, date(2026, 2, 10), now=1, until=2)
        assert claim.crowned == 12 * 2026 + 1 and await post_store.untold(database) == {3}
        assert claim.setting.language == "en-US"
