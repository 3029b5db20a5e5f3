"""Paper for diagrams: smooth lines, clipped however far off they run, and measured text."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from overworld.core.errors import printable
from overworld.core.geometry.units import XY

Rgb = tuple[int, int, int]
Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

WHITE, BLACK, GRAY = (255, 255, 255), (33, 37, 41), (108, 117, 125)
TEXT = 13
LINE_HEIGHT = 18

_FINE = 2
"""Pillow does not smooth edges, so everything is drawn this much larger and then reduced."""
_DASH, _GAP = 7, 5
_HEAD = 9
_ARC_STEPS = 120
_BOW, _BOW_STEPS = 0.16, 24
_FONTS = (
    *("DejaVuSans.ttf", "arial.ttf", "Arial.ttf"),
    *("msgothic.ttc", "Arial Unicode.ttf", "NotoSansCJK-Regular.ttc"),
)
_NO_LETTER = "\U0010fffd"


class Style(NamedTuple):
    meaning: str
    """What the legend calls it."""
    color: Rgb
    fill: int = 0
    """The opacity of its inside, to 255."""
    width: float = 1.5
    dashed: bool = False


class Sheet:
    def __init__(self, size: tuple[int, int], ground: Image.Image | None = None) -> None:
        self.size = size
        fine = size[0] * _FINE, size[1] * _FINE
        self._image = Image.new("RGB", fine, WHITE)
        if ground is not None:
            self._image.paste(ground.resize(fine, Image.Resampling.NEAREST))
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    @property
    def far(self) -> float:
        """A length that leaves the sheet from any point on it."""
        return math.hypot(*self.size) * 1.1

    def picture(self) -> Image.Image:
        return self._image.reduce(_FINE)

    def paste(self, other: "Sheet", corner: tuple[int, int]) -> None:
        self._image.paste(other._image, (corner[0] * _FINE, corner[1] * _FINE))

    def shape(self, points: Sequence[XY], style: Style) -> None:
        if style.fill:
            most = self.far * 4
            near = [(min(max(x, -most), most), min(max(y, -most), most)) for x, y in points]
            self._pen.polygon(_finer(near), (*style.color, style.fill))
        self.line([*points, points[0]], style)

    def line(self, points: Sequence[XY], style: Style) -> None:
        width, run = round(style.width * _FINE), 0.0
        for segment in filter(None, map(self._clipped, pairwise(points))) if width else ():
            for piece in _dashes(segment, run) if style.dashed else [segment]:
                self._pen.line(_finer(piece), style.color, width)
            run += math.dist(*segment)

    def arrow(self, points: Sequence[XY], style: Style) -> None:
        self.line(points, style)
        start, end = points[-2:]
        back = math.degrees(math.atan2(start[1] - end[1], start[0] - end[0]))
        head = [end, polar(end, _HEAD, back - 24), polar(end, _HEAD, back + 24)]
        self.shape(head, Style("", style.color, 255, 0))

    def sector(
        self, center: XY, radius: float, style: Style, angle: float = 360, facing: float = 0
    ) -> None:
        radius = min(radius, self.far)
        steps = min(_ARC_STEPS, 12 + int(radius))
        arc = [polar(center, radius, facing + angle * (n / steps - 0.5)) for n in range(steps + 1)]
        self.shape(arc if angle >= 360 else [center, *arc], style)

    def around(self, points: Sequence[XY], radius: float, style: Style) -> None:
        """The edge of all that lies within a distance of a line."""
        mask = Image.new("L", self._image.size)
        pen, reach = ImageDraw.Draw(mask), min(radius, self.far) * _FINE
        segments = [_finer(each) for each in map(self._clipped, pairwise(points)) if each]
        for half, ink in ((reach, 255), (max(reach - style.width * _FINE, 0), 0)):
            for segment in segments:
                pen.line(segment, ink, round(2 * half))
                for x, y in segment:
                    pen.ellipse((x - half, y - half, x + half, y + half), ink)
        if drawn := mask.getbbox():
            self._image.paste(style.color, drawn, mask.crop(drawn))

    def text(self, corner: XY, text: str, size: int = TEXT, color: Rgb = BLACK) -> None:
        text, font = _set(text, size)
        self._pen.text(_finer([corner])[0], text, color, font)

    def _clipped(self, segment: tuple[XY, XY]) -> tuple[XY, XY] | None:
        start, end = segment
        first, last = 0.0, 1.0
        for origin, goal, side in zip(start, end, self.size, strict=True):
            if goal != origin:
                enter, leave = sorted((edge - origin) / (goal - origin) for edge in (0, side))
                first, last = max(first, enter), min(last, leave)
            elif not 0 <= origin <= side:
                return None
        return (between(start, end, first), between(start, end, last)) if first <= last else None


def polar(center: XY, radius: float, degrees: float) -> XY:
    angle = math.radians(degrees)
    return center[0] + radius * math.cos(angle), center[1] + radius * math.sin(angle)


def between(start: XY, end: XY, share: float) -> XY:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def bowed(start: XY, end: XY) -> list[XY]:
    """A shallow arc, which passes beside whatever stands in line with its ends."""
    (x, y), dx, dy = between(start, end, 0.5), end[0] - start[0], end[1] - start[1]
    pull = x + dy * _BOW, y - dx * _BOW
    shares = (n / _BOW_STEPS for n in range(_BOW_STEPS + 1))
    return [between(between(start, pull, t), between(pull, end, t), t) for t in shares]


def box(left: float, top: float, width: float, height: float) -> list[XY]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def text_width(text: str, size: int = TEXT) -> float:
    text, font = _set(text, size)
    return font.getlength(text) / _FINE


def wrapped(text: str, width: float, size: int = TEXT) -> list[str]:
    lines = [""]
    for letter in text:
        lines[-1] += letter
        if text_width(lines[-1], size) > width:
            head, _, tail = lines[-1].rpartition(" ")
            lines[-1:] = [head, tail] if head else [tail[:-1], letter]
    return lines


def is_legible(text: str) -> bool:
    """Whether some installed font has all its letters."""
    return _set(text, TEXT)[0] == printable(text)


def _finer(points: Sequence[XY]) -> list[XY]:
    return [(x * _FINE, y * _FINE) for x, y in points]


def _dashes(segment: tuple[XY, XY], run: float) -> Iterator[tuple[XY, XY]]:
    length = math.dist(*segment)
    at = -(run % (_DASH + _GAP))
    while length and at < length:
        if at + _DASH > 0:
            yield (
                between(*segment, max(at / length, 0)),
                between(*segment, min((at + _DASH) / length, 1)),
            )
        at += _DASH + _GAP


@lru_cache(maxsize=4096)
def _set(text: str, size: int) -> tuple[str, Font]:
    """The font that has most of a text's letters, and the text with the others as `?`."""
    text = printable(text)
    font = max(_fonts(size), key=lambda font: sum(_has(font, letter) for letter in text))
    return "".join(letter if _has(font, letter) else "?" for letter in text), font


@cache
def _fonts(size: int) -> list[Font]:
    fonts: list[Font] = []
    for name in _FONTS:
        try:
            fonts.append(ImageFont.truetype(name, size * _FINE))
        except OSError:
            continue
    return [*fonts, ImageFont.load_default(size * _FINE)]


@lru_cache(maxsize=4096)
def _has(font: Font, letter: str) -> bool:
    return letter.isascii() or bytes(font.getmask(letter)) != bytes(font.getmask(_NO_LETTER))
