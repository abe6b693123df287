"""A disc, as each set of rules draws it. No two differ by colour alone."""

from functools import lru_cache

from hanoi.pictures.layout import Layout
from hanoi.pictures.palette import (
    BACKDROP,
    DISC_COLOURS,
    FADED,
    GREEN,
    WHITE,
    Box,
    Colour,
    Pen,
    Sprite,
    blend,
)
from hanoi.stacks import Disc

_RED, _ORANGE, _BLUE = DISC_COLOURS[0], DISC_COLOURS[1], DISC_COLOURS[6]
_LIGHT_ORANGE, _LIGHT_RED = blend(_ORANGE, WHITE, 0.35), blend(_RED, WHITE, 0.35)
_DARK_BLUE = blend(BACKDROP, _BLUE, 0.4)
# For each mark: the colours of the upper and the lower half, and of the writing.
_MARKED = {
    "a": (_LIGHT_ORANGE, _LIGHT_ORANGE, BACKDROP),
    "b": (_DARK_BLUE, _DARK_BLUE, WHITE),
    "N": (_LIGHT_RED, _DARK_BLUE, BACKDROP),
    "S": (_DARK_BLUE, _LIGHT_RED, WHITE),
}


@lru_cache(maxsize=1024)
def disc_sprite(layout: Layout, disc: int, outlined: bool = False, faded: bool = False) -> Sprite:
    exact_width, height = layout.disc_width(disc), layout.disc_height
    width = 2 * int(exact_width / 2 + 1)
    colour = FADED if faded else DISC_COLOURS[(disc - 1) % len(DISC_COLOURS)]
    if not layout.rules.stacking.has_sizes:
        colour = DISC_COLOURS[(disc - 1) * 3 % len(DISC_COLOURS)]  # neighbours far apart
    plain = (colour, colour, WHITE if faded else BACKDROP)
    upper, lower, ink = _MARKED.get(disc.mark, plain) if isinstance(disc, Disc) else plain

    def draw(pen: Pen) -> None:
        left, right = (width - exact_width) / 2, (width + exact_width) / 2
        bottom = height - (2 if layout.numbers_inside else 1)
        radius = bottom * (0.42 if layout.rules.stacking.has_sizes else 0.5)
        if not layout.numbers_inside:
            pen.slab((left, 0, right, bottom), radius, WHITE if outlined else colour)
            return
        rim = _BLUE if _DARK_BLUE in (upper, lower) else blend(BACKDROP, upper, 0.8)
        pen.slab((left, 0, right, bottom), radius, WHITE if outlined else rim)
        edge = 3 if outlined else 1.5
        face = (left + edge, edge, right - edge, bottom - edge)
        pen.slab(face, radius - edge, upper)
        if lower != upper:
            _draw_underside(pen, face, radius - edge, upper, lower)
        pen.text(width / 2, bottom / 2 - 0.5, str(disc), min(23, height - 2), ink)

    return Sprite.drawn(width, height, draw)


def _draw_underside(pen: Pen, face: Box, radius: float, upper: Colour, lower: Colour) -> None:
    """Give a magnet's lower half the colour of its other pole."""
    left, top, right, bottom = face
    middle_x, middle_y = (left + right) / 2, (top + bottom) / 2
    pen.slab(face, radius, lower)
    pen.slab((left, top, right, middle_y), radius, upper, square_below=True)
    pen.slab((middle_x - 20, top, middle_x + 20, bottom - 1), 6, upper)  # behind the writing


@lru_cache(maxsize=4)
def home_tick(size: int) -> Sprite:
    def draw(pen: Pen) -> None:
        pen.slab((0, 0, size, size), size / 2, WHITE)
        pen.slab((1.5, 1.5, size - 1.5, size - 1.5), size / 2 - 1.5, blend(BACKDROP, GREEN, 0.4))
        stroke = [(0.27, 0.52), (0.43, 0.68), (0.73, 0.32)]
        pen.line([(x * size, y * size) for x, y in stroke], 2.8, WHITE)

    return Sprite.drawn(size, size, draw)
