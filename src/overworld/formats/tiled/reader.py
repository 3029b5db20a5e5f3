"""A Tiled map as a level: each object is an entity, a wall, or passed over."""

import json
from collections.abc import Collection, Iterator, Mapping
from itertools import filterfalse
from pathlib import Path
from typing import Any

from overworld.core.errors import OverworldError, Problem, quoted
from overworld.core.geometry.units import Units
from overworld.core.schema.definition import table_of
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Invalid, KeyPath, folded
from overworld.formats.tiled.parser import parse
from overworld.formats.tilemap.clearance import Clearance
from overworld.formats.tilemap.entities import Entities, later_options
from overworld.formats.tilemap.geometry import Geometry
from overworld.formats.tilemap.marks import by_class, by_name, is_unheeded, layer_mark
from overworld.formats.tilemap.model import Layer, LayerObject, ObjectLayer, Tile, TileLayer
from overworld.formats.tilemap.roles import Role, RoleFinder, make_names_unique, references_in
from overworld.formats.tilemap.rules import Rules, check_rules, layer_labels, matches, object_labels
from overworld.formats.tilemap.walls import Walls
from overworld.level.draft import Draft
from overworld.objects.exits import Exit

_DRAWN_OPTIONS = ("at", "size", "route")
_MOST_NAMED = 10
_MOST_APART = 3
"""More objects of one label than this are reported together."""


def read(
    path: Path,
    rules: Rules | None = None,
    *,
    kinds: Collection[str] = (),
    tile_size: float = 1.0,
    y_up: bool = False,
    folder: Path | None = None,
) -> Draft:
    """`kinds` names the including level's kinds. As a mapping, it also gives each one's type.
    `folder` is that level's."""
    inspector = _Survey(path, rules, kinds)
    geometry = Geometry(inspector.map)
    roles = inspector.roles
    starts = [geometry.feet(role.layer, role.obj) for role in roles]
    standing = [start for role, start in zip(roles, starts, strict=True) if not role.is_box]
    walls = Walls(inspector.map, inspector.rules)
    for layer in inspector.layers:
        if isinstance(layer, TileLayer):
            walls.add_tiles(layer, standing)
        inspector.add_walls(layer, walls)
    try:
        terrain = walls.terrain(starts)
    except Invalid as error:
        problems = (Problem(cause, fix, str(path)) for _, cause, fix in error.faults)
        raise OverworldError(*problems) from None

    clearance = Clearance(terrain, walls.patches)
    for role in roles:
        if issubclass(role.cls, Exit):
            clearance.dig_out(geometry.outline(role.layer, role.obj))
    units = Units(tile_size, y_up, terrain.bottom)
    entities = Entities(
        inspector.map, inspector.rules, roles, units, clearance, folder or path.parent
    )
    cast = [role for role in roles if not role.is_player]
    tables: dict[str, Any] = {"entity": [entities.table(role) for role in cast]}
    lines: dict[KeyPath, int] = {("entity", i): role.obj.line for i, role in enumerate(cast)}
    if player := next((role for role in roles if role.is_player), None):
        tables["player"] = entities.table(player)
        lines["player",] = player.obj.line

    def locate(keys: KeyPath) -> tuple[Path | None, int | None]:
        return path, lines.get(keys[:2]) or lines.get(keys[:1])

    return Draft(tables, path, terrain, locate, inspector.notes)


def passed_over(
    path: Path, rules: Rules | None = None, *, kinds: Collection[str] = ()
) -> list[Problem]:
    """The objects that `read` skips, except those that the rules say to ignore, and the
    properties that it would act on if a rule named them."""
    inspector = _Survey(path, rules, kinds)
    walls = Walls(inspector.map, inspector.rules)
    fix = "If it should do something, give it the class of a kind or a type, or add a rule."
    problems = []
    for layer in inspector.layers:
        alike: dict[str, list[LayerObject]] = {}
        for obj in inspector.add_walls(layer, walls):
            if obj.id not in inspector.referred_to:
                label = next(iter(object_labels(inspector.map, obj)), "")
                alike.setdefault(label, []).append(obj)
        problems += [
            Problem(cause, fix, str(path), line)
            for label, objs in alike.items()
            for cause, line in _left_over(layer, label, objs)
        ]
    return [*problems, *inspector.unheeded()]


def _left_over(layer: Layer, label: str, objs: list[LayerObject]) -> list[tuple[str, int]]:
    if len(objs) <= _MOST_APART:
        return [(f"{_described(layer, obj)} is passed over", obj.line) for obj in objs]
    what = f"objects called {quoted(label)}" if label else "unnamed objects"
    cause = f"{len(objs):,} {what} in layer {quoted(layer.path[-1])} are passed over"
    return [(cause, objs[0].line)]


class _Survey:
    """A map's objects, sorted into those that have a role and the rest."""

    def __init__(self, path: Path, rules: Rules | None, kinds: Collection[str]) -> None:
        self.map = parse(path)
        self.rules = rules or Rules(file=path.name)
        check_rules(self.rules, self.map)
        self.layers = [layer for layer in self.map.layers if self._heeds(layer_labels(layer))]
        self.notes: list[Problem] = []
        types = kinds if isinstance(kinds, Mapping) else dict.fromkeys(kinds)
        finder = RoleFinder(self.map, self.rules, types)
        found = (finder.role(layer, obj) for layer in self.layers for obj in self._objects(layer))
        roles = [role for role in found if role and self._is_complete(role)]
        players = (role for role in roles if role.is_player)
        player = min(players, key=lambda role: role.guessed, default=None)
        self.roles = [role for role in roles if role is player or not role.is_player]
        self.referred_to = {to for role in self.roles for to in references_in(role.properties)}
        make_names_unique(self.roles, self.referred_to)
        self._with_role = {id(role.obj) for role in self.roles}

    def add_walls(self, layer: Layer, walls: Walls) -> list[LayerObject]:
        """Add a layer's objects that have no role as walls. Returns those that are not walls."""
        mark = layer_mark(self.rules, layer)
        rest = [obj for obj in self._objects(layer) if id(obj) not in self._with_role]
        if mark.solid and not mark.by_rule:
            self._note_mixture(layer, rest)
        return [obj for obj in rest if not walls.add_object(layer, mark, obj)]

    def _note_mixture(self, layer: Layer, objs: list[LayerObject]) -> None:
        """Where some objects of a solid layer are called walls, the others may not be meant so."""
        labels = {next(iter(object_labels(self.map, obj)), "") for obj in objs} - {""}
        ruled = (*self.rules.solid, *self.rules.not_solid, *self.rules.ground)
        walls = {label for label in labels if by_class([label]).solid}
        others = sorted(it for it in labels - walls if by_name(it).solid is None)
        if walls and (others := [it for it in others if matches(ruled, [it]) is None]):
            names = ", ".join(map(quoted, others[:_MOST_NAMED]))
            cause = f"the layer {quoted(layer.path[-1])} makes walls of {names} too"
            listed = json.dumps(others[:_MOST_NAMED], ensure_ascii=False)
            fix = f"If they are none, add the rule not_solid = {listed}; if they are, solid."
            self.notes.append(Problem(cause, fix, str(self.map.path), layer.line))

    def unheeded(self) -> Iterator[Problem]:
        tiles = [tile for tileset in self.map.tilesets for tile in tileset.tiles.values()]
        owners: list[Layer | Tile] = [*self.layers, *tiles]
        later = dict.fromkeys(name for role in self.roles for name in later_options(role))
        for owner in (*owners, *(obj for _, obj in self.map.objects)):
            later |= {
                key: None
                for key, it in owner.properties.items()
                if is_unheeded(self.rules, key, it)
            }
        for name in filterfalse(self.rules.heeds, later):
            fix = f'If it should count, add the rule properties = ["{name}"].'
            yield Problem(f"the property {quoted(name)} is passed over", fix, str(self.map.path))
        # An entity's `cost` is likely a price, so only that of tiles and layers is mentioned.
        has_cost = any(key_like("cost", owner.properties) for owner in owners)
        if has_cost and not (self.rules.cost or self.rules.cost_property):
            fix = 'If it should weigh on routes, add the rule cost_property = "cost".'
            yield Problem("the property 'cost' is passed over", fix, str(self.map.path))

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
        given = {*_DRAWN_OPTIONS, *(folded(key.partition(".")[0]) for key in role.properties)}
        required = (field.key for field in table_of(role.cls).fields if field.required)
        missing = [key for key in required if folded(key) not in given]
        if missing:
            cause = f"{_described(role.layer, role.obj)} lacks {quoted(missing[0])}"
            fix = "It is left out. Add that property, or put the object under `ignore`."
            self.notes.append(Problem(cause, fix, str(self.map.path), role.obj.line))
        return not missing


def _described(layer: Layer, obj: LayerObject) -> str:
    label = obj.name or obj.class_name
    named = f" ({quoted(label)})" if label else ""
    return f"{obj.shape} {obj.id}{named} in layer {quoted(layer.path[-1])}"
