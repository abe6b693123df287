"""The block and the arrows that the course and hints draw."""

import pytest
from PIL import ImageDraw

from hanoi.pictures import block
from hanoi.pictures.arrows import Arrow
from hanoi.pictures.block import block_png
from hanoi.pictures.board import board_png
from hanoi.pictures.palette import DISC_COLOURS, GREEN, WHITE
from hanoi.rules import CLASSIC
from tests.hanoi.pictures.test_pictures import opened, pixels_of
from tests.hanoi.support import position


@pytest.mark.parametrize("discs", [3, 4, 11, 21, 64])
def test_the_block_and_the_largest_disc_stand_on_their_own_pegs_and_fit_a_phone(discs):
    image = opened(block_png(position("A" + "C" * (discs - 1)), discs - 1))
    above_the_base = image.crop((0, 0, image.width, image.height - 52))
    left, _, right, bottom = pixels_of(above_the_base, WHITE)  # the block's outline
    assert 400 < left < right < 590 and above_the_base.height - bottom < 5
    colour = DISC_COLOURS[(discs - 1) % len(DISC_COLOURS)]
    disc_left, _, disc_right, _ = pixels_of(image.crop((0, 0, 300, image.height)), colour)
    assert disc_right - disc_left > right - left and image.height <= 300


def test_a_block_rests_on_the_disc_under_it():
    on_it, beside = (opened(block_png(position(pegs), 3)) for pegs in ("AAAA", "BAAA"))
    tops = [pixels_of(image, DISC_COLOURS[0])[1] for image in (on_it, beside)]
    assert on_it.size == beside.size and tops[1] - tops[0] == 44


def test_the_block_is_labelled_with_its_first_and_last_discs(monkeypatch):
    drawn = []
    monkeypatch.setattr(
        ImageDraw.ImageDraw, "text", lambda _, __, text, *a, **k: drawn.append(text)
    )
    block._block.__wrapped__(37, 160)
    assert drawn == ["1", "37"]


@pytest.mark.parametrize(("pegs", "discs"), [("AAB", 2), ("AAA", 1), ("AAA", 4), ("A" * 7, 2)])
def test_a_block_is_two_or_more_discs_on_one_peg_with_few_others(pegs, discs):
    with pytest.raises(ValueError, match="can't be drawn as a block"):
        block_png(position(pegs), discs)


@pytest.mark.parametrize(
    ("is_right", "colour"), [(None, WHITE), (True, GREEN), (False, DISC_COLOURS[0])]
)
def test_an_arrow_points_at_its_target_and_only_a_hints_has_no_sign(is_right, colour):
    here, arrows = position("AAA"), (Arrow(1, 2, is_right),)
    for png in (board_png(CLASSIC, here, arrows=arrows), block_png(here, 2, arrows=arrows)):
        strip = opened(png).crop((0, 0, 600, 50))
        left, _, right, _ = pixels_of(strip, colour)
        assert 295 < left < 301 and 500 < right < 508  # the head is wider than the tail
        assert bool(pixels_of(strip.crop((370, 0, 420, 13)), colour)) == (is_right is not None)
