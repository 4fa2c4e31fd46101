"""Smooth lines and text on Pillow, in the inspector's colours."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageColor, ImageDraw, ImageFont

Point = tuple[float, float]

COLOURS = {
    "page": "#12161d",
    "panel": "#1b212b",
    "line": "#2e3745",
    "text": "#e3e8ef",
    "faint": "#96a2b3",
    "left": "#3cbeff",
    "right": "#ffaa3c",
    "both": "#c39bff",
    "miss": "#ff7b7b",
    "recognizer": "#4fd1a1",
    "detector": "#46546a",
    "system": "#d977b8",
}

_SCALE = 3  # Pillow's lines have hard edges, so they are drawn larger and shrunk

_font = cache(lambda size: ImageFont.load_default(size * _SCALE))


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGB", (width * _SCALE, height * _SCALE), COLOURS["page"])
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    def image(self) -> Image.Image:
        return self._image.reduce(_SCALE)

    def line(self, points: Sequence[Point], colour: str, width: float = 1, opacity: float = 1) -> None:
        self._pen.line(_scaled(points), _ink(colour, opacity), round(width * _SCALE), "curve")

    def shape(self, points: Sequence[Point], colour: str, opacity: float = 1) -> None:
        self._pen.polygon(_scaled(points), _ink(colour, opacity))

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self._pen.rectangle(_scaled([(left, top), (right, bottom)]), _ink(colour))

    def dot(self, x: float, y: float, radius: float, colour: str) -> None:
        self._pen.ellipse(_scaled([(x - radius, y - radius), (x + radius, y + radius)]), _ink(colour))

    def text(
        self, x: float, y: float, text: str, colour: str = "text", size: int = 14, anchor: str = "lm"
    ) -> None:
        """Pillow's own font has only ASCII, so other letters are spelt as their code points."""
        plain = text.encode("ascii", "backslashreplace").decode().replace("\n", " ")
        self._pen.text((x * _SCALE, y * _SCALE), plain, _ink(colour), _font(size), anchor)


def _scaled(points: Sequence[Point]) -> list[Point]:
    return [(x * _SCALE, y * _SCALE) for x, y in points]


def _ink(colour: str, opacity: float = 1) -> tuple[int, ...]:
    return (*ImageColor.getrgb(COLOURS[colour]), round(255 * opacity))
