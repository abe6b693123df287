from io import BytesIO

from PIL import Image


async def test_review_names_each_wasted_move_and_what_was_best(ann):
    card = await ann.run("play")
    await ann.tap(card, "AB BC AB")
    await ann.press(card, "Undo")
    await ann.tap(card, "AB CB AC BA BC AC")
    review = await ann.press(card, "Review")
    assert "**2 wasted moves**\n" in review and not review.private
    assert "**Move 1** (disc 1: A → B): A → C was best" in review
    assert "**Move 3** (disc 2: A → B): right, but taken back" in review
    assert "moves still to go after each move" in review
    assert "from 7 to 0 in 9 moves" in review.alt
    replay = await ann.press(review, "Replay")
    assert "9 moves" in replay and Image.open(BytesIO(replay.files["hanoi.gif"])).n_frames > 9


async def test_a_perfect_game_and_one_with_no_moves(ann, bob):
    card = await ann.win(2)
    assert "No move was wasted" in await ann.press(card, "Review")
    assert "someone else's game" in await bob.press(card, "Review")
    empty = await ann.press(await ann.give_up(await ann.run("play")), "Review")
    assert "7 to go" in empty and "Replay" not in empty.enabled


async def test_a_move_away_from_the_goal_costs_the_way_back_too(ann):
    card = await ann.tap(await ann.run("play", discs=2), "AB BA AB AC BC")
    assert "**1 wasted move**, costing 2" in await ann.press(card, "Review")


async def test_many_wasted_moves_are_paged(ann):
    review = await ann.press(await ann.win(2, detour="AC CA " * 10), "Review")
    assert "Page 3 of 3" in await ann.press(review, "Last")


async def test_a_long_game_can_be_replayed(ann):
    await ann.run("play", discs=10)
    card = await ann.run("move", moves="AB BA " * 300)
    review = await ann.press(await ann.give_up(card), "Review")
    assert (await ann.press(review, "Replay")).files["hanoi.gif"].startswith(b"GIF89a")


async def test_turning_a_page_does_not_review_the_game_again(sim, ann, monkeypatch):
    review = await ann.press(await ann.win(2, detour="AB BA " * 10), "Review")
    monkeypatch.setattr(sim.workers.quick, "capacity", 0)
    assert "Page 2" in await ann.press(review, "Next")
