import csv
import io
import json
import re

import pytest

from cogs.sprint import service as sprint_service
from cogs.sprint.rules import PUZZLES
from tests import reference
from tests.memory import forget_everything

DAY = 86_400


@pytest.fixture
async def sprint(ann):
    return await ann.run("sprint")


def label(hop):
    return " → ".join(hop)


async def solve(person, card, puzzles=1, seconds=1):
    for _ in range(puzzles):
        await person.tap(card, card.route, seconds)
    return card


async def miss(person, card, times=1):
    for _ in range(times):
        to_go = reference.distances_to("classic", card.goal)
        after = {hop: reference.step(card.position, *hop) for hop in reference.HOPS["classic"]}
        wrong = [hop for hop, at in after.items() if at and to_go[at] >= to_go[card.position]]
        await person.tap(card, wrong[:1], seconds=1)
    return card


async def run(person, sprint, solved, seconds=1):
    card = await person.press(sprint, "Play")
    return await miss(person, await solve(person, card, solved, seconds), 3)


async def test_everyone_gets_the_same_series_privately_on_one_card(sim, server, sprint, ann, bob):
    assert not sprint.private and not sprint.files
    mine, theirs = await ann.press(sprint, "Play"), await bob.press(sprint, "Play")
    assert mine.private and mine.alt == theirs.alt and "Par: 2" in mine
    assert all("→" in each for each in mine.buttons)
    assert f"<t:{int(sim.env.now().timestamp()) + 180}:R>" in mine
    await solve(ann, mine)
    await miss(bob, theirs)
    assert mine.alt == theirs.alt and len(sim.messages_in(server.channel)) == 3
    assert "Solved: 1" in mine and "Misses: 0" in mine and "Solved!" in mine
    assert "Solved: 0" in theirs and "Misses: 1" in theirs and "was a miss" in theirs


async def test_going_back_along_the_route_is_a_miss(sprint, ann):
    card = await ann.press(sprint, "Play")
    first = card.route[0]
    await ann.tap(card, [first, first[::-1]])
    assert "Misses: 1" in card


async def test_three_misses_end_the_one_go_with_the_reason_for_each(sim, sprint, ann):
    card = await run(ann, sprint, solved=2)
    assert "Solved: 2" in card and "Misses: 3" in card and "⭐ Personal best: **2 solved**" in card
    assert re.findall(r"Puzzle (\d), move 1.*\nWhy: \w", card.text) == ["3", "4", "5"]
    await sim.env.advance_time(10)
    assert "Ann · **2 solved** · 3 misses · 2.000 s" in sprint
    assert (await ann.press(sprint, "Play")).text == card.text
    await sim.wait(3600)  # others can still run it, though this run's own time is long up
    review = await ann.press(card, "Review 3")
    assert review.private and "Best line" in review
    worse = await run(ann, await ann.press(card, "Again"), solved=1)
    assert "Personal best: **2 solved**" in worse and "⭐" not in worse


@pytest.mark.parametrize(("seconds", "solved"), [(179.999, 1), (180, 0)])
async def test_the_last_tap_counts_by_when_it_was_sent(sim, sprint, ann, seconds, solved):
    card = await ann.press(sprint, "Play")
    *route, last = card.route
    await ann.tap(card, route)
    await ann.tap(card, [last], seconds)
    assert f"Solved: {solved}" in card and ("Out of time" in card) is not bool(solved)


async def test_a_tap_sent_in_time_counts_after_the_run_was_put_on_the_board(sim, sprint, ann):
    card = await solve(ann, await ann.press(sprint, "Play"))
    *route, last = card.route
    await ann.tap(card, route)
    in_time = sim.env.backend.snowflake()
    await sim.wait(200)
    assert "**1 solved**" in await ann.run("leaderboard", board="sprint")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sim.env.backend, "snowflake", lambda: in_time)
        await ann.tap(card, [last])
    assert "**2 solved**" in await ann.run("leaderboard", board="sprint")


async def test_a_doubled_or_late_tap_never_lands_on_the_next_puzzle(sim, sprint, ann):
    card = await ann.press(sprint, "Play")
    *route, last = card.route
    await ann.tap(card, route)
    late = ann.click(card, label(last))
    await sim.deliver(ann.click(card, label(last)), ann.click(card, label(last)))
    await sim.wait(0.3)
    on_the_new_card = ann.click(card, label(last))
    assert [answer.id for answer in await sim.deliver(on_the_new_card)] == [card.id]
    await sim.wait(5)
    await sim.deliver(late)
    assert "Solved: 1** · Misses: 0" in card and "Moves: 0" in card and "Par: 3" in card


async def test_a_restart_loses_only_the_time_that_it_took(sim, sprint, ann):
    card = await solve(ann, await ann.press(sprint, "Play"), 2)
    await ann.tap(card, card.route[:1], seconds=1)
    await sim.wait(60)
    await sim.restart()
    assert (await ann.press(sprint, "Play")).alt == card.alt
    assert "Solved: 3" in await solve(ann, card)


async def test_an_abandoned_run_counts_as_it_stood_and_medals_wait_for_the_close(
    sim, sprint, ann, bob
):
    await miss(ann, await solve(ann, await ann.press(sprint, "Play"), 2))
    await sim.env.advance_time(20)
    assert "⏳ Ann" in sprint
    await sim.wait(190)
    await sim.env.advance_time(10)
    assert "**1.** Ann · **2 solved** · 1 miss" in sprint and "🥇" not in sprint
    await sim.wait_until("2026-01-01T23:59")
    last_in = await bob.press(sprint, "Play")
    await sim.env.advance_time(90)
    assert "Closed" in sprint and "🥇" not in sprint
    assert "has closed" in await ann.server.join("Cy").press(sprint, "My run")
    await solve(bob, last_in, 3)
    await sim.wait(190)
    await sim.env.advance_time(10)
    assert "Final standings\n🥇 Bob" in sprint and "🥈 Ann" in sprint
    assert not await sim.count("due")


async def test_the_order_on_the_card_the_board_and_the_export(sim, server, sprint, ann, bob):
    cy, boss = server.join("Cy"), server.join("Boss", manager=True)
    await run(ann, sprint, solved=2, seconds=2)
    await run(bob, sprint, solved=2, seconds=1)
    await solve(cy, await cy.press(sprint, "Play"), 2, seconds=9)
    await run(boss, sprint, solved=3, seconds=20)
    await sim.wait(180)
    boards = [await ann.run("leaderboard", board="sprint", period=each) for each in ("all", "week")]
    for card in (await ann.press(sprint, "Standings"), *boards):
        assert re.findall(r"(Boss|Cy|Bob|Ann)\b.* solved", card.text) == [
            "Boss",
            "Cy",
            "Bob",
            "Ann",
        ]
        assert "Cy · **2 solved** · 0 misses · 18.000 s" in card
    file = (await boss.run("admin export")).files["hanoi-boards.csv"].decode("utf-8-sig")
    rows = [row for row in csv.DictReader(io.StringIO(file)) if row["name"] == "Ann"]
    assert {(row["rank"], row["score"], row["time_ms"]) for row in rows} == {("4", "2", "4000")}
    export = json.loads((await ann.run("data export")).files["hanoi-data.json"])
    assert {(each["score"], each["time_ms"]) for each in export["scores"]} == {(2, 4000)}
    stats = await ann.run("stats")
    assert "Best sprint (Classic): **2 solved**" in stats and "games" not in stats
    history = await ann.run("history")
    assert len(history.menu) == history.text.count("Missed at move") == 3


async def test_thirty_people_on_one_card(sim, server, sprint):
    people = [server.join(f"P{number}") for number in range(30)]
    cards = await sim.deliver(*(person.click(sprint, "Play") for person in people))
    for hop in cards[0].route:
        await sim.deliver(
            *(p.click(card, label(hop)) for p, card in zip(people, cards, strict=True))
        )
    assert all("Solved: 1" in card for card in cards) and len({card.alt for card in cards}) == 1
    await sim.wait(190)
    await sim.env.advance_time(10)
    assert sprint.text.count("**1.** P") == 10 and "and 20 more" in sprint
    assert "Page 1 of 3" in await people[0].press(sprint, "Standings")


async def test_a_sprint_holds_only_so_many(sprint, ann, bob, monkeypatch):
    monkeypatch.setattr(sprint_service, "MAX_RUNNERS", 1)
    await ann.press(sprint, "Play")
    assert "is full" in await bob.press(sprint, "Play")


async def test_other_rules_are_explained_before_the_clock_and_have_no_board(sim, ann):
    card = await ann.press(await ann.run("sprint", rules="magnetic"), "Play")
    assert "same pole" in card and await sim.count("sprint_runs") == 0
    await ann.press(card, "Play")
    assert "Solved: 1" in await solve(ann, card) and "same pole" in card
    await sim.wait(180)
    assert "Nobody" in await ann.run("leaderboard", board="sprint")
    assert "Best sprint (Magnetic)" in await ann.run("stats")


@pytest.mark.parametrize("where", ["dm", "user app", "user app that may not post"])
async def test_it_works_alone_and_without_the_bot_in_the_server(sim, ann, where):
    if where != "dm":
        sim.as_user_app(may_post=where == "user app")
    person = ann.in_dm() if where == "dm" else ann
    card = await run(person, await person.run("sprint"), solved=1)
    assert "Personal best: **1 solved**" in card and await sim.count("scores") == 0
    assert "Play" in (await person.press(card, "Again")).buttons


async def test_again_posts_one_new_card_however_many_ask(sim, sprint, ann, bob):
    asked = await sim.deliver(*(person.click(sprint, "Again") for person in (ann, ann, bob)))
    assert sorted(card.private for card in asked) == [False, True, True]
    assert await sim.count("sprints") == 2
    await ann.press(asked[0], "Play")
    assert not (await ann.press(sprint, "Again")).private and await sim.count("sprints") == 3


async def test_fair_play_covers_the_puzzles_ahead_until_the_run_is_over(sim, sprint, ann, bob):
    scout = await solve(bob, await bob.press(sprint, "Play"), 5)
    options = {"discs": len(scout.position), "from_": scout.position, "to": scout.goal}
    card = await ann.press(sprint, "Play")
    refusal = await ann.run("solve", **options)
    assert (
        "a sprint that is being run" in refusal
        and "Play" in (await ann.press(refusal, "Sprint")).buttons
    )
    assert "buttons on its card" in await ann.run("move", moves=" ".join(card.route))
    free = await ann.run("play")
    assert "Hint:" in await ann.press(await ann.tap(free, "AB"), "Hint")
    await ann.give_up(free)
    assert "no game in progress" in await ann.run("move", moves="AB")
    await miss(ann, card, 3)
    assert "being run" in await ann.run("solve", **options)  # it is the puzzle that Bob is on
    await miss(bob, scout, 3)
    assert (await ann.run("solve", **options)).moves


async def test_deleting_ones_data_takes_the_run_off_the_card(sim, sprint, ann):
    await run(ann, sprint, solved=1, seconds=5)
    await sim.env.advance_time(20)
    assert "Ann" in sprint
    await ann.press(await ann.run("data delete"), "Delete everything")
    assert "Ann" not in sprint


async def test_after_thirty_days_only_the_best_run_is_kept(sim, sprint, ann):
    await run(ann, sprint, solved=2)
    await run(ann, await ann.run("sprint"), solved=1)
    await sim.wait(32 * DAY)
    await sim.restart()
    assert [await sim.count(each) for each in ("sprints", "games", "sprint_runs")] == [0, 0, 1]
    assert "**2 solved**" in await ann.run("stats")
    assert "no longer stored" in await ann.press(sprint, "Standings")


@pytest.mark.only("sqlite")
async def test_the_last_puzzle_ends_the_run(sim, sprint, ann):
    card = await ann.press(sprint, "Play")
    for table, change in (("sprint_runs", f"solved = {PUZZLES - 1}"), ("sprints", "series = :all")):
        [row] = await sim.database.fetch("SELECT series FROM sprints")
        same = json.dumps(json.loads(row["series"])[:1] * PUZZLES)
        await sim.database.write(f"UPDATE {table} SET {change}", all=same)
    forget_everything()
    assert "the last puzzle" in await solve(ann, card) and f"Solved: {PUZZLES}" in card


async def test_a_tap_that_finds_its_run_just_ended_shows_the_score(sim, sprint, ann):
    card = await ann.press(sprint, "Play")
    await sim.database.write(f"UPDATE sprint_runs SET solved = {PUZZLES}")
    assert "the last puzzle" in await ann.tap(card, card.route[:1])


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (404, 10062)])
async def test_the_next_sprint_is_posted_by_the_first_again_that_gets_through(
    sim, sprint, ann, bob, status, code
):
    sim.refuse(status, code)
    sim.expected_errors = int(status == 403)
    await sim.deliver(ann.click(sprint, "Again"))
    answers = await sim.deliver(ann.click(sprint, "Again"), bob.click(sprint, "Again"))
    assert (
        sorted(each.private for each in answers) == [False, True]
        and await sim.count("sprints") == 2
    )
