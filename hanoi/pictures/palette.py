"""The one palette that every picture shares, and drawing that is smoothed onto it.

Shapes are drawn once, large and in full colour, then reduced to the palette and cached. After
that a picture is a few pastes of one byte a pixel, which are also quick to compress.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]
Box = tuple[float, float, float, float]

# An opaque backdrop looks the same in Discord's light and dark themes.
BACKDROP: Colour = (24, 28, 44)
WHITE: Colour = (244, 246, 252)
MUTED: Colour = (150, 160, 188)
WOOD: Colour = (104, 114, 148)
FADED: Colour = (72, 80, 110)
GOLD: Colour = (250, 204, 80)
GREEN: Colour = (96, 214, 144)
DISC_COLOURS: tuple[Colour, ...] = (
    (255, 112, 112),
    (255, 160, 82),
    GOLD,
    (180, 222, 92),
    GREEN,
    (72, 208, 208),
    (96, 176, 255),
    (148, 148, 255),
    (200, 136, 252),
    (252, 132, 200),
)

_OVERSAMPLE = 3  # shapes are drawn this many times too large, and shrinking smooths their edges


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


@cache
def _palette() -> Image.Image:
    colours = [BACKDROP]
    for colour in (WHITE, MUTED, WOOD, FADED, *DISC_COLOURS):
        colours += [blend(BACKDROP, colour, step / 5) for step in range(1, 6)]
    for colour in DISC_COLOURS:
        colours += [blend(colour, WHITE, share) for share in (0.35, 0.7)]
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in colours for channel in colour])
    return image


def blank(width: int, height: int) -> Image.Image:
    return _palette().resize((width, height))


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)  # Aileron, which ships inside Pillow


class Pen:
    """Draws smooth shapes, in the coordinates of the finished picture."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGB", (width * _OVERSAMPLE, height * _OVERSAMPLE), BACKDROP)
        self._draw = ImageDraw.Draw(self._image)

    def slab(self, box: Box, radius: float, colour: Colour, *, square_below: bool = False) -> None:
        """A filled rectangle with rounded corners."""
        left, top, right, bottom = (round(edge * _OVERSAMPLE) for edge in box)
        corners = (left, top, right - 1, bottom - 1)
        if square_below:  # the upper half of a slab twice as tall
            tall = Image.new("1", (right - left, 2 * (bottom - top)))
            outline = (0, 0, tall.width - 1, tall.height - 1)
            ImageDraw.Draw(tall).rounded_rectangle(outline, round(radius * _OVERSAMPLE), 1)
            self._draw.bitmap((left, top), tall.crop((0, 0, tall.width, bottom - top)), colour)
        else:
            self._draw.rounded_rectangle(corners, round(radius * _OVERSAMPLE), colour)

    def line(self, points: list[tuple[float, float]], width: float, colour: Colour) -> None:
        scaled = [(x * _OVERSAMPLE, y * _OVERSAMPLE) for x, y in points]
        self._draw.line(scaled, colour, round(width * _OVERSAMPLE), joint="curve")

    def polygon(self, points: list[tuple[float, float]], colour: Colour) -> None:
        self._draw.polygon([(x * _OVERSAMPLE, y * _OVERSAMPLE) for x, y in points], colour)

    def text(
        self, x: float, y: float, text: str, size: int, colour: Colour, anchor: str = "mm"
    ) -> None:
        self._draw.text(
            (x * _OVERSAMPLE, y * _OVERSAMPLE),
            text,
            colour,
            _font(size * _OVERSAMPLE),
            anchor,
            stroke_width=size / 14,  # the font has no bold
        )

    def finish(self) -> Image.Image:
        reduced = self._image.reduce(_OVERSAMPLE)
        return reduced.quantize(palette=_palette(), dither=Image.Dither.NONE)


class Sprite(NamedTuple):
    """A small picture, with a mask that leaves out its backdrop when it is pasted."""

    image: Image.Image
    mask: Image.Image

    @staticmethod
    def drawn(width: int, height: int, draw: Callable[[Pen], None]) -> "Sprite":
        pen = Pen(width, height)
        draw(pen)
        image = pen.finish()
        indices = Image.frombytes("L", image.size, image.tobytes())
        return Sprite(image, indices.point(lambda index: 255 if index else 0, "1"))


@lru_cache(maxsize=512)
def lettering(text: str, size: int, colour: Colour) -> Image.Image:
    """A picture of some text, ready to paste."""
    width, height = round(_font(size).getlength(text)) + 2, size + 4
    pen = Pen(width, height)
    pen.text(width / 2, height / 2, text, size, colour)
    return pen.finish()


def to_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
