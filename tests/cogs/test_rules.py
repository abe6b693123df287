"""The newer sets of rules through every command, and the card that they are played on."""

import pytest

ENDS = {
    "star": (3, "3 | 2 | 1 |", "| 1 | | 3 2"),
    "twins": (4, "2a 2b | 1b | 1a", "| 2b 2a | 1a 1b"),
    "london": (3, "1 2 3 | |", "3 | 1 | 2"),
    "magnetic": (3, "3N 1N | 2S |", "| 3S | 2N 1N"),
}


@pytest.mark.parametrize("rules", ENDS)
async def test_solve_animate_check_play_hint_and_review(sim, ann, rules):
    discs, start, goal = ENDS[rules]
    options = {"discs": discs, "rules": rules, "from_": start, "to": goal}
    game = await ann.run("play", **options)
    route = game.route
    assert rules.capitalize() in game.text.splitlines()[0] and f"Par: {len(route)}" in game
    solved = await ann.run("solve", **options)
    assert f"{len(route)} moves" in solved and "Goal" in solved.alt
    assert (await ann.press(solved, "Animate")).files["hanoi.gif"].startswith(b"GIF")
    assert "Optimal" in await ann.run("check", moves=" ".join(route), **options)
    listing = (await ann.press(solved, "Download")).files[f"hanoi-{discs}.txt"]
    assert "Optimal" in await ann.run("check", moves=listing.decode(), **options)
    await ann.tap(game, [route[0], route[0][::-1]])
    await sim.restart()
    assert f"{len(route)} moves to go" in await ann.press(game, "Hint")
    assert "Solved" in await ann.tap(game, route)
    review = await ann.press(game, "Review")
    assert (
        "Move 2 was" in review
        and "Moves wasted: 2" in review
        and "💡" in review
        and "lesson.png" in review.files
    )
    assert f"{len(route)} moves" in await ann.press(review, "Solution")
    assert (await ann.press(review, "Replay")).files and await sim.count("scores") == 0


@pytest.mark.parametrize("rules", ENDS)
async def test_races_and_scrambles_take_rules(ann, bob, rules):
    scramble = await ann.run("play", rules=rules, mode="scramble")
    assert "Solved" in await ann.tap(scramble, scramble.route)
    race = await ann.run("race", rules=rules)
    assert "Move one top disc" in race
    await bob.press(race, "Join")
    game = await ann.press(race, "Start", "Play")
    assert rules.capitalize() in game and "Solved" in await ann.tap(game, game.route)


async def test_text_boards_and_alt_text_always_give_the_goal(ann):
    card = await ann.run("play", rules="twins", discs=2)
    assert card.alt == (
        "Discs from bottom to top. A: 1a, 1b. B: empty. C: empty. "
        "Goal. A: empty. B: empty. C: 1a, 1b."
    )
    await ann.run("settings", style="text")
    assert "Goal\nA: empty\nB: empty\nC: empty\nD: 3, 2, 1" in await ann.run("play", rules="star")


async def test_twins_grow_by_two_and_london_is_dealt(ann):
    card = await ann.run("play", rules="twins", discs=2)
    await ann.tap(card, card.route)
    assert "4 discs · Twins" in await ann.press(card, "Two more discs")
    assert "scramble · 4 discs · London" in await ann.run("play", rules="london")
    assert "London has no tower" in await ann.run("solve", discs=3, rules="london")


async def test_new_rules_are_shown_before_the_dailys_clock_starts(sim, ann):
    await sim.wait_until("2026-01-06T12:00")
    card = await ann.run("daily")
    assert "Magnetic rules" in card and card.private and await sim.count("games") == 0
    await sim.wait(60)
    await ann.press(card, "Play")
    assert "Time: 5.000 s" in await ann.tap(card, card.route, seconds=5)
    await sim.wait_until("2026-01-13T12:00")
    assert "Moves: 0" in await ann.run("daily")


async def test_yesterdays_briefing_does_not_start_todays_clock(sim, ann):
    await sim.wait_until("2026-01-06T23:59")
    card = await ann.run("daily")
    await sim.wait(120)
    assert "Daily #6 has ended" in await ann.press(card, "Play")
    assert "Star rules" in await ann.press(card, "Today's daily") and await sim.count("games") == 0


@pytest.mark.parametrize(
    ("pegs", "first_row"), [(3, ["A → B", "A → C"]), (4, ["A → B", "A → C", "A → D"])]
)
async def test_the_keypad_has_a_row_for_each_peg_and_one_row_of_controls(ann, pegs, first_row):
    card = await ann.run("play", pegs=pegs)
    assert card.rows[0] == first_row and card.rows[pegs:] == [["Undo", "Hint", "More…"]]
    await ann.tap(card, "AB")
    assert "never onto a smaller" not in card
    await ann.press(card, "More…")
    assert card.rows[pegs:] == [["Restart", "Give up"], ["Coach me", "Type moves", "Back"]]
    assert "never onto a smaller" in card
    assert "Hint" in (await ann.press(card, "Back")).buttons


async def test_what_cannot_be_undone_asks_first(sim, ann):
    card = await ann.daily()
    await ann.tap(card, card.route[:4])
    for labels, question in (
        (["More…", "Hint"], "Take a hint?"),
        (["More…", "Restart"], "back at the start?"),
        (["More…", "Give up"], "Give up?"),
    ):
        await ann.press(card, *labels)
        assert question in card and card.rows == [[labels[-1], "Back"]]
        await ann.press(card, "Back")
    assert "Take a hint?" in await ann.run("move", moves="hint")
    assert await sim.count("steps") == 5
    assert "moves to go" in await ann.control(card, "Hint")
    await ann.tap(card, card.route[:1])
    assert "to go" in await ann.press(card, "More…", "Hint")


@pytest.mark.parametrize(
    ("rules", "start", "goal", "note"),
    [
        ("london", "3 2 | | 1", "1 | 2 | 3", "No A → C (C is full)."),
        (
            "magnetic",
            "1N | 2N |",
            "| | 2S 1S",
            "No A → B (like poles only: 1 would land as S on 2N).",
        ),
        ("magnetic", "1N | | 2N", "| | 2S 1S", "2N isn't home: the goal has 2S there"),
        ("twins", "1a 1b | 3b 3a | 2b 2a", "1b 1a | 3a 3b | 2a 2b", "3b isn't home"),
        ("twins", "1a 1b | | 2b 2a", "| 1a 1b | 2a 2b", "2b isn't home: twins must be in order"),
    ],
)
async def test_the_card_says_what_the_picture_leaves_unclear(ann, rules, start, goal, note):
    discs = sum(each.isdigit() for each in start)
    card = await ann.run("play", discs=discs, rules=rules, from_=start, to=goal)
    assert note in card and card.text.count("isn't home") <= 1


async def test_a_variants_rule_stays_above_the_picture_for_the_whole_game(ann):
    card = await ann.run("play", rules="star")
    assert card.rows[:2] == [["A → B", "C → B", "D → B"], ["B → A", "B → C", "B → D"]]
    await ann.tap(card, "AB BC")
    above_the_picture = card.stored.components[0]["components"][0]["content"]
    assert "to or from B" in above_the_picture and "No " not in card
