"""Where the player was seen and caught: over all runs, and then setting by setting."""

import math
from collections import Counter
from collections.abc import Sequence

from PIL import Image

from overworld.characters.character import Character
from overworld.core.entity import MapObject
from overworld.core.geometry.units import XY
from overworld.level.level import Level
from overworld.sweeps.runs import Run
from overworld.sweeps.tables import Tally, key_names, percent
from overworld.view.diagrams.fonts import LINE_HEIGHT, wrapped
from overworld.view.diagrams.geometry import box, polar
from overworld.view.diagrams.map_sheet import MapSheet
from overworld.view.diagrams.page import FRAME, MARGIN
from overworld.view.diagrams.sheet import BLACK, GRAY, Sheet, Style

Square = tuple[int, int]

_RAMP = ((255, 226, 130), (254, 178, 76), (250, 120, 50), (222, 50, 35), (150, 10, 45))
_MOST_SQUARES = 80
"""Along a side. A larger map has several tiles to a square."""
_MOST_PANELS = 12
_MOST_NAMED = 40
_MOST_DRAWN = 500
_OPEN_MARGIN = 3
_VISITED = Style("walked, never seen", (120, 190, 160), 80, 0)
_CAUGHT = Style("caught", BLACK, 255, 0)
_SOLID = Style("solid object", (150, 90, 20), 90, 1)
_ROUTE = Style("patrol", (24, 100, 171), width=1, dashed=True)
_WATCHER = Style("watcher's start", (24, 100, 171), 255, 1)
_PLAYER = Style("player's start", (43, 138, 62), 255, 1)


def heat_map(
    level: Level, start: XY, rows: Sequence[Tally], title: str, remark: str
) -> Image.Image:
    runs = [run for row in rows for run in row.runs]
    panels = rows[:_MOST_PANELS] if len(rows) > 1 else ()
    heat = _Heat(level, start, runs, [row.runs for row in panels])
    whole = heat.drawn(runs, dot=3.5)
    for entity in heat.watchers[:_MOST_NAMED]:
        whole.labels.place(entity.name, whole.pixel(entity.at), _WATCHER.color)
    square = "tile" if heat.side == 1 else f"square of {heat.side} by {heat.side} tiles"
    whole.notes += [
        remark,
        f"Color is the share of runs in which the player was in sight on a {square}.",
    ]
    if panels:
        whole.notes.append(f"Above, all settings together. Below, by {', '.join(key_names(rows))}.")
    if len(rows) > _MOST_PANELS:
        whole.notes.append(f"Only the first {_MOST_PANELS} of {len(rows):,} settings are below.")
    picture = whole.finished(title).picture
    return _with_panels(picture, heat, panels) if panels else picture


class _Heat:
    """Draws any group of runs to one scale of color."""

    def __init__(
        self, level: Level, start: XY, runs: Sequence[Run], groups: Sequence[Sequence[Run]]
    ) -> None:
        self._level, self._start = level, start
        characters = (each for each in level.entities if isinstance(each, Character))
        self.watchers = [each for each in characters if each.mind or each.body_class == "enemy"]
        self._bounds = left, top, right, bottom = self._framing(runs)
        self.side = math.ceil(max(right - left, bottom - top) / _MOST_SQUARES)
        most = max(max(self._shares(group).values(), default=0) for group in (runs, *groups))
        self._band = math.ceil(most * 100 / len(_RAMP)) or 1
        """The width of one color, in percent."""

    def drawn(self, runs: Sequence[Run], dot: float) -> MapSheet:
        paper, level = MapSheet(self._level, self._bounds), self._level
        visited = {(x // self.side, y // self.side) for run in runs for x, y in run.tiles}
        shares = self._shares(runs)
        for square in sorted(visited - shares.keys()):
            self._fill(paper, square, paper.with_legend(_VISITED, "area"))
        tops = [min(self._band * (n + 1), 100) for n in range(len(_RAMP) if shares else 0)]
        ramp = [
            paper.with_legend(Style(f"seen in up to {top}%", color, 255, 0), "area")
            for top, color in zip(tops, _RAMP, strict=False)
        ]
        for square, share in shares.items():
            self._fill(paper, square, ramp[math.ceil(round(share * 100 / self._band, 9)) - 1])
        solids = [each for each in level.entities if isinstance(each, MapObject) and each.solid]
        for thing in solids[:_MOST_DRAWN]:
            paper.sheet.shape(_outline(paper, level, thing), paper.with_legend(_SOLID, "area"))
        for watcher in self.watchers[:_MOST_DRAWN]:
            if len(route := watcher.behavior.territory()) > 1:
                paper.sheet.line([paper.pixel(stop) for stop in route], paper.with_legend(_ROUTE))
            paper.sheet.sector(paper.pixel(watcher.at), dot * 2, paper.with_legend(_WATCHER, "dot"))
            paper.labels.keep_clear(paper.pixel(watcher.at), dot * 2)
        paper.sheet.sector(paper.pixel(self._start), dot * 2, paper.with_legend(_PLAYER, "dot"))
        for at in dict.fromkeys(run.caught.at for run in runs if run.caught):
            paper.sheet.sector(paper.pixel(at), dot, paper.with_legend(_CAUGHT, "dot"))
        return paper

    def _framing(self, runs: Sequence[Run]) -> tuple[float, float, float, float]:
        terrain = self._level.terrain
        if terrain.bounded:
            (x, y), (width, height) = terrain.origin, terrain.size
            return x, y, x + width, y + height
        points = {self._level.units.to_tiles(each.at) for each in self.watchers}
        xs, ys = zip(*points | {(x, y) for run in runs for x, y in run.tiles}, strict=True)
        margin = _OPEN_MARGIN
        return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin

    def _shares(self, runs: Sequence[Run]) -> dict[Square, float]:
        counts: Counter[Square] = Counter()
        for run in runs:
            counts.update({(x // self.side, y // self.side) for x, y in run.tiles_seen_on})
        return {square: counts[square] / len(runs) for square in sorted(counts)}

    def _fill(self, paper: MapSheet, square: Square, style: Style) -> None:
        # Pillow fills a polygon's far edges too, where neighbors would overlap.
        side = paper.length(self.side * self._level.units.tile_size) - 1
        corner = paper.in_pixels((square[0] * self.side, square[1] * self.side))
        paper.sheet.shape(box(*corner, side, side), style)


def _outline(paper: MapSheet, level: Level, thing: MapObject) -> list[XY]:
    x, y, width, depth = map(paper.length, (*level.units.mirrored(*thing.box_offset), *thing.size))
    at, corners = paper.pixel(thing.at), box(x - width / 2, y - depth / 2, width, depth)
    return [polar(polar(at, along, thing.yaw), across, thing.yaw + 90) for along, across in corners]


def _with_panels(whole: Image.Image, heat: _Heat, rows: Sequence[Tally]) -> Image.Image:
    columns = 2 if len(rows) in (2, 4) else 3
    width = (whole.width - MARGIN) // columns - MARGIN
    maps = []
    for row in rows:
        picture = heat.drawn(row.runs, dot=2.5 * columns).sheet.picture()
        size = width, max(round(picture.height * width / picture.width), 1)
        maps.append(picture.resize(size, Image.Resampling.LANCZOS))
    height, caption = maps[0].height, 2 * LINE_HEIGHT + 2
    pitch = caption + height + MARGIN
    page = Sheet((whole.width, whole.height + math.ceil(len(rows) / columns) * pitch))
    corners = [
        (MARGIN + n % columns * (width + MARGIN), whole.height + n // columns * pitch + caption)
        for n in range(len(rows))
    ]
    for row, (x, y) in zip(rows, corners, strict=True):
        name = str(row.setting) if len(row.setting.changes) == 1 else ", ".join(row.setting.values)
        lines = wrapped(name[:width], width - MARGIN)
        page.text((x, y - caption), lines[0] + "..." * (len(lines) > 1))
        figures = f"seen in {percent(row.share('seen'))}, caught in {percent(row.share('caught'))}"
        page.text((x, y - caption + LINE_HEIGHT), figures, color=GRAY)
        page.shape(box(x - 1, y - 1, width + 1, height + 1), FRAME)
    result = page.picture()
    for picture, corner in zip((whole, *maps), ((0, 0), *corners), strict=True):
        result.paste(picture, corner)
    return result
