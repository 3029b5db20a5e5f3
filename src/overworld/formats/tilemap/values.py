"""A property's value as a level would write it: names for references, and points for places."""

import os
import re
from pathlib import Path
from typing import Any

from overworld.core.errors import quoted
from overworld.core.geometry.units import XY, Units
from overworld.core.shapes import folded
from overworld.formats.tilemap.geometry import Geometry
from overworld.formats.tilemap.model import FarReference, FileName, Point, Reference
from overworld.formats.tilemap.options import is_set
from overworld.formats.tilemap.project import Site
from overworld.formats.tilemap.roles import Role
from overworld.formats.tilemap.survey import Survey
from overworld.formats.tilemap.wiring import Wiring, flag_of, is_condition
from overworld.level.references import map_path

_LOGIC = ("not", "any", "all")
"""The keys under which a condition holds more conditions."""
_COLOR_KEY, _FULL = folded("tag_color"), 255
_COLOR = re.compile("#(?P<a>{0})?(?P<r>{0})(?P<g>{0})(?P<b>{0})".format("[0-9a-fA-F]{2}"))


class Values:
    def __init__(self, survey: Survey, site: Site | None, wiring: Wiring) -> None:
        self._survey, self._site, self._wiring = survey, site, wiring
        self._geometry, self._units = survey.geometry, survey.units
        self._names = {role.obj.id: role.name for role in survey.roles}
        self.objects = {obj.id: (layer, obj) for layer, obj in survey.map.objects if obj.id}

    def point(self, point: XY) -> list[float]:
        return list(self._units.from_tiles(*point))

    def resolved(self, role: Role, key: str, value: Any, *, option: bool = False) -> Any:
        """For an option, unset members are dropped."""
        if isinstance(value, dict):
            return {
                name: self.resolved(role, key if name in _LOGIC else name, item, option=option)
                for name, item in value.items()
                if not option or is_set(item)
            }
        if isinstance(value, list):
            items = (item for item in value if not option or item is not None)
            return [self.resolved(role, key, item, option=option) for item in items]
        if isinstance(value, FileName):
            return self._from_level(value) if option and value else str(value)
        if isinstance(value, Point):
            return self.point(self._geometry.point(value))
        if isinstance(value, Reference):
            return self._referred(role, key, value, option=option)
        if isinstance(value, FarReference):
            return self._far(role, key, value, option=option)
        if option and folded(key) == _COLOR_KEY and (color := _COLOR.fullmatch(str(value))):
            return [int(part or "ff", 16) / _FULL for part in color.group("r", "g", "b", "a")]
        return value

    def destination(self, role: Role, value: Any) -> dict[str, Any]:
        """The options of an exit whose `to` is an object or a level of its own project."""
        if (site := self._site) is None:
            return {}
        if isinstance(value, Reference) and value.id in self.objects:
            at = self._geometry.feet(*self.objects[value.id])
            return {"to": site.address(site.name), "arrive": self.point(at)}
        if isinstance(value, FarReference):
            tilemap, layer, obj = self._wiring.far_object(value, role)
            units = Units(self._units.tile_size, self._units.y_up, tilemap.size[1])
            arrive = list(units.from_tiles(*Geometry(tilemap).feet(layer, obj)))
            return {"to": site.address(value.level), "arrive": arrive}
        if not isinstance(value, str):
            return {}
        folders = self._survey.terms.folder, self._survey.map.path.parent
        files = (os.path.realpath(map_path(it, value.replace("\0", ""))) for it in folders)
        level = next(filter(None, map(site.project.members.get, files)), None)
        level = level or site.project.find(value)
        return {"to": site.address(level)} if level else {}

    def _referred(self, role: Role, key: str, value: Reference, *, option: bool) -> Any:
        if value.id and value.id in self._names:
            name = self._names[value.id]
            return {"on": name} if option and is_condition(key) else name
        if not option:
            return value.id or None
        if value.id not in self.objects:
            raise self._survey.error_in(
                role,
                f"{quoted(key)} points at object {value.id}, which is not in the map",
                "Pick the object again in the editor.",
            )
        layer, obj = self.objects[value.id]
        outline = self._geometry.outline(layer, obj)
        if obj.points:
            return [self.point(point) for point in outline.points]
        return self.point(outline.center())

    def _far(self, role: Role, key: str, value: FarReference, *, option: bool) -> Any:
        assert self._site
        if not option:
            return {"map": self._site.address(value.level), "iid": value.id}
        if not is_condition(key):
            raise self._survey.error_in(
                role,
                f"{quoted(key)} points at an entity in another level, {quoted(value.level)}",
                "Only a condition, such as open_when, or an exit's `to` can.",
            )
        return flag_of(value.level, self._wiring.far_object(value, role)[2])

    def _from_level(self, name: FileName) -> str:
        """The first release took every path to be from the level, so one that is stays so."""
        folder = self._survey.terms.folder
        if os.path.isfile(map_path(folder, name)):  # noqa: PTH113 - never raises
            return str(name)
        return Path(os.path.relpath(map_path(name.folder, name), folder)).as_posix()
