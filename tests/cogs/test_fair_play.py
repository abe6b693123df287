"""The bot never helps someone with a contest that they have yet to finish."""

from datetime import date

import pytest

from db import daily as daily_store
from tests.hanoi.support import puzzle

START, GOAL = "CAAC", "BBBA"


@pytest.fixture
async def deal(sim):
    async def deal():
        await daily_store.add(
            sim.database, daily_store.Daily(date(2026, 1, 1), puzzle(START, GOAL), 8)
        )

    return deal


@pytest.mark.parametrize("command", ["solve", "animate", "check", "play"])
async def test_no_command_helps_with_an_unfinished_daily(deal, ann, bob, command):
    await deal()
    card = await ann.run("daily")
    renamed = str.maketrans("ABC", "BCA")
    await ann.tap(card, card.route[:3])
    for person, source, target in [
        (ann, START, GOAL),
        (ann, card.position, GOAL),
        (ann, GOAL, START),
        (ann, "A" + START.translate(renamed), "A" + GOAL.translate(renamed)),
        (bob, START, GOAL),
        (bob, START, "BBCA"),
    ]:
        refusal = await person.run(command, discs=len(source), from_=source, to=target)
        assert refusal.private and "give away the daily" in refusal


async def test_unrelated_puzzles_are_still_solved_in_public(deal, ann):
    await deal()
    for start, goal in (("A", "C"), ("AABB", "ACBC"), ("ABC", "CBA")):
        card = await ann.run("solve", discs=max(3, len(start)), from_=start, to=goal)
        assert card.moves and not card.private


async def test_buttons_made_before_the_deal_do_not_help_either(deal, ann):
    options = {"discs": 4, "from_": START, "to": GOAL}
    solution, game = await ann.run("solve", **options), await ann.run("play", **options)
    await deal()
    for card, label in ((solution, "Download"), (solution, "Animate"), (game, "Hint")):
        assert "give away the daily" in await ann.press(card, label)
    assert await ann.sim.count("steps") == 1


async def test_yesterdays_daily_is_guarded_for_those_still_playing_it(sim, deal, ann, bob):
    await deal()
    await ann.run("daily")
    await sim.wait_until("2026-01-02T12:00")
    assert "give away the daily" in await ann.run("solve", discs=4, from_=START, to=GOAL)
    shown = await bob.run("solve", discs=4, from_=START, to=GOAL)
    assert shown.moves and shown.private


async def test_once_finished_everything_about_it_stays_private_while_it_is_live(sim, deal, ann):
    await deal()
    card, options = await ann.run("daily"), {"discs": 4, "from_": START, "to": GOAL}
    await ann.tap(card, card.route[:1])
    await ann.give_up(card)
    for shown in (await ann.press(card, "Solution"), await ann.run("solve", **options)):
        assert shown.private and shown.moves
    review = await ann.press(card, "Review")
    assert review.private and (await ann.press(review, "Replay")).private
    await sim.wait_until("2026-01-03")
    assert not (await ann.press(card, "Review")).private
    assert not (await ann.press(review, "Replay")).private
    assert not (await ann.run("solve", **options)).private


async def test_practice_of_a_live_daily_stays_private(sim, deal, ann):
    await deal()
    await ann.give_up(await ann.run("daily"))
    practice = await ann.run("play", from_=START, to=GOAL)
    await sim.restart()
    moved = await ann.run("move", moves=practice.route[0])
    await ann.control(moved, "Restart")
    assert practice.private and moved.private and (await ann.run("play")).private
