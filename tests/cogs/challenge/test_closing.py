import asyncio

import discord
import pytest

from bot import clock
from bot.games import saved_games
from bot.live.cards import LiveCard
from cogs.challenge import service as challenge_service
from db import due
from hanoi.language.formats import count_of_moves
from hanoi.language.text import translate
from hanoi.periods import DAY
from tests.cogs.challenging import (
    CLUMSY,
    HOUR,
    MINUTE,
    TWO,
    close,
    ends,
    hand_in,
    podiums,
    run_chores,
    set_up,
    verdicts,
)

EDIT = {"method": "PATCH", "path": "/channels/*/messages/*"}
POST = {"method": "POST", "path": "/channels/*/messages"}


@pytest.fixture
async def overdue(sim, boss, ann):
    """A challenge that Ann has solved, whose close has yet to be noticed."""
    card = await set_up(boss, hours=1)
    await hand_in(ann, card, TWO)
    await sim.wait(HOUR)
    return card


async def test_a_press_that_the_close_overtakes_begins_nothing(sim, boss, ann, bob, monkeypatch):
    card = await set_up(boss)
    before_the_close = await sim.database.fetch("SELECT * FROM challenges")
    await ann.press(card, "As text")
    presses = [ann.click(card, "Play"), bob.click(card, "Play"), bob.click(card, "As text")]
    sent_at = sim.env.now()
    await sim.wait(1)
    await close(boss, card)

    # Each press was made a second before the close, and first saw the challenge still open.
    monkeypatch.setattr(discord.Interaction, "created_at", sent_at)
    fetch = sim.database.fetch

    async def stale(sql, **values):
        is_challenge = sql.startswith("SELECT * FROM challenges WHERE id")
        return before_the_close if is_challenge else await fetch(sql, **values)

    monkeypatch.setattr(sim.database, "fetch", stale)
    assert all("has closed" in each for each in await sim.deliver(*presses))
    assert (await sim.count("games"), await sim.count("entries")) == (0, 1)


async def test_games_are_ended_in_batches(sim, server, boss, monkeypatch):
    monkeypatch.setattr(challenge_service, "GAMES_PER_BATCH", 2)
    card = await set_up(boss)
    for number in range(5):
        person = server.join(f"P{number}")
        await person.tap(await person.press(card, "Play"), "AB")
    finish, committed = saved_games.finish, []

    async def noting(*args):
        committed.append(len(await sim.database.fetch("SELECT 1 FROM entries WHERE attempts = 1")))
        await finish(*args)

    monkeypatch.setattr(saved_games, "finish", noting)
    await close(boss, card)
    assert committed == [0, 0, 2, 2, 4]
    assert list((await verdicts(boss, card)).values()) == ["Unfinished"] * 5


@pytest.mark.parametrize(("status", "code"), [(503, 0), (400, 50083)])
async def test_a_card_that_must_close_is_tried_until_it_does(
    sim, overdue, status, code, monkeypatch
):
    monkeypatch.setattr("bot.live.cards._refused", refused := {})
    sim.refuse(status, code, times=3, **EDIT)
    for _ in range(3):
        assert "Play" in overdue.buttons
        await sim.env.advance_time(30)
        refused.clear()  # as the rest after a refusal does
    await run_chores(sim)
    assert "🥇 Ann" in overdue
    assert not await due.by(sim.database, clock.now() + DAY)


async def test_a_kill_before_the_card_is_edited_leaves_it_due(sim, overdue, monkeypatch):
    async def killed(*_, **__):
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(LiveCard, "redraw", killed)
        await run_chores(sim)
    assert "Play" in overdue.buttons
    await sim.restart()
    assert "🥇 Ann" in overdue


async def test_news_during_an_edit_brings_another(sim, boss, ann, monkeypatch):
    card = await set_up(boss)
    await hand_in(ann, card, TWO)
    clear = due.clear

    async def after_news(database, done):
        if done.subjects == "challenges":
            monkeypatch.setattr(due, "clear", clear)
            await database.write("UPDATE entries SET hidden = 1")
            await due.add(database, "challenges", done.subject_id)
        await clear(database, done)

    monkeypatch.setattr(due, "clear", after_news)
    await run_chores(sim, 90)
    assert "1 entered · 0 solved" in card


async def test_the_podium_is_posted_once_and_is_not_the_card(sim, server, overdue, ann):
    await run_chores(sim)
    await sim.restart()
    await run_chores(sim)
    [podium] = podiums(sim, server.channel)
    assert "🥇 Ann" in podium and not podium.private
    assert "(you)" in await ann.press(podium, "Standings") and "Final results" in podium
    assert "**Optimal**" in await ann.press(podium, "My result") and "Results" in overdue.buttons


async def test_the_podium_is_posted_in_the_servers_language(sim, server, boss, ann):
    card = await set_up(boss, hours=1)
    await hand_in(ann, card, TWO)
    await boss.run("admin language", language="ru")
    await sim.wait(HOUR)
    await run_chores(sim)
    podium = sim.messages_in(server.channel)[-1]
    assert podium.id != card.id and "3 moves" not in podium
    assert translate(count_of_moves(3), "ru") in podium


async def test_no_podium_is_posted_while_a_hand_in_may_be_on_its_way(sim, server, boss, ann):
    card = await set_up(boss)
    await hand_in(ann, card, TWO)
    await close(boss, card)
    await sim.restart()
    assert not podiums(sim, server.channel)
    await run_chores(sim)
    assert len(podiums(sim, server.channel)) == 1


async def test_without_a_solver_nothing_is_posted(sim, server, boss, ann):
    card = await set_up(boss)
    await hand_in(ann, card, "AB")
    await close(boss, card)
    await run_chores(sim)
    assert not podiums(sim, server.channel) and "Nobody solved it" in card


@pytest.mark.parametrize(("status", "code", "posted"), [(503, 0, 1), (403, 50013, 0), (429, 0, 0)])
async def test_a_failed_post_is_soon_tried_again_only_after_an_outage(
    sim, server, overdue, status, code, posted
):
    sim.refuse(status, code, **POST)
    await run_chores(sim, 120)
    assert len(podiums(sim, server.channel)) == posted and "🥇 Ann" in overdue
    await sim.wait(10 * MINUTE)
    await run_chores(sim)
    assert len(podiums(sim, server.channel)) == (status != 403)


@pytest.mark.parametrize("may_read", [True, False])
async def test_a_post_whose_reply_was_lost_is_not_repeated(
    sim, server, overdue, monkeypatch, may_read
):
    send = discord.PartialMessageable.send

    async def unanswered(*args, **kwargs):
        monkeypatch.setattr(discord.PartialMessageable, "send", send)
        await send(*args, **kwargs)
        raise ConnectionResetError

    async def empty(*_, **__):
        return []

    monkeypatch.setattr(discord.PartialMessageable, "send", unanswered)
    if not may_read:
        monkeypatch.setattr(sim.env.bot.http, "logs_from", empty)
        lacking = discord.Permissions(view_channel=True, send_messages=True)
        monkeypatch.setattr(discord.TextChannel, "permissions_for", lambda *_: lacking)
    await run_chores(sim, 120)
    assert len(podiums(sim, server.channel)) == 1


async def test_removing_a_player_hides_them_here_and_keeps_their_row(sim, server, boss, ann, bob):
    elsewhere = sim.server()
    away = await set_up(elsewhere.join(boss, manager=True))
    await hand_in(elsewhere.join(ann), away, TWO)
    card = await set_up(boss)
    await hand_in(ann, card, TWO)
    await hand_in(bob, card, CLUMSY)
    await close(boss, card)
    await run_chores(sim)
    assert "Removed" in await boss.press(
        await boss.run("admin remove", player=ann), "Remove scores"
    )
    await run_chores(sim)
    for shown in (card, *podiums(sim, server.channel), await ann.press(card, "Standings")):
        assert "🥇 Bob" in shown and "Ann" not in shown
    assert await verdicts(boss, card) == {"Ann": "Optimal", "Bob": "Solved"}
    assert "took you off" in await ann.press(card, "My result") and "1 solved" in away


async def test_deleting_ones_data_takes_ones_name_off_the_posted_podium(sim, server, overdue, ann):
    await run_chores(sim)
    await ann.press(await ann.run("data delete"), "Delete everything")
    await run_chores(sim)
    [podium] = podiums(sim, server.channel)
    assert "Ann" not in podium.text + overdue.text


async def test_the_closed_card_leads_each_entrant_to_their_own_review_or_verdict(
    sim, server, boss, ann, bob
):
    card = await set_up(boss, 4, mode="individual", attempts="unlimited")
    best = await ann.press(card, "Play")
    route = best.route
    await ann.tap(best, route)
    await sim.wait(1)
    worse = await ann.tap(await ann.press(card, "Play"), route[:1])
    await ann.give_up(worse)
    start, goal = await ends(bob, card)
    empty_handed = start[-1] + "ABC".replace(start[-1], "")[0]
    await hand_in(bob, card, " ".join([empty_handed] * 2))
    for person, source in ((ann, best), (bob, card)):
        assert (await person.press(source, "My result")).rows == [["Standings"]]
    await close(boss, card)

    hers, his = await ann.press(card, "My result"), await bob.press(card, "My result")
    assert hers.private and "**Optimal**" in hers and "2 attempts" in hers
    review = await ann.press(hers, "Review")
    assert review.private and f"Moves: {len(route)}" in review
    assert "**Illegal move**" in his and "Move 2 (" in his and "Review" in his.buttons
    assert his.goal == goal and f"from {start} to {goal}" in await bob.press(his, "Solution")
    stranger = await server.join("Cy").press(card, "My result")
    assert "haven't entered" in stranger and stranger.rows == [["Standings", "Hand in late"]]


async def test_extending_moves_the_deadline_for_games_under_way_too(sim, boss, ann, bob):
    card = await set_up(boss, hours=1)
    game, before = await ann.tap(await ann.press(card, "Play"), "AB"), card.text
    await boss.press(card, "Extend")
    assert "now closes" in await boss.submit("2") and card.text != before
    await sim.wait(3 * HOUR - 2 * MINUTE)
    await run_chores(sim)
    assert "Solved in par" in await ann.tap(game, "AC BC") and "Play" in card.buttons
    pressed_late = boss.click(card, "Extend")
    await run_chores(sim, 120)
    assert "🥇 Ann" in card and "has closed" in (await sim.deliver(pressed_late))[0]


async def test_an_extension_that_cannot_be_made(sim, boss, ann):
    card = await set_up(boss, hours=1)
    for text, words in (("soon", "can't read"), ("30 days", "up to 30 days"), ("0", "one minute")):
        await boss.press(card, "Extend")
        assert words in await boss.submit(text)
    await boss.press(card, "Extend")
    form = boss.result.modal["custom_id"]
    assert "Manage Server" in (await sim.deliver(ann.form(card, form, "1")))[0]
    answers = await sim.deliver(*[boss.form(card, form, "1")] * 2)
    assert sorted("changed nothing" in each for each in answers) == [False, True]
    await boss.press(card, "Extend")
    await sim.wait(2 * HOUR)
    assert "has closed" in await boss.submit("1")


async def test_an_extended_challenge_still_finds_its_card_after_a_month(sim, boss, ann):
    card = await set_up(boss, hours=720)
    await sim.wait(20 * 24 * HOUR)
    listing = await boss.run("challenges")
    await boss.press(await boss.choose(listing, listing.menu[0]), "Extend")
    await boss.submit("2 weeks")
    for days in (15, 10):
        await sim.wait(days * 24 * HOUR)
        await sim.restart()
    assert "Closed" in card


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (404, 10062)])
async def test_a_card_that_discord_refused_can_be_posted_again(
    sim, server, boss, ann, status, code
):
    sim.refuse(status, code)
    assert "press Post here" in await set_up(boss)
    listing = await ann.run("challenges")
    copy = await ann.choose(listing, listing.menu[0])
    assert "podium is posted" not in copy and "Manage Server" in await ann.press(copy, "Post here")
    listing = await boss.run("challenges")
    card = await boss.press(await boss.choose(listing, listing.menu[0]), "Post here")
    assert not card.private and "podium is posted" in card and "Post here" not in card.buttons
    await hand_in(ann, card, TWO)
    await close(boss, card)
    await run_chores(sim)
    assert len(podiums(sim, server.channel)) == 1


async def test_no_podium_is_promised_where_the_bot_may_not_send(sim, boss):
    sim.rewrite = {"app_permissions": str(discord.Permissions(view_channel=True).value)}
    card = await set_up(boss)
    assert "Fewest moves wins" in card and "podium" not in card


async def test_a_challenge_that_is_purged_while_it_is_due_is_simply_dropped(sim, overdue):
    await sim.database.write("DELETE FROM challenges")
    await run_chores(sim)
    assert not await sim.count("due")
