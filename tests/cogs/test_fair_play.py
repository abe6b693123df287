"""The bot never helps someone with a contest that they have yet to finish."""

from datetime import date
from random import Random

import pytest

from bot import clock
from bot.services.games import fair_play
from bot.services.visit import Visit
from db import daily as daily_store
from db.games import Moment
from db.players import Player
from hanoi import Puzzle, Rules, solve
from hanoi.dealing import dealer
from hanoi.solvers import par
from hanoi.solvers.graph import graph_of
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
    review = await ann.press(card, "Review")
    assert not review.private and not (await ann.press(review, "Replay")).private
    assert not (await ann.run("solve", **options)).private


async def test_practice_of_a_live_daily_stays_private(sim, deal, ann):
    await deal()
    await ann.give_up(await ann.run("daily"))
    practice = await ann.run("play", from_=START, to=GOAL)
    await sim.restart()
    moved = await ann.run("move", moves=practice.route[0])
    await ann.control(moved, "Restart")
    assert practice.private and moved.private and (await ann.run("play")).private


async def enter_contest(contest, rules, discs, person, rival):
    """Leaves the person in the middle of a contest, and returns the options for its size."""
    sim, boss = person.sim, person.server.join("Boss", manager=True)
    options = {"discs": discs, "rules": rules}
    if contest == "daily":
        dealt = dealer.race(Rules.named(rules), discs, Random(1))
        await daily_store.add(sim.database, daily_store.Daily(date(2026, 1, 1), dealt, par(dealt)))
        await person.daily()
    elif contest == "race":
        race = await person.run("race", **options)
        await rival.press(race, "Join")
        await person.press(race, "Start", "Play")
    elif contest == "training":
        if "Warm-up" in (card := await person.run("train", rules=rules)):
            await person.tap(card, card.route)
            await person.press(card, "Next puzzle")
    elif contest == "position to tower":
        tower = Puzzle.tower(discs, rules=Rules.named(rules))
        start = tower.rules.write(solve(tower).position_after(1))
        await boss.run("admin challenge", title="T", from_=start, **options)
    else:
        challenge = await boss.run("admin challenge", title="T", mode=contest, **options)
        await person.press(challenge, "Play")
    return options


@pytest.mark.only("sqlite")
@pytest.mark.parametrize(("rules", "discs"), [("classic", 3), ("twins", 4), ("magnetic", 3)])
@pytest.mark.parametrize(
    "contest",
    ["daily", "race", "training", "tower", "scramble", "individual", "position to tower"],
)
async def test_no_contest_gets_in_the_way_of_a_plain_towers_game(ann, bob, contest, rules, discs):
    options = await enter_contest(contest, rules, discs, ann, bob)
    tower = Puzzle.tower(discs, rules=Rules.named(rules))
    visit = Visit(
        Player(ann.id, ann.server.id, "Ann", True),
        Moment(clock.now(), 0),
        ann.sim.database,
        ann.sim.workers,
    )
    for position in graph_of(tower.rules, discs).positions:
        assert not await fair_play.guard(visit, tower.starting_at(position))

    assert not (await ann.run("solve", **options)).private
    game = await ann.run("play", **options)
    await ann.tap(game, "AC")
    assert "Hint:" in await ann.press(game, "Hint") and not game.private
    await ann.give_up(game)
    for label in ("Solution", "Review"):
        shown = await ann.press(game, label)
        assert not shown.private and "give away" not in shown
    to_another_peg = await ann.run("play", to="B", **options)
    assert "Hint:" in await ann.press(to_another_peg, "Hint")
    scramble = await ann.run("play", mode="scramble", rules=rules, discs=6)
    assert "Moves: 0" in scramble and "scramble" in scramble


async def test_a_size_whose_every_scramble_is_close_to_a_contest_says_what_to_do(
    ann, deal, monkeypatch
):
    async def always_the_daily(_, job, *args):
        return puzzle(START, GOAL) if job is dealer.scramble else job(*args)

    await deal()
    monkeypatch.setattr(ann.sim.workers.quick, "run", always_the_daily)
    assert "a scramble with more discs" in await ann.run("play", mode="scramble")
