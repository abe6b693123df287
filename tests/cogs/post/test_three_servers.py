"""One player in servers at UTC+14, UTC and UTC-11, through a clock change and a month's end."""

import re
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from cogs.daily import store as daily_store
from tests.cogs.post.test_local import look
from tests.hanoi.support import puzzle

ZONES = "Pacific/Kiritimati", "Europe/London", "Pacific/Pago_Pago"  # London leaves UTC on 29 March
LAST_OF_MARCH = 90
START, GOAL = "CAAC", "BBBA"


def posts_in(sim, channel):
    return [each for each in sim.messages_in(channel) if not each.private]


async def play(person, post):
    card = await person.press(post, "Play")
    for label in ("Start today's", "Play"):
        if label in card.buttons:
            await person.press(card, label)
    return card


async def test_each_post_and_attempt_comes_once_and_nothing_is_settled_or_told_early(sim, ann):
    secret = daily_store.Daily(date(2026, 3, 31), puzzle(START, GOAL), 8)
    await daily_store.add(sim.database, secret)
    servers = {zone: sim.server(zone) for zone in ZONES}
    east, _, west = servers.values()
    anns = {zone: server.join(ann) for zone, server in servers.items()}
    channels = {zone: server.guild.create_text_channel("daily") for zone, server in servers.items()}
    wes, onlooker = west.join("Wes"), east.join("Cy")
    bosses = {zone: server.join("Boss", manager=True) for zone, server in servers.items()}
    for zone, boss in bosses.items():
        await boss.run("admin channel", timezone=zone)
    now = datetime(2026, 3, 27, 18, tzinfo=UTC)
    posted, begun, late = {zone: [] for zone in ZONES}, [], None
    while now < datetime(2026, 4, 3, 20, tzinfo=UTC):
        await sim.wait_until(now.isoformat())
        await look(sim)
        for zone in ZONES:
            there, channel = now.astimezone(ZoneInfo(zone)), channels[zone]
            number = there.timetuple().tm_yday
            if there.hour == 8:
                if not posted[zone]:
                    await bosses[zone].run("admin channel", channel=channel, hour=8)
                posted[zone].append(number)
            posts = posts_in(sim, channel)
            assert [int(re.search(r"#(\d+)", each.text)[1]) for each in posts] == posted[zone]
            if there.hour == 8:
                card = await play(anns[zone], posts[-1])
                assert f"Daily #{number} " in card and ("Solved" in card) == (number in begun)
                if number not in begun:
                    begun.append(number)
                    await anns[zone].tap(card, card.route)
            if zone == ZONES[2] and there.hour == 23 and number in range(86, LAST_OF_MARCH + 1):
                late = await play(wes, posts[-1])
                if number < LAST_OF_MARCH:
                    await wes.tap(late, late.route)
        if now == datetime(2026, 4, 2, 10, tzinfo=UTC):  # the last hour of the last attempt
            assert "Rank: 2 of 2" in await wes.tap(late, late.route)
        if now.day in (31, 1, 2) and now.hour in (0, 10, 12):
            is_over = now >= datetime(2026, 4, 2, 12, tzinfo=UTC)
            assert (
                bool((await onlooker.run("solve", discs=4, from_=START, to=GOAL)).moves) == is_over
            )
            if now.month == 4:
                assert bool((await onlooker.run("daily", number=LAST_OF_MARCH)).alt) == is_over
        now += timedelta(hours=1)

    assert begun == [87, 86, *range(88, 95)]
    assert "Streak: 9 days" in await ann.run("stats")
    crownings = [
        re.findall(r"#(\d+) .*\n.*\n.*March's champions?\n(.*)", post.text)
        for zone in ZONES
        for post in posts_in(sim, channels[zone])
    ]
    assert [each for found in crownings for each in found] == [
        ("93", "Ann · **50 points**"),
        ("93", "Ann · **50 points**"),
        ("92", "Ann and Wes · **50 points**"),
    ]
