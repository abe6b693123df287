"""The daily post at a server's own hour, and in its own language."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot import clock
from cogs.daily.rules import SEASON
from cogs.post import sending, time_zones
from cogs.post import service as post_service
from cogs.post import store as post_store
from db import scores, servers
from db.scores import Board
from hanoi import periods
from tests.cogs.post.test_post import minute_later, sends, stamp


async def look(sim):
    for guild_id in await post_service.due(sim.database, clock.now()):
        await sending.post_if_due(sim.env.bot, guild_id)


@pytest.mark.parametrize(
    ("zone", "hour", "times"),
    [
        ("Berlin", 2, ["03-28T01:00", "03-29T01:00", "03-30T00:00"]),  # 02:00 is skipped
        ("Berlin", 2, ["10-24T00:00", "10-25T00:00", "10-26T01:00"]),  # and comes twice
        ("London", 0, ["03-29T00:00", "03-29T23:00"]),  # two midnights in one UTC day
        ("London", 0, ["10-24T23:00", "10-26T00:00"]),  # and none
        ("Tokyo", 8, ["01-31T23:00", "02-01T23:00"]),
        ("New York", 20, ["03-08T01:00", "03-09T00:00"]),
    ],
)
async def test_each_date_is_posted_once_at_its_hour(sim, server, boss, puzzles, zone, hour, times):
    await boss.run("admin channel", channel=puzzles, hour=hour, timezone=zone)
    for time in times:
        due = datetime.fromisoformat(f"2026-{time}")
        await sim.wait_until((due - timedelta(minutes=1)).isoformat())
        if time == times[0]:
            await look(sim)  # makes up the day before's, where that is due
        before = len(sends(sim))
        assert await post_service.due(sim.database, clock.now()) == []
        await sending.post_if_due(sim.env.bot, server.id)
        assert len(sends(sim)) == before
        for minutes in (2, 120):
            await sim.wait(minutes * 60)
            await look(sim)
            assert len(sends(sim)) == before + 1
        post = sim.messages_in(puzzles)[-1]
        there = due.replace(tzinfo=UTC).astimezone(ZoneInfo(time_zones.named(zone, clock.now())))
        name = f"Daily #{there.timetuple().tm_yday}"
        assert name + " " in post and name in await server.join("Cy").press(post, "Play")


async def test_an_evening_post_that_is_set_up_at_dawn_waits_for_the_evening(sim, boss, puzzles):
    await sim.wait_until("2026-01-05T11:00")
    setting = await boss.run("admin channel", channel=puzzles, hour=20, timezone="New York")
    assert "It is now 06:00 there, on 5 January 2026" in setting
    assert f"post is due {stamp('2026-01-06T01:00')}" in setting and sends(sim) == []


async def test_a_change_of_zone_neither_repeats_nor_loses_a_post(sim, boss, puzzles):
    await sim.wait_until("2026-01-01T05:00")
    setting = await boss.run("admin channel", channel=puzzles, hour=8, timezone="europe/berlin")
    assert "at 08:00 Europe/Berlin" in setting
    assert f"post is due {stamp('2026-01-01T07:00')}" in setting
    assert f"Daily #2 comes at midnight there, {stamp('2026-01-01T23:00')}" in setting
    setting = await boss.run("admin channel", timezone="Kolkata")
    assert "Until now the time zone was Europe/Berlin" in setting and len(sends(sim)) == 1
    await boss.run("admin channel", timezone="new york")
    setting = await boss.run("admin channel", hour=9)
    assert "at 09:00 America/New York" in setting and stamp("2026-01-02T14:00") in setting
    for moment, posts in (("01T14:00", 1), ("02T13:50", 1), ("02T14:00", 2)):
        await sim.wait_until(f"2026-01-{moment}")
        await minute_later(sim)
        assert len(sends(sim)) == posts


async def test_a_zone_that_is_refused_changes_nothing(boss, puzzles):
    assert "Give “channel”" in await boss.run("admin channel", hour=3, timezone="Berlin")
    await boss.run("admin channel", channel=puzzles, hour=8)
    assert "“Atlantis” isn't a" in await boss.run("admin channel", hour=3, timezone="Atlantis")
    assert "at 08:00 UTC" in await boss.run("admin channel")


async def test_zones_are_suggested_while_typing(boss):
    async def offered(typed):
        choices = await boss.actor.autocomplete(
            boss.channel, "hanoi admin channel", "timezone", typed
        )
        return [(choice["name"], choice["value"]) for choice in choices]

    assert await offered("東京") == [("Asia/Tokyo · 東京 · 09:00", "Asia/Tokyo")]
    assert len(await offered("")) == 25


async def test_it_keeps_the_language_of_whoever_set_it_up_unless_the_server_has_one(
    sim, server, boss, puzzles
):
    day = periods.day_of(clock.now())
    boss.speaking("de")
    await boss.run("admin channel", channel=puzzles, hour=9)
    await server.join("Deputy", manager=True).run("admin channel", hour=8)
    assert (await post_store.load(sim.database, server.id)).language == "de"
    async with sim.database.transaction() as transaction:
        for month in (day - timedelta(1), day):
            season = Board(server.id, SEASON, periods.month(month))
            await scores.add_points(transaction, [season], 1, 10, 1)
    await sim.wait_until("2026-01-03T08:00")
    await minute_later(sim)
    assert "Dezember" in sim.messages_in(puzzles)[-1]
    await servers.set_language(sim.database, server.id, "fr")
    await sim.wait_until("2026-02-03T08:00")
    await minute_later(sim)
    assert "janvier" in sim.messages_in(puzzles)[-1]


@pytest.mark.parametrize(("zone", "can_change"), [("Honolulu", True), ("Tokyo", False)])
async def test_yesterday_is_unsettled_while_a_player_here_can_begin_it_further_west(
    sim, boss, ann, puzzles, zone, can_change
):
    other = sim.server()
    await other.join(boss, manager=True).run("admin channel", timezone=zone)
    await sim.wait_until("2026-01-05T12:00")
    await other.join(ann).run("train")
    await ann.run("train")
    card = await boss.daily()
    await boss.tap(card, card.route)
    await sim.wait_until("2026-01-06T01:00")
    await boss.run("admin channel", channel=puzzles)
    await look(sim)
    [post] = sim.messages_in(puzzles)
    assert ("can still finish it" in post) is can_change
