import json

import discord
import pytest

from tests import reference
from tests.cogs.activity import places_that_hold
from tests.cogs.challenging import (
    CLUMSY,
    HOUR,
    MINUTE,
    TWO,
    close,
    ends,
    form_of,
    hand_in,
    podiums,
    results,
    rows_of,
    run_chores,
    send,
    set_up,
)

DAY = 24 * HOUR


async def send_late(person, card, text):
    return await person.press(card, "Hand in late") or await person.submit(text)


async def hand_in_late(person, card, text):
    answer = await send_late(person, card, text)
    return await person.press(answer, "Hand in late") if "Cancel" in answer.buttons else answer


async def by_name(boss, card):
    return {row["name"]: row for row in await results(boss, card)}


async def grades(boss):
    return {row["name"]: row["Week 3"] for row in rows_of(await boss.run("admin gradebook"))}


async def delete_data(person):
    question = await person.run("data delete")
    await person.press(question, next(iter(question.buttons)))


async def test_late_work_changes_no_standing_and_no_other_column(sim, server, boss, ann, bob):
    card = await set_up(boss, attempts="unlimited")
    await hand_in(ann, card, CLUMSY)
    await close(boss, card)
    await run_chores(sim)
    [podium] = podiums(sim, server.channel)

    async def in_public():
        await run_chores(sim)
        return card.text, podium.text, (await boss.press(podium, "Standings")).text

    before, row_before = await in_public(), (await by_name(boss, card))["Ann"]
    await sim.wait_until("2026-01-05T10:00")
    for person, text in ((ann, TWO), (ann, "AB"), (bob, "AB AB")):
        receipt = await hand_in_late(person, card, text)
        assert receipt.private and "marked as late" in receipt
    assert await in_public() == before and len(podiums(sim, server.channel)) == 1
    rows = await by_name(boss, card)
    assert rows["Ann"] == row_before | {
        "late_verdict": "Optimal",
        "late_when": "2026-01-05T10:00:00+00:00",
    }
    his = [rows["Bob"][column] for column in ("verdict", "attempts", "when", "late_verdict")]
    assert his == ["", "0", "", "Illegal move"]
    assert await grades(boss) == {
        "Ann": "Solved, then Optimal (late)",
        "Bob": "Illegal move (late)",
    }
    result = await ann.press(card, "My result")
    in_time, late = result.text.split("Late work")
    assert "**Solved**" in in_time and "**Optimal**" in late
    assert "Moves: 4" in await ann.press(result, "Review")
    assert "Moves: 3" in await ann.press(result, "Review late work")


async def test_it_is_taken_for_fourteen_days(sim, boss, ann, bob):
    card = await set_up(boss, hours=1)
    await sim.wait(HOUR + 14 * DAY - 2 * MINUTE)
    await run_chores(sim)
    assert "## Optimal" in await hand_in_late(ann, card, TWO)
    await bob.press(card, "Hand in late")
    as_text = bob.click(card, "As text")
    await run_chores(sim, 2 * MINUTE)
    for refusal in (await bob.submit(TWO), *await sim.deliver(as_text)):
        assert "more than 14 days ago" in refusal
    assert list(card.buttons) == ["Standings", "My result", "Results"]
    assert "Hand in late" not in (await bob.press(card, "My result")).buttons
    assert not await sim.count("due") and await grades(boss) == {"Ann": "Optimal (late)"}


async def test_a_form_opened_in_time_and_sent_late_is_late_work(sim, server, boss, ann, bob):
    card = await set_up(boss, hours=1)
    await hand_in(bob, card, CLUMSY)
    await ann.press(card, "Hand in")
    await sim.wait(HOUR)
    asked = await ann.submit(TWO)
    assert "marked as late" in asked and asked.rows == [["Hand in late", "Cancel"]]
    await run_chores(sim)
    assert "🥇 Bob" in podiums(sim, server.channel)[0]  # which doesn't wait for her
    assert (await grades(boss))["Ann"] == "Not yet confirmed (late)"
    await sim.wait(DAY)
    assert "## Optimal" in await ann.press(await ann.press(card, "My result"), "Hand in late")
    row = (await by_name(boss, card))["Ann"]
    assert (row["verdict"], row["late_when"]) == ("", "2026-01-01T01:00:00+00:00")


async def test_late_work_that_does_not_count_leaves_a_trace(sim, boss, ann, bob):
    card = await set_up(boss)
    await ann.press(card, "As text")
    await close(boss, card)
    await send_late(ann, card, TWO)
    await send_late(bob, card, "my dog ate it")
    await sim.wait(14 * DAY + 11 * MINUTE)
    await run_chores(sim)
    assert await grades(boss) == {"Ann": "Never confirmed (late)", "Bob": "Unreadable (late)"}
    assert not (await by_name(boss, card))["Ann"]["uncounted"] and not await sim.count("hand_ins")


async def test_one_attempt_is_one_in_all(sim, server, boss, ann, bob):
    card, cy = await set_up(boss, hours=1), server.join("Cy")
    form = form_of(card)
    await hand_in(ann, card, "AB")
    await cy.tap(await cy.press(card, "Play"), "AB")
    await sim.wait(HOUR)
    assert "used your one attempt" in (await sim.deliver(cy.form(card, form, TWO)))[0]
    await run_chores(sim)
    assert "used your one attempt" in await ann.press(card, "Hand in late")
    assert "## Solved" in await hand_in_late(bob, card, CLUMSY)
    assert "used your one attempt" in await bob.press(card, "Hand in late")
    assert "Hand in late" not in (await bob.press(card, "My result")).buttons


async def test_a_late_one_never_replaces_one_that_was_sent_in_time(sim, boss, ann):
    card = await set_up(boss, hours=1)
    await send(ann, card, CLUMSY)
    await sim.wait(HOUR)
    [late] = await sim.deliver(ann.form(card, form_of(card), TWO))
    assert "## Solved" in await ann.press(await ann.press(card, "My result"), "Hand in")
    assert "used your one attempt" in await ann.press(late, "Hand in late")
    await run_chores(sim)
    assert "🥇 Ann" in card and not await sim.count("hand_ins")


async def test_a_latecomer_gets_their_own_puzzle_and_an_entrant_keeps_theirs(
    sim, server, boss, ann, bob
):
    card = await set_up(boss, 4, mode="individual")
    hers = await ends(ann, card)
    await close(boss, card)
    assert "Get yours first" in await bob.press(card, "Hand in late")
    his = await ends(bob, card)
    assert his != hers == await ends(ann, card) and "1 entered" in card
    assert list(await by_name(boss, card)) == ["Ann"]  # looking isn't work
    assert "haven't entered" in await bob.press(card, "My result")
    for person, puzzle in ((ann, hers), (bob, his)):
        route = " ".join(map("".join, reference.shortest("classic", *puzzle)))
        assert "## Optimal" in await hand_in_late(
            person, await person.press(card, "As text"), route
        )
    assert (await by_name(boss, card))["Bob"]["start"] == his[0]


async def test_an_extension_makes_work_on_time_and_never_follows_late_work(
    sim, boss, ann, bob, monkeypatch
):
    card = await set_up(boss, hours=1, attempts="unlimited")
    await ann.press(card, "Hand in")
    await boss.press(card, "Extend")
    await boss.submit("1")
    await sim.wait(2 * HOUR - 1)
    assert "as late" not in await ann.submit(TWO)
    await boss.press(card, "Extend")
    sent_at = sim.env.now()
    await sim.wait(2)
    assert "as late" in (await sim.deliver(bob.form(card, form_of(card), TWO)))[0]
    with monkeypatch.context() as patch:  # sent before the close, and overtaken by his hand-in
        patch.setattr(discord.Interaction, "created_at", sent_at)
        assert "has closed" in await boss.submit("1")
    assert await grades(boss) == {"Ann": "Optimal", "Bob": "Optimal (late)"}


async def test_late_work_is_exported_and_deleted_and_stays_in_the_file_after_a_removal(
    sim, boss, ann
):
    card = await set_up(boss, attempts="unlimited")
    await close(boss, card)
    await ann.press(await ann.press(await hand_in_late(ann, card, TWO), "My result"), "Review")
    await boss.press(await boss.run("admin remove", player=ann), "Remove scores")
    assert await grades(boss) == {"Ann": "Optimal (late)"} and "Ann" not in card
    [export] = (await ann.run("data export")).files.values()
    assert [row["kept_moves"] for row in json.loads(export)["late_entries"]] == [TWO]
    await delete_data(ann)
    assert not await places_that_hold(sim.database, ann.id) and not await results(boss, card)


@pytest.mark.parametrize("when", ["before an extension", "after the close", "after late work"])
async def test_deleting_data_gives_no_late_second_attempt(sim, boss, ann, when):
    card = await set_up(boss, hours=1)
    if when != "after late work":
        await hand_in(ann, card, "AB")
    if when == "before an extension":
        await delete_data(ann)
    await boss.press(card, "Extend")
    await boss.submit("1")
    await sim.wait(DAY)
    await run_chores(sim)
    if when == "after late work":
        await hand_in_late(ann, card, "AB")
    await delete_data(ann)
    await sim.wait(DAY)
    await sim.restart()  # which clears out what is old
    assert "before you deleted your data" in await ann.press(card, "Hand in late")


async def test_late_work_survives_a_full_queue_and_stays_late(sim, boss, ann, monkeypatch):
    card = await set_up(boss, attempts="unlimited")
    await close(boss, card)
    with monkeypatch.context() as patch:
        patch.setattr(sim.workers.quick, "capacity", 0)
        receipt = await hand_in_late(ann, card, TWO)
    assert "waiting to be judged" in receipt and "in time" not in receipt
    await run_chores(sim)
    assert await grades(boss) == {"Ann": "Optimal (late)"} and "Nobody solved it" in card
