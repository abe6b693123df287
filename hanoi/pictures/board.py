"""The board: pegs, discs, the goal, and arrows for rules that restrict moves."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from hanoi.pictures.palette import (
    BACKDROP,
    DISC_COLOURS,
    FADED,
    GOLD,
    MUTED,
    WHITE,
    WOOD,
    Pen,
    Sprite,
    blank,
    blend,
    lettering,
    to_png,
)
from hanoi.position import PEG_LETTERS, Position
from hanoi.rules import Rules

_MARGIN = 12
_LABEL_SIZE = 20
_THINNEST_NUMBERED = 16  # thinner discs are numbered alongside


@dataclass(frozen=True, slots=True)
class Layout:
    """Where things go on a board of a given size."""

    rules: Rules
    discs: int
    width: int
    disc_height: int
    headroom: int
    floor: int
    height: int

    @staticmethod
    @lru_cache(maxsize=256)
    def of(rules: Rules, discs: int, *, headroom: int = 18, compact: bool = False) -> "Layout":
        width = max(600, 120 * rules.pegs)
        tallest = 220 if discs <= 13 else 320 if discs <= 20 else 400
        # A wider picture is shown smaller, so its discs are drawn taller.
        disc_height = min(26 if compact else 36, tallest * width // 600 // discs)
        floor = headroom + max(discs, 2) * disc_height + 16
        wraps_round = (rules.pegs - 1, 0) in rules.pairs and bool(rules.restriction)
        height = floor + (68 if wraps_round else 52)
        return Layout(rules, discs, width, disc_height, headroom, floor, height)

    @property
    def column(self) -> int:
        return (self.width - 2 * _MARGIN) // self.rules.pegs

    @property
    def numbers_inside(self) -> bool:
        return self.disc_height >= _THINNEST_NUMBERED

    def peg_x(self, peg: int) -> int:
        return _MARGIN + self.column * peg + self.column // 2

    def level_y(self, level: int) -> int:
        """The top edge of the disc that has `level` others under it."""
        return self.floor - (level + 1) * self.disc_height

    def disc_width(self, disc: int) -> float:
        widest = self.column - (10 if self.numbers_inside else 50)
        narrowest = min(widest * 0.4, self.disc_height * 1.6 + 6)
        share = (disc - 1) / (self.discs - 1) if self.discs > 1 else 0.6
        return narrowest + (widest - narrowest) * share


@lru_cache(maxsize=1024)  # about 4 kB each. Players of one puzzle pass through the same boards
def board_png(
    rules: Rules,
    position: Position,
    *,
    goal: Position | None = None,
    moved: int | None = None,
    in_play: int | None = None,
) -> bytes:
    """A board with the disc `moved` outlined, and discs larger than `in_play` faded.

    A goal that is a tower is marked on its peg. Any other gets a board of its own, below.
    """
    goal_peg = goal.tower_peg if goal else None
    layout = Layout.of(rules, position.discs)
    image = draw_board(layout, position, goal_peg=goal_peg, moved=moved, in_play=in_play)
    if goal and goal_peg is None:
        image = with_goal_below(image, rules, goal)
    return to_png(image)


def draw_board(
    layout: Layout,
    position: Position,
    *,
    goal_peg: int | None = None,
    moved: int | None = None,
    in_play: int | None = None,
) -> Image.Image:
    image = _empty_board(layout, goal_peg).copy()
    for peg in range(position.pegs):
        x, stack = layout.peg_x(peg), position.stack(peg)
        for level, disc in enumerate(stack):
            faded = in_play is not None and disc > in_play
            sprite = disc_sprite(layout, disc, disc == moved, faded).image
            image.paste(sprite, (x - sprite.width // 2, layout.level_y(level)))
        if not layout.numbers_inside:
            _number_alongside(image, layout, x, stack)
    return image


def with_goal_below(board: Image.Image, rules: Rules, goal: Position) -> Image.Image:
    panel = _goal_panel(rules, goal)
    image = blank(board.width, board.height + panel.height)
    image.paste(board)
    image.paste(panel, (0, board.height))
    return image


@lru_cache(maxsize=16)
def _goal_panel(rules: Rules, goal: Position) -> Image.Image:
    layout = Layout.of(rules, goal.discs, headroom=38, compact=True)
    image = draw_board(layout, goal)
    title = Pen(layout.width, 30)
    middle = layout.width / 2
    for left, right in ((_MARGIN, middle - 48), (middle + 48, layout.width - _MARGIN)):
        title.slab((left, 14, right, 16), 0, GOLD)
    title.text(middle, 15, "GOAL", 24, GOLD)
    image.paste(title.finish())
    return image


@lru_cache(maxsize=32)
def _empty_board(layout: Layout, goal_peg: int | None) -> Image.Image:
    # In pieces: oversampling a whole board takes megabytes, which the allocator then keeps.
    image = blank(layout.width, layout.height)
    half_width, height = 4 if layout.numbers_inside else 2, layout.floor - layout.headroom
    pen = Pen(2 * half_width, height)
    pen.slab((0, 0, 2 * half_width, height + 6), half_width, WOOD)
    rod = pen.finish()
    for peg in range(layout.rules.pegs):
        image.paste(rod, (layout.peg_x(peg) - half_width, layout.headroom))
    image.paste(_base(layout, goal_peg), (0, layout.floor))
    return image


def _base(layout: Layout, goal_peg: int | None) -> Image.Image:
    pen, letters_y = Pen(layout.width, layout.height - layout.floor), 31
    pen.slab((_MARGIN, 0, layout.width - _MARGIN, 10), 5, WOOD)
    for peg in range(layout.rules.pegs):
        if peg == goal_peg:
            pen.text(layout.peg_x(peg), letters_y, f"{PEG_LETTERS[peg]} · goal", 24, GOLD)
        else:
            pen.text(layout.peg_x(peg), letters_y, PEG_LETTERS[peg], 24, WHITE)
    if layout.rules.restriction:
        for source, target in layout.rules.pairs:
            _draw_arrow(pen, layout, source, target, letters_y)
    return pen.finish()


def _draw_arrow(pen: Pen, layout: Layout, source: int, target: int, y: int) -> None:
    start, end = layout.peg_x(source), layout.peg_x(target)
    if abs(source - target) > 1:  # round the peg between, underneath
        pen.line([(start, y + 16), (start, y + 27), (end, y + 27), (end, y + 15)], 2, MUTED)
        pen.line([(end - 6, y + 21), (end, y + 14), (end + 6, y + 21)], 2, MUTED)
        return
    way = 1 if end > start else -1
    tip = end - 60 * way
    pen.line([(start + 60 * way, y), (tip, y)], 2, MUTED)
    pen.line([(tip - 8 * way, y - 6), (tip, y), (tip - 8 * way, y + 6)], 2, MUTED)


@lru_cache(maxsize=1024)
def disc_sprite(layout: Layout, disc: int, outlined: bool = False, faded: bool = False) -> Sprite:
    exact_width, height = layout.disc_width(disc), layout.disc_height
    width = 2 * int(exact_width / 2 + 1)
    colour = FADED if faded else DISC_COLOURS[(disc - 1) % len(DISC_COLOURS)]

    def draw(pen: Pen) -> None:
        left, right = (width - exact_width) / 2, (width + exact_width) / 2
        bottom = height - (2 if layout.numbers_inside else 1)
        radius = bottom * 0.42
        if not layout.numbers_inside:
            pen.slab((left, 0, right, bottom), radius, WHITE if outlined else colour)
            return
        if outlined:
            pen.slab((left, 0, right, bottom), radius, WHITE)
            pen.slab((left + 3, 3, right - 3, bottom - 3), radius - 3, colour)
        else:
            pen.slab((left, 0, right, bottom), radius, blend(BACKDROP, colour, 0.8))
            pen.slab((left, 0, right, bottom - height // 9), radius, colour)
        ink = WHITE if faded else BACKDROP
        pen.text(width / 2, bottom / 2 - 0.5, str(disc), min(23, height - 3), ink)

    return Sprite.drawn(width, height, draw)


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
