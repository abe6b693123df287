"""The bot never helps with a contest, and refuses nothing that it dealt."""

from datetime import date
from random import Random

import pytest

from bot import clock
from bot.games import solutions
from bot.visit import Visit
from cogs.daily import store as daily_store
from db.games import Moment
from db.players import Player
from hanoi import Puzzle, Rules, solve
from hanoi.dealing import dealer
from hanoi.solvers import par
from hanoi.solvers.graph import graph_of
from tests import reference
from tests.cogs.challenging import close, ends, hand_in, set_up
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
async def test_no_command_helps_with_an_unfinished_daily(sim, deal, ann, bob, command):
    await deal()
    card, stranger = await ann.run("daily"), sim.server().join("Cy")
    renamed = str.maketrans("ABC", "BCA")
    await ann.tap(card, card.route[:3])
    for person, source, target in [
        (ann, START, GOAL),
        (ann, card.position, GOAL),
        (ann, START + "B", GOAL + "C"),  # with a smallest disc, whose moves can be dropped
        (ann, "AB", "BA"),
        (bob, START, GOAL),
        (bob.in_dm(), GOAL, START),
        (stranger, "A" + START.translate(renamed), "A" + GOAL.translate(renamed)),
    ]:
        refusal = await person.run(command, discs=len(source), from_=source, to=target)
        assert refusal.private and "give away the daily" in refusal
    assert "Moves: 0" in await stranger.press(refusal, "Daily")


async def test_only_the_same_rules_are_refused_and_only_while_one_can_score(deal, ann):
    await deal()
    card, other = await ann.run("daily"), {"discs": 3, "from_": "ABB", "to": "BAA"}
    assert "While you can still score" in await ann.run("solve", **other)
    assert (await ann.run("solve", rules="cyclic", **other)).moves
    assert (await ann.run("solve", discs=3, from_="ABB")).moves
    await ann.control(card, "Hint")
    assert (await ann.run("solve", **other)).moves


@pytest.mark.parametrize("mode", ["scramble", "individual"])
@pytest.mark.parametrize("attempts", ["one", "unlimited"])
async def test_a_secret_challenge_is_kept_in_every_server(sim, boss, ann, bob, mode, attempts):
    card = await set_up(boss, 4, mode=mode, attempts=attempts)
    start, goal = await ends(ann, card)
    exact = {"discs": 4, "from_": start, "to": goal}
    padded = {"discs": 5, "from_": start + "A", "to": goal + "B"}
    away = sim.server()
    assert (await away.join("Cy").run("solve", **exact)).rows == [["Play"]]
    assert "Hand in" in (await bob.press(await bob.run("solve", **exact), "Challenge")).buttons
    refusal = await away.join(ann, manager=True).run("solve", **padded)
    assert "a challenge that is still open" in refusal
    await hand_in(ann, card, reference.shortest("classic", start, goal)[0])
    assert bool((await ann.run("solve", **padded)).moves) == (attempts == "one")
    await close(boss, card)
    assert (await ann.run("solve", **exact)).moves


async def test_a_copy_of_a_challenge_gives_another_servers_manager_no_say(sim, boss, ann):
    await ends(ann, await set_up(boss, 4, mode="scramble"))
    away = sim.server().join(ann, manager=True)
    copy = await away.press(await away.run("solve", discs=2, to="AB"), "Challenge")
    for label in ("Results", "Extend", "Close", "Post here"):
        assert "another server" in await away.press(copy, label)


async def test_a_running_race_is_kept_in_every_server(sim, ann, bob):
    race = await bob.press(await ann.run("race", discs=4), "Join")
    game = await ann.press(race, "Start", "Play")
    exact = {"discs": 4, "from_": game.goal, "to": game.position}
    assert "give away a race" in await sim.server().join("Cy").run("solve", **exact)
    refusal = await ann.run("solve", discs=2, to="AB")
    assert "Play" in (await ann.press(refusal, "Race")).buttons
    assert (await bob.run("solve", discs=2, to="AB")).moves  # he has yet to see it


async def test_newcomers_all_train_share_try_review_and_retry_beside_a_contest(server, boss):
    """Three discs have so few puzzles that all of these are one, renamed."""
    challenge = await set_up(boss, 3, mode="scramble")
    people = [server.join(f"P{number}") for number in range(4)]
    for person in people:
        await ends(person, challenge)
    lost = [await person.give_up(await person.run("train")) for person in people]
    shared = await people[0].press(lost[0], "Share")
    for person, card in zip(people, lost, strict=True):
        assert "Moves: 0" in await person.run("train")
        assert "Moves: 0" in await person.press(shared, "Try it")
        review = await person.press(card, "Review")
        solution = await person.press(review, "Solution")
        assert solution.moves and (await person.press(solution, "Download")).files
        assert (await person.press(solution, "Animate")).files
        assert "Moves: 0" in await person.press(review, "Retry from here")
    scramble = await people[0].run("play", mode="scramble", discs=3)
    assert "Hint:" in await people[0].press(scramble, "Hint")


async def test_last_weeks_homework_is_solved_during_this_weeks(boss, ann):
    old, new = [await set_up(boss, 4, mode="scramble") for _ in range(2)]
    for card in (old, new):
        await ends(ann, card)
    await close(boss, old)
    assert (await ann.press(await ann.press(old, "My result"), "Solution")).moves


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
    assert "once it is over" in await bob.run("solve", discs=4, from_=START, to=GOAL)


async def test_once_finished_everything_about_it_stays_private_while_it_is_live(sim, deal, ann):
    await deal()
    card, options = await ann.run("daily"), {"discs": 4, "from_": START, "to": GOAL}
    await ann.tap(card, card.route[:1])
    await ann.give_up(card)
    shown = await ann.press(card, "Solution")
    assert shown.private and shown.moves and "once it is over" in await ann.run("play", **options)
    review = await ann.press(card, "Review")
    assert review.private and (await ann.press(review, "Replay")).private
    await sim.wait_until("2026-01-03T12:00")
    assert (await ann.press(card, "Review")).private  # as its card is
    assert not (await ann.run("solve", **options)).private


async def enter_contest(contest, rules, discs, person, rival):
    """Leaves the person in the middle of a contest, and returns the options for its size."""
    sim, boss = person.sim, person.server.join("Boss", manager=True)
    options = {"discs": discs, "rules": rules}
    if contest == "daily":
        dealt = dealer.short_scramble(Rules.named(rules), discs, Random(1))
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
        assert await solutions.solution_for(visit, tower.starting_at(position))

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


@pytest.mark.parametrize(("dailies", "start"), [(3, "ABCA"), (99, START)])
async def test_the_dealer_avoids_a_live_secret_where_it_can(ann, deal, monkeypatch, dailies, start):
    deals = iter([puzzle(START, GOAL)] * dailies + [puzzle("ABCA", "CABB")])

    async def run(_, job, *args):
        return next(deals) if job is dealer.scramble else job(*args)

    await deal()
    monkeypatch.setattr(ann.sim.workers.quick, "run", run)
    assert (await ann.run("play", mode="scramble")).position == start
