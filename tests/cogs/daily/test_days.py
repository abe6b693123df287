"""A daily belongs to a date, and each server has its own."""

import json
import random
from datetime import date, timedelta

import pytest

from cogs.daily import days, store
from cogs.daily.days import Calendar
from cogs.daily.rules import WEEK, warm_up
from db.engine import schema
from db.engine.opening import connected
from hanoi import periods
from hanoi.language.catalogues import LANGUAGES
from hanoi.periods import HOUR
from tests.cogs.daily.test_daily import solve_daily
from tests.cogs.post.test_post import stamp

EAST, WEST = "Pacific/Kiritimati", "Pacific/Pago_Pago"  # UTC+14 and UTC-11


async def server_in(sim, zone):
    server = sim.server(zone)
    await server.join("Boss", manager=True).run("admin channel", timezone=zone)
    return server


async def test_a_zone_needs_no_post_and_only_a_manager_sets_it(sim, boss, ann):
    assert "Manage Server" in await ann.run("admin channel", timezone="東京")
    setting = await boss.run("admin channel", timezone="東京")
    assert "post is off" in setting and "It is now 09:00 there" in setting
    await sim.wait_until("2026-01-04T14:59")
    assert f"comes at {stamp('2026-01-04T15:00')[:-2]}t>" in await solve_daily(ann)
    await sim.wait(60)
    assert "#5, today" in await ann.run("leaderboard", board="daily")
    assert "Daily #5" in await ann.run("daily")


async def test_outside_servers_it_is_the_date_where_one_last_played(sim, ann):
    east, west = [(await server_in(sim, zone)).join(ann) for zone in (EAST, WEST)]
    await sim.wait_until("2026-01-06T10:30")

    async def today():
        return (await ann.in_dm().run("daily", number=99)).text.partition("Today's is ")[2]

    assert await today() == "#6."
    await east.win(1)
    assert await today() == "#7."
    await sim.wait(1)
    await solve_daily(west)
    await ann.in_dm().win(1)
    assert await today() == "#5."
    sim.as_user_app()
    assert "Today's is #5" in await ann.run("daily", number=99)


async def test_a_number_that_cannot_be_played_here_says_why_and_opens_nothing(sim, ann):
    await sim.wait_until("2026-01-06T11:00")
    for number, why in [
        (4, f"opens for practice {stamp('2026-01-06T12:00')}"),
        (5, "Daily #5 has ended. Today's is #6."),
        (7, f"Daily #7 comes here {stamp('2026-01-07T00:00')}"),
        (8, "There is no Daily #8 yet"),
        (2**53 - 1, "There is no Daily"),
    ]:
        refusal = await ann.run("daily", number=number)
        assert refusal.private and why in refusal and refusal.enabled == ["Today's daily"]
    assert await sim.count("games") == await sim.count("dailies") == 0


async def test_ones_own_result_gives_way_to_practice_at_the_close(sim, ann):
    await solve_daily(ann)
    await sim.wait_until("2026-01-03T11:59:59")
    assert "Solved" in await ann.run("daily", number=1)
    await sim.wait(1)
    assert "Daily #1 (practice)" in await ann.run("daily", number=1)


async def test_a_post_says_so_far_while_a_player_can_begin_it_further_west(sim, boss, ann, puzzles):
    await (await server_in(sim, WEST)).join(ann).run("train")
    await ann.run("train")
    await sim.wait_until("2026-01-02T09:00")
    await boss.run("admin channel", channel=puzzles)
    assert "Yesterday, so far" in sim.messages_in(puzzles)[0]


async def test_rules_that_were_read_before_midnight_start_no_other_daily(sim, ann):
    rules = await ann.run("daily")
    await sim.wait_until("2026-01-02")
    assert "Daily #1 has ended" in await ann.press(rules, "Play")
    assert await sim.count("games") == 0


async def test_finishing_yesterdays_offers_todays(sim, ann):
    card = await ann.daily()
    await sim.wait_until("2026-01-02T09:00")
    await ann.tap(card, card.route)
    assert "Daily #2 is waiting" in card and "next daily" not in card
    assert "Daily #2" in await ann.press(card, "Today's daily")


async def test_a_daily_played_further_east_is_not_promised_again(sim, ann):
    east = (await server_in(sim, EAST)).join(ann)
    await sim.wait_until("2026-01-05T12:00")
    await solve_daily(east)
    card = await solve_daily(ann)
    assert f"comes at {stamp('2026-01-07T00:00')[:-2]}f>" in card and "Streak: 2 days" in card


async def test_a_move_east_over_two_dates_takes_no_attempt_and_breaks_no_streak(sim, boss, ann):
    await boss.run("admin channel", timezone=WEST)
    await sim.wait_until("2026-01-05T10:00")
    await solve_daily(ann)
    await sim.wait_until("2026-01-06T10:30")
    await boss.run("admin channel", timezone=EAST)
    assert "Streak: 1 day" in await ann.run("stats")
    assert "still open" not in await boss.run("daily")  # who has no streak to lose
    for number in (5, 6):
        choice = await ann.run("daily")
        assert choice.rows == [[f"Daily #{number}", "Start today's"]]
        card = await ann.press(choice, f"Daily #{number}")
        if "Play" in card.buttons:
            await ann.press(card, "Play")
        await ann.tap(card, card.route)
    assert "Streak: 4 days" in await solve_daily(ann)


async def test_a_move_west_gives_no_second_attempt_and_keeps_the_one_under_way(sim, boss, ann):
    await sim.wait_until("2026-01-05T12:00")
    await solve_daily(ann)
    await sim.wait_until("2026-01-06T01:00")
    begun = await ann.daily()
    await boss.run("admin channel", timezone=WEST)
    reminder = await ann.run("daily")
    assert "Daily #5" in ann.first_reply and "Solved" in ann.first_reply
    assert "Daily #6 is unfinished" in reminder
    assert "Streak: 2 days" in await ann.tap(begun, begun.route) and await sim.count("games") == 2


def test_no_changes_of_zone_cut_a_date_short_or_open_one_that_is_nowhere_on_earth():
    chance = random.Random(33)
    zones = [EAST, WEST, "UTC", "Etc/GMT+12", "Europe/London", "Asia/Kathmandu", "America/Santiago"]
    calendar, now = Calendar(), periods.start_of(date(2026, 3, 1))
    for _ in range(2000):
        now += chance.choice([1, HOUR // 2, 5 * HOUR, 13 * HOUR])
        moved = calendar.moved_to(chance.choice(zones), now)
        before, after = calendar.open_days(now), moved.open_days(now)
        assert {*before, moved.today(now)} <= set(after)
        assert after == [after[0] + timedelta(n) for n in range(len(after))]
        assert all(moved.ends(day) >= calendar.ends(day) for day in before)
        assert all(moved.ends(day) + days.GRACE <= days.closes_at(day) for day in after)
        calendar = moved


async def test_deleting_ones_data_buys_no_second_attempt_further_west(sim, ann):
    east, west = [(await server_in(sim, zone)).join(ann) for zone in (EAST, WEST)]
    await sim.wait_until("2026-01-05T10:30")
    await solve_daily(east)
    await solve_daily(ann)
    [export] = (await ann.run("data export")).files.values()
    assert {game["day"] for game in json.loads(export)["games"]} == {"2026-01-05", "2026-01-06"}
    await sim.wait_until("2026-01-06T05:00")
    await ann.press(await ann.run("data delete"), "Delete everything")
    for moment in ("2026-01-06T10:59", "2026-01-07T10:59"):
        await sim.wait_until(moment)
        await sim.restart()
        assert "before you deleted your data" in await west.run("daily")
    await sim.wait_until("2026-01-07T12:00")
    await sim.restart()
    assert await sim.count("spent_attempts") == 0 and "Moves: 0" in await west.daily()


async def test_the_number_is_a_name_with_no_thousands_separator(sim, boss, ann, puzzles):
    await sim.wait_until("2028-09-29T12:00")
    setting = await boss.run("admin channel", channel=puzzles)
    card = await solve_daily(ann)
    shown = [setting, *sim.messages_in(puzzles), card, await ann.press(card, "Share")]
    for language in LANGUAGES:
        ann.speaking(language)
        shown += [await ann.run("daily", number=number) for number in (1000, 1002)]
        shown.append(await ann.run("leaderboard", board="daily", private=True))
    for each in shown:
        assert any(f"100{last}" in each for last in "0234") and "#1,0" not in each, each


async def test_a_warm_up_has_todays_rules_and_costs_no_attempt(sim, boss, ann, puzzles):
    await boss.run("admin channel", channel=puzzles)
    [post] = sim.messages_in(puzzles)
    card = await ann.press(post, "Warm up")
    assert card.private and "Warm-up · 4 discs · Twins" in card
    await ann.tap(card, card.route, seconds=60)
    assert "Nobody is here yet" in await ann.run("leaderboard")
    assert "Moves: 0" in await ann.press(card, "Warm up again")
    daily = await ann.press(card, "Today's daily")
    assert "Time: 5.000 s" in await ann.tap(daily, daily.route, seconds=5)


@pytest.mark.parametrize("plan", [plan for plans in WEEK for plan in plans])
def test_a_warm_up_is_short_and_smaller_than_its_daily(plan):
    puzzle, par = warm_up(plan.rules, random.Random(1))
    assert puzzle.rules is plan.rules and puzzle.discs < plan.discs and 3 <= par <= 5


async def test_an_upgrade_gives_a_posts_zone_to_its_server_and_cuts_no_date_short(url):
    async with connected(url) as database:
        await schema.migrate(database, 16)
        await database.write("INSERT INTO servers (guild_id, language) VALUES (1, 'ja')")
        await database.write(
            """INSERT INTO posts (guild_id, channel_id, hour, timezone, posted_day) VALUES
               (1, 1, 8, 'Asia/Tokyo', '2026-02-01'), (2, 2, 8, 'America/Lima', '2026-02-02'),
               (3, 3, 8, 'UTC', '')"""
        )
        await database.write(
            """INSERT INTO dailies (day, rules, start, goal, par)
               VALUES ('2026-02-02', 'classic', 'AB', 'BA', 3)"""
        )
        await schema.migrate(database)
        evening = periods.start_of(date(2026, 2, 2), hour=20)
        calendars = [await store.calendar_of(database, guild_id) for guild_id in (1, 2, 3)]
        assert [each.zone for each in calendars] == ["Asia/Tokyo", "America/Lima", "UTC"]
        assert [[day.day for day in each.open_days(evening)] for each in calendars] == [
            [2, 3],
            [2],
            [2],
        ]
        posts = await database.fetch("SELECT crowned FROM posts ORDER BY guild_id")
        assert [each["crowned"] for each in posts] == [12 * 2025 + 12, 12 * 2026 + 1, 0]
        assert await database.fetch("SELECT 1 FROM servers WHERE language = 'ja'")
