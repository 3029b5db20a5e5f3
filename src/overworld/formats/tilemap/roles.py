"""Decides which objects are entities, of what kind, and under which name."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from overworld.characters.npc import Npc
from overworld.characters.player import Player
from overworld.core.entity import ENTITY_TYPES, PLAYER, EntityDef, MapObject
from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.schema.merging import key_like
from overworld.core.shapes import folded
from overworld.formats.tilemap.model import Layer, LayerObject, Properties, Reference, TileMap
from overworld.formats.tilemap.rules import (
    Rules,
    all_properties,
    class_labels,
    layer_labels,
    matches,
    object_labels,
)

_PLAYER_LABELS = (PLAYER, "playerstart", "playerspawn", "playerspawnpoint", "hero")
_START_LABELS = ("spawnpoint",)
"""These may be anyone's, so they are the player's only if nothing else is."""
_TYPE_OF_LAYER = {
    "characters": "npc",
    "npc": "npc",
    "npcs": "npc",
    "enemy": "enemy",
    "enemies": "enemy",
    "monsters": "enemy",
}


@dataclass
class Role:
    """An object that is to be an entity, or the player."""

    layer: Layer
    obj: LayerObject
    identity: dict[str, str]
    """The entity's `kind` or `type`. The player has neither."""
    cls: type[EntityDef]
    name: str
    properties: Properties
    guessed: bool
    """Whether the type was chosen only because the object's class has the same name."""

    @property
    def is_player(self) -> bool:
        return not self.identity

    @property
    def is_box(self) -> bool:
        return issubclass(self.cls, MapObject)


class RoleFinder:
    def __init__(self, tilemap: TileMap, rules: Rules, kinds: Mapping[str, str | None]) -> None:
        self._map = tilemap
        self._rules = rules
        self._kinds = kinds
        self._kind_named = {folded(kind): kind for kind in kinds}
        for wanted in rules.kinds.values():
            if self._identity(wanted) is None:
                fix = suggestion(wanted, [*kinds, *ENTITY_TYPES.types, PLAYER])
                cause = f"unknown kind or type {quoted(wanted)}"
                raise input_error(cause, fix, file=tilemap.path, key="tiled.kinds")

    def role(self, layer: Layer, obj: LayerObject) -> Role | None:
        classes = class_labels(self._map, obj)
        identity, guessed = self._chosen(layer, obj, classes)
        if identity is None:
            return None
        type_name = self._kinds[identity["kind"]] if "kind" in identity else identity.get("type")
        properties = dict(all_properties(self._map, obj))
        key = key_like(self._rules.name_property or "name", properties)
        given = properties[key] if key else None
        name = obj.name or next(iter(classes), "") or next(iter(identity.values()), "")
        if key and given != "" and type(given) in (str, int):
            name = str(properties.pop(key))
        cls = (ENTITY_TYPES.find(type_name or "") or Npc) if identity else Player
        return Role(layer, obj, identity, cls, name if identity else PLAYER, properties, guessed)

    def _chosen(
        self, layer: Layer, obj: LayerObject, classes: list[str]
    ) -> tuple[dict[str, str] | None, bool]:
        rules = self._rules.kinds
        labels = object_labels(self._map, obj)
        if (pattern := matches(rules, labels)) is not None:
            return self._identity(rules[pattern]), False
        if kind := next((label for label in classes if folded(label) in self._kind_named), ""):
            return self._identity(kind), False
        if any(folded(label) in _PLAYER_LABELS for label in labels):
            return {}, False
        # The first release passed over a class such as `marker`, which may be a game's own.
        known = (label for label in classes if not ENTITY_TYPES.is_later_built_in(label))
        if type_name := next(filter(ENTITY_TYPES.find, known), None):
            return {"type": type_name}, True
        if obj.shape == "text":
            return None, False
        if (pattern := matches(rules, layer_labels(layer))) is not None:
            return self._identity(rules[pattern]), False
        for label in map(folded, (*reversed(layer.classes), *reversed(layer.path))):
            if label in _PLAYER_LABELS:
                return {}, False
            if label in _TYPE_OF_LAYER:
                kind = self._kind_named.get(folded(obj.name), "")
                return {"kind": kind} if kind else {"type": _TYPE_OF_LAYER[label]}, False
        if obj.shape == "point" and any(folded(label) in _START_LABELS for label in labels):
            return {}, True
        return None, False

    def _identity(self, wanted: str) -> dict[str, str] | None:
        if folded(wanted) == PLAYER:
            return {}
        if kind := self._kind_named.get(folded(wanted)):
            return {"kind": kind}
        return {"type": wanted} if ENTITY_TYPES.find(wanted) else None


def references_in(value: object) -> list[int]:
    """The ids of the objects that a property's value points at."""
    if isinstance(value, Reference):
        return [value.id] if value.id else []
    if not isinstance(value, dict | list):
        return []
    items = value.values() if isinstance(value, dict) else value
    return [found for item in items for found in references_in(item)]


def make_names_unique(roles: list[Role], referred_to: set[int]) -> None:
    """Give each object that is referred to a unique name, since references become names."""
    counts = Counter(role.name for role in roles)
    for role in roles:
        if counts[role.name] > 1 and role.obj.id in referred_to and not role.is_player:
            role.name = f"{role.name} {role.obj.id}"
