import re

import pytest

from bot.games import coach
from bot.games.kinds import Coaching, Kind
from bot.jobs.workers import Busy
from hanoi import Puzzle
from hanoi.coaching.aims import aims_for
from hanoi.language.text import tr
from hanoi.rules import FOUR_PEGS
from tests import reference

THREE = "AC AB CB AC BA BC AC"


async def coached(person, **options):
    return await person.control(await person.run("play", **options), "Coach me")


async def test_a_hint_gives_the_aim_and_the_move_and_draws_an_arrow(ann):
    card = await ann.run("play", discs=6)
    plain = card.files["board.png"]
    await ann.press(card, "Hint")
    assert "Disc 6 must reach C, so discs 1–5 go to B first. Next: A → B." in card
    assert card.files["board.png"] != plain and card.position == "AAAAAA"


async def test_the_coach_unranks_one_game_and_shows_the_aim_without_the_move(sim, ann):
    card = await ann.run("play")
    assert "Aim:" not in card and "warns of a wasted move" in await ann.press(card, "More…")
    await ann.press(card, "Coach me")
    await sim.restart()
    for made, hop in enumerate(THREE.split()):
        [aim] = re.findall("Aim: .*", card.text)
        largest = 3 - len(card.position) + len(card.position.lstrip("C"))
        assert aim.startswith(f"Aim: Disc {largest} must reach C") and "→" not in aim
        assert f"Moves: {made}" in card
        await ann.tap(card, hop)
    assert "Unranked: the coach was on" in card and "with the coach" in await ann.press(
        card, "Share"
    )
    assert "Nobody is here yet" in await ann.run("leaderboard", discs=3)
    assert "Aim:" not in await ann.press(card, "One more disc")


async def test_a_wasted_move_can_be_taken_back_for_nothing_or_played(ann):
    card = await coached(ann)
    await ann.tap(card, "AB")
    assert "leads discs 1–2 to C, where disc 3 has to go. That costs 1 extra move." in card
    assert card.rows == [["Take it back", "Carry on"]] and card.position == "AAA"
    assert "Moves: 0" in await ann.press(card, "Take it back") and "Aim:" in card
    await ann.press(card, "A → B", "Carry on")
    assert card.position == "AAB" and "Moves: 1" in card and "Aim:" in card


@pytest.mark.parametrize("variant", ["classic", "cyclic", "adjacent", "4-pegs"])
async def test_exactly_the_moves_off_every_shortest_way_are_met(ann, variant):
    options = {"pegs": 4} if variant == "4-pegs" else {"rules": variant}
    card, goal = await coached(ann, **options), "DDD" if variant == "4-pegs" else "CCC"
    for hop in reference.shortest(variant, "AAA", goal)[:4]:
        here, to_go = card.position, len(reference.shortest(variant, card.position, goal))
        for label in [label for label in card.enabled if "→" in label]:
            there = reference.step(here, label[0], label[-1])
            cost = 1 + len(reference.shortest(variant, there, goal)) - to_go
            await ann.press(card, label)
            assert (f"That costs {cost} extra" in card) if cost else card.position == there
            await ann.press(card, "Take it back" if cost else "Undo")
        await ann.tap(card, [hop])


async def test_a_typed_line_is_played_up_to_its_wasted_move_and_the_rest_is_kept(ann):
    await coached(ann)
    card = await ann.run("move", moves="AC AB CA BC AB")
    assert card.position == "ABC" and "C → A" in card and "The 2 moves that you typed" in card
    await ann.press(card, "Carry on", "More…", "Type moves")
    assert card.position == "ABA" and "'value': 'BC AB'" in str(ann.result.modal)


async def test_the_coach_is_offered_once_to_someone_far_off_course(ann):
    card, offers = await ann.run("play"), []
    for label in ["A → B", "B → A"] * 3 + ["Undo", "B → A", "A → B", "B → A"]:
        offers.append("Coach me" in (await ann.press(card, label)).buttons)
    assert offers == [False] * 5 + [True] + [False] * 4
    await ann.control(card, "Restart")
    await ann.tap(card, "AB BA " * 3)
    assert "unranked" in card and "Aim:" in await ann.press(card, "Coach me")


async def test_a_contest_has_no_coach(sim, ann):
    card = await ann.press(await ann.run("train"), "More…")
    forged = card.buttons["Back"]["custom_id"].replace("back", "coach")
    [refusal] = await sim.deliver(ann.click(card, None, forged))
    assert "Coach me" not in card.buttons and "no hints" in refusal


async def test_the_coach_falls_silent_while_it_could_give_a_contest_away(ann):
    card = await coached(ann, from_="AAB", to="CBA")
    assert "Aim:" in card
    await ann.press(await ann.run("sprint"), "Play")
    await ann.tap(card, "BC CB BC")
    assert "Aim:" not in card and "Moves: 3" in card and "give away" in card


async def test_a_stored_move_is_shown_even_if_the_coach_is_busy(sim, ann, monkeypatch):
    async def busy(*_):
        raise Busy(tr("That job was cut off. Please try again."))

    card, tower = await coached(ann, pegs=4, discs=7), Puzzle.tower(7, rules=FOUR_PEGS)
    best = aims_for(tower)[-1].move
    del coach._aims.results[tower.starting_at(tower.start.after(best))]  # it had looked ahead
    monkeypatch.setattr(sim.workers.quick, "run", busy)
    await ann.press(card, best.arrow)
    assert "Moves: 1" in card and "cut off" in card


async def test_a_kind_can_be_coached_from_the_start_stop_a_move_and_word_its_aim(
    sim, ann, monkeypatch
):
    tower = Kind.named("tower")
    monkeypatch.setattr(tower, "coaching", lambda saved: Coaching.STOPS)
    monkeypatch.setattr(tower, "aim_line", lambda saved, aims: str(aims[-1]))
    card = await ann.run("play")
    assert "Disc 1 must reach C, and its way is clear." in card
    insisting = card.buttons["A → B"]["custom_id"] + "!"
    await sim.deliver(ann.click(card, None, insisting))
    assert card.rows == [["Take it back"]] and await sim.count("steps") == 1
    await ann.press(card, "Take it back")
    assert "Solved in par" in await ann.tap(card, THREE)
