import asyncio
from unittest.mock import AsyncMock

import discord
import pytest


async def test_a_shared_puzzle_opens_for_anyone_beside_the_games_they_have(sim, ann, bob):
    own = await bob.run("play", discs=4)
    await bob.tap(own, "AB")
    won = await ann.win(2, detour="AB BA")
    shared = await ann.press(won, "Share")
    assert not shared.private and "Ann solved it in **5 moves**" in shared and "Par: 3" in shared
    assert shared.position == "AA" and "already shared" in await ann.press(won, "Share")
    other = await ann.press(await ann.win(1), "Share")
    await sim.restart()

    game = await bob.press(shared, "Try it")
    await bob.tap(game, "AB")
    assert "Solved" in await bob.tap(await bob.press(other, "Try it"), "AC")
    assert game.private and "Moves: 1" in await bob.press(shared, "Try it")
    assert "Solved in par" in await bob.run("move", moves="AC BC")
    assert "Moves: 2" in await bob.tap(own, "AC")
    assert "Bob" not in await bob.run("leaderboard")
    assert "2 shared puzzles · 2 solved" in await bob.run("stats")


async def test_a_doubled_try_opens_one_game(sim, ann, bob):
    scramble = await ann.run("play", rules="twins", mode="scramble")
    alt = scramble.alt
    shared = await ann.press(await ann.give_up(scramble), "Share")
    assert "stopped after" in shared and shared.alt == alt
    first, second = await sim.deliver(bob.click(shared, "Try it"), bob.click(shared, "Try it"))
    assert first.buttons == second.buttons and first.alt == alt


async def test_only_its_player_shares_a_game(ann, bob):
    assert "someone else's" in await bob.press(await ann.win(1), "Share")


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (404, 10062)])
async def test_a_share_that_discord_refuses_can_be_made_again(sim, ann, status, code):
    won = await ann.win(1)
    sim.refuse(status, code, times=2)
    sim.expected_errors = int(status == 403)
    await sim.deliver(ann.click(won, "Share"))
    while (shared := (await sim.deliver(ann.click(won, "Share")))[0]) is None:
        pass
    assert not shared.private and "Try it" in shared.buttons


async def test_a_kill_during_a_share_leaves_it_unshared(sim, ann, monkeypatch):
    won = await ann.win(1)
    with monkeypatch.context() as patch:
        patch.setattr("bot.replies.send", AsyncMock(side_effect=asyncio.CancelledError))
        await sim.deliver(ann.click(won, "Share"))
    await sim.restart()
    assert "Try it" in (await ann.press(won, "Share")).buttons


async def test_a_doubled_share_posts_once(sim, ann):
    won = await ann.win(1)
    answers = await sim.deliver(ann.click(won, "Share"), ann.click(won, "Share"))
    assert sorted(each.private for each in answers) == [False, True]


async def test_a_share_that_only_its_player_would_see_is_not_used_up(sim, ann):
    won = await ann.win(1)
    sim.as_user_app(may_post=False)
    sim.env.backend.subscribers.insert(1, without_external_apps)
    assert "lack Use External Apps" in await ann.press(won, "Share")
    sim.rewrite = {}
    assert not (await ann.press(won, "Share")).private


def without_external_apps(event, payload):
    if event == "INTERACTION_CREATE":
        payload["member"]["permissions"] = str(discord.Permissions(send_messages=True).value)
