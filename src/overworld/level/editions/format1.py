"""Works out the checksums of format 1 from today's definitions.

Those covered every field in order, defaults and class names too. So each definition is first put
back as release 0.1.0 had it, by the frozen layout.
"""

import inspect
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec

from overworld.characters.player import Player
from overworld.core import shapes
from overworld.core.entity import (
    BEHAVIORS,
    ENTITY_TYPES,
    INTERACTIONS,
    STEPS,
    Behavior,
    EntityDef,
    Interaction,
    MapObject,
    Step,
)
from overworld.core.entity.death import DEATHS
from overworld.core.geometry.units import Tiles
from overworld.core.origin import is_built_in
from overworld.core.schema.definition import Definition, Field, Table, table_of
from overworld.core.schema.merging import merged
from overworld.core.schema.registry import Registry
from overworld.core.shapes import Invalid, Reading, folded
from overworld.core.vocabulary.conditions import CONDITION
from overworld.level.editions.layout1 import LAYOUTS, PLAYER_FIELDS, Of
from overworld.level.editions.written import (
    CONDITION_NODES,
    entries_written,
    items_written,
    keys_written,
)

_FAMILIES: dict[str, Registry[Any]] = {
    "entity": ENTITY_TYPES,
    "behavior": BEHAVIORS,
    "interaction": INTERACTIONS,
    "step": STEPS,
    "death": DEATHS,
}
_BASES: dict[type, str] = {
    Definition: "Definition",
    EntityDef: "EntityDef",
    MapObject: "MapObject",
    Behavior: "Behavior",
    Interaction: "Interaction",
    Step: "Step",
}
"""What a game derives its own types from, and the layout of each."""
_ENCODER = msgspec.msgpack.Encoder(enc_hook=lambda value: type(value).__name__)


class Released(dict[str, Any]):
    """A definition or a condition, which encodes and prints as it did in the release."""

    def __init__(self, class_name: str, fields: Mapping[str, Any], today: Any = None) -> None:
        super().__init__(fields)
        self.class_name = class_name
        self.today = today

    def __repr__(self) -> str:
        return f"{self.class_name}({', '.join(f'{k}={v!r}' for k, v in self._shown())})"

    def _shown(self) -> Iterator[tuple[str, Any]]:
        return iter(self.items())


class _Node(Released):
    """A condition, which was encoded with its class name as a tag."""

    def __init__(self, class_name: str, **fields: Any) -> None:
        super().__init__(class_name, {"type": class_name, **fields})

    def _shown(self) -> Iterator[tuple[str, Any]]:
        return (item for item in self.items() if item[0] != "type")


def start_checksum(definition: EntityDef) -> int:
    start = (definition.at, definition.z, _class_name(type(definition)))
    return zlib.crc32(msgspec.msgpack.encode(start))


def options_checksum(entity: Released) -> int:
    return zlib.crc32(_ENCODER.encode({**entity, "props": {}, "talk": ()}))


@cache
def later_keys(cls: type[Definition]) -> frozenset[str]:
    """The folded keys of the options that the engine has given a type since the release."""
    known = (*_defaults(_layouts()[_known_base(cls)]), *_own_fields(cls))
    if cls is Player:
        known = (*_defaults("Walker"), *PLAYER_FIELDS)
    return frozenset(_fields(cls).keys() - set(map(folded, known)))


def released(value: Any, source: Any, reading: Reading) -> Any:
    """A value as the release read it from `source`. `reading` is in the world's units."""
    if isinstance(value, Definition):
        return _table(value, source, reading)
    if type(value) in (tuple, list):
        return type(value)(released(*item, reading) for item in items_written(value, source))
    if type(value) is dict:
        return {key: released(v, own, reading) for key, v, own in entries_written(value, source)}
    return _condition(CONDITION.write(value)) if isinstance(value, CONDITION_NODES) else value


def _table(definition: Definition, source: Any, reading: Reading) -> Released:
    cls = type(definition)
    written = _with_preset(definition, keys_written(definition, source))
    fields, own = _fields(cls), _own_fields(cls)
    table = Released(_class_name(cls), {}, definition)
    for name, default in (_defaults(_layouts()[_known_base(cls)]) | dict.fromkeys(own)).items():
        key = folded(name)
        field = fields.get(key)
        value = field and getattr(definition, field.name)
        if field and (name in own or key in written or not _is_default(value, field, reading)):
            table[name] = released(value, written.get(key), reading)
        else:
            table[name] = _thawed(default, reading)
    return table


def _with_preset(definition: Definition, written: dict[str, Any]) -> dict[str, Any]:
    family, name = definition.shape(), folded(str(written.get("type")))
    if not isinstance(family, Registry) or name not in family.presets:
        return written
    if name == folded(family.name_of(definition)):
        return written
    return keys_written(definition, merged(family.presets[name].options, written))


def _is_default(value: Any, field: Field, reading: Reading) -> bool:
    """Not all that the author left out is a default: a type may work a field out from others."""
    if field.required or field.default is None:
        return value is None
    if value is field.default:
        return True
    with suppress(Invalid):  # A default need not be one that an author could write.
        return bool(value == field.shape.read(field.default, reading))
    return False


def _thawed(default: Any, reading: Reading) -> Any:
    if isinstance(default, Tiles):
        return reading.length(default)
    if isinstance(default, tuple):
        return tuple(_thawed(item, reading) for item in default)
    if not isinstance(default, Of):
        return default
    if default.class_name not in LAYOUTS:
        return _Node(default.class_name, parts=())
    fields = _defaults(default.class_name) | default.values
    return Released(default.class_name, {k: _thawed(v, reading) for k, v in fields.items()})


def _condition(written: Any) -> _Node:
    match written:
        case [*parts]:
            return _Node("AllOf", parts=tuple(map(_condition, parts)))
        case {"any": parts}:
            return _Node("AnyOf", parts=tuple(map(_condition, parts)))
        case {"not": part}:
            return _Node("Not", part=_condition(part))
        case {"on": name}:
            return _Node("Is", fact=("on", name), at_least=1)
        case {"has": name}:
            return _Node("Is", fact=("has", name), at_least=written.get("count", 1))
    return _Node("Is", fact=("flag", written), at_least=1)


@cache
def _defaults(class_name: str) -> dict[str, Any]:
    """All the fields of a class of the release, in order."""
    layout = LAYOUTS.get(class_name)
    return _defaults(layout.base) | layout.defaults if layout else {}


@cache
def _layouts() -> dict[type, str]:
    """Which class of the release each of today's stands for."""
    found = {_class_at(layout.place): name for name, layout in LAYOUTS.items() if layout.place}
    return found | _BASES


def _class_at(place: str) -> type:
    family, name, *keys = place.split("/")
    cls: Any = _FAMILIES[family].find(name)
    for key in keys:
        shape = _fields(cls)[folded(key)].shape
        while isinstance(shape, shapes.Nullable | shapes.ListOf | shapes.TableOf):
            shape = shape.item
        assert isinstance(shape, Table)
        cls = shape.cls
    found: type = cls
    return found


@cache
def _fields(cls: type[Definition]) -> dict[str, Field]:
    return {folded(field.key): field for field in table_of(cls).fields}


@cache
def _known_base(cls: type) -> type:
    return next(base for base in cls.__mro__ if base in _layouts())


def _class_name(cls: type) -> str:
    return _layouts()[_known_base(cls)] if is_built_in(cls) else cls.__name__


@cache
def _own_fields(cls: type[Definition]) -> tuple[str, ...]:
    """Those that a game's class declares, in order. Their defaults are the game's."""
    if is_built_in(cls):
        return ()
    inherited = _known_base(cls).__mro__
    own = [base for base in cls.__mro__[::-1] if base not in inherited]
    declared = (n for b in own if issubclass(b, Definition) for n in inspect.get_annotations(b))
    return tuple(name for name in declared if name in cls.__struct_fields__)
