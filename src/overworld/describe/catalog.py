"""One walk over the declarations, from a level's top-level keys down."""

from collections.abc import Iterator, Mapping
from functools import cache
from inspect import get_annotations
from typing import Any, NamedTuple

from overworld.core.entity import ENTITY_TYPES, EntityDef, Interaction
from overworld.core.schema.definition import Definition, Table, table_of
from overworld.core.schema.merging import key_like
from overworld.core.schema.registry import Registry
from overworld.core.shapes import Invalid, Shape
from overworld.describe import source
from overworld.describe.values import Value, value_of
from overworld.formats.thinkparam.borrowing import Source
from overworld.formats.tilemap.rules import Rules
from overworld.level.kinds import with_kinds
from overworld.level.level import Level
from overworld.level.settings import Settings
from overworld.minds.mind import Mind

ENTITY = Value("family", family=ENTITY_TYPES)

# Settings holds these unread, since reading them takes its other keys.
_READ_LATER: dict[tuple[type, str], Value] = {
    (Settings, "tiled"): Value("table", table=Rules),
    (Settings, "ldtk"): Value("table", table=Rules),
    (Settings, "kinds"): Value("mapping", items=(ENTITY,)),
    (Settings, "entity"): Value("list", items=(ENTITY,)),
}


class Option(NamedTuple):
    name: str
    key: str
    value: Value
    shape: Shape
    default: Any
    required: bool
    doc: str
    owner: type[Definition]
    """The class that declares the option, or that last gave it another default."""

    @property
    def written_default(self) -> Any:
        """The default as plain data. None if there is none."""
        return None if self.required else self.shape.write(self.default)


class Kind(NamedTuple):
    type: type[EntityDef]
    table: Mapping[str, Any]


def options_of(cls: type[Definition]) -> tuple[Option, ...]:
    return _options_in(table_of(cls))


@cache
def _options_in(table: Table) -> tuple[Option, ...]:
    cls = table.cls
    options = []
    for name, key, shape, default, required in table.fields:
        owner = _owner(cls, name)
        value = _READ_LATER.get((owner, key)) or value_of(shape)
        doc = source.written(cls, name).doc
        options.append(Option(name, key, value, shape, default, required, doc, owner))
    return tuple(options)


def _owner(cls: type[Definition], name: str) -> type[Definition]:
    """The groups of options that make up a base class count as that class."""
    owner = next(base for base in cls.__mro__ if name in get_annotations(base))
    return next((base for base in (EntityDef, Interaction) if issubclass(base, owner)), owner)


def keys_of(cls: type[Definition]) -> tuple[Option, ...]:
    """A class's options, and the keys that a file's reader replaces with options."""
    borrowing = options_of(Source) if cls is Mind else ()
    return (
        *options_of(cls),
        *(each._replace(required=False, default=each.written_default) for each in borrowing),
    )


def shorthand_of(cls: type[Definition]) -> Option | None:
    """The option that a bare value fills."""
    return next((option for option in options_of(cls) if option.name == cls.shorthand), None)


def names_in(family: Registry[Any], type_name: str) -> list[str]:
    """A type's own name, and those of its presets."""
    presets = (preset.name for preset in family.presets.values() if preset.type == type_name)
    return list(dict.fromkeys([type_name, *presets]))


def kinds_of(level: Level | None) -> dict[str, Kind]:
    """A level's kinds, each merged over those it is based on. One with no type is left out."""
    kinds = level.kinds if level else {}
    found = {}
    for name, own in kinds.items():
        try:
            table = with_kinds(own, kinds)
        except Invalid:
            continue
        if cls := ENTITY_TYPES.find(str(table.get(key_like("type", table) or "type", ""))):
            found[name] = Kind(cls, table)
    return found


class Catalog:
    """Every family and table that a level can hold, with the types registered so far."""

    def __init__(self) -> None:
        self.families: list[Registry[Any]] = []
        self.tables: list[type[Definition]] = [Settings]
        self._titles: dict[type[Definition], str] = {}
        self._visit(Settings)

    def title(self, cls: type[Definition]) -> str:
        """The class's name, numbered if another has it."""
        if cls not in self._titles:
            twins = sum(other.__name__ == cls.__name__ for other in self._titles)
            self._titles[cls] = f"{cls.__name__}{twins + 1 if twins else ''}"
        return self._titles[cls]

    def _visit(self, cls: type[Definition]) -> None:
        for option in options_of(cls):
            for value in _within(option.value):
                if value.table and value.table not in self.tables:
                    self.tables.append(value.table)
                    self._visit(value.table)
                elif value.family and value.family not in self.families:
                    self.families.append(value.family)
                    for member in value.family.types.values():
                        self._visit(member)


def _within(value: Value) -> Iterator[Value]:
    yield value
    for item in value.items:
        yield from _within(item)
