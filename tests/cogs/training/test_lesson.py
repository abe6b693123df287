"""The lesson on a review and on a lost training card, and retrying from it."""

import re
from datetime import date

import pytest

from cogs.daily import store as daily_store
from cogs.training.buttons import Retry
from tests import reference
from tests.cogs.training.test_training import rating_on
from tests.hanoi.support import puzzle


def best_line(card):
    line = re.search(r"Best line: (.*)", card.text)[1]
    return [hop[::4] for hop in line.split(", ")]


async def retry_click(sim, person, card):
    """A click on Retry from here for the latest game, though the card has no such button."""
    [row] = await sim.database.fetch("SELECT id FROM games ORDER BY opened_by DESC LIMIT 1")
    [shown] = await sim.deliver(person.click(card, None, Retry(row["id"]).custom_id))
    return shown


async def test_a_review_says_why_and_the_best_line_solves_the_retry(ann):
    card = await ann.tap(await ann.run("play"), "AC AB CA AB AC BA BC AC")
    review = await ann.press(card, "Review")
    assert "Move 3 was C → A (✗), instead of C → B (✓)." in review
    assert "Why: Disc 3 must reach C, so discs 1–2 go to B first." in review
    assert "A: 3. B: 2. C: 1." in review.alt and "lesson.png" in review.files
    assert "Next puzzle" not in review.buttons
    retry = await ann.press(review, "Retry from here")
    assert retry.private and retry.id != review.id and retry.position == "ABC"
    assert "Par: 5" in retry and "unrated" in retry
    assert "Solved in par" in await ann.tap(retry, best_line(review))
    assert "Retry from here" not in retry.buttons


async def test_a_long_best_line_stops_after_twelve_moves(ann):
    review = await ann.press(await ann.give_up(await ann.run("play", discs=4)), "Review")
    assert best_line(review) == [*reference.shortest("classic", "AAAA", "CCCC")[:12], "…"]
    assert "Why: Disc 4 must reach C, so discs 1–3 go to B first." in review


async def test_the_lesson_after_giving_up_agrees_with_the_better_move(ann):
    card = await ann.tap(await ann.run("play", discs=4, from_="CCAB", to="BCAB"), "AC")
    review = await ann.press(await ann.give_up(card), "Review")
    better = best_line(review)[0]
    assert better == reference.shortest("classic", "CCAB", "BCAB")[0]
    assert f"A → C (✗), instead of {better[0]} → {better[1]} (✓)" in review
    assert "Theme: " in review


async def test_moves_that_were_taken_back_are_told_apart_from_wrong_ones(ann):
    card = await ann.tap(await ann.run("play", discs=2), "AB")
    await ann.press(card, "Undo")
    await ann.tap(card, "AC")
    await ann.press(card, "Undo")
    review = await ann.press(await ann.tap(card, "AB AC BC"), "Review")
    assert "Move 1, A → B (✓), was right." in review and "Theme" not in review
    assert "Drill" not in review.buttons and "Drill" in (await ann.press(review, "Next")).buttons
    assert "Move 2 was A → C (✗), instead of A → B (✓)." in review
    assert "You took back 1 move, but it still counts." in review


async def test_a_lost_training_puzzle_looks_lost_and_is_retried_unrated(ann):
    card = await ann.run("train")
    route = card.route
    await ann.tap(card, route[:1])
    before = card.position
    await ann.tap(card, [route[0][::-1], *route])
    assert f"Missed: {len(route) + 2} moves, par {len(route)}" in card
    assert "Move 2 was" in card and "Why: " in card
    assert card.position == before and "lesson.png" in card.files
    rating, line = rating_on(card), best_line(card)
    review = await ann.press(card, "Review")
    assert {"Retry from here", "Try again", "Next puzzle"} <= set(review.buttons)
    assert (await ann.press(card, "Retry from here")).id == card.id and card.position == before
    await ann.tap(card, line)
    assert "Solved in par" in card and rating_on(card) == rating and "unchanged" in card


async def test_a_doubled_retry_starts_one_game_and_a_later_one_starts_afresh(sim, ann):
    review = await ann.press(await ann.win(2, detour="AC CA"), "Review")
    click = ann.click(review, "Retry from here")
    first, second = await sim.deliver(click, click)
    assert first.buttons == second.buttons and await sim.count("games") == 2
    await ann.press(review, "Retry from here")
    assert await sim.count("games") == 2
    await ann.tap(first, "AB")
    assert "Moves: 0" in await ann.press(review, "Retry from here")


async def test_anyone_who_sees_a_review_gets_a_retry_of_their_own(ann, bob):
    review = await ann.press(await ann.win(2, detour="AC CA"), "Review")
    retry = await bob.press(review, "Retry from here")
    assert retry.private and "Solved in par" in await bob.tap(retry, "AB AC BC")
    assert "Review" in review


@pytest.mark.parametrize(
    ("options", "hops", "words"),
    [
        ({"private": True}, "AB BC", "someone else's private game"),
        ({}, "AB", "once it has ended"),
        ({}, "AC", "nothing to retry"),
    ],
)
async def test_a_retry_is_refused_without_a_lesson_to_see(sim, ann, bob, options, hops, words):
    await ann.tap(await ann.run("play", discs=1, **options), hops)
    assert words in await retry_click(sim, bob, await bob.run("help"))
    assert await sim.count("games") == 1


async def test_a_live_daily_is_retried_only_by_the_player_who_finished_it(sim, ann, bob):
    review = await ann.press(await ann.give_up(await ann.daily()), "Review")
    assert "someone else's private game" in await retry_click(sim, bob, await bob.run("help"))
    assert "Retry" in await ann.press(review, "Retry from here") and review.private
    for _ in range(2):
        assert "Share" not in (await ann.give_up(review)).buttons
        await ann.press(review, "Try again")


async def test_ones_own_game_is_reviewed_and_retried_even_if_it_ends_as_the_daily_does(sim, ann):
    start, goal = "AAABC", "CBCAB"
    card = await ann.run("play", discs=5, from_=start, to=goal)
    await ann.tap(card, card.route[:-5])
    left = (each.translate(str.maketrans("ABC", "BCA")) for each in (card.position, goal))
    review = await ann.press(await ann.give_up(card), "Review")
    await daily_store.add(sim.database, daily_store.Daily(date(2026, 1, 1), puzzle(*left), 5))
    assert (await ann.run("solve", discs=5, from_=start, to=goal)).moves
    assert "Best line" in await ann.press(card, "Review")
    assert "Moves: 0" in await ann.press(review, "Retry from here")


async def test_a_lost_puzzle_shows_its_result_when_it_cannot_show_its_lesson(sim, ann, monkeypatch):
    card = await ann.run("train")
    monkeypatch.setattr(sim.workers.quick, "capacity", 0)
    await ann.give_up(card)
    assert rating_on(card) < 1000 and "busy" in card and "Best line" not in card
