"""A sheet that shows a level's ground to scale, with a grid, a title and a legend."""

import math

import numpy as np
from PIL import Image

from overworld.core.geometry.ground import ANY_KIND, BIT_OF, GroundKind
from overworld.core.geometry.units import XY
from overworld.level.level import Level
from overworld.view.diagrams.fonts import LINE_HEIGHT, text_width
from overworld.view.diagrams.geometry import box
from overworld.view.diagrams.labels import Labels
from overworld.view.diagrams.page import (
    FRAME,
    MARGIN,
    Diagram,
    LegendEntry,
    heading,
    legend,
    round_step,
)
from overworld.view.diagrams.sheet import BLACK, GRAY, WHITE, Rgb, Sheet, Style

_LARGEST = (1400, 1100)
_SMALLEST = (720, 240)
_LARGEST_TILE = 64
_RIM = 28
_GRID_GAP = 70
_GRID = Style("", BLACK, 22, 0)
_GROUND: dict[GroundKind, Rgb] = {
    "floor": (246, 243, 234),
    "wall": (150, 155, 165),
    "water": (165, 210, 245),
    "pit": (70, 62, 84),
    "hazard": (255, 178, 160),
    "barrier": (190, 150, 105),
    "enemy_barrier": (214, 196, 245),
    "counter": (205, 125, 70),
}
_HIGH, _LOW = (205, 220, 170), (200, 192, 184)
_CHEAP, _DEAR = (250, 226, 150), (214, 190, 178)


class MapSheet:
    def __init__(self, level: Level, bounds: tuple[float, float, float, float]) -> None:
        """The bounds are left, top, right and bottom, in tiles."""
        self._level = level
        self._keys: dict[LegendEntry, None] = {}
        self.notes: list[str] = []
        left, top, right, bottom = bounds
        span = right - left, bottom - top
        self._scale = min(_LARGEST[0] / span[0], _LARGEST[1] / span[1], _LARGEST_TILE)
        width, height = (
            max(round(side * self._scale) + 2 * _RIM, least)
            for side, least in zip(span, _SMALLEST, strict=True)
        )
        self._corner = (
            (left + right - width / self._scale) / 2,
            (top + bottom - height / self._scale) / 2,
        )
        self.sheet = Sheet((width, height), self._ground(width, height))
        self.labels = Labels(self.sheet)
        self._ticks = self._grid()

    def finished(self, title: str) -> Diagram:
        sheet, ticks = self.sheet, self._ticks
        width, height = sheet.size
        left = MARGIN + math.ceil(max((text_width(text) for text, _ in ticks[1]), default=0))
        head, keys = heading(title, width), list(self._keys)
        foot = legend(keys, width, self.notes)
        top = MARGIN + head.size[1] + LINE_HEIGHT + 4
        boxes = self.labels.draw((left, top))
        page = Sheet((left + width + 2 * MARGIN, top + height + foot.size[1] + 2 * MARGIN))
        for part, down in ((head, MARGIN), (sheet, top), (foot, top + height + MARGIN)):
            page.paste(part, (left, down))
        page.shape(box(left, top, width, height), FRAME)
        for text, x in ticks[0]:
            page.text((left + x - text_width(text) / 2, top - LINE_HEIGHT), text, color=GRAY)
        for text, y in ticks[1]:
            page.text((left - text_width(text) - 5, top + y - LINE_HEIGHT / 2), text, color=GRAY)
        return Diagram(page.picture(), boxes, [key.style.meaning for key in keys], self.notes)

    def pixel(self, point: XY) -> XY:
        return self.in_pixels(self._level.units.to_tiles(point))

    def in_pixels(self, tile: XY) -> XY:
        x, y = tile
        return (x - self._corner[0]) * self._scale, (y - self._corner[1]) * self._scale

    def length(self, length: float) -> float:
        return length / self._level.units.tile_size * self._scale

    def with_legend(self, style: Style, sample: str = "line") -> Style:
        """Add a style to the legend, and return the style."""
        self._keys[LegendEntry(style, sample)] = None
        return style

    def _ground(self, width: int, height: int) -> Image.Image:
        terrain = self._level.terrain
        columns, rows = (
            np.floor(
                (corner - origin + (np.arange(count) + 0.5) / self._scale) * terrain.cells_per_tile
            )
            for corner, origin, count in zip(
                self._corner, terrain.origin, (width, height), strict=True
            )
        )
        row_count, column_count = terrain.cells.shape
        on_map = np.outer(
            (rows >= 0) & (rows < row_count), (columns >= 0) & (columns < column_count)
        )
        cells = np.ix_(
            rows.clip(0, row_count - 1).astype(int), columns.clip(0, column_count - 1).astype(int)
        )
        kinds, heights = terrain.cells[cells] & ANY_KIND, terrain.heights[cells]
        is_floor = kinds == BIT_OF["floor"]
        costs = terrain.costs[cells] if terrain.costs.size else np.ones(1)
        pixels = np.full(
            (height, width, 3), WHITE if terrain.bounded else _GROUND["floor"], np.uint8
        )
        for name, color, where in (
            *(
                (kind.replace("_", " "), color, kinds == BIT_OF[kind])
                for kind, color in _GROUND.items()
            ),
            ("raised floor", _HIGH, is_floor & (heights > 0)),
            ("sunken floor", _LOW, is_floor & (heights < 0)),
            ("floor that costs under 1", _CHEAP, is_floor & (costs < 1)),
            ("floor that costs over 1", _DEAR, is_floor & (costs > 1)),
        ):
            if (where := where & on_map).any():
                pixels[where] = color
                self.with_legend(Style(name, color, 255, 1), "area")
        return Image.fromarray(pixels)

    def _grid(self) -> list[list[tuple[str, float]]]:
        """Draw the grid. Returns each axis's ticks, as text in level units and a pixel."""
        units, (width, height) = self._level.units, self.sheet.size
        step = round_step(_GRID_GAP / self.length(1))
        x, y = self._corner
        ends = (
            units.from_tiles(x, y),
            units.from_tiles(x + width / self._scale, y + height / self._scale),
        )
        ticks: list[list[tuple[str, float]]] = [[], []]
        for axis in (0, 1):
            least, most = sorted(end[axis] / step for end in ends)
            for number in range(math.ceil(least), math.floor(most) + 1):
                at = self.pixel((number * step, number * step))[axis]
                self.sheet.shape(box(0, at, width, 0) if axis else box(at, 0, 0, height), _GRID)
                ticks[axis].append((f"{number * step:z.9g}", at))
        return ticks
