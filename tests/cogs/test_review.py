import re
from io import BytesIO

from PIL import Image

from hanoi.coaching.themes import WRONG_PEG
from tests import reference


async def test_review_lists_each_mistake_with_its_cost_and_theme(ann):
    card = await ann.run("play")
    await ann.tap(card, "AB BC AB")
    await ann.press(card, "Undo")
    await ann.tap(card, "AB CB AC BA BC AC")
    review = await ann.press(card, "Review")
    assert "**Mistakes: 2** · Moves wasted: 2\n" in review and not review.private
    assert "- **Move 1 cost 1 move · The stack on the wrong peg**\n- Move 3 cost 1 move\n" in review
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
    assert "**Mistakes: 1** · Moves wasted: 2" in await ann.press(card, "Review")


async def test_a_tower_built_on_the_wrong_peg_is_one_mistake(ann):
    wrong = [source + target for _, source, target in reference.recursive(4)]
    card = await ann.tap(await ann.run("play", discs=5), wrong)
    review = await ann.press(
        await ann.tap(card, reference.shortest("classic", "ACCCC", "CCCCC")), "Review"
    )
    assert "You moved discs 1–4 perfectly, but to C" in review and "That cost 15 moves" in review
    assert "15 over" in card and "**Mistakes: 1** · Moves wasted: 15" in review
    assert "Theme: The stack on the wrong peg" in review and "Next" not in review.buttons
    assert WRONG_PEG.idea in review and WRONG_PEG.example in review


async def dithering(person, times):
    """A tower of five, with a step back after each of its first moves, and two after the last."""
    await person.run("play", discs=5)
    route = reference.shortest("classic", "AAAAA", "CCCCC")
    line = [each for hop in route[:times] for each in (hop, hop[::-1], hop)]
    line += [route[times - 1][::-1], *route[times - 1 :]]
    return await person.press(await person.run("move", moves=" ".join(line)), "Review")


async def test_mistakes_are_listed_by_cost_and_add_up_and_each_has_a_page(ann):
    review = await dithering(ann, 10)
    costs = [int(each) for each in re.findall(r"(?m)^- .* cost (\d+) move", review.text)]
    assert costs == [4, *[2] * 7, 4] and "2 more mistakes" in review
    assert "**Moves: 53** · Par: 31" in review and "Moves wasted: 22" in review
    assert "Move 29 was" in review and "Page 1 of 8" in review
    assert "Move 2 was" in await ann.press(review, "Next") and "- **Move 2 cost" in review
    retry = await ann.press(review, "Retry from here")
    assert retry.position == review.position == "AAAAC" and "Par: 30" in retry


async def test_a_private_cards_review_is_private_though_the_game_is_not(ann):
    await ann.run("play", discs=1, private=True)
    card = await ann.run("play")
    await ann.run("play", private=False)
    assert card.private and (await ann.press(await ann.tap(card, "AC"), "Review")).private


async def test_a_long_game_can_be_replayed(ann):
    await ann.run("play", discs=10)
    card = await ann.run("move", moves="AB BA " * 300)
    review = await ann.press(await ann.give_up(card), "Review")
    assert (await ann.press(review, "Replay")).files["hanoi.gif"].startswith(b"GIF89a")


async def test_turning_a_page_does_not_review_the_game_again(sim, ann, monkeypatch):
    review = await dithering(ann, 2)
    monkeypatch.setattr(sim.workers.quick, "capacity", 0)
    assert "Page 2" in await ann.press(review, "Next")
