from io import BytesIO

import pytest
from PIL import Image, ImageSequence


def running_time(card):
    gif = Image.open(BytesIO(card.files["hanoi.gif"]))
    assert gif.info["loop"] == 0
    return sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif))


async def test_three_speeds_each_deferred_first(sim, ann):
    cards = [await ann.run("animate", discs=2, speed=each) for each in ("fast", "normal", "slow")]
    assert sim.deferred and all("3 moves" in card and not card.private for card in cards)
    fast, normal, slow = map(running_time, cards)
    assert fast < normal < slow


@pytest.mark.parametrize(
    ("options", "moves"),
    [
        ({"pegs": 4}, 5),
        ({"pegs": 8}, 5),
        ({"rules": "adjacent"}, 26),
        ({"from_": "ABB", "to": "BAA"}, 5),
    ],
)
async def test_variants_and_positions(ann, options, moves):
    card = await ann.run("animate", discs=3, **options)
    assert f"## {moves} moves" in card
    assert Image.open(BytesIO(card.files["hanoi.gif"])).n_frames > moves


async def test_the_button_on_the_solve_card(ann, bob):
    card = await ann.run("solve", discs=2, rules="cyclic")
    mine, theirs = await ann.press(card, "Animate"), await bob.press(card, "Animate")
    assert "7 moves" in mine and mine.files == theirs.files
    assert theirs.private and not mine.private
    too_long = await ann.run("solve", discs=9)
    assert "Animate" not in too_long.buttons and "up to 255 moves" in too_long


@pytest.mark.parametrize("options", [{"discs": 9}, {"discs": 6, "rules": "adjacent"}])
async def test_past_the_limit_it_points_to_solve(ann, options):
    refusal = await ann.run("animate", **options)
    assert refusal.private and "up to 255 moves" in refusal and "/hanoi solve" in refusal


async def test_it_fits_a_small_upload_limit(sim, ann):
    full = len((await ann.run("animate", discs=5)).files["hanoi.gif"])
    sim.rewrite = {"attachment_size_limit": full - 1}
    assert len((await ann.run("animate", discs=5)).files["hanoi.gif"]) < full


async def test_a_flood_is_refused_for_its_sender_alone(sim, ann, bob):
    cards = [await ann.run("solve", discs=discs, to="B") for discs in range(1, 7)]
    clicks = [ann.click(card, "Animate") for card in cards[:5]]
    *answers, other = await sim.deliver(*clicks, bob.click(cards[5], "Animate"))
    refused = [answer.private and "your earlier requests" in answer for answer in answers]
    assert refused == [False] * 2 + [True] * 3 and other.files


@pytest.mark.parametrize("discs", [9, 64])
async def test_the_limit_is_on_moves_and_not_on_discs(ann, discs):
    card = await ann.run("animate", discs=discs, from_="C" * (discs - 2) + "AB")
    assert "## 2 moves" in card and running_time(card)
