from tests import reference


async def test_each_step_has_its_board_and_its_moves(ann):
    card = await ann.run("explain", discs=4)
    assert "Move 3 discs aside, from A to B (moves 1 to 7)" in card
    assert "Move disc 4 from A to C (move 8)" in card
    assert "Move 3 discs back on top, from B to C (moves 9 to 15)" in card
    assert "2·(2^3−1)+1 = 2·7+1 = **15 moves**" in card
    for label, position in [("Step 1", "ABBB"), ("Step 2", "CBBB"), ("Step 3", "CCCC")]:
        assert (await ann.press(card, label)).position == position
    await ann.press(card, "Into step 3", "Into step 1")
    assert "## Move 2 discs from B to A" in card and "(move 10)" in card
    assert card.position == "CBBB"
    assert (await ann.press(card, "Back out")).position == "CBAA"


async def test_the_python_on_the_card_solves_the_puzzle_and_leads_to_the_workshop(ann):
    card, printed = await ann.run("explain", discs=3), []
    namespace = {"print_move": lambda *move: printed.append(move)}
    exec(card.text.split("```python")[1].split("```")[0], namespace)
    namespace["hanoi"](5, "A", "C", "B")
    assert printed == list(reference.recursive(5))
    workshop = await ann.press(card, "Write it")
    assert workshop.private and "Lesson 8 of 8" in workshop


async def test_from_64_discs_down_to_one_and_back(sim, ann, bob):
    card = await ann.run("explain", discs=64)
    await ann.press(card, *["Into step 3"] * 63)
    assert f"(move {2**64 - 1:,})" in card and "nothing to do" in card
    assert "Into step 1" not in card.buttons
    await sim.restart()
    copy = await bob.press(card, "Back out")
    assert copy.private and "## Move 2 discs" in copy and "## Move 1 disc " in card
