"""Sorts a map's objects into entities, walls and what is passed over."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import msgspec

from overworld.core.errors import OverworldError, Problem, input_error, quoted
from overworld.core.geometry.terrain import Terrain
from overworld.core.geometry.units import Units
from overworld.core.schema.definition import table_of
from overworld.core.shapes import Invalid, folded
from overworld.formats.tilemap.clearance import Clearance
from overworld.formats.tilemap.defaults import without_defaults
from overworld.formats.tilemap.geometry import Geometry
from overworld.formats.tilemap.labels import layer_labels, matches, object_labels
from overworld.formats.tilemap.marks import layer_mark
from overworld.formats.tilemap.model import Layer, LayerObject, ObjectLayer, TileLayer, TileMap
from overworld.formats.tilemap.options import rewrite
from overworld.formats.tilemap.roles import Role, RoleFinder
from overworld.formats.tilemap.rules import EVERY, Terms
from overworld.formats.tilemap.walls import Walls
from overworld.level.settings import OPEN_FORMAT
from overworld.objects.exits import Exit

_DRAWN_OPTIONS = ("at", "size", "route")


class Survey:
    def __init__(self, tilemap: TileMap, terms: Terms) -> None:
        self.map, self.geometry = tilemap, Geometry(tilemap)
        self.terms = _opened(terms) if max(terms.format, tilemap.format) >= OPEN_FORMAT else terms
        self.rules = self.terms.rules
        self.layers = [layer for layer in tilemap.layers if self._heeds(layer_labels(layer))]
        self.incomplete: list[tuple[Role, str]] = []
        """What would be an entity, but for a required option."""
        roles = list(filter(self._is_complete, self._found()))
        players = [role for role in roles if role.is_player]
        self.player = min(players, key=lambda role: role.guessed, default=None)
        self.roles = [role for role in roles if role is self.player or not role.is_player]
        self._with_role = {id(role.obj) for role in self.roles}
        self._left_over: list[tuple[Layer, LayerObject]] = []

    def is_entity(self, obj: LayerObject) -> bool:
        return id(obj) in self._with_role

    def without_role(self, layer: Layer) -> list[LayerObject]:
        return [obj for obj in self._objects(layer) if not self.is_entity(obj)]

    def error_in(self, role: Role, cause: str, fix: str) -> OverworldError:
        return input_error(cause, fix, file=self.map.path, line=role.obj.line, entity=role.name)

    @cached_property
    def walls(self) -> Walls:
        standing = [self.geometry.feet(it.layer, it.obj) for it in self.roles if not it.is_box]
        walls = Walls(self.map, self.rules)
        for layer in self.layers:
            if isinstance(layer, TileLayer):
                walls.add_tiles(layer, standing)
            mark = layer_mark(self.rules, layer)
            rest = (
                obj for obj in self.without_role(layer) if not walls.add_object(layer, mark, obj)
            )
            self._left_over += ((layer, obj) for obj in rest)
        return walls

    @property
    def left_over(self) -> list[tuple[Layer, LayerObject]]:
        """The objects that are neither entities nor ground, and that no rule ignores."""
        return self._left_over if self.walls else []

    @cached_property
    def terrain(self) -> Terrain:
        try:
            terrain = self.walls.terrain(
                [self.geometry.feet(it.layer, it.obj) for it in self.roles]
            )
        except Invalid as error:
            problems = (Problem(cause, fix, str(self.map.path)) for _, cause, fix in error.faults)
            raise OverworldError(*problems) from None
        clearance = Clearance(terrain, self.walls.patches)
        for role in self.roles:
            if issubclass(role.cls, Exit):
                clearance.dig_out(self.geometry.outline(role.layer, role.obj))
        return terrain

    @property
    def units(self) -> Units:
        return Units(self.terms.tile_size, self.terms.y_up, self.terrain.bottom)

    def _found(self) -> Iterable[Role]:
        finder, terms = RoleFinder(self.map, self.terms), self.terms
        for layer in self.layers:
            for role in filter(None, (finder.role(layer, obj) for obj in self._objects(layer))):
                kind = terms.kinds.get(role.identity.get("kind", ""), {})
                role.properties = without_defaults(role.properties, role.cls, kind, terms.tile_size)
                # An isometric map's objects are measured in tile heights.
                side = self.map.tile_size[1 if self.map.isometric else 0]
                rewrite(role, self.rules, terms.tile_size / side)
                yield role

    def _objects(self, layer: Layer) -> list[LayerObject]:
        objs = layer.objects if isinstance(layer, ObjectLayer) else ()
        if not self.rules.ignore:
            return list(objs)
        return [obj for obj in objs if self._heeds(object_labels(self.map, obj))]

    def _heeds(self, labels: list[str]) -> bool:
        return matches(self.rules.ignore, labels) is None

    def _is_complete(self, role: Role) -> bool:
        """Whether the object has its type's required options. Another game's `exit` may not, and
        should not stop the map from loading."""
        if not role.guessed:
            return True
        keys = (key for key, value in role.properties.items() if value is not None)
        given = {*_DRAWN_OPTIONS, *(folded(key.partition(".")[0]) for key in keys)}
        required = (field.key for field in table_of(role.cls).fields if field.required)
        if missing := next((key for key in required if folded(key) not in given), None):
            self.incomplete.append((role, missing))
        return missing is None


def described(layer: Layer, obj: LayerObject) -> str:
    """An object, as a message names it."""
    label, place = obj.name or obj.class_name, f"in layer {quoted(layer.path[-1])}"
    if isinstance(obj.id, str):
        return f"the {quoted(obj.class_name)} at {obj.position[0]:g}, {obj.position[1]:g} {place}"
    return f"{obj.shape} {obj.id}{f' ({quoted(label)})' if label else ''} {place}"


def _opened(terms: Terms) -> Terms:
    """Format 2 stands for the rules that give every name the engine's meaning."""
    rules = terms.rules
    is_cost_free = rules.cost_property is None and "cost" not in map(folded, rules.set_aside)
    rules = msgspec.structs.replace(
        rules,
        properties=(*rules.properties, EVERY),
        cost_property="cost" if is_cost_free else rules.cost_property,
    )
    return replace(terms, rules=rules)
