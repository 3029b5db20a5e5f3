"""Objects as the tables of a native level."""

from collections.abc import Mapping
from typing import Any

from overworld.core import limits
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import XY
from overworld.core.schema.merging import key_like, merged
from overworld.core.shapes import folded
from overworld.formats.tilemap.clearance import Clearance
from overworld.formats.tilemap.model import ObjectId, Point, Trail, overlaid
from overworld.formats.tilemap.options import RANDOM_MOVEMENT, ROUTE_KEYS, is_set, option_keys
from overworld.formats.tilemap.project import Site
from overworld.formats.tilemap.roles import Role, ids_in
from overworld.formats.tilemap.survey import Survey
from overworld.formats.tilemap.values import Values
from overworld.formats.tilemap.wiring import Wiring
from overworld.objects.doors import Door
from overworld.objects.exits import Exit
from overworld.objects.switches import Lever

_LARGEST_MARKER = 1.5
"""A character's rectangle up to this many tiles across only marks where it stands."""
_OPENERS = {folded(key) for key in ("open_when", "interaction", "automatic", "opens_for")}
_LEAST_SIDE = 1 / limits.CELLS_PER_TILE

Table = dict[str, Any]


class Entities:
    def __init__(self, survey: Survey, site: Site | None, wiring: Wiring) -> None:
        self._survey, self._wiring, self._geometry = survey, wiring, survey.geometry
        self._values = Values(survey, site, wiring)
        self._point, self._tile_size = self._values.point, survey.terms.tile_size
        self._clearance = Clearance(survey.terrain, survey.walls.patches)

    def table(self, role: Role) -> Table:
        keys = option_keys(role, self._survey.rules)
        options, props = self._split(role, keys)
        options |= self._wiring.options(role, options)
        drawn = self._box(role, keys) if role.is_box else self._character(role, keys)
        if self._survey.rules.automatic_doors and issubclass(role.cls, Door):
            kind = self._survey.terms.kinds.get(role.identity.get("kind", ""), {})
            is_plain = _OPENERS.isdisjoint(map(folded, (*options, *kind)))
            drawn |= {"automatic": True} if is_plain else {}
        for table in (drawn, options):
            if isinstance(table.get("behavior"), str):
                table["behavior"] = {"type": table["behavior"]}
        naming = {} if role.is_player else {"name": role.name, **role.identity}
        extra = {"props": props} if props else {}
        return merged({**naming, **drawn, **extra}, options)

    def _box(self, role: Role, keys: Mapping[str, str]) -> Table:
        obj = role.obj
        outline = self._geometry.outline(role.layer, obj)
        if obj.points and "route" in keys:
            route = [self._point(point) for point in outline.points]
            return {"at": route[0], "route": route}
        # No blow passes a wall, and authors like to mount their switches on one.
        if issubclass(role.cls, Lever) and self._survey.rules.heeds_all and not obj.rotation:
            outline = self._clearance.surfaced(outline)
        table: Table = {"at": self._point(outline.center())}
        if "route" in keys and (trail := _trail(role)):
            table["route"] = [table["at"], *(self._point(self._geometry.point(p)) for p in trail)]
            table |= {"loop": True} if trail.loops and "loop" in keys else {}
        if len(outline.points) == 1:
            return table
        left, top, right, bottom = outline.bounds()
        size = right - left, bottom - top
        if obj.rotation and obj.shape in ("rectangle", "tile") and not self._survey.map.isometric:
            first, second, third, _ = outline.points
            size = distance(first, second), distance(second, third)
            table["yaw"] = obj.rotation
        table["size"] = [max(side, _LEAST_SIDE) * self._tile_size for side in size]
        return table

    def _character(self, role: Role, keys: Mapping[str, str]) -> Table:
        obj, objects = role.obj, self._values.objects
        outline = self._geometry.outline(role.layer, obj)
        start = self._geometry.feet(role.layer, obj)
        left, top, right, bottom = outline.bounds()
        across = min(right - left, bottom - top)
        is_area = obj.shape in ("rectangle", "ellipse", "capsule") and across > _LARGEST_MARKER
        if is_area := is_area and not obj.feet:
            start = self._clearance.on_floor(start, across / 2)
        table: Table = {"at": self._point(self._clearance.beside_walls(start))}
        if obj.rotation and obj.shape == "point":
            table["facing"] = obj.rotation
        if "behavior" not in keys:
            return table
        movement = role.properties.get(key_like("movement", role.properties) or "")
        route = [objects[it] for it in _route_ids(role) if it in objects]
        if len(route) > 1:
            stops = [self._geometry.outline(*stop) for stop in route]
            drawn = (it.points if not it.closed else [it.center()] for it in stops)
            table["behavior"] = self._patrol_along([at for part in drawn for at in part], True)
        elif route and route[0][1].points:
            table["behavior"] = self._patrol_along(*self._geometry.outline(*route[0]))
        elif trail := _trail(role):
            points = [start, *map(self._geometry.point, trail)]
            table["behavior"] = self._patrol_along(points, trail.loops)
        elif len(obj.points) > 1:
            table["behavior"] = self._patrol_along(outline.points, outline.closed)
        elif is_area:
            table["behavior"] = {"type": "wander", "within": across / 2 * self._tile_size}
        elif isinstance(movement, str) and folded(movement) in RANDOM_MOVEMENT:
            table["behavior"] = {"type": "wander"}
        return table

    def _patrol_along(self, points: list[XY], closed: bool) -> Table:
        route = [self._point(self._clearance.beside_walls(point)) for point in points]
        return {"type": "patrol", "route": route, "loop": closed}

    def _split(self, role: Role, keys: Mapping[str, str]) -> tuple[Table, Table]:
        """Split an object's properties into the options of its type and the game's own data."""
        resolved = self._values.resolved
        options: Table = {}
        props = {name: resolved(role, name, value) for name, value in role.aside.items()}
        # Dotted names go last, so that `mind.sight` refines `mind` in whatever order they come.
        for name, value in sorted(role.properties.items(), key=lambda item: item[0].count(".")):
            head, *rest = name.split(".")
            key = keys.get(folded(head))
            is_drawn = key == "route" and (not value or _points_in(value)) and role.obj.feet
            if key is None or key == "name" or len(rest) > limits.NESTING or is_drawn:
                props[name] = resolved(role, name, value)
            elif (
                key == "to"
                and issubclass(role.cls, Exit)
                and (way := self._values.destination(role, value))
            ):
                options = way | options
            elif is_set(value):
                for inner in reversed(rest):
                    value = {inner: value}
                if rest and isinstance(options.get(key), str):
                    options[key] = {"type": options[key]}
                options = overlaid(options, {key: resolved(role, key, value, option=True)})
        return options, props


def _route_ids(role: Role) -> list[ObjectId]:
    """The objects that a character's `route` property points at."""
    values = (value for key, value in role.properties.items() if folded(key) in ROUTE_KEYS)
    return next(filter(None, map(ids_in, values)), [])


def _trail(role: Role) -> Trail | None:
    """The points of a property that is named as a route, or else that is drawn as one."""
    named = (it for key, it in role.properties.items() if folded(key) in ROUTE_KEYS)
    drawn = (it for it in role.properties.values() if isinstance(it, Trail))
    return next(filter(None, map(_points_in, (*named, *drawn))), None)


def _points_in(value: object) -> Trail:
    if isinstance(value, Trail):
        return value
    items = value if isinstance(value, list) else [value]
    return Trail(item for item in items if isinstance(item, Point))
