"""The drawing surface of diagrams: antialiased lines, shapes and text, clipped to its edges."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from overworld.core.geometry.units import XY
from overworld.view.diagrams.fonts import SUPERSAMPLING, TEXT_SIZE, fit_font
from overworld.view.diagrams.geometry import lerp, polar

Rgb = tuple[int, int, int]

WHITE, BLACK, GRAY = (255, 255, 255), (33, 37, 41), (108, 117, 125)
_DASH, _GAP = 7, 5
_HEAD = 9
_ARC_STEPS = 120


class Style(NamedTuple):
    meaning: str
    """The style's name in the legend."""
    color: Rgb
    fill: int = 0
    """The fill's opacity, from 0 to 255."""
    width: float = 1.5
    dashed: bool = False


class Sheet:
    def __init__(self, size: tuple[int, int], ground: Image.Image | None = None) -> None:
        self.size = size
        fine = size[0] * SUPERSAMPLING, size[1] * SUPERSAMPLING
        self._image = Image.new("RGB", fine, WHITE)
        if ground is not None:
            self._image.paste(ground.resize(fine, Image.Resampling.NEAREST))
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    @property
    def far(self) -> float:
        """A length that leaves the sheet from any point on it."""
        return math.hypot(*self.size) * 1.1

    def picture(self) -> Image.Image:
        return self._image.reduce(SUPERSAMPLING)

    def paste(self, other: "Sheet", corner: tuple[int, int]) -> None:
        self._image.paste(other._image, (corner[0] * SUPERSAMPLING, corner[1] * SUPERSAMPLING))

    def shape(self, points: Sequence[XY], style: Style) -> None:
        if style.fill:
            most = self.far * 4
            near = [(min(max(x, -most), most), min(max(y, -most), most)) for x, y in points]
            self._pen.polygon(_supersampled(near), (*style.color, style.fill))
        self.line([*points, points[0]], style)

    def line(self, points: Sequence[XY], style: Style) -> None:
        width, run = round(style.width * SUPERSAMPLING), 0.0
        for segment in filter(None, map(self._clipped, pairwise(points))) if width else ():
            for piece in _dashes(segment, run) if style.dashed else [segment]:
                self._pen.line(_supersampled(piece), style.color, width)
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
        """Outline the area within `radius` of a polyline."""
        mask = Image.new("L", self._image.size)
        pen, reach = ImageDraw.Draw(mask), min(radius, self.far) * SUPERSAMPLING
        segments = [_supersampled(each) for each in map(self._clipped, pairwise(points)) if each]
        for half, ink in ((reach, 255), (max(reach - style.width * SUPERSAMPLING, 0), 0)):
            for segment in segments:
                pen.line(segment, ink, round(2 * half))
                for x, y in segment:
                    pen.ellipse((x - half, y - half, x + half, y + half), ink)
        if drawn := mask.getbbox():
            self._image.paste(style.color, drawn, mask.crop(drawn))

    def text(self, corner: XY, text: str, size: int = TEXT_SIZE, color: Rgb = BLACK) -> None:
        text, font = fit_font(text, size)
        self._pen.text(_supersampled([corner])[0], text, color, font)

    def _clipped(self, segment: tuple[XY, XY]) -> tuple[XY, XY] | None:
        start, end = segment
        first, last = 0.0, 1.0
        for origin, goal, side in zip(start, end, self.size, strict=True):
            if goal != origin:
                enter, leave = sorted((edge - origin) / (goal - origin) for edge in (0, side))
                first, last = max(first, enter), min(last, leave)
            elif not 0 <= origin <= side:
                return None
        return (lerp(start, end, first), lerp(start, end, last)) if first <= last else None


def _supersampled(points: Sequence[XY]) -> list[XY]:
    return [(x * SUPERSAMPLING, y * SUPERSAMPLING) for x, y in points]


def _dashes(segment: tuple[XY, XY], run: float) -> Iterator[tuple[XY, XY]]:
    length = math.dist(*segment)
    at = -(run % (_DASH + _GAP))
    while length and at < length:
        if at + _DASH > 0:
            yield (
                lerp(*segment, max(at / length, 0)),
                lerp(*segment, min((at + _DASH) / length, 1)),
            )
        at += _DASH + _GAP
