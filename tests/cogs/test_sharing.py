from datetime import date

from db import daily as daily_store
from tests.hanoi.support import puzzle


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


async def test_a_live_contests_puzzle_is_neither_shared_nor_tried(sim, ann, bob):
    options = {"from_": "CAAC", "to": "BBBA"}
    early = await ann.press(await ann.give_up(await ann.run("play", **options)), "Share")
    await daily_store.add(
        sim.database, daily_store.Daily(date(2026, 1, 1), puzzle("CAAC", "BBBA"), 8)
    )
    assert "give away the daily" in await bob.press(early, "Try it")
    await ann.give_up(await ann.daily())
    refusal = await ann.press(await ann.give_up(await ann.run("play", **options)), "Share")
    assert refusal.private and "Others are still playing" in refusal
