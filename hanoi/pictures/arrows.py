"""Arrows above a board, each from one peg to another."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from hanoi.pictures.layout import Layout
from hanoi.pictures.palette import BACKDROP, DISC_COLOURS, GREEN, WHITE, Pen
from hanoi.pictures.signs import draw_cross, draw_tick

_ROW = 40


class Arrow(NamedTuple):
    source: int
    target: int
    is_right: bool | None = None  # ticked if so and crossed if not. A hint's arrow is plain


def headroom_for(arrows: Sequence[Arrow]) -> int:
    """The space that a board needs above its pegs."""
    return len(arrows) * _ROW + 14 if arrows else 10


def draw_arrows(board: Image.Image, layout: Layout, arrows: tuple[Arrow, ...]) -> None:
    """One to a row, from the top down."""
    if arrows:
        board.paste(_strip(layout, arrows))


@lru_cache(maxsize=64)  # smoothing takes longer than the whole of the rest of a board
def _strip(layout: Layout, arrows: tuple[Arrow, ...]) -> Image.Image:
    pen = Pen(layout.width, headroom_for(arrows) - 4)
    for row, (source, target, is_right) in enumerate(arrows):
        colour, weight = {None: (WHITE, 5), True: (GREEN, 5), False: (DISC_COLOURS[0], 3)}[is_right]
        start, end, y = layout.peg_x(source), layout.peg_x(target), 18 + row * _ROW
        pen.line([(start, y + 22), (start, y), (end, y), (end, y + 22)], weight, colour)
        pen.line([(end - 11, y + 12), (end, y + 24), (end + 11, y + 12)], weight, colour)
        if is_right is not None:
            middle = (start + end) / 2
            pen.slab((middle - 26, y - 4, middle + 26, y + 4), 0, BACKDROP)
            (draw_tick if is_right else draw_cross)(pen, middle, y, colour)
    return pen.finish()
