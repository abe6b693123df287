"""The board: pegs, discs, the goal, and arrows for rules that restrict moves."""

from functools import lru_cache

from PIL import Image

from hanoi import Puzzle
from hanoi.pictures.arrows import Arrow, draw_arrows, headroom_for
from hanoi.pictures.discs import disc_sprite, home_tick
from hanoi.pictures.layout import MARGIN, Layout
from hanoi.pictures.palette import (
    BACKDROP,
    GOLD,
    MUTED,
    WHITE,
    WOOD,
    Pen,
    blank,
    lettering,
    to_png,
)
from hanoi.pictures.signs import draw_at_most, draw_flag
from hanoi.position import PEG_LETTERS, Move, Position
from hanoi.rules import Rules

_LABEL_SIZE = 20
_LETTERS_Y = 28
_GOAL_BAND = 38


@lru_cache(maxsize=1024)  # about 4 kB each. Players of one puzzle pass through the same boards
def board_png(
    rules: Rules,
    position: Position,
    *,
    goal: Position | None = None,
    moved: int | None = None,
    in_play: int | None = None,
    arrows: tuple[Arrow, ...] = (),
) -> bytes:
    """A board under `arrows`, with the disc `moved` outlined and discs past `in_play` faded.

    A goal that is a tower has a flag at its peg. Any other gets a board of its own, below.
    """
    layout = Layout.of(rules, position.discs, headroom=headroom_for(arrows))
    image = draw_board(layout, position, goal, moved, in_play)
    draw_arrows(image, layout, arrows)
    return to_png(with_goal_below(image, rules, goal))


def lesson_png(
    rules: Rules, position: Position, goal: Position, played: Move | None, best: Move
) -> bytes:
    """A board under a ticked arrow for the best move, and a crossed one for any wrong move."""
    wrong = [Arrow(played.source, played.target, is_right=False)] if played else []
    arrows = (*wrong, Arrow(best.source, best.target, is_right=True))
    return board_png(rules, position, goal=goal, arrows=arrows)


@lru_cache(maxsize=1)
def start_and_goal_png(puzzle: Puzzle) -> bytes:
    """With a board for the goal even if that is a tower, for someone who has never seen one."""
    layout = Layout.of(puzzle.rules, puzzle.discs)
    start = draw_board(layout, puzzle.start, puzzle.goal)
    return to_png(_above(start, _goal_panel(puzzle.rules, puzzle.goal)))


def draw_board(
    layout: Layout,
    position: Position,
    goal: Position | None = None,
    moved: int | None = None,
    in_play: int | None = None,
) -> Image.Image:
    image = empty_board(layout, goal.tower_peg if goal else None).copy()
    home = position.discs_home(goal) if goal and layout.has_room_for_ticks else []
    for peg in range(position.pegs):
        x, stack = layout.peg_x(peg), position.stack(peg)
        for level, disc in enumerate(stack):
            faded, y = in_play is not None and disc > in_play, layout.level_y(level)
            sprite = disc_sprite(layout, disc, disc == moved, faded).image
            image.paste(sprite, (x - sprite.width // 2, y))
            if disc in home:
                tick = home_tick(min(22, layout.disc_height))
                beside = sprite.width // 2 + (2 if sprite.width < 96 else -26)
                down = (layout.disc_height - tick.image.height) // 2 - 1
                image.paste(tick.image, (x + beside, y + down), tick.mask)
        if not layout.numbers_inside:
            _number_alongside(image, layout, x, stack)
    return image


def with_goal_below(board: Image.Image, rules: Rules, goal: Position | None) -> Image.Image:
    if not goal or goal.tower_peg is not None:
        return board
    return _above(board, _goal_panel(rules, goal))


def _above(board: Image.Image, panel: Image.Image) -> Image.Image:
    image = blank(board.width, board.height + panel.height)
    image.paste(board)
    image.paste(panel, (0, board.height))
    return image


@lru_cache(maxsize=16)
def _goal_panel(rules: Rules, goal: Position) -> Image.Image:
    """The goal's board, in a gold frame with a flag, so that nobody takes it for the game's."""
    layout = Layout.of(rules, goal.discs, headroom=_GOAL_BAND + 2, is_goal=True)
    image, heading = draw_board(layout, goal), Pen(layout.width, _GOAL_BAND)
    heading.slab((0, 0, layout.width, _GOAL_BAND), 0, GOLD)
    draw_flag(heading, layout.width / 2, _GOAL_BAND / 2)
    band = heading.finish()
    image.paste(band)
    gold, (width, height) = band.getpixel((0, 0)), image.size
    assert isinstance(gold, int)
    for side in ((0, 0, 4, height), (width - 4, 0, width, height), (0, height - 4, width, height)):
        image.paste(gold, side)
    return image


@lru_cache(maxsize=32)
def empty_board(layout: Layout, goal_peg: int | None) -> Image.Image:
    # Drawn piece by piece: a `Pen` as large as the board takes megabytes that are never freed.
    image, half_width = blank(layout.width, layout.height), 4 if layout.numbers_inside else 2
    for peg in range(layout.rules.pegs):
        height = layout.floor - layout.peg_top(peg)
        rod = Pen(2 * half_width, height)
        rod.slab((0, 0, 2 * half_width, height + 6), half_width, WOOD)
        image.paste(rod.finish(), (layout.peg_x(peg) - half_width, layout.peg_top(peg)))
    image.paste(_base(layout, goal_peg), (0, layout.floor))
    return image


def _base(layout: Layout, goal_peg: int | None) -> Image.Image:
    pen, rules = Pen(layout.width, layout.height - layout.floor), layout.rules
    pen.slab((MARGIN, 0, layout.width - MARGIN, 10), 5, WOOD)
    has_short_pegs = layout.holds(rules.pegs - 1) < layout.discs and not layout.is_goal
    for peg, letter in enumerate(PEG_LETTERS[: rules.pegs]):
        x = layout.peg_x(peg)
        if peg == goal_peg:
            pen.slab((x - 46, 0, x + 46, _LETTERS_Y + 17), 7, GOLD)
            pen.text(x - 25, _LETTERS_Y - 4, letter, 28, BACKDROP)
            draw_flag(pen, x + 16, _LETTERS_Y - 5)
        elif has_short_pegs:
            pen.text(x - 26, _LETTERS_Y, letter, 24, WHITE)
            draw_at_most(pen, x + 4, _LETTERS_Y, MUTED)
            pen.text(x + 26, _LETTERS_Y, str(layout.holds(peg)), 24, MUTED)
        else:
            pen.text(x, _LETTERS_Y, letter, 24, WHITE)
    if rules.restricts_pairs and not layout.is_goal:
        for source, target in rules.pairs:
            _draw_path(pen, layout, source, target, goal_peg)
    return pen.finish()


def _draw_path(pen: Pen, layout: Layout, source: int, target: int, goal_peg: int | None) -> None:
    """An arrow between two pegs' letters, to show that the rules allow that move."""
    start, end, y = layout.peg_x(source), layout.peg_x(target), _LETTERS_Y
    if abs(source - target) > 1:  # round the peg between, underneath
        pen.line([(start, y + 19), (start, y + 33), (end, y + 33), (end, y + 20)], 3, MUTED)
        pen.line([(end - 7, y + 27), (end, y + 19), (end + 7, y + 27)], 3, MUTED)
        return
    way = 1 if end > start else -1
    tip = end - (58 if target == goal_peg else 22) * way
    pen.line([(start + (58 if source == goal_peg else 22) * way, y), (tip, y)], 3, MUTED)
    pen.line([(tip - 9 * way, y - 7), (tip, y), (tip - 9 * way, y + 7)], 3, MUTED)


def _number_alongside(image: Image.Image, layout: Layout, x: int, stack: list[int]) -> None:
    """Number as many thin discs as there is room for, from the top one down."""
    clear_from = 0
    for level, disc in reversed(list(enumerate(stack))):
        label = lettering(str(disc), _LABEL_SIZE, WHITE)
        middle = layout.level_y(level) + layout.disc_height // 2
        top = min(middle - label.height // 2, layout.floor - label.height)
        if top >= clear_from:
            image.paste(label, (x + int(layout.disc_width(disc) / 2) + 5, top))
            clear_from = top + label.height
