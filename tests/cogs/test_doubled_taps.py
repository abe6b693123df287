"""One guard, at dispatch, for every card that a tap replaces."""

import pytest

FINGER = 0.3  # seconds between the halves of a doubled tap


def keys(card):
    return [label for label in card.enabled if "→" in label]


async def won(person):
    card = await person.run("train")
    return await person.tap(card, card.route, seconds=1)


@pytest.mark.parametrize(("seconds", "moves"), [(0.05, 0), (FINGER, 0), (0.69, 0), (0.7, 1)])
async def test_a_doubled_next_puzzle_plays_no_move(sim, ann, seconds, moves):
    card = await ann.press(await won(ann), "Next puzzle")
    await sim.wait(seconds)
    await ann.press(card, keys(card)[0])
    assert f"Moves: {moves}" in card and sim.deferred is not bool(moves)


async def test_a_tripled_tap_does_one_thing_and_drumming_is_not_shut_out(sim, ann):
    card = await ann.press(await won(ann), "Next puzzle")
    for moves in (0, 0, 1):
        await sim.wait(FINGER)
        await ann.press(card, keys(card)[0])
        assert f"Moves: {moves}" in card


async def test_it_goes_by_when_the_tap_was_sent_however_late_it_is_handled(sim, ann, monkeypatch):
    card = await ann.press(await won(ann), "Next puzzle")
    await sim.wait(FINGER)
    sent = sim.env.backend.snowflake()
    await sim.wait(2)
    monkeypatch.setattr(sim.env.backend, "snowflake", lambda: sent)
    await ann.press(card, keys(card)[0])
    assert "Moves: 0" in card


async def test_a_tap_that_meets_a_slow_answer_just_arriving_is_doubled_too(sim, ann, monkeypatch):
    card, run = await won(ann), sim.workers.quick.run

    async def slowly(*job):
        await sim.wait(2)
        return await run(*job)

    monkeypatch.setattr(sim.workers.quick, "run", slowly)
    await ann.press(card, "Next puzzle")
    await sim.wait(0.1)
    await ann.press(card, keys(card)[0])
    assert "Moves: 0" in card


async def test_a_change_to_a_public_card_by_someone_else_loses_nobody_a_tap(sim, ann, bob):
    card = await ann.run("trivia", questions=2)
    await ann.press(card, "A")
    await sim.wait(5)
    await bob.press(card, "A")
    await sim.wait(0.1)
    assert "Question 2 of 2" in await ann.press(card, "Next question")


async def test_quick_moves_and_page_turns_are_never_held_up(sim, ann):
    game, pages = await ann.run("play"), await ann.run("solve", discs=7)
    for card, labels in ((game, ["A → C", "A → B", "Undo", "A → B"]), (pages, ["Next"] * 3)):
        for label in labels:
            await sim.wait(0.1)
            await ann.press(card, label)
    assert "Moves: 3" in game and "Page 4" in pages


@pytest.mark.parametrize(
    ("first", "second", "still"),
    [
        (["More…"], "Coach me", "Restart"),
        (["More…", "Give up"], "Give up", "Back"),
        (["More…", "Coach me", "A → B"], "Carry on", "Take it back"),
        (["More…", "Coach me", "A → B", "Take it back"], "A → B", "Undo"),
    ],
)
async def test_no_control_is_hit_by_the_tap_that_brought_it_up(sim, ann, first, second, still):
    card = await ann.press(await ann.run("play"), *first)
    await sim.wait(FINGER)
    await ann.press(card, second)
    assert still in card.buttons and "Moves: 0" in card


async def test_a_menu_and_another_card_are_not_doubled_taps(sim, ann):
    await ann.win(1)
    game, history = await ann.run("play"), await ann.run("history")
    await ann.press(game, "More…")
    for _ in range(2):
        await sim.wait(0.1)
        assert "Review" in await ann.choose(history, history.menu[0])
