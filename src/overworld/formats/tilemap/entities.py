"""Objects as the tables of a native level."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from overworld.core import limits
from overworld.core.errors import input_error, quoted
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import XY, Units
from overworld.core.schema.definition import Definition, table_of
from overworld.core.schema.merging import key_like, merged
from overworld.core.shapes import folded
from overworld.formats.tiled.properties import overlaid
from overworld.formats.tilemap.clearance import Clearance
from overworld.formats.tilemap.geometry import Geometry
from overworld.formats.tilemap.model import FileName, Reference, TileMap
from overworld.formats.tilemap.roles import Role, references_in
from overworld.formats.tilemap.rules import Rules
from overworld.level.editions.format1 import later_keys
from overworld.level.references import map_path

_ROUTE_KEYS = ("route", "path", "patrol")
_LARGEST_MARKER = 1.5
"""A character's rectangle up to this many tiles across only marks where it stands."""
_LEAST_SIDE = 1 / limits.CELLS_PER_TILE
_LOGIC = ("not", "any", "all")
"""The keys under which a condition holds more conditions."""
_RANDOM_MOVEMENT = ("random", "wander")
_COLOR_KEY, _FULL = folded("tag_color"), 255
_COLOR = re.compile("#(?P<a>{0})?(?P<r>{0})(?P<g>{0})(?P<b>{0})".format("[0-9a-fA-F]{2}"))

Table = dict[str, Any]


class Entities:
    def __init__(
        self,
        tilemap: TileMap,
        rules: Rules,
        roles: list[Role],
        units: Units,
        clearance: Clearance,
        folder: Path,
    ) -> None:
        """`folder` is the level's, from which its options name files."""
        self._folder = folder
        self._map = tilemap
        self._rules = rules
        self._geometry = Geometry(tilemap)
        self._units = units
        self._clearance = clearance
        self._names = {role.obj.id: role.name for role in roles}
        self._objects = {obj.id: (layer, obj) for layer, obj in tilemap.objects if obj.id}

    def table(self, role: Role) -> Table:
        keys = _option_keys(role.cls)
        if heeded := [name for name in later_options(role) if self._rules.heeds(name)]:
            keys = keys | {folded(name): _all_keys(role.cls)[folded(name)] for name in heeded}
        options, props = self._split(role, keys)
        drawn = self._box(role, keys) if role.is_box else self._character(role, keys, props)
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
        table: Table = {"at": self._point(outline.center())}
        if len(outline.points) == 1:
            return table
        left, top, right, bottom = outline.bounds()
        size = right - left, bottom - top
        if obj.rotation and obj.shape in ("rectangle", "tile") and not self._map.isometric:
            first, second, third, _ = outline.points
            size = distance(first, second), distance(second, third)
            table["yaw"] = obj.rotation
        table["size"] = [max(side, _LEAST_SIDE) * self._units.tile_size for side in size]
        return table

    def _character(self, role: Role, keys: Mapping[str, str], props: Table) -> Table:
        obj = role.obj
        outline = self._geometry.outline(role.layer, obj)
        start = self._geometry.feet(role.layer, obj)
        left, top, right, bottom = outline.bounds()
        across = min(right - left, bottom - top)
        is_area = obj.shape in ("rectangle", "ellipse", "capsule") and across > _LARGEST_MARKER
        if is_area:
            start = self._clearance.on_floor(start, across / 2)
        table: Table = {"at": self._point(self._clearance.beside_walls(start))}
        if obj.rotation and obj.shape == "point":
            table["facing"] = obj.rotation
        if "behavior" not in keys:
            return table
        movement = props.get(key_like("movement", props) or "")
        route = [self._objects[it] for it in _route_ids(role) if it in self._objects]
        if len(route) > 1:
            stops = [self._geometry.outline(*stop) for stop in route]
            drawn = (it.points if not it.closed else [it.center()] for it in stops)
            table["behavior"] = self._patrol_along([at for part in drawn for at in part], True)
        elif route and route[0][1].points:
            table["behavior"] = self._patrol_along(*self._geometry.outline(*route[0]))
        elif len(obj.points) > 1:
            table["behavior"] = self._patrol_along(outline.points, outline.closed)
        elif is_area:
            table["behavior"] = {"type": "wander", "within": across / 2 * self._units.tile_size}
        elif isinstance(movement, str) and folded(movement) in _RANDOM_MOVEMENT:
            table["behavior"] = {"type": "wander"}
        return table

    def _patrol_along(self, points: list[XY], closed: bool) -> Table:
        route = [self._point(self._clearance.beside_walls(point)) for point in points]
        return {"type": "patrol", "route": route, "loop": closed}

    def _split(self, role: Role, keys: Mapping[str, str]) -> tuple[Table, Table]:
        """Split an object's properties into the options of its type and the game's own data."""
        options: Table = {}
        props: Table = {}
        # Dotted names go last, so that `mind.sight` refines `mind` in whatever order they come.
        for name, value in sorted(role.properties.items(), key=lambda item: item[0].count(".")):
            head, *rest = name.split(".")
            key = keys.get(folded(head))
            if key is None or key == "name" or len(rest) > limits.NESTING:
                props[name] = self._resolved(role, name, value)
            elif _is_set(value):
                for inner in reversed(rest):
                    value = {inner: value}
                if rest and isinstance(options.get(key), str):
                    options[key] = {"type": options[key]}
                options = overlaid(options, {key: self._resolved(role, key, value, option=True)})
        return options, props

    def _resolved(self, role: Role, key: str, value: Any, *, option: bool = False) -> Any:
        """A property's value with references resolved. For an option, unset members are dropped."""
        if isinstance(value, dict):
            return {
                name: self._resolved(role, key if name in _LOGIC else name, item, option=option)
                for name, item in value.items()
                if not option or _is_set(item)
            }
        if isinstance(value, list):
            return [self._resolved(role, key, item, option=option) for item in value]
        if isinstance(value, FileName):
            return self._from_level(value) if option and value else str(value)
        if option and folded(key) == _COLOR_KEY and (color := _COLOR.fullmatch(str(value))):
            return [int(part or "ff", 16) / _FULL for part in color.group("r", "g", "b", "a")]
        if not isinstance(value, Reference):
            return value
        if value.id and value.id in self._names:
            name = self._names[value.id]
            return {"on": name} if option and folded(key).endswith("when") else name
        if not option:
            return value.id or None
        if value.id not in self._objects:
            raise input_error(
                f"{quoted(key)} points at object {value.id}, which is not in the map",
                "Pick the object again in Tiled.",
                file=self._map.path,
                line=role.obj.line,
                entity=role.name,
            )
        layer, obj = self._objects[value.id]
        outline = self._geometry.outline(layer, obj)
        if obj.points:
            return [self._point(point) for point in outline.points]
        return self._point(outline.center())

    def _from_level(self, name: FileName) -> str:
        """The first release took every path to be from the level, so one that is stays so."""
        if os.path.isfile(map_path(self._folder, name)):  # noqa: PTH113 - never raises
            return str(name)
        return Path(os.path.relpath(map_path(name.folder, name), self._folder)).as_posix()

    def _point(self, point: XY) -> list[float]:
        return list(self._units.from_tiles(*point))


def _route_ids(role: Role) -> list[int]:
    """The objects that a character's `route` property points at."""
    values = (value for key, value in role.properties.items() if folded(key) in _ROUTE_KEYS)
    return next(filter(None, map(references_in, values)), [])


@cache
def _option_keys(cls: type[Definition]) -> dict[str, str]:
    """A type's options, by their folded spelling. A map may already have a property of its own
    with the name of a later option, and that stays the game's."""
    return {name: key for name, key in _all_keys(cls).items() if name not in later_keys(cls)}


@cache
def _all_keys(cls: type[Definition]) -> dict[str, str]:
    return {folded(field.key): field.key for field in table_of(cls).fields}


def later_options(role: Role) -> Iterator[str]:
    """The properties of an object that would set an option, if a rule named them."""
    for name, value in role.properties.items():
        head = name.partition(".")[0]
        wanders = folded(head) == "movement" and folded(str(value)) in _RANDOM_MOVEMENT
        is_later = folded(head) in _all_keys(role.cls) and folded(head) not in _option_keys(
            role.cls
        )
        if is_later and _is_set(value) and not wanders:
            yield head


def _is_set(value: object) -> bool:
    """Whether a value is set. Tiled cannot leave a value out, only leave it empty."""
    return value not in ("", Reference(0), None)
