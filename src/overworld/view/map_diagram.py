"""A level from above, as it is written: ranges, routes and wiring. Nothing is run."""

import math
from collections.abc import Iterator
from itertools import islice, pairwise

from overworld.behaviors.base import BuiltInBehavior
from overworld.behaviors.combining import Composite
from overworld.behaviors.lookout import Lookout
from overworld.behaviors.wandering import Meander, Wander
from overworld.characters.character import Character
from overworld.characters.walker import Walker
from overworld.core.entity import PLAYER, Behavior, EntityDef, MapObject
from overworld.core.geometry.units import XY
from overworld.describe.wiring import wires
from overworld.level.level import Level
from overworld.objects.platforms import Platform
from overworld.view import range_styles as ranges
from overworld.view.annotation import (
    Diagram,
)
from overworld.view.map_sheet import MapSheet
from overworld.view.sheet import (
    BLACK,
    GRAY,
    Rgb,
    Style,
    between,
    bowed,
    box,
    polar,
)

_OPEN_MARGIN = 5.0
_DOT = 5.0
_LARGEST_UNCOVERED = 34
"""No label lies on a body or a box that reaches up to this many pixels from its middle."""
_VAST = 40.0
"""Open ground is not framed round a box of more tiles across than this."""
_MOST_DETAILED = 300
_MOST_WIRES = 500

_BODIES = {
    "player": Style("player", (43, 138, 62), 255, 1),
    "npc": Style("npc", (24, 100, 171), 255, 1),
    "enemy": Style("enemy", (201, 42, 42), 255, 1),
}
_SOLID = Style("solid object", (150, 90, 20), 130)
_TRIGGER = Style("object, not solid", (150, 90, 20), 30, 1, dashed=True)
_ROUTE = Style("route", (11, 114, 133), width=2)
_WANDER = Style("wanders", (11, 114, 133), 16, 1, dashed=True)
_NEAR = Style("near range", GRAY, width=1, dashed=True)
_WIRE = Style("wired to", (214, 51, 108), width=2)
_FLAG = Style("sets a flag for", (214, 51, 108), dashed=True)


def map_diagram(level: Level, title: str, only: EntityDef | None = None) -> Diagram:
    """With `only`, the others are marked, but without their ranges, routes and wires."""
    drawing = _Drawing(level, only)
    drawing.entities()
    return drawing.map.finished(title)


class _Drawing:
    def __init__(self, level: Level, only: EntityDef | None) -> None:
        self._level, self._only = level, only
        self._cast: dict[str, EntityDef] = {entity.name: entity for entity in level.entities}
        if level.settings.player.at is not None:
            self._cast[PLAYER] = level.settings.player
        self.map = MapSheet(level, self._bounds())

    def _bounds(self) -> tuple[float, float, float, float]:
        terrain = self._level.terrain
        points = [self._level.units.to_tiles(entity.at) for entity in self._cast.values()]
        if terrain.bounded:
            (x, y), (width, height) = terrain.origin, terrain.size
            points += [(x, y), (x + width, y + height)]
        else:
            stops = (stop for entity in self._cast.values() for stop in _route(entity))
            points += map(self._level.units.to_tiles, stops)
            things = (entity for entity in self._cast.values() if isinstance(entity, MapObject))
            small = (
                each for each in map(self._corners, things) if math.dist(each[0], each[2]) < _VAST
            )
            points += (corner for corners in small for corner in corners)
        margin = 0.0 if terrain.bounded else _OPEN_MARGIN
        xs, ys = zip(*points or [(0.0, 0.0)], strict=True)
        return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin

    def entities(self) -> None:
        cast = list(self._cast.values())
        detailed = [self._only] if self._only else cast[:_MOST_DETAILED]
        for entity in detailed:
            if isinstance(entity, Character):
                self._ranges(entity)
        for entity in cast:
            if isinstance(entity, MapObject):
                self._box(entity)
        for entity in detailed:
            self._path([self.map.pixel(stop) for stop in _route(entity)])
        self._wires()
        for entity in cast:
            self.map.labels.keep_clear(self.map.pixel(entity.at), _DOT + 3)
            if isinstance(entity, Walker):
                self._body(entity)
        named = sorted(self._cast.items(), key=lambda item: item[1] is not self._only)
        placed = sum(
            self.map.labels.place(name, self.map.pixel(entity.at), _color(entity))
            for name, entity in named[:_MOST_DETAILED]
        )
        if any(isinstance(entity, Character) and entity.mind for entity in detailed):
            self.map.notes.append(
                "Ranges are drawn from where each starts, and are not cut by walls."
            )
        if placed < len(cast):
            self.map.notes.append(f"{len(cast) - placed:,} names are left out for lack of room.")
        if len(cast) > _MOST_DETAILED and not self._only:
            self.map.notes.append(f"Only the first {_MOST_DETAILED} have their ranges and routes.")

    def _ranges(self, one: Character) -> None:
        sheet, at, mind = self.map.sheet, self.map.pixel(one.at), one.mind
        for behavior in _parts(one.behavior):
            if isinstance(behavior, Wander):
                sheet.sector(at, self.map.length(behavior.within), self.map.keyed(_WANDER, "area"))
            elif isinstance(behavior, Meander):
                half = self.map.length(behavior.within)
                square = box(at[0] - half, at[1] - half, 2 * half, 2 * half)
                sheet.shape(square, self.map.keyed(_WANDER, "area"))
        both = (*_parts(one.behavior), *(_parts(one.near) if one.near else ()))
        for lookout in dict.fromkeys(
            each.lookout for each in both if isinstance(each, BuiltInBehavior)
        ):
            if lookout:
                self._lookout(at, one.facing, lookout)
        if one.near is not None:
            sheet.sector(at, self.map.length(one.near_range), self.map.keyed(_NEAR))
        if mind is None:
            return
        for style, reach, angle in ranges.senses(mind):
            if reach:
                sheet.sector(
                    at, self.map.length(reach), self.map.keyed(style, "area"), angle, one.facing
                )
        line = [self.map.pixel(stop) for stop in _route(one)]
        for style, leash in ((ranges.SOFT_LEASH, mind.soft_leash), (ranges.LEASH, mind.leash)):
            if leash is not None and len(line) > 1:
                sheet.around(line, self.map.length(leash), self.map.keyed(style))
            elif leash is not None:
                sheet.sector(line[0] if line else at, self.map.length(leash), self.map.keyed(style))

    def _lookout(self, at: XY, facing: float, lookout: Lookout) -> None:
        length, width = self.map.length(lookout.length), self.map.length(lookout.width)
        style = self.map.keyed(ranges.SIGHT, "area")
        self.map.sheet.shape(_turned(box(0, -width / 2, length, width), at, facing), style)
        self.map.sheet.sector(at, self.map.length(lookout.around), style)

    def _box(self, thing: MapObject) -> None:
        at = self.map.pixel(thing.at)
        corners = [self.map.in_pixels(corner) for corner in self._corners(thing)]
        self.map.sheet.shape(corners, self.map.keyed(_SOLID if thing.solid else _TRIGGER, "area"))
        self.map.sheet.sector(at, 2, _SOLID._replace(fill=255))
        half = max(abs(part - at[axis]) for corner in corners for axis, part in enumerate(corner))
        if half <= _LARGEST_UNCOVERED:
            self.map.labels.keep_clear(at, half)

    def _corners(self, thing: MapObject) -> list[XY]:
        """In tiles."""
        units = self._level.units
        dx, dy, width, depth = (
            length / units.tile_size for length in (*units.mirrored(*thing.box_offset), *thing.size)
        )
        outline = box(dx - width / 2, dy - depth / 2, width, depth)
        return _turned(outline, units.to_tiles(thing.at), thing.yaw)

    def _body(self, one: Walker) -> None:
        at, radius = self.map.pixel(one.at), max(self.map.length(one.radius), _DOT)
        style = self.map.keyed(_BODIES[one.body_class], "dot")
        self.map.sheet.sector(at, radius, style._replace(fill=70))
        self.map.sheet.sector(at, _DOT, style)
        self.map.labels.keep_clear(at, min(radius + 2, _LARGEST_UNCOVERED))
        self.map.sheet.line([at, polar(at, radius + _DOT, one.facing)], style._replace(width=2))

    def _path(self, stops: list[XY]) -> None:
        for start, end in pairwise(stops):
            self.map.sheet.line([start, end], self.map.keyed(_ROUTE, "arrow"))
            if math.dist(start, end) > 4 * _DOT:
                self.map.sheet.arrow([start, between(start, end, 0.6)], _ROUTE)
        for stop in stops:
            self.map.sheet.sector(stop, 2.5, _ROUTE._replace(fill=255))

    def _wires(self) -> None:
        only = self._only
        shown = (wire for wire in wires(self._level) if not only or only.name in wire[:2])
        drawn = list(islice(shown, _MOST_WIRES + 1))
        for wire in drawn[:_MOST_WIRES]:
            start, end = (
                self.map.pixel(self._cast[name].at) for name in (wire.source, wire.target)
            )
            if (length := math.dist(start, end)) > _DOT:
                style = self.map.keyed(_WIRE if wire.flag is None else _FLAG, "arrow")
                self.map.sheet.arrow(bowed(start, between(start, end, 1 - _DOT / length)), style)
        if len(drawn) > _MOST_WIRES:
            self.map.notes.append(f"Only the first {_MOST_WIRES} wires are drawn.")


def _turned(outline: list[XY], about: XY, degrees: float) -> list[XY]:
    return [polar(polar(about, x, degrees), y, degrees + 90) for x, y in outline]


def _color(entity: EntityDef) -> Rgb:
    return _BODIES[entity.body_class].color if isinstance(entity, Walker) else BLACK


def _route(entity: EntityDef) -> list[XY]:
    if isinstance(entity, Platform):
        stops = [stop.at or entity.at for stop in entity.route]
        stops = stops if entity.at in stops else [entity.at, *stops]
        return [*stops, *stops[:1]] if entity.repeat == "loop" else stops
    return list(entity.behavior.territory()) if isinstance(entity, Character) else []


def _parts(behavior: Behavior) -> Iterator[Behavior]:
    yield behavior
    for part in behavior.parts if isinstance(behavior, Composite) else ():
        yield from _parts(part)
