from io import BytesIO
from itertools import groupby

import pytest
from PIL import Image, ImageChops, ImageSequence

from hanoi import OverLimit, Puzzle, solve
from hanoi.attempt import Attempt
from hanoi.pictures.animation import replay_gif, solution_gif
from hanoi.pictures.board import board_png, lesson_png
from hanoi.pictures.chart import distance_png
from hanoi.pictures.discs import disc_sprite
from hanoi.pictures.layout import Layout
from hanoi.pictures.palette import BACKDROP, DISC_COLOURS, GOLD, GREEN, WHITE
from hanoi.play.game import Game
from hanoi.position import Move
from hanoi.rules import CLASSIC, FOUR_PEGS, STAR, TWINS, VARIANTS
from hanoi.stacks import Disc
from tests.hanoi.support import position, puzzle


def opened(data):
    return Image.open(BytesIO(data))


def pixels_of(image, colour):
    """The box around everything of one colour."""
    difference = ImageChops.difference(image.convert("RGB"), Image.new("RGB", image.size, colour))
    return difference.convert("L").point(lambda value: 255 * (value == 0)).getbbox()


@pytest.mark.parametrize("variant", [key for key in VARIANTS if VARIANTS[key].stacking.is_classic])
@pytest.mark.parametrize("discs", [1, 3, 10, 14, 21, 64])
def test_a_tower_widens_downwards_and_stays_in_its_column(variant, discs):
    rules = VARIANTS[variant]
    layout = Layout.of(rules, discs)
    image = opened(board_png(rules, Puzzle.tower(discs, rules=rules).start)).convert("RGB")
    half_widths = []
    for level in range(discs):
        y = layout.level_y(level) + (layout.disc_height - 2) // 2
        row = [image.getpixel((x, y)) == BACKDROP for x in range(layout.peg_x(0))]
        [margin, *_] = [len(list(run)) for _, run in groupby(row)]
        half_widths.append(layout.peg_x(0) - margin)
    assert half_widths == sorted(half_widths, reverse=True)
    assert 4 < half_widths[-1] <= half_widths[0] <= layout.column / 2
    assert len(set(half_widths)) >= min(discs, 20)


def test_each_disc_is_drawn_on_its_own_peg():
    image = opened(board_png(CLASSIC, position("BAC")))
    columns = [sum(pixels_of(image, colour)[::2]) // 2 // 200 for colour in DISC_COLOURS[:3]]
    assert columns == [2, 0, 1]


def test_a_scrambled_goal_gets_a_board_of_its_own():
    scrambled = puzzle("ABC", "CAB")
    plain = opened(board_png(CLASSIC, scrambled.start))
    both = opened(board_png(CLASSIC, scrambled.start, goal=scrambled.goal))
    below = both.crop((0, plain.height, both.width, both.height))
    assert sum(pixels_of(below, DISC_COLOURS[0])[::2]) // 2 // 200 == 1


def test_a_disc_rises_crosses_and_drops_and_the_loop_pauses():
    gif = opened(solution_gif(Puzzle.tower(1), "normal", 10**7))
    frames = [
        (pixels_of(frame, DISC_COLOURS[0])[:2], frame.info["duration"])
        for frame in ImageSequence.Iterator(gif)
    ]
    xs, ys = zip(*(corner for corner, _ in frames), strict=True)
    assert list(xs) == sorted(xs)
    assert xs[0] == xs[1] < xs[-2] == xs[-1]
    assert ys[0] == ys[-1] > min(ys)
    assert {y for x, y in zip(xs, ys, strict=True) if xs[0] < x < xs[-1]} == {min(ys)}
    assert frames[-1][1] >= 2000
    assert gif.info["loop"] == 0


def test_eight_discs_end_on_the_goal_and_leave_no_trail():
    gif = opened(solution_gif(Puzzle.tower(8), "fast", 10**7))
    assert 255 < gif.n_frames <= 1100
    gif.seek(gif.n_frames - 1)
    for colour in DISC_COLOURS[:8]:
        assert pixels_of(gif, colour)[0] > 400


def test_speeds_differ():
    def seconds(speed):
        gif = opened(solution_gif(Puzzle.tower(2), speed, 10**7))
        return sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif))

    assert seconds("slow") > seconds("normal") > seconds("fast")


def test_frames_are_dropped_to_fit_the_upload_limit():
    full = solution_gif(Puzzle.tower(4), "normal", 10**7)
    assert len(solution_gif(Puzzle.tower(4), "normal", len(full) // 2)) <= len(full) // 2
    with pytest.raises(OverLimit, match="doesn't fit"):
        solution_gif(Puzzle.tower(4), "normal", 1000)


def test_a_very_long_replay_skips_moves_but_reaches_the_end():
    tower = Puzzle.tower(2)
    game = Game.begin(tower)
    attempts = [Attempt(0, 1), Attempt(1, 0)] * 1500 + [Attempt(*m[1:]) for m in solve(tower)]
    gif = opened(replay_gif(tower, [game.last, *game.play(attempts)], 10**7))
    assert gif.n_frames <= 1101
    gif.seek(gif.n_frames - 1)
    assert pixels_of(gif, DISC_COLOURS[1])[0] > 400


def in_grey(png):
    return Image.open(BytesIO(png)).convert("L")


def test_discs_carry_their_numbers():
    layout = Layout.of(CLASSIC, 3)
    for disc in (1, 2, 3):
        image = disc_sprite(layout, disc).image.convert("L")
        middle = image.crop((image.width // 2 - 8, 8, image.width // 2 + 8, image.height - 10))
        assert middle.getextrema()[0] < 60


@pytest.mark.parametrize("pair", [("1a", "1b"), ("1N", "1S")])
def test_marks_differ_in_brightness_as_well_as_in_colour(pair):
    layout = Layout.of(TWINS, 2)
    one, other = (disc_sprite(layout, Disc.written(each)).image.convert("L") for each in pair)
    assert abs(one.getpixel((25, 8)) - other.getpixel((25, 8))) > 80


def test_a_disc_that_is_home_is_ticked():
    here, layout = position("CAA"), Layout.of(CLASSIC, 3)
    under_c = (layout.peg_x(2) - 90, layout.level_y(0), layout.width, layout.floor)
    ticked, plain = (
        in_grey(board_png(CLASSIC, here, goal=position(goal))) for goal in ("CCC", "BBB")
    )
    assert ticked.crop(under_c).tobytes() != plain.crop(under_c).tobytes()


def test_the_chart_draws_the_line_that_was_played():
    one, other = (distance_png([(0, 7), (1, dip), (2, 8), (3, 0)]) for dip in (6, 2))
    assert in_grey(one).tobytes() != in_grey(other).tobytes()


def chequers_in(image):
    """The most white squares that any row of pixels crosses, inside the picture's gold."""
    gold = image.crop(pixels_of(image, GOLD)).convert("RGB")
    rows = ([gold.getpixel((x, y)) for x in range(gold.width)] for y in range(gold.height))
    return max([(c, len(list(run))) for c, run in groupby(row)].count((WHITE, 8)) for row in rows)


@pytest.mark.parametrize(("goal", "column"), [("AA", 0), ("CC", 2), ("CA", 1)])
def test_a_flag_marks_a_towers_peg_or_the_middle_of_the_goals_panel(goal, column):
    image = opened(board_png(CLASSIC, position("BB"), goal=position(goal)))
    assert chequers_in(image.crop((200 * column, 0, 200 * column + 200, image.height))) == 2


def test_a_lesson_crosses_the_played_arrow_and_ticks_the_better_one():
    png = lesson_png(CLASSIC, position("AAB"), position("CCC"), Move(1, 1, 0), Move(1, 1, 2))
    image = opened(png)

    def inked_corners(x, y, colour):
        corners = [(x + dx, y + dy) for dy in (-9, 9) for dx in (-10, 10)]
        return [image.convert("RGB").getpixel(corner) == colour for corner in corners]

    assert inked_corners(204, 18, DISC_COLOURS[0]) == [True, True, True, True]
    assert inked_corners(396, 58, GREEN) == [False, True, False, False]


@pytest.mark.parametrize("rules", [FOUR_PEGS, STAR], ids=lambda rules: rules.key)
@pytest.mark.parametrize("discs", [5, 6, 7, 8])
def test_a_four_peg_board_is_short_and_keeps_its_numbers_and_ticks(rules, discs):
    here, layout = position("D" + "A" * (discs - 1), 4), Layout.of(rules, discs)
    ticked, plain = (
        opened(board_png(rules, here, goal=position(peg + "B" * (discs - 1), 4))) for peg in "DC"
    )
    assert ticked.height * 265 / ticked.width <= 216  # as a phone shows it
    under_d = (layout.peg_x(3) - 70, layout.level_y(0), layout.width, layout.floor)
    assert ticked.crop(under_d).tobytes() != plain.crop(under_d).tobytes()
    for board in (layout, Layout.of(rules, discs, is_goal=True)):
        disc = disc_sprite(board, 4).image
        middle = disc.crop((disc.width // 2 - 8, 0, disc.width // 2 + 8, disc.height - 2))
        _, top, _, bottom = middle.convert("L").point(lambda grey: 255 * (grey < 120)).getbbox()
        assert bottom - top >= 12
