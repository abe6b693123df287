import asyncio
from unittest.mock import AsyncMock, Mock

import discord
import pytest

from cogs.challenge import hand_in_store, marking
from db.engine.database import StoreUnavailable
from tests import reference
from tests.cogs.activity import places_that_hold
from tests.cogs.challenging import (
    CLUMSY,
    HOUR,
    MINUTE,
    TWO,
    close,
    form_of,
    hand_in,
    podiums,
    results,
    run_chores,
    send,
    set_up,
    verdicts,
)


@pytest.fixture
def fill_queues(sim, monkeypatch):
    def fill(is_full=True):
        for lane in (sim.workers.quick, sim.workers.heavy):
            monkeypatch.setattr(lane, "capacity", 0 if is_full else 100)

    return fill


async def test_an_only_attempt_is_first_shown_as_read_with_no_hint_of_its_verdict(boss, ann, bob):
    card = await set_up(boss, 4)
    right = [source + target for _, source, target in reference.recursive(4)]
    wrong = [*right[:7], "BA", *right[8:]]
    asked = [await send(ann, card, " ".join(right)), await send(bob, card, " ".join(wrong))]
    assert asked[0].text == asked[1].text and asked[0].rows == [["Hand in", "Cancel"]]
    assert asked[0].private and "**15 moves**" in asked[0] and "First: A → B, A → C" in asked[0]
    assert set((await verdicts(boss, card)).values()) == {"Not yet confirmed"}
    assert "## Optimal" in await ann.press(asked[0], "Hand in")
    assert "## Illegal move" in await bob.press(asked[1], "Hand in")


async def test_cancelling_costs_nothing_and_keeps_no_text(sim, boss, ann):
    card = await set_up(boss)
    asked = await send(ann, card, CLUMSY)
    late_tap = ann.click(asked, "Hand in")
    assert "Cancelled" in await ann.press(asked, "Cancel") and not await sim.count("hand_ins")
    assert "cancelled or replaced" in (await sim.deliver(late_tap))[0]
    await ann.press(asked, "Try again")
    assert "## Optimal" in await ann.press(await ann.submit(TWO), "Hand in")
    assert not await sim.count("hand_ins")


async def test_a_doubled_tap_counts_once_and_nobody_confirms_for_another(sim, boss, ann, bob):
    card = await set_up(boss)
    asked = await send(ann, card, TWO)
    await sim.deliver(bob.click(asked, "Hand in"), bob.click(asked, "Cancel"))
    assert await verdicts(boss, card) == {"Ann": "Not yet confirmed"}
    await sim.deliver(*(ann.click(asked, label) for label in ("Hand in", "Hand in")))
    assert "## Optimal" in asked and [row["attempts"] for row in await results(boss, card)] == ["1"]


async def test_a_newer_text_replaces_an_unconfirmed_one_only_if_it_can_be_read(sim, boss, ann):
    card = await set_up(boss)
    first = await send(ann, card, CLUMSY)
    second = await send(ann, card, TWO)
    assert (
        "can't read" in await send(ann, card, "my dog ate it") and await sim.count("hand_ins") == 1
    )
    assert "replaced" in await ann.press(first, "Hand in")
    assert "## Optimal" in await ann.press(second, "Hand in")


async def test_an_attempt_made_by_taps_meanwhile_cannot_be_joined_by_a_second(sim, boss, ann):
    card = await set_up(boss)
    asked = await send(ann, card, TWO)
    game = await ann.tap(await ann.press(card, "Play"), "AC")
    assert "Press Play to finish" in await ann.press(asked, "Hand in")
    await ann.tap(game, "CB AC BC")
    assert "used your one attempt" in await ann.press(asked, "Hand in")
    result = await ann.press(card, "My result")
    assert "**Solved** · 4 moves" in result and "confirm" not in result
    await close(boss, card)
    assert "🥇 Ann" in card and not await sim.count("hand_ins")


async def test_what_was_sent_in_time_can_be_confirmed_for_ten_minutes(sim, server, boss, ann, bob):
    card, cy = await set_up(boss, hours=1), server.join("Cy")
    await hand_in(cy, card, CLUMSY)
    await send(ann, card, TWO)
    forgotten = await send(bob, card, TWO)
    await sim.wait(HOUR + 8 * MINUTE)
    await run_chores(sim)
    assert "podium waits" in card and "Cy" not in card and not podiums(sim, server.channel)
    assert "so far" in await cy.press(card, "Standings")
    assert "## Optimal" in await ann.press(await ann.press(card, "My result"), "Hand in")
    await sim.wait(MINUTE)
    assert "too late" in await bob.press(forgotten, "Hand in")
    await run_chores(sim)
    [podium] = podiums(sim, server.channel)
    assert all("🥇 Ann" in each and "🥈 Cy" in each for each in (card, podium))
    assert "so far" not in await cy.press(card, "Standings") and not await sim.count("hand_ins")
    assert (await verdicts(boss, card))["Bob"] == "Never confirmed"
    assert "never confirmed it" in await bob.press(card, "My result")


@pytest.mark.parametrize("attempts", ["one", "unlimited"])
async def test_a_full_queue_loses_nothing(sim, boss, ann, fill_queues, attempts):
    card = await set_up(boss, hours=1, attempts=attempts)
    fill_queues()
    receipt = await hand_in(ann, card, file=TWO.encode())
    assert "It is stored" in receipt and "waiting to be judged" in await ann.press(
        receipt, "My result"
    )
    if attempts == "one":
        assert "waiting to be judged" in await ann.press(card, "Play")
    await sim.wait(2 * HOUR)
    await run_chores(sim)
    assert await verdicts(boss, card) == {"Ann": "Waiting to be judged"} and "podium waits" in card
    fill_queues(False)
    await run_chores(sim)
    assert "🥇 Ann" in card and "**Optimal**" in await ann.press(receipt, "My result")


async def test_a_class_never_fills_the_queue_by_itself(sim, server, boss, monkeypatch):
    card = await set_up(boss, attempts="unlimited")
    monkeypatch.setattr(sim.workers.quick, "capacity", 4)
    pupils = [server.join(f"P{number}") for number in range(20)]
    answers = await sim.deliver(*(each.form(card, form_of(card), TWO) for each in pupils))
    assert all("## Optimal" in each for each in answers)


async def test_a_kill_while_it_is_judged_loses_nothing(sim, boss, ann, monkeypatch):
    async def killed(*_, **__):
        raise asyncio.CancelledError

    card = await set_up(boss, attempts="unlimited")
    with monkeypatch.context() as patch:
        patch.setattr(sim.workers.quick, "run", killed)
        await sim.deliver(ann.form(card, form_of(card), f"# a remark of mine\n{TWO}"))
    assert await verdicts(boss, card) == {"Ann": "Waiting to be judged"}
    await sim.restart()
    assert await verdicts(boss, card) == {"Ann": "Optimal"} and not await sim.count("hand_ins")
    assert not await places_that_hold(sim.database, "remark")


@pytest.fixture
def cdn(sim, monkeypatch):
    """Makes Discord's downloads answer with a status, or with None work again."""
    working = sim.env.bot.http.get_from_cdn
    monkeypatch.setattr("cogs.check.moves._DOWNLOAD_PAUSES", (0, 0, 0))

    def answer(status):
        kind = discord.NotFound if status == 404 else discord.HTTPException
        failing = AsyncMock(side_effect=kind(Mock(status=status), "no"))
        monkeypatch.setattr(sim.env.bot.http, "get_from_cdn", failing if status else working)

    return answer


@pytest.mark.parametrize("attempts", ["one", "unlimited"])
async def test_a_file_sent_in_time_counts_once_it_arrives(
    sim, server, boss, ann, cdn, caplog, attempts
):
    card = await set_up(boss, attempts=attempts)
    cdn(503)
    receipt = await hand_in(ann, card, file=TWO.encode())
    assert "counts as sent in time" in receipt and "is put off" in caplog.text
    await close(boss, card)
    await run_chores(sim)
    assert "podium waits" in card and "on its way" in await ann.press(card, "My result")
    cdn(None)
    await run_chores(sim)
    assert "🥇 Ann" in podiums(sim, server.channel)[0]


async def test_a_file_that_arrives_late_can_still_be_read_and_confirmed(sim, boss, ann, cdn):
    card = await set_up(boss)
    cdn(503)
    await send(ann, card, file=TWO.encode())
    await close(boss, card)
    await sim.wait(20 * MINUTE)
    await run_chores(sim)
    cdn(None)
    await run_chores(sim)
    asked = await ann.press(card, "My result")
    assert "**3 moves**" in asked and "## Optimal" in await ann.press(asked, "Hand in")


@pytest.mark.parametrize("attempts", ["one", "unlimited"])
async def test_a_dead_address_leaves_a_trace_and_holds_up_no_podium(
    sim, server, boss, ann, bob, cdn, attempts
):
    card = await set_up(boss, attempts=attempts)
    await hand_in(bob, card, TWO)
    cdn(404)
    await hand_in(ann, card, file=TWO.encode())
    await close(boss, card)
    await run_chores(sim, 90)
    sim.expected_errors = 1
    assert "🥇 Bob" in podiums(sim, server.channel)[0]
    assert "Discord never delivered it" in await ann.press(card, "My result")
    assert await verdicts(boss, card) == {"Ann": "File lost", "Bob": "Optimal"}


async def test_what_did_not_count_is_shown_beside_what_did(boss, ann, bob):
    card = await set_up(boss, attempts="unlimited")
    await hand_in(ann, card, CLUMSY)
    for person in (ann, bob):
        await hand_in(person, card, "my dog ate it")
        assert "couldn't read it" in await person.press(card, "My result")
    assert {(row["verdict"], row["uncounted"]) for row in await results(boss, card)} == {
        ("Solved", "Unreadable"),
        ("Unreadable", "Unreadable"),
    }


@pytest.mark.parametrize("attempts", ["one", "unlimited"])
async def test_a_stored_hand_in_is_never_said_to_have_failed(sim, boss, ann, monkeypatch, attempts):
    card = await set_up(boss, attempts=attempts)
    with monkeypatch.context() as patch:
        patch.setattr(
            hand_in_store, "store_file", AsyncMock(side_effect=StoreUnavailable("full", ""))
        )
        assert "counts as sent in time" in await hand_in(ann, card, file=TWO.encode())
    await run_chores(sim)
    assert await verdicts(boss, card) == {"Ann": "Optimal"}


async def send_a_file_and_be_killed(sim, person, card, monkeypatch):
    async def killed(_):
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(sim.env.bot.http, "get_from_cdn", killed)
        await send(person, card, file=TWO.encode())


async def test_a_kill_during_a_download_loses_nothing(sim, boss, ann, monkeypatch):
    card = await set_up(boss, attempts="unlimited")
    await send_a_file_and_be_killed(sim, ann, card, monkeypatch)
    await close(boss, card)
    await sim.restart()
    assert "podium waits" in card
    await run_chores(sim, 3 * MINUTE)
    assert "🥇 Ann" in card and not await sim.count("hand_ins")


async def test_an_only_attempt_whose_download_was_cut_off_can_be_confirmed(
    sim, boss, ann, monkeypatch
):
    card = await set_up(boss)
    await send_a_file_and_be_killed(sim, ann, card, monkeypatch)
    assert "still on its way" in await ann.press(card, "My result")
    await run_chores(sim, 2 * MINUTE)
    assert "## Optimal" in await ann.press(await ann.press(card, "My result"), "Hand in")


async def test_nobody_is_asked_to_confirm_once_that_is_too_late(sim, boss, ann):
    card = await set_up(boss, hours=1)
    await send(ann, card, TWO)
    await sim.wait(HOUR + 10 * MINUTE + 5)
    result = await ann.press(card, "My result")
    assert "never confirmed it" in result and "Hand in" not in result.buttons


async def test_a_process_leaves_other_shards_files_alone(sim, boss, ann, monkeypatch):
    card = await set_up(boss)
    await send_a_file_and_be_killed(sim, ann, card, monkeypatch)
    monkeypatch.setattr(sim.env.bot, "serves", lambda _: False)
    await run_chores(sim, 2 * MINUTE)
    assert "still on its way" in await ann.press(card, "My result")


async def test_the_podium_waits_for_a_download_but_not_for_ever(sim, boss, ann, monkeypatch):
    async def gone(_):
        raise ConnectionResetError

    card = await set_up(boss, attempts="unlimited")
    await send_a_file_and_be_killed(sim, ann, card, monkeypatch)
    monkeypatch.setattr(sim.env.bot.http, "get_from_cdn", gone)
    monkeypatch.setattr("cogs.check.moves._DOWNLOAD_PAUSES", (0,))
    monkeypatch.setattr(marking, "MAX_FAILURES", 3)
    await close(boss, card)
    await run_chores(sim, 30)
    assert "podium waits" in card
    await run_chores(sim, 2 * MINUTE)
    sim.expected_errors = 1
    assert "Nobody solved it" in card and await verdicts(boss, card) == {"Ann": "File lost"}


async def test_a_text_that_can_never_be_judged_is_dropped_in_the_end(
    sim, boss, ann, fill_queues, monkeypatch
):
    card = await set_up(boss, attempts="unlimited")
    monkeypatch.setattr(marking, "MAX_FAILURES", 2)
    fill_queues()
    await hand_in(ann, card, TWO)
    await run_chores(sim, 90)
    sim.expected_errors = 1
    assert not await sim.count("hand_ins") and "failed to judge" in await ann.press(
        card, "My result"
    )
    assert await verdicts(boss, card) == {"Ann": "Could not be judged"}


async def test_only_so_many_of_one_persons_may_wait(sim, boss, ann, fill_queues):
    card = await set_up(boss, attempts="unlimited")
    fill_queues()
    answers = [await hand_in(ann, card, text) for text in ["junk", *[CLUMSY] * 4, TWO]]
    assert "It is stored" in answers[4] and "was not handed in" in answers[5]
    fill_queues(False)
    await run_chores(sim)
    assert [(row["verdict"], row["attempts"]) for row in await results(boss, card)] == [
        ("Solved", "4")
    ]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
async def test_a_file_comes_back_from_the_store_as_it_was_sent(boss, ann, encoding):
    file = "A → B\r\nA → C\r\nB → C\r\n".encode(encoding)
    assert "## Optimal" in await hand_in(ann, await set_up(boss), file=file)


async def test_a_bug_found_while_its_author_was_away_is_named_in_their_result(
    sim, boss, ann, fill_queues
):
    def without_its_second_call(discs, source, target, spare):
        if discs:
            yield from without_its_second_call(discs - 1, source, spare, target)
            yield f"Move disk {discs} from {source} to {target}"

    card = await set_up(boss, 4, attempts="unlimited")
    fill_queues()
    await hand_in(ann, card, "\n".join(without_its_second_call(4, "A", "C", "B")))
    fill_queues(False)
    await run_chores(sim)
    result = await ann.press(card, "My result")
    assert "Likely cause:" in result
    assert "Move 4 discs" in await ann.press(result, "Explain the recursion")
    await hand_in(ann, card, " ".join(source + to for _, source, to in reference.recursive(4)))
    assert "Likely cause:" not in await ann.press(card, "My result")


@pytest.mark.parametrize(
    ("text", "english", "german"),
    [
        (
            "AB\ndisc 2 to B",
            "(disc 2 → B, line 2) was illegal. Disc 2 can't go on",
            "Scheibe 2 → B",
        ),
        (CLUMSY, "(A → C, line 1) was the first one wasted. A → B was best.", "A → B w"),
    ],
)
async def test_a_stored_fault_is_worded_in_its_readers_language(boss, ann, text, english, german):
    card = await set_up(boss)
    await hand_in(ann, card, text)
    assert english in await ann.press(card, "My result")
    result = await ann.speaking("de").press(card, "My result")
    assert german in result and "was best" not in result and "can't" not in result
