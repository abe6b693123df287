"""Which attempt is kept, and its review."""

import json
import re

import pytest

from tests import reference
from tests.cogs.challenging import TWO, close, ends, hand_in, results, set_up


def written(route):
    return " ".join(map("".join, route))


def with_a_detour(route):
    """Moves the first disc there and back before starting."""
    return [route[0], route[0][::-1], *route]


async def test_a_secret_hand_in_gets_a_games_review_once_it_closes(sim, boss, ann, bob):
    card = await set_up(boss, 4, mode="scramble", difficulty="medium")
    game = await bob.press(card, "Play")
    moves = with_a_detour(game.route)
    await bob.tap(game, moves)
    verdict = await hand_in(ann, card, written(moves))
    result = await ann.press(card, "My result")
    [export] = (await ann.run("data export")).files.values()
    assert "wasted" not in verdict.text + result.text and "Review" not in result.buttons
    assert json.loads(export)["entries"][0]["fault"] is None
    too_early = card.buttons["My result"]["custom_id"].replace("mine", "review")
    assert "still open" in (await sim.deliver(ann.click(card, None, too_early)))[0]

    await close(boss, card)
    hers, his = [
        await each.press(await each.press(card, "My result"), "Review") for each in (ann, bob)
    ]
    assert hers.private and "Moves wasted: 2" in hers
    assert (hers.text, hers.alt, hers.rows) == (his.text, his.alt, his.rows)
    assert (await ann.press(hers, "Replay")).private


async def test_a_review_counts_as_no_game_and_no_attempt(sim, boss, ann):
    card = await set_up(boss, attempts="unlimited")
    await hand_in(ann, card, "AC CB")
    result = await ann.press(card, "My result")

    async def record():
        return [(await ann.run(name)).text for name in ("stats", "history")], await results(
            boss, card
        )

    before = await record()
    reviews = await sim.deliver(ann.click(result, "Review"), ann.click(result, "Review"))
    assert any("Moves: 2" in each for each in reviews if each) and await sim.count("games") == 1
    assert await record() == before
    await sim.wait(1)
    await ann.tap(await ann.press(card, "Play"), TWO)
    assert "Moves: 3" in await ann.press(await ann.press(card, "My result"), "Review")


@pytest.mark.parametrize(
    ("text", "reviewed"), [("BC", 0), ("AB AB", 1), (f"{TWO} CB BC", 3), ("AB BA " * 1001, 2000)]
)
async def test_a_review_covers_what_a_game_could_have_played(boss, ann, text, reviewed):
    card = await set_up(boss)
    await hand_in(ann, card, file=text.encode())
    result = await ann.press(card, "My result")
    assert ("covers the first" in result) == (reviewed > 1)
    assert f"Moves: {reviewed:,}**" in await ann.press(result, "Review")


async def test_a_tower_too_large_to_play_has_its_first_fault_and_no_review(boss, ann):
    card = await set_up(boss, 12)
    await hand_in(ann, card, "AC")
    result = await ann.press(card, "My result")
    assert "first one wasted" in result and "Review" not in result.buttons


@pytest.mark.parametrize("pegs", [3, 4])
@pytest.mark.parametrize("order", [(2, 1), (1, 2)])
async def test_of_hand_ins_that_fail_the_nearest_is_kept(boss, ann, pegs, order):
    card = await set_up(boss, 4, pegs=pegs, attempts="unlimited")
    start, goal = await ends(ann, card)
    route = reference.shortest("classic" if pegs == 3 else "4-pegs", start, goal)
    for length in order:
        await hand_in(ann, card, written(route[:length]))
    await hand_in(ann, card, written([route[0], route[0][::-1]] * 3))  # long, and gets nowhere
    assert [(row["moves"], row["attempts"]) for row in await results(boss, card)] == [("2", "3")]


@pytest.mark.parametrize(("pegs", "nearer"), [(3, "AB"), (4, "AB AD")])
async def test_a_game_that_is_given_up_replaces_no_nearer_one(boss, ann, pegs, nearer):
    card = await set_up(boss, pegs=pegs, attempts="unlimited")
    await ann.give_up(await ann.tap(await ann.press(card, "Play"), nearer))
    await ann.give_up(await ann.press(card, "Play"))
    [row] = await results(boss, card)
    assert (row["moves"], row["attempts"]) == (str(len(nearer.split())), "2")


async def test_which_attempt_got_nearer_is_secret_until_the_close(boss, ann):
    card = await set_up(boss, 4, mode="scramble", difficulty="medium", attempts="unlimited")
    route = reference.shortest("classic", *await ends(ann, card))
    for length in (3, 1):
        await hand_in(ann, card, written(route[:length]))
    result = await ann.press(card, "My result")
    assert "None of your attempts" in result and "3 moves" not in result and not result.alt
    await close(boss, card)
    assert "**Unfinished** · 3 moves" in await ann.press(card, "My result")


@pytest.mark.parametrize(
    ("discs", "moves", "words"),
    [
        (3, "AC AB AC", "**Likely cause:** The"),
        (3, "AB BC AC CA AB CB AB", "It belongs between them. The outermost call"),
        (2, "AC AC AC", "several bugs print this"),
    ],
)
async def test_my_result_gives_the_cause_in_the_words_of_check(boss, ann, discs, moves, words):
    card = await set_up(boss, discs)
    await hand_in(ann, card, moves)
    checked = await ann.run("check", discs=discs, moves=moves, to="C")
    [cause] = re.findall(r"(?s)\*\*Likely cause.*?(?=\s+(?:To narrow|This prints))", checked.text)
    assert words in cause and cause in await ann.press(card, "My result")
