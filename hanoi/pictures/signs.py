"""Signs that stand in for words, so that one picture serves every language.

They are drawn, because the font has none of them. Each is centred on `x` and `y`.
"""

from hanoi.pictures.palette import BACKDROP, WHITE, Colour, Pen

_SQUARE = 8  # of the flag's chequers: any smaller, and they blur to grey on a phone


def draw_flag(pen: Pen, x: float, y: float) -> None:
    """The goal's chequered flag, 38 wide and 32 tall. Its pole is dark, to stand on gold."""
    left, top = x - 19, y - 16
    pen.slab((left, top, left + 4, top + 32), 0, BACKDROP)
    pen.slab((left, top, left + 38, top + 26), 0, BACKDROP)
    for row in range(3):
        for column in range(row % 2, 4, 2):
            square_x, square_y = left + 4 + column * _SQUARE, top + 1 + row * _SQUARE
            pen.slab((square_x, square_y, square_x + _SQUARE, square_y + _SQUARE), 0, WHITE)


def draw_cross(pen: Pen, x: float, y: float, colour: Colour) -> None:
    pen.line([(x - 11, y - 11), (x + 11, y + 11)], 6, colour)
    pen.line([(x - 11, y + 11), (x + 11, y - 11)], 6, colour)


def draw_tick(pen: Pen, x: float, y: float, colour: Colour) -> None:
    pen.line([(x - 14, y), (x - 4, y + 10), (x + 14, y - 12)], 6, colour)


def draw_at_most(pen: Pen, x: float, y: float, colour: Colour) -> None:
    """The sign ≤."""
    pen.line([(x + 7, y - 10), (x - 7, y - 3), (x + 7, y + 3)], 2.6, colour)
    pen.line([(x - 7, y + 8), (x + 7, y + 8)], 2.6, colour)
