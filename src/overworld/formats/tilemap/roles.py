"""Decides which objects are entities, of what kind, and under which name."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from overworld.characters.npc import Npc
from overworld.characters.player import Player
from overworld.core.entity import ENTITY_TYPES, PLAYER, EntityDef, MapObject
from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.schema.merging import key_like
from overworld.core.shapes import folded
from overworld.formats.tilemap.labels import (
    all_properties,
    class_labels,
    layer_labels,
    matches,
    object_labels,
    selected,
)
from overworld.formats.tilemap.model import (
    FarReference,
    Layer,
    LayerObject,
    ObjectId,
    Properties,
    Reference,
    TileMap,
)
from overworld.formats.tilemap.rules import Terms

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


class Choice(NamedTuple):
    identity: dict[str, str]
    """The entity's `kind` or `type`. The player has neither."""
    label: str
    """The name or class that decided it."""
    by: Literal["rule", "kind", "name", "class", "tag", "layer", "spawn point"]


@dataclass
class Role:
    """An object that is to be an entity, or the player."""

    layer: Layer
    obj: LayerObject
    choice: Choice
    cls: type[EntityDef]
    name: str
    properties: Properties
    labels: list[str]
    """All that a rule for one of its properties may call it."""
    aside: Properties = field(default_factory=dict)
    """Properties that go to `props`, whatever they are called."""
    spelled: dict[str, str] = field(default_factory=dict)
    """The map's own name for each property that a rule has renamed or scaled."""

    @property
    def identity(self) -> dict[str, str]:
        return self.choice.identity

    @property
    def guessed(self) -> bool:
        """Whether it was chosen only for a name that may mean something else."""
        return self.choice.by in ("class", "spawn point")

    @property
    def is_player(self) -> bool:
        return not self.identity

    @property
    def is_box(self) -> bool:
        return issubclass(self.cls, MapObject)


class RoleFinder:
    def __init__(self, tilemap: TileMap, terms: Terms) -> None:
        self._map, self._rules, self._kinds = tilemap, terms.rules, terms.kinds
        self._kind_named = {folded(kind): kind for kind in terms.kinds}
        for wanted in terms.rules.kinds.values():
            if not (folded(wanted) in (PLAYER, *self._kind_named) or ENTITY_TYPES.find(wanted)):
                fix = suggestion(wanted, [*terms.kinds, *ENTITY_TYPES.types, PLAYER])
                cause = f"unknown kind or type {quoted(wanted)}"
                raise input_error(cause, fix, file=tilemap.path, key=f"{terms.key}.kinds")

    def role(self, layer: Layer, obj: LayerObject) -> Role | None:
        classes = class_labels(self._map, obj)
        if (choice := next(self._choices(layer, obj, classes), None)) is None:
            return None
        identity, properties = choice.identity, dict(all_properties(self._map, obj))
        labels = [*object_labels(self._map, obj), *layer_labels(layer), *identity.values()]
        key = key_like(self._rules.name_property or "name", properties)
        given = properties[key] if key and not selected(self._rules.set_aside, key, labels) else ""
        name = obj.name or next(iter(classes), "") or next(iter(identity.values()), "")
        if key and given != "" and type(given) in (str, int):
            name = str(properties.pop(key))
        cls = type_of(self._kinds[identity["kind"]] if "kind" in identity else identity)
        if not identity:
            return Role(layer, obj, choice, Player, PLAYER, properties, labels)
        return Role(layer, obj, choice, cls or Npc, name, properties, labels)

    def _choices(self, layer: Layer, obj: LayerObject, classes: list[str]) -> Iterator[Choice]:
        """The strongest first."""
        rules = self._rules.kinds
        names = [*classes, obj.name]
        for labels in (obj.tags, names):
            if (pattern := matches(rules, labels)) is not None:
                yield Choice(self._identity(rules[pattern]), pattern, "rule")
        for label in (*obj.tags, *classes):
            if folded(label) in self._kind_named:
                yield Choice(self._identity(label), label, "kind")
        yield from (Choice({}, label, "name") for label in names if folded(label) in _PLAYER_LABELS)
        for label in classes:
            # The first release passed over a class such as `marker`, which may be a game's own.
            is_ours = self._rules.heeds_all or not ENTITY_TYPES.is_later_built_in(label)
            if is_ours and ENTITY_TYPES.find(label):
                yield Choice({"type": label}, label, "class")
        if obj.shape == "text":
            return
        if (pattern := matches(rules, layer_labels(layer))) is not None:
            yield Choice(self._identity(rules[pattern]), pattern, "rule")
        for label in obj.tags:
            if folded(label) in _TYPE_OF_LAYER:
                yield Choice({"type": _TYPE_OF_LAYER[folded(label)]}, label, "tag")
        for label in (*reversed(layer.classes), *reversed(layer.path)):
            if folded(label) in _PLAYER_LABELS:
                yield Choice({}, label, "layer")
            elif type_name := _TYPE_OF_LAYER.get(folded(label)):
                kind = self._kind_named.get(folded(obj.name))
                yield Choice({"kind": kind} if kind else {"type": type_name}, label, "layer")
        if obj.shape == "point":
            yield from (
                Choice({}, it, "spawn point") for it in names if folded(it) in _START_LABELS
            )

    def _identity(self, wanted: str) -> dict[str, str]:
        if folded(wanted) == PLAYER:
            return {}
        kind = self._kind_named.get(folded(wanted))
        return {"kind": kind} if kind else {"type": wanted}


def type_of(table: Mapping[str, Any]) -> type[EntityDef] | None:
    return ENTITY_TYPES.find(str(table.get(key_like("type", table) or "type", "")))


def references_in(value: object) -> list[Reference | FarReference]:
    """The objects that a property's value points at."""
    if isinstance(value, Reference | FarReference):
        return [value] if value.id else []
    if not isinstance(value, dict | list):
        return []
    items = value.values() if isinstance(value, dict) else value
    return [found for item in items for found in references_in(item)]


def ids_in(value: object) -> list[ObjectId]:
    """Of the objects on its own map that a property's value points at."""
    return [found.id for found in references_in(value) if isinstance(found, Reference)]


def make_names_unique(roles: list[Role], referred_to: set[ObjectId]) -> None:
    """Give each object that is referred to a unique name, since references become names."""
    counts = Counter(role.name for role in roles)
    for role in roles:
        if counts[role.name] > 1 and role.obj.id in referred_to and not role.is_player:
            role.name = f"{role.name} {role.obj.id}"
