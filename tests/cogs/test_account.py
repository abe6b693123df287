import gzip
import json
import os
import subprocess
import sys

import pytest

from tests.cogs.activity import contents, do_everything, places_that_hold
from tests.cogs.challenging import TWO, hand_in, set_up, verdicts
from tests.cogs.race.test_race import finish


async def test_export_and_delete_cover_every_place_that_holds_a_user_id(sim, ann, bob):
    await do_everything(ann, bob)
    await bob.win(1)
    await sim.restart()
    tables = await contents(sim.database)
    assert [table for table in tables if not tables[table]] == [
        "erasures",
        "processes",
        "spent_attempts",
        "hash_keys",
    ], "do_everything must fill the rest"

    card = await ann.run("data export")
    exported = json.loads(card.files["hanoi-data.json"])
    assert card.private and str(bob.id) not in json.dumps(exported)
    for table, column in await places_that_hold(sim.database, ann.id):
        rows = exported.get(table) or exported[f"{table}.{column}"]
        assert [row[column] for row in rows] == [
            str(ann.id) for row in tables[table] if row[column] == ann.id
        ]
    assert {row["game_id"] for row in exported["steps"]} == {g["id"] for g in exported["games"]}

    bobs = await places_that_hold(sim.database, bob.id)
    assert "Deleted" in await ann.press(await ann.run("data delete"), "Delete everything")
    assert await places_that_hold(sim.database, ann.id) == set()
    assert await places_that_hold(sim.database, "Ann") == set()
    assert await places_that_hold(sim.database, bob.id) == bobs
    assert await sim.count("steps") == 2


async def test_delete_asks_first(ann):
    await ann.win(1)
    question = await ann.run("data delete")
    assert question.private and "Cancelled" in await ann.press(question, "Cancel")
    assert "1 solved" in await ann.run("stats")


async def test_deleting_strands_nobody(ann, bob):
    game = await ann.run("play", discs=5)
    race = await do_everything(ann, bob)
    await ann.press(await ann.run("data delete"), "Delete everything")
    assert "no longer stored" in await ann.tap(game, "AB")
    mine = await bob.press(race, "Play")
    await bob.tap(mine, mine.route)
    assert "🥇 Bob" in race


async def test_a_large_export_is_compressed(sim, ann):
    await ann.win(4)
    sim.rewrite = {"attachment_size_limit": 2000}
    packed = (await ann.run("data export")).files["hanoi-data.json.gz"]
    assert len(json.loads(gzip.decompress(packed))["steps"]) == 16


@pytest.mark.parametrize("discord_fails", [False, True])
async def test_no_race_or_trivia_card_keeps_a_deleted_name(sim, server, ann, bob, discord_fails):
    finished, running, lobby = [await bob.run("race", discs=3) for _ in range(3)]
    for race in (finished, running, lobby):
        await ann.press(race, "Join")
    await bob.press(finished, "Start")
    await finish(ann, finished)
    await finish(bob, finished)
    await bob.press(running, "Start")
    cards = [finished, running, lobby, await bob.press(finished, "Rematch")]
    cards += [await bob.run("race", opponent=ann), await bob.run("trivia")]
    await ann.press(cards[-1], "A")
    await sim.env.advance_time(31)

    def naming_her():
        return [card for card in cards if "Ann" in card or str(ann.id) in card]

    assert naming_her() == cards
    if discord_fails:
        sim.refuse(503, method="PATCH", path="/channels/*", times=len(cards))
    await ann.press(await ann.run("data delete"), "Delete everything")
    if discord_fails:
        assert naming_her() == cards
        await sim.restart()
    assert naming_her() == []


async def delete(person):
    question = await person.run("data delete")
    assert "scrambled code" in question
    await person.press(question, "Delete everything")


async def test_deleting_buys_no_second_attempt_and_keeps_only_a_hash_until_the_close(
    sim, boss, ann, bob
):
    challenge, sprint = await set_up(boss, hours=1), await ann.run("sprint")
    await ann.daily()
    await ann.press(sprint, "Play")
    await hand_in(ann, challenge, "AB")
    await delete(ann)
    await boss.press(challenge, "Extend")
    await boss.submit("3")
    await sim.wait(2 * 3600)
    await sim.restart()
    assert await sim.count("spent_attempts") == 3 and not await places_that_hold(
        sim.database, ann.id
    )
    presses = [
        (sprint, "Play"),
        (challenge, "Play"),
        (challenge, "As text"),
        (challenge, "Hand in"),
    ]
    answers = [await ann.run("daily"), *[await ann.press(*each) for each in presses]]
    assert all("before you deleted your data" in each for each in answers)
    assert "Moves: 0" in await bob.daily() and "Moves: 0" in await bob.press(challenge, "Play")
    await sim.wait(15 * 86_400)  # until the challenge takes no more late work
    await sim.restart()
    assert not await sim.count("spent_attempts") and "Moves: 0" in await ann.daily()


async def test_a_dailys_briefing_kept_from_before_deleting_buys_no_attempt(sim, ann):
    await sim.wait_until("2026-01-06T12:00")
    briefing = await ann.run("daily")
    await ann.daily()
    await delete(ann)
    assert "before you deleted your data" in await ann.press(briefing, "Play")


@pytest.mark.parametrize("is_removed", [True, False])
async def test_deleting_undoes_no_removal_and_stops_no_homework(boss, ann, is_removed):
    card = await set_up(boss, attempts="unlimited")
    await hand_in(ann, card, TWO)
    if is_removed:
        await boss.press(await boss.run("admin remove", player=ann), "Remove scores")
    await delete(ann)
    assert "## Optimal" in await hand_in(ann, card, TWO)
    assert ("Ann" in await boss.press(card, "Standings")) != is_removed
    assert await verdicts(boss, card) == {"Ann": "Optimal"}


async def test_a_host_forgets_someone_who_cannot_ask(sim, url, ann, bob):
    race = await do_everything(ann, bob)
    bobs = await places_that_hold(sim.database, bob.id)
    command = [sys.executable, "-m", "bot", "forget", f"<@{ann.id}>"]
    done = subprocess.run(
        command, env=os.environ | {"DATABASE_URL": url}, capture_output=True, text=True
    )
    assert f"holds nothing about {ann.id}" in done.stdout, done.stderr
    assert not await places_that_hold(sim.database, ann.id)
    assert await places_that_hold(sim.database, bob.id) == bobs
    await sim.env.advance_time(10)
    assert "Ann" not in race
