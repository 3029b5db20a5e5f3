"""A top-down diagram of a level's ranges, routes and wiring. The level is not run."""

import math
from collections.abc import Iterator
from itertools import islice, pairwise

from overworld.behaviors.base import BuiltInBehavior
from overworld.behaviors.combining import Composite
from overworld.behaviors.lookout import Lookout
from overworld.behaviors.wandering import Meander, Wander
from overworld.characters.character import Character
from overworld.characters.walker import Walker
from overworld.core.entity import PLAYER, Behavior, EntityDef, Gate, MapObject
from overworld.core.geometry.units import XY
from overworld.describe.wiring import wires
from overworld.level.level import Level
from overworld.objects.platforms import Platform
from overworld.view.diagrams import range_styles as ranges
from overworld.view.diagrams.geometry import box, lerp, polar, shallow_arc
from overworld.view.diagrams.map_sheet import MapSheet
from overworld.view.diagrams.page import Diagram
from overworld.view.diagrams.sheet import BLACK, GRAY, Rgb, Style

_OPEN_MARGIN = 5.0
_DOT = 5.0
_LARGEST_UNCOVERED = 34
"""Labels keep off bodies and boxes up to this radius, in pixels."""
_HUGE_BOX = 40.0
"""On an unbounded map, a box wider than this many tiles does not enlarge the diagram."""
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
    """With `only`, just that entity has its ranges, routes and wires drawn."""
    drawing = _Drawing(level, only)
    drawing.draw_entities()
    return drawing.map.finished(title)


class _Drawing:
    def __init__(self, level: Level, only: EntityDef | None) -> None:
        self._level, self._only = level, only
        self._entities: dict[str, EntityDef] = {entity.name: entity for entity in level.entities}
        if level.settings.player.at is not None:
            self._entities[PLAYER] = level.settings.player
        self.map = MapSheet(level, self._bounds())

    def _bounds(self) -> tuple[float, float, float, float]:
        terrain = self._level.terrain
        points = [self._level.units.to_tiles(entity.at) for entity in self._entities.values()]
        if terrain.bounded:
            (x, y), (width, height) = terrain.origin, terrain.size
            points += [(x, y), (x + width, y + height)]
        else:
            stops = (stop for entity in self._entities.values() for stop in _route(entity))
            points += map(self._level.units.to_tiles, stops)
            objects = (
                entity for entity in self._entities.values() if isinstance(entity, MapObject)
            )
            small = (
                each
                for each in map(self._corners, objects)
                if math.dist(each[0], each[2]) < _HUGE_BOX
            )
            points += (corner for corners in small for corner in corners)
        margin = 0.0 if terrain.bounded else _OPEN_MARGIN
        xs, ys = zip(*points or [(0.0, 0.0)], strict=True)
        return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin

    def draw_entities(self) -> None:
        entities = list(self._entities.values())
        detailed = [self._only] if self._only else entities[:_MOST_DETAILED]
        for entity in detailed:
            if isinstance(entity, Character):
                self._ranges(entity)
        for entity in entities:
            if isinstance(entity, MapObject):
                self._box(entity)
        for entity in detailed:
            self._path([self.map.pixel(stop) for stop in _route(entity)])
        self._wires()
        for entity in entities:
            self.map.labels.keep_clear(self.map.pixel(entity.at), _DOT + 3)
            if isinstance(entity, Walker):
                self._body(entity)
        named = sorted(self._entities.items(), key=lambda item: item[1] is not self._only)
        placed = sum(
            self.map.labels.place(name, self.map.pixel(entity.at), _color(entity))
            for name, entity in named[:_MOST_DETAILED]
        )
        if any(isinstance(entity, Character) and entity.mind for entity in detailed):
            self.map.notes.append(
                "Ranges are drawn from where each starts, and are not cut by walls."
            )
        for entity in detailed:
            if isinstance(entity, Gate) and (teams := entity.teams_admitted()):
                self.map.notes.append(f"{entity.name} opens for {', '.join(teams)}.")
        if placed < len(entities):
            self.map.notes.append(
                f"{len(entities) - placed:,} names are left out for lack of room."
            )
        if len(entities) > _MOST_DETAILED and not self._only:
            self.map.notes.append(f"Only the first {_MOST_DETAILED} have their ranges and routes.")

    def _ranges(self, entity: Character) -> None:
        sheet, at, mind = self.map.sheet, self.map.pixel(entity.at), entity.mind
        for behavior in _parts(entity.behavior):
            if isinstance(behavior, Wander):
                sheet.sector(
                    at, self.map.length(behavior.within), self.map.with_legend(_WANDER, "area")
                )
            elif isinstance(behavior, Meander):
                half = self.map.length(behavior.within)
                square = box(at[0] - half, at[1] - half, 2 * half, 2 * half)
                sheet.shape(square, self.map.with_legend(_WANDER, "area"))
        both = (*_parts(entity.behavior), *(_parts(entity.near) if entity.near else ()))
        for lookout in dict.fromkeys(
            each.lookout for each in both if isinstance(each, BuiltInBehavior)
        ):
            if lookout:
                self._lookout(at, entity.facing, lookout)
        if entity.near is not None:
            sheet.sector(at, self.map.length(entity.near_range), self.map.with_legend(_NEAR))
        if mind is None:
            return
        for style, reach, angle in ranges.senses(mind):
            if reach:
                sheet.sector(
                    at,
                    self.map.length(reach),
                    self.map.with_legend(style, "area"),
                    angle,
                    entity.facing,
                )
        line = [self.map.pixel(stop) for stop in _route(entity)]
        for style, leash in ((ranges.SOFT_LEASH, mind.soft_leash), (ranges.LEASH, mind.leash)):
            if leash is not None and len(line) > 1:
                sheet.around(line, self.map.length(leash), self.map.with_legend(style))
            elif leash is not None:
                sheet.sector(
                    line[0] if line else at, self.map.length(leash), self.map.with_legend(style)
                )

    def _lookout(self, at: XY, facing: float, lookout: Lookout) -> None:
        length, width = self.map.length(lookout.length), self.map.length(lookout.width)
        style = self.map.with_legend(ranges.SIGHT, "area")
        self.map.sheet.shape(_rotated(box(0, -width / 2, length, width), at, facing), style)
        self.map.sheet.sector(at, self.map.length(lookout.around), style)

    def _box(self, obj: MapObject) -> None:
        at = self.map.pixel(obj.at)
        corners = [self.map.in_pixels(corner) for corner in self._corners(obj)]
        self.map.sheet.shape(
            corners, self.map.with_legend(_SOLID if obj.solid else _TRIGGER, "area")
        )
        self.map.sheet.sector(at, 2, _SOLID._replace(fill=255))
        half = max(abs(part - at[axis]) for corner in corners for axis, part in enumerate(corner))
        if half <= _LARGEST_UNCOVERED:
            self.map.labels.keep_clear(at, half)

    def _corners(self, obj: MapObject) -> list[XY]:
        """The corners of an object's box, in tiles."""
        units = self._level.units
        dx, dy, width, depth = (
            length / units.tile_size for length in (*units.mirrored(*obj.box_offset), *obj.size)
        )
        outline = box(dx - width / 2, dy - depth / 2, width, depth)
        return _rotated(outline, units.to_tiles(obj.at), obj.yaw)

    def _body(self, entity: Walker) -> None:
        at, radius = self.map.pixel(entity.at), max(self.map.length(entity.radius), _DOT)
        style = self.map.with_legend(_BODIES[entity.body_class], "dot")
        self.map.sheet.sector(at, radius, style._replace(fill=70))
        self.map.sheet.sector(at, _DOT, style)
        self.map.labels.keep_clear(at, min(radius + 2, _LARGEST_UNCOVERED))
        self.map.sheet.line([at, polar(at, radius + _DOT, entity.facing)], style._replace(width=2))

    def _path(self, stops: list[XY]) -> None:
        for start, end in pairwise(stops):
            self.map.sheet.line([start, end], self.map.with_legend(_ROUTE, "arrow"))
            if math.dist(start, end) > 4 * _DOT:
                self.map.sheet.arrow([start, lerp(start, end, 0.6)], _ROUTE)
        for stop in stops:
            self.map.sheet.sector(stop, 2.5, _ROUTE._replace(fill=255))

    def _wires(self) -> None:
        only = self._only
        shown = (wire for wire in wires(self._level) if not only or only.name in wire[:2])
        drawn = list(islice(shown, _MOST_WIRES + 1))
        for wire in drawn[:_MOST_WIRES]:
            start, end = (
                self.map.pixel(self._entities[name].at) for name in (wire.source, wire.target)
            )
            if (length := math.dist(start, end)) > _DOT:
                style = self.map.with_legend(_WIRE if wire.flag is None else _FLAG, "arrow")
                self.map.sheet.arrow(shallow_arc(start, lerp(start, end, 1 - _DOT / length)), style)
        if len(drawn) > _MOST_WIRES:
            self.map.notes.append(f"Only the first {_MOST_WIRES} wires are drawn.")


def _rotated(outline: list[XY], about: XY, degrees: float) -> list[XY]:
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
