"""A classic board on which the smallest discs are one piece: the recursion, as a picture."""

from dataclasses import replace
from functools import lru_cache

from hanoi.pictures.arrows import Arrow, draw_arrows, headroom_for
from hanoi.pictures.board import empty_board
from hanoi.pictures.layout import Layout
from hanoi.pictures.palette import BACKDROP, DISC_COLOURS, FADED, WHITE, Pen, Sprite, blend, to_png
from hanoi.position import Position
from hanoi.rules import CLASSIC

MOST_LOOSE_DISCS = 4

_DISC_HEIGHT, _TALLEST_BLOCK = 44, 170
_INK = blend(BACKDROP, FADED, 0.2)  # not the backdrop itself, through which the peg would show
_MOST_LAYERS = 20  # any thinner, and they blur on a phone
_WIDEST, _NARROWEST, _RIM = 184, 44, 5
_STEP = 12  # how much wider each loose disc is than what it carries


@lru_cache(maxsize=128)
def block_png(
    position: Position, block: int, *, goal_peg: int | None = None, arrows: tuple[Arrow, ...] = ()
) -> bytes:
    """Discs 1 to `block` as one labelled piece, and up to `MOST_LOOSE_DISCS` larger ones singly.

    The block has two discs or more, and they must all be on one peg. `goal_peg` gets the flag.
    """
    loose = position.discs - block
    block_peg = position.smallest(block).tower_peg
    if block < 2 or block_peg is None or loose not in range(MOST_LOOSE_DISCS + 1):
        raise ValueError(f"discs 1 to {block} of {position} can't be drawn as a block")
    sprites = {
        disc: _disc(disc, _WIDEST - _STEP * (position.discs - disc))
        for disc in range(block + 1, position.discs + 1)
    }
    piece = _block(block, _WIDEST - _STEP * loose - 6)
    headroom = headroom_for(arrows)
    floor = headroom + 16 + piece.image.height + loose * _DISC_HEIGHT
    layout = replace(Layout.of(CLASSIC, 1), headroom=headroom, floor=floor, height=floor + 52)
    image = empty_board(layout, goal_peg).copy()
    for peg in range(position.pegs):
        pile, y = [sprites[disc] for disc in position.stack(peg) if disc > block], floor
        for sprite in pile + [piece] * (peg == block_peg):
            y -= sprite.image.height
            image.paste(sprite.image, (layout.peg_x(peg) - sprite.image.width // 2, y), sprite.mask)
    draw_arrows(image, layout, arrows)
    return to_png(image)


@lru_cache(maxsize=32)
def _disc(disc: int, width: int) -> Sprite:
    def draw(pen: Pen) -> None:
        bottom = _DISC_HEIGHT - 2
        pen.slab((0, 0, width, bottom), bottom * 0.42, DISC_COLOURS[(disc - 1) % len(DISC_COLOURS)])
        pen.text(width / 2, bottom / 2, str(disc), 32, _INK)

    return Sprite.drawn(width, _DISC_HEIGHT, draw)


@lru_cache(maxsize=32)
def _block(discs: int, width: int) -> Sprite:
    """One straight-sided piece, striped in the discs' colours."""
    layers = min(discs, _MOST_LAYERS)
    height = min(_TALLEST_BLOCK, 70 + 14 * layers)
    top, bottom, middle = _RIM / 2, height - 2 - _RIM / 2, width / 2

    def across(share: float) -> list[tuple[float, float]]:
        """The two ends of a level line, that share of the way down."""
        half = (_NARROWEST + (width - _RIM - _NARROWEST) * share) / 2
        y = top + (bottom - top) * share
        return [(middle - half, y), (middle + half, y)]

    def draw(pen: Pen) -> None:
        for layer in range(layers):
            shade = layer * len(DISC_COLOURS) // max(layers, len(DISC_COLOURS))
            pen.polygon(across(layer / layers) + across(1)[::-1], DISC_COLOURS[shade])
            pen.line(across(layer / layers), 1.4, blend(BACKDROP, DISC_COLOURS[shade], 0.4))
        corners = across(0) + across(1)[::-1]
        pen.line(corners + corners[:2], _RIM, WHITE)
        _draw_label(pen, middle, bottom - 30, discs)

    return Sprite.drawn(width, height, draw)


def _draw_label(pen: Pen, x: float, y: float, discs: int) -> None:
    """Such as 1–63. The font has no dash, so that is drawn."""
    half = 26 + 9 * len(str(discs))
    pen.slab((x - half - 2, y - 20, x + half + 2, y + 20), 12, WHITE)
    pen.slab((x - half, y - 18, x + half, y + 18), 10, _INK)
    dash = x - half + 33
    pen.text(dash - 16, y, "1", 30, WHITE)
    pen.line([(dash - 7, y + 1), (dash + 7, y + 1)], 3.4, WHITE)
    pen.text(dash + 10, y, str(discs), 30, WHITE, anchor="lm")
