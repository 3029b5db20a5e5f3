"""The classes and enums that Tiled's Custom Types Editor imports.

A map stores only the members that its author set. So a member's default is there to be seen, and
one that Tiled could not show truly, such as "no leash", is empty text.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from overworld.characters.character import Character
from overworld.characters.player import Player
from overworld.core.entity import ENTITY_TYPES, PLAYER, STEPS, EntityDef, MapObject
from overworld.core.geometry.ground import KINDS
from overworld.core.geometry.units import Units
from overworld.core.schema.definition import Definition
from overworld.core.schema.merging import key_like
from overworld.core.schema.registry import Registry
from overworld.core.shapes import Invalid, Reading
from overworld.describe.catalog import Catalog, Option, kinds_of, names_in, options_of, shorthand_of
from overworld.describe.values import ENTITY_NAME, Value
from overworld.level.level import Level

Json = dict[str, Any]

_DRAWN = ("name", "at", "size", "yaw")
"""Options that are an object's own name and shape."""
_COLORS = {"player": "#ff2f9e44", "npc": "#ff1c7ed6", "enemy": "#ffe03131", "object": "#fff08c00"}
_GRAY = "#ffa0a0a4"
_TYPED = {"bool": "bool", "int": "int", "number": "float", "duration": "float"}
_AS_TEXT = ("int", "number", "duration", "direction", "text", "condition")


def tiled_types(level: Level | None = None) -> list[Json]:
    """A class for each entity type, and for each of a level's kinds."""
    writer = _Writer(level.written_in if level else Units())
    kinds = kinds_of(level)
    writer.wall()
    writer.entity(PLAYER, Player, {})
    for name, cls in ENTITY_TYPES.types.items():
        writer.entity(ENTITY_TYPES.unmistakable(name), cls, {})
    for name, kind in kinds.items():
        writer.entity(name, kind.type, kind.table)
    return [{"id": number, **each} for number, each in enumerate(writer.types.values(), 1)]


class _Writer:
    def __init__(self, units: Units) -> None:
        self.types: dict[str, Json] = {}
        """The types so far. Each comes after the types that it uses."""
        self._catalog = Catalog()
        self._reading = Reading(units, units)
        self._open: set[str] = set()

    def wall(self) -> None:
        ground = {"name": "ground", **self._enum("ground", KINDS), "value": "wall"}
        self._class("wall", [ground], ["layer", "object", "tile"], _GRAY)

    def entity(self, name: str, cls: type[EntityDef], given: Mapping[str, Any]) -> None:
        options = [option for option in options_of(cls) if option.key not in _DRAWN]
        members = self._members(options, given, top=True)
        if issubclass(cls, Character):
            members.append({"name": "route", "type": "object", "value": 0})
        self._class(name, members, ["object", "tile"], _COLORS[cls.body_class])

    def _members(
        self, options: Iterable[Option], given: Mapping[str, Any], *, top: bool = False
    ) -> list[Json]:
        members = []
        for option in options:
            shown = given.get(key_like(option.key, given) or "", option.written_default)
            if member := self._plain(option, shown) or self._member(option, option.value, top):
                members.append({"name": option.key, **self._showing(member, shown)})
        return members

    def _plain(self, option: Option, shown: Any) -> Json | None:
        """A checkbox or a number, where there is always a value to show."""
        if option.value.form not in _TYPED:
            return None
        try:
            value = option.shape.read(shown, self._reading)
        except Invalid:
            return None
        return None if value is None else {"type": _TYPED[option.value.form], "value": value}

    def _member(self, option: Option, value: Value, top: bool) -> Json | None:
        """A member with no value. A JSON map loses object references inside a class, so none go
        there."""
        wired = value.form == "condition" and issubclass(option.owner, MapObject)
        if top and (wired or value.form == "point" or value.noun == ENTITY_NAME.noun):
            return {"type": "object", "value": 0}
        if value.form in _AS_TEXT or value.family is STEPS:
            return {"type": "string", "value": ""}
        if value.form == "bool":
            return self._enum("truth", ("", "true", "false"))
        if value.form == "choice":
            name = f"{self._catalog.title(option.owner)}.{option.key}"
            return self._enum(name, ("", *value.choices))
        if value.family:
            return self._family(value.family)
        if value.table:
            bare = shorthand_of(value.table)
            if bare and (bare.value.form in ("point", "offset") or option.value.form == "list"):
                return self._member(bare, bare.value, top)
            return self._table(value.table)
        if value.form in ("pair", "list", "either"):
            return self._member(option, value.items[0], top)
        return None

    def _table(self, cls: type[Definition]) -> Json | None:
        return self._nested(self._catalog.title(cls), [], options_of(cls))

    def _family(self, family: Registry[Any]) -> Json | None:
        """One class for a whole family: `type` from a menu, and the options of all its types."""
        names = [name for own in family.types for name in names_in(family, own)]
        if not names:
            return None
        choice = {"name": "type", **self._enum(f"{family.noun}.type", ("", *names))}
        options = {
            option.key: option._replace(required=True)
            for cls in reversed(family.types.values())
            for option in options_of(cls)
        }
        return self._nested(family.noun, [choice], options.values())

    def _nested(self, title: str, first: list[Json], options: Iterable[Option]) -> Json | None:
        name = f"overworld.{title}"
        if name in self._open:
            return None  # Tiled has no class that holds itself.
        if name not in self.types:
            self._open.add(name)
            members = [*first, *self._members(options, {})]
            self._open.remove(name)
            self._class(name, members, ["property"], _GRAY)
        return {"type": "class", "propertyType": name, "value": {}}

    def _showing(self, member: Json, shown: Any) -> Json:
        """The member with a kind's value or a default in it, if that fits."""
        if member["type"] == "string" and not isinstance(shown, bool):
            if isinstance(shown, str | int | float):
                return {**member, "value": shown if isinstance(shown, str) else f"{shown:g}"}
        elif member["type"] == "class" and isinstance(shown, str | Mapping):
            table = {"type": shown} if isinstance(shown, str) else shown
            inner = self.types[member["propertyType"]]["members"]
            values = {
                each["name"]: self._inner_value(each, table[key])
                for each in inner
                if (key := key_like(each["name"], table))
            }
            return {**member, "value": values}
        return member

    def _inner_value(self, member: Json, shown: Any) -> Any:
        if member["type"] in _TYPED.values() and isinstance(shown, int | float):
            return shown
        return self._showing(member, str(shown).lower() if type(shown) is bool else shown)["value"]

    def _enum(self, title: str, values: Iterable[str]) -> Json:
        name = f"overworld.{title}"
        self.types[name] = {
            "name": name,
            "type": "enum",
            "storageType": "string",
            "values": list(values),
            "valuesAsFlags": False,
        }
        return {"type": "string", "propertyType": name, "value": ""}

    def _class(self, name: str, members: list[Json], use_as: list[str], color: str) -> None:
        self.types.pop(name, None)
        self.types[name] = {
            "name": name,
            "type": "class",
            "color": color,
            "drawFill": True,
            "useAs": use_as,
            "members": sorted(members, key=lambda member: member["name"]),
        }
