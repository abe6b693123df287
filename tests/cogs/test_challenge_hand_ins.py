import asyncio

import pytest

from bot.services.challenge import handing_in
from bot.services.games import solutions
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
    assert (await verdicts(boss, card))["Bob"] == "Entered"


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
        patch.setattr(solutions, "marking_of", killed)
        await sim.deliver(ann.form(card, form_of(card), f"# a remark of mine\n{TWO}"))
    assert await verdicts(boss, card) == {"Ann": "Waiting to be judged"}
    await sim.restart()
    assert await verdicts(boss, card) == {"Ann": "Optimal"} and not await sim.count("hand_ins")
    assert not await places_that_hold(sim.database, "remark")


async def test_a_file_that_never_arrives_is_not_handed_in(sim, boss, ann, monkeypatch):
    async def dropped(_):
        raise ConnectionResetError

    card = await set_up(boss)
    monkeypatch.setattr("cogs.check.moves._DOWNLOAD_PAUSES", (0, 0))
    monkeypatch.setattr(sim.env.bot.http, "get_from_cdn", dropped)
    assert "nothing was checked or handed in" in await send(ann, card, file=b"AB AC BC")
    assert not await sim.count("hand_ins") and "## Optimal" in await hand_in(ann, card, TWO)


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
    assert "no attempt" in await ann.press(card, "My result")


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
    monkeypatch.setattr(handing_in, "MAX_FAILURES", 3)
    await close(boss, card)
    await run_chores(sim, 2 * MINUTE)
    assert "podium waits" in card
    await run_chores(sim, 2 * MINUTE)
    sim.expected_errors = 1
    assert "Nobody solved it" in card


async def test_a_text_that_can_never_be_judged_is_dropped_in_the_end(
    sim, boss, ann, fill_queues, monkeypatch
):
    card = await set_up(boss, attempts="unlimited")
    monkeypatch.setattr(handing_in, "MAX_FAILURES", 2)
    fill_queues()
    await hand_in(ann, card, TWO)
    await run_chores(sim, 90)
    sim.expected_errors = 1
    assert not await sim.count("hand_ins")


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
    await ann.give_up(await ann.press(card, "Play"))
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
