"""Themes on cards: drills, the record in stats, summaries, and what follows a retry."""

import re
from datetime import date
from random import Random

import pytest

from cogs.daily import store as daily_store
from cogs.training.buttons import NextPuzzle, StartDrill
from cogs.training.progress import summary
from cogs.training.rules import PastPuzzle, TrainingPuzzle, next_puzzle
from cogs.training.store import Stretch
from hanoi.coaching.drills import Drill, deal_drills, themes_of
from hanoi.coaching.themes import BURIED, LARGEST_TWICE, THEMES
from tests import reference
from tests.cogs.sprint.test_sprint import run
from tests.cogs.training.test_training import rating_on
from tests.hanoi.support import puzzle

SWAP = puzzle("ABB", "BAA")  # disc 3 moves twice in its 5 moves, and B → A is the tempting start


def rig(sim, monkeypatch, rigged_job, deal):
    real = sim.workers.quick.run

    async def rigged(asker, job, *arguments):
        return deal(*arguments) if job is rigged_job else await real(asker, job, *arguments)

    monkeypatch.setattr(sim.workers.quick, "run", rigged)


@pytest.fixture
def only_swaps(sim, monkeypatch):
    """Every rated puzzle is the same one, dealt as if it turned on another theme too."""
    dealt = TrainingPuzzle(SWAP, 5, 1000, themes=[BURIED, LARGEST_TWICE])
    rig(sim, monkeypatch, next_puzzle, lambda *_: dealt)


async def train(person, results):
    for won in results:
        card = await person.run("train")
        await person.tap(card, card.route if won else "BA")
        if not won:
            await person.give_up(card)
    return card


async def lesson(person):
    card = await person.run("play", discs=3, from_="ABB", to="BAA")
    return await person.press(await person.give_up(await person.tap(card, "BA")), "Review")


async def drill(person):
    return await person.press(await lesson(person), "Drill")


async def test_a_drill_is_five_new_unrated_puzzles_on_the_theme_and_then_a_score(sim, ann, bob):
    review = await lesson(ann)
    assert "Theme: The largest disc twice" in review and not review.private
    card, shapes = await bob.press(review, "Drill"), set()
    for number in range(1, 6):
        assert card.private and f"Drill {number} of 5" in card and "unrated" in card
        assert LARGEST_TWICE.idea in card
        dealt = puzzle(card.position, card.goal)
        assert LARGEST_TWICE in themes_of(dealt)
        shapes.add(dealt.shape)
        if number == 2:
            await bob.control(card, "Hint")
            await sim.restart()
        await (bob.give_up(card) if number == 4 else bob.tap(card, card.route))
        assert ("Drill score" in card) == (number == 5)
        if number < 5:
            await bob.press(card, "Next puzzle")
    assert "✅❌✅❌✅\n**Drill score: 3 of 5**" in card and len(shapes) == 5
    assert "Train" in card.buttons and "Next puzzle" not in card.buttons
    assert await sim.count("drills") == 0 and "5 drill puzzles" in await bob.run("stats")
    assert "Drill score" in await bob.press(await bob.press(card, "Review"), "Next puzzle")


@pytest.mark.parametrize(
    ("rules", "hops"), [("star", "AB BA"), ("magnetic", "AB BA"), ("cyclic", "AB BC CA")]
)
async def test_a_drill_keeps_to_the_rules_of_its_lesson(ann, rules, hops):
    card = await ann.tap(await ann.run("play", rules=rules), hops)
    review = await ann.press(await ann.give_up(card), "Review")
    [theme] = (each for each in THEMES.values() if f"Theme: {each.name}" in review)
    card = await ann.press(review, "Drill")
    assert rules.capitalize() in card and theme.idea in card
    assert "✅⬜⬜⬜⬜" in await ann.tap(card, card.route)


async def test_a_retry_leads_back_to_its_drill_and_leaves_the_score_alone(ann):
    card = await ann.give_up(await drill(ann))
    await ann.press(card, "Retry from here")
    await ann.press(await ann.tap(card, card.route), "Try again")
    await ann.press(await ann.tap(card, card.route), "Next puzzle")
    assert "Drill 2 of 5" in card and "❌✅⬜" in await ann.tap(card, card.route)


async def test_one_drill_is_open_however_often_it_is_asked_for(sim, ann, bob):
    review = await lesson(ann)
    click = ann.click(review, "Drill")
    card, twin = await sim.deliver(click, click)
    assert card.buttons == twin.buttons == (await ann.press(review, "Drill")).buttons
    onward = ann.click(await ann.tap(card, card.route), "Next puzzle")
    await sim.deliver(onward, onward)
    await sim.deliver(onward)
    assert "Drill 2 of 5" in card and await sim.count("games") == 3
    [other] = await sim.deliver(ann.click(review, None, StartDrill("buried", "classic").custom_id))
    assert "Drill 1 of 5" in other and BURIED.idea in other
    [saved] = await sim.database.fetch("SELECT id FROM games WHERE status = 'playing'")
    [theirs] = await sim.deliver(bob.click(review, None, NextPuzzle(saved["id"]).custom_id))
    [unknown] = await sim.deliver(bob.click(review, None, StartDrill("gone", "classic").custom_id))
    assert "someone else's game" in theirs and "doesn't know that button" in unknown


async def test_a_drill_never_deals_the_live_daily(sim, ann, monkeypatch):
    live, other = puzzle("CAAC", "BBBA"), puzzle("ABC", "CBA")
    review = await lesson(ann)
    await daily_store.add(sim.database, daily_store.Daily(date(2026, 1, 1), live, 8))
    rig(sim, monkeypatch, deal_drills, lambda *asked: [Drill(other if asked[3] else live, 7, None)])
    assert (await ann.press(review, "Drill")).position == "ABC"


@pytest.mark.usefixtures("only_swaps")
async def test_stats_name_the_weakest_theme_once_there_is_enough_to_tell(ann, bob):
    await train(ann, [True, True])
    assert "won 2 of 2" in (stats := await ann.run("stats")) and "largest disc" not in stats
    card = await train(ann, [True, False])
    assert "Theme: The largest disc twice" in card and "Drill" in card.buttons
    stats = await ann.run("stats")
    assert "The largest disc twice · won 3 of 4\n-# The buried disc · won 3 of 3" in stats
    assert "Weakest" not in stats and not stats.buttons
    await train(ann, [False])
    stats = await bob.run("stats", player=ann)
    assert "Weakest theme: **The largest disc twice**" in stats
    card = await bob.press(stats, "Drill")
    assert card.private and LARGEST_TWICE.idea in card


@pytest.mark.usefixtures("only_swaps")
async def test_every_tenth_puzzle_ends_with_a_summary(ann):
    assert "Your last" not in await train(ann, [False] * 2 + [True] * 7)
    card = await train(ann, [True])
    tenth = rating_on(card)
    assert f"**Your last 10 puzzles:** won 8, rating +{tenth - 1000}\n" in card
    assert "Theme to work on: The largest disc twice" in card and "Drill" in card.buttons
    assert "Your last" not in await train(ann, [True])
    card = await train(ann, [True] * 9)
    assert f"won 10, rating +{rating_on(card) - tenth}" in card and "to work on" not in card
    card = await train(ann, [True] * 9 + [False])
    assert "won 9" in card and [row for row in card.rows if "Drill" in row] == [["Drill"]]


def test_a_summary_names_the_weakest_theme_rather_than_a_single_slip():
    slip = PastPuzzle(SWAP, 5, False, themes=[BURIED])
    others = [PastPuzzle(SWAP, 5, won, themes=[LARGEST_TWICE]) for won in [True] * 3 + [False] * 2]
    assert "Theme to work on: The buried disc" in summary(Stretch([slip], 0), with_drill=False)
    for slips in ([slip], [slip, slip]):  # two are still too few for stats to judge by
        lines = summary(Stretch([*slips, *others], 0), with_drill=False)
        assert "Theme to work on: The largest disc twice" in lines


async def test_a_second_chance_is_on_the_theme_of_the_mistake(sim, ann, monkeypatch):
    with monkeypatch.context() as patch:
        rig(sim, patch, next_puzzle, lambda *_: TrainingPuzzle(SWAP, 5, 1000, themes=[BURIED]))
        await train(ann, [False] + [True] * 9)
    # Or a second chance that came out too long for a newcomer would wait for a later deal.
    monkeypatch.setattr("cogs.training.rules._NEW_FOR", 0)
    rig(sim, monkeypatch, next_puzzle, lambda *asked: next_puzzle(*asked, Random(1)))
    card = await ann.run("train")
    dealt = puzzle(card.position, card.goal)
    assert "Second chance" in card and "unrated" in card
    assert LARGEST_TWICE in themes_of(dealt) and dealt.shape != SWAP.shape


async def test_a_retry_that_repeats_the_mistake_does_not_look_like_a_win(ann):
    card = await ann.press(await lesson(ann), "Retry from here")
    await ann.tap(card, ["BA", *reference.shortest("classic", "ABA", "BAA")])
    assert re.search(r"## Missed: \d moves, par 5", card.text) and "Solved" not in card


@pytest.mark.parametrize("control", ["Undo", "Restart"])
async def test_a_move_taken_back_ends_the_talk_of_winning(ann, control):
    card = await ann.control(await ann.run("train"), "Restart")
    assert "to win" in card and card.text.splitlines()[0].endswith("· rated")
    await ann.control(await ann.tap(card, card.route[:1]), control)
    assert "now counts as a loss" in card
    assert "to win" not in await ann.tap(card, card.route[:1])


async def test_a_sprints_misses_are_in_history_and_are_retried_in_turn(sim, ann, bob):
    sprint = await ann.run("sprint")
    ended = await run(ann, sprint, solved=1)
    await run(bob, sprint, solved=0)
    history = await ann.run("history", result="missed")
    assert history.text.count("Missed at move 1") == 3 == len((await ann.run("history")).menu)
    boards = [(await ann.choose(history, each)).position for each in reversed(history.menu)]
    card = await ann.press(await ann.press(ended, "Review 2"), "Retry from here")
    for board in boards:
        assert "Retry" in card and card.position == board
        if "Next puzzle" in (await ann.tap(card, card.route)).buttons:
            await ann.press(card, "Next puzzle")
    assert "Solved in par" in card and "Train" in card.buttons and await sim.count("drills") == 0
