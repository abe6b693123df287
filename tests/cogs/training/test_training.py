import asyncio
import re
from datetime import date
from itertools import count

import pytest

from cogs.daily import store as daily_store
from cogs.training import service as training_service
from cogs.training import store as training_store
from cogs.training.rules import TrainingPuzzle, next_puzzle
from hanoi import Rules
from hanoi.rules import VARIANTS
from tests.cogs.activity import places_that_hold
from tests.hanoi.support import puzzle

DAY = 86_400


def rating_on(card):
    return int(re.search(r"Rating: ([\d,]+)", card.text)[1].replace(",", ""))


async def settle(person):
    """Lose and win by turns until the rating is no longer provisional."""
    card = await person.run("train", rules="classic")
    for turn in range(40):
        if turn % 2:
            await person.give_up(card)
        else:
            card = await person.run("move", moves=" ".join(card.route))
        if "provisional" not in card:
            return card
        await person.press(card, "Next puzzle")
    raise AssertionError("the rating never settled")


async def test_a_win_raises_the_rating_and_the_next_puzzle_comes_in_the_same_message(ann):
    card = await ann.run("train")
    assert card.private and len(card.route) in (3, 4) and "never onto a smaller" in card
    await ann.tap(card, card.route)
    assert f"(+{rating_on(card) - 1000}) · provisional" in card and rating_on(card) > 1000
    assert (await ann.press(card, "Next puzzle")).id == card.id and "Moves: 0" in card


@pytest.mark.parametrize("fault", ["detour", "undo", "hint", "give up"])
async def test_anything_but_par_unaided_is_a_loss_and_says_why(ann, fault):
    card = await ann.run("train")
    route = card.route
    if fault == "give up":
        await ann.give_up(card)
    else:
        await (ann.control(card, "Hint") if fault == "hint" else ann.tap(card, route[:1]))
        if fault != "hint":
            await (ann.press(card, "Undo") if fault == "undo" else ann.tap(card, [route[0][::-1]]))
        await ann.tap(card, route)
    words = {"undo": "took back", "hint": "needed a hint"}.get(fault, "Why: Disc")
    assert rating_on(card) < 1000 and f"(−{1000 - rating_on(card)})" in card and words in card


async def test_try_again_is_the_same_puzzle_and_unrated(ann):
    card = await ann.run("train")
    puzzle = card.alt
    lost = rating_on(await ann.give_up(card))
    assert (await ann.press(card, "Try again")).alt == puzzle
    await ann.tap(card, card.route)
    assert rating_on(card) == lost and "unchanged" in card and "Next puzzle" in card.buttons


async def test_a_puzzle_cannot_be_skipped_and_leaves_other_games_alone(sim, ann):
    await ann.tap(await ann.run("play"), "AB")
    card = await ann.run("train")
    await sim.restart()
    other = await ann.run("train", rules="london")
    assert other.alt == card.alt and "Finish your open puzzle" in other
    assert (await ann.in_dm().run("train")).alt == card.alt
    assert (await ann.run("play")).position == "AAB"
    sim.as_user_app()
    assert (await ann.run("train")).alt == card.alt


async def test_the_bot_will_not_solve_it_for_its_player(ann, bob):
    card = await ann.run("train")
    options = {"discs": 3, "from_": card.position, "to": card.goal}
    assert "your training puzzle" in await ann.run("solve", **options)
    assert (await bob.run("solve", **options)).moves
    await ann.give_up(card)
    assert (await ann.run("solve", **options)).moves


async def test_chosen_rules_begin_with_a_warm_up_and_are_kept_to(ann):
    card = await ann.run("train", pegs=4)
    assert (
        "New: 4 pegs" in card and "never onto a smaller" in card and "rated" not in card.text[:40]
    )
    card = await ann.run("train", rules="london")
    assert "Warm-up" in card and VARIANTS["london"].restriction in card
    assert "Move one top disc at a time." in card
    assert rating_on(await ann.tap(card, card.route)) == 1000
    for _ in range(3):
        await ann.press(card, "Next puzzle")
        assert "Training" in card and Rules.named("london").title in card
        await ann.give_up(card)
    assert "3 pegs only" in await ann.run("train", rules="twins", pegs=4)


async def test_doubled_clicks_rate_once_and_deal_once(sim, ann):
    card = await ann.run("train")
    *most, (source, target) = card.route
    await ann.tap(card, most)
    for label in (f"{source} → {target}", "Next puzzle"):
        await sim.deliver(ann.click(card, label), ann.click(card, label))
    rows = await sim.database.fetch("SELECT won FROM drills ORDER BY number")
    assert [row["won"] for row in rows] == [1, None] and "Moves: 0" in card


async def test_a_result_that_is_cut_off_is_stored_whole_or_not_at_all(sim, ann):
    card = await ann.run("train")
    *most, last = card.route
    await ann.tap(card, most)
    await sim.database.write("ALTER TABLE daily_servers RENAME TO hidden")
    sim.expected_errors = 1
    assert "Sorry" in await ann.tap(card, [last])
    await sim.database.write("ALTER TABLE hidden RENAME TO daily_servers")
    await sim.restart()
    await ann.tap(card, [last])
    assert f"(+{rating_on(card) - 1000})" in card


async def test_the_board_has_settled_players_who_trained_lately(sim, server, ann, bob):
    await bob.give_up(await bob.run("train"))
    rating = rating_on(await settle(ann))
    board = await bob.run("leaderboard", board="rating")
    assert f"Ann · **{rating:,}**" in board and "Bob" not in board
    away = sim.server().join(ann)
    assert "Ann" not in await away.run("leaderboard", board="rating")
    await away.run("train")
    assert "Ratings\n🥇 Ann" in await away.run("leaderboard")
    stats = await bob.run("stats", player=ann)
    assert rating_on(stats) == rating and f"from 1,000 to {rating:,}" in stats.alt
    third = sim.server()
    assert "Rating" not in await third.join(bob).run("stats", player=third.join(ann))
    await sim.wait(30 * DAY + 1)
    board = await bob.run("leaderboard", board="rating")
    assert "Ann" not in board and re.search(r"after about 1\d more puzzles", board.text)


async def test_dailies_and_training_belong_to_no_server(sim, server, ann):
    await ann.daily()
    await ann.run("train")
    assert ("games", "guild_id") not in await places_that_hold(sim.database, server.id)


async def test_a_past_daily_is_played_unranked_once_it_has_closed(sim, ann, bob):
    original = await ann.daily()
    await sim.wait_until("2026-01-02T12:00")
    assert "can still finish" in await bob.run("daily", number=1)
    assert (await ann.run("daily", number=1)).alt == original.alt
    assert "no Daily #4 yet" in await bob.run("daily", number=4)
    await sim.wait_until("2026-01-04")
    card = await bob.run("daily", number=1)
    assert card.private and card.alt == original.alt
    await bob.tap(card, card.route[:1])
    assert "Moves: 1" in await bob.run("daily", number=1)
    assert "Daily #1 (practice)" in await bob.control(card, "Restart")
    assert "Unranked" in await bob.tap(card, card.route) and await sim.count("scores") == 0
    await sim.wait_until("2026-01-04T12:00")
    never_dealt = await bob.give_up(await bob.run("daily", number=2))
    assert (await bob.press(never_dealt, "The day before")).alt == original.alt


async def test_an_open_puzzle_never_blocks_the_way_to_a_tower(ann):
    card = await ann.run("train")
    for start in (card.position, card.goal):
        assert (await ann.run("solve", discs=3, from_=start)).moves


async def test_a_rating_that_a_manager_removed_stays_off_until_it_changes(sim, server, ann):
    boss = server.join("Boss", manager=True)
    await settle(ann)
    await boss.press(await boss.run("admin remove", player=ann), "Remove scores")
    card = await ann.run("train")
    assert "Ann" not in await boss.run("leaderboard", board="rating")
    if "Second chance" in card:
        await ann.press(await ann.give_up(card), "Next puzzle")
    await ann.give_up(card)
    assert "Ann" in await boss.run("leaderboard", board="rating")


async def test_a_deal_that_would_give_away_the_daily_is_made_again(sim, ann, monkeypatch):
    live, other = puzzle("CAAC", "BBBA"), puzzle("ABC", "CBA")
    await daily_store.add(sim.database, daily_store.Daily(date(2026, 1, 1), live, 8))
    deals, run = (
        [TrainingPuzzle(other, 7, 600), TrainingPuzzle(live, 8, 600)],
        sim.workers.quick.run,
    )

    async def rigged(asker, job, *arguments):
        return deals.pop() if job is next_puzzle else await run(asker, job, *arguments)

    monkeypatch.setattr(sim.workers.quick, "run", rigged)
    assert (await ann.run("train")).position == "ABC"


async def test_what_wins_and_what_each_control_costs_is_on_the_card(ann):
    card = await ann.run("train")
    route = card.route
    assert "Par is the fewest moves possible" in await ann.tap(card, route[:1])
    assert "count as a loss" in await ann.press(card, "More…", "Hint")
    await ann.press(card, "Back", "More…", "Give up")
    assert "count as a loss" in card
    await ann.press(card, "Back")
    await ann.tap(card, [route[0][::-1], route[0]] * 2)
    assert "now counts as a loss" in card


async def test_two_requests_at_once_open_the_same_puzzle(sim, ann, monkeypatch):
    """The slower one finds the other's puzzle stored, and every deal of its own too close to it."""
    dealt, is_stored, jobs = TrainingPuzzle(puzzle("ABC", "CBA"), 7, 600), asyncio.Event(), count()
    run, add = sim.workers.quick.run, training_store.add

    async def rigged(asker, job, *arguments):
        if job is not next_puzzle:
            return await run(asker, job, *arguments)
        if next(jobs):
            await is_stored.wait()
            async with sim.database.transaction():  # which waits for the other's commit
                pass
        return dealt

    async def add_and_tell(*arguments, **options):
        await add(*arguments, **options)
        is_stored.set()

    monkeypatch.setattr(sim.workers.quick, "run", rigged)
    monkeypatch.setattr(training_store, "add", add_and_tell)
    first, second = await sim.deliver(ann.command("train"), ann.command("train"))
    assert first.position == "ABC" and first.buttons == second.buttons


async def test_a_miss_gets_an_unrated_second_chance_and_no_puzzle_is_repeated(ann):
    card, seen, returns = await ann.run("train", rules="classic"), [], []
    for turn in range(30):
        ends = f"{card.position} {card.goal}"
        if "Second chance" in card:
            returns.append((turn, ends))
        else:
            seen.append(ends)
        if turn:
            card = await ann.run("move", moves=" ".join(card.route))
        else:
            await ann.give_up(card)
        assert ("unchanged" in card) == ("Second chance" in card)
        await ann.press(card, "Next puzzle")
    [(turn, ends)] = returns
    assert turn == 10 and len({puzzle(*each.split()).shape for each in (*seen, ends)}) == 30


async def test_the_dealer_is_told_of_rated_puzzles_that_are_no_longer_recent(sim, ann, monkeypatch):
    monkeypatch.setattr("cogs.training.service.REMEMBERED", 1)
    card, seen = await ann.run("train"), set()
    for _ in range(3):
        seen.add(puzzle(card.position, card.goal))
        await ann.press(await ann.give_up(card), "Next puzzle")
    trainee = await training_service._trainee(sim.database, ann.id)
    assert seen < set(trainee.seen) and len(trainee.recent) == 1


async def test_a_provisional_player_has_fewer_puzzles_left_after_each(sim, ann):
    at_first = await training_service.puzzles_until_settled(sim.database, ann.id)
    await ann.give_up(await ann.run("train"))
    assert 10 < await training_service.puzzles_until_settled(sim.database, ann.id) < at_first < 20
