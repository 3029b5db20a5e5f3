"""Prints the tables of `overworld.world.saves.layout1`. It runs on release 0.1.0 only."""

import textwrap

import msgspec

import overworld as ow
import overworld.level.level
from overworld.core import conditions, shapes
from overworld.core.death import DEATHS
from overworld.core.definition import Definition, Table, table_of
from overworld.core.entity import BEHAVIORS, ENTITY_TYPES, INTERACTIONS, STEPS

FAMILIES = {
    "entity": ENTITY_TYPES,
    "behavior": BEHAVIORS,
    "interaction": INTERACTIONS,
    "step": STEPS,
    "death": DEATHS,
}
places = {
    cls: f"{family}/{name}"
    for family, registry in FAMILIES.items()
    for name, cls in registry.types.items()
}
queue = list(places)
for cls in queue:
    for field in table_of(cls).fields:
        shape = field.shape
        while isinstance(shape, shapes.Maybe | shapes.ListOf | shapes.TableOf):
            shape = shape.item
        if isinstance(shape, Table) and shape.cls not in places:
            places[shape.cls] = f"{places[cls]}/{field.key}"
            queue.append(shape.cls)


def defaults(cls):
    return {field.name: text(field.default) for field in table_of(cls).fields}


def text(value):
    if isinstance(value, ow.Tiles):
        return f"T({value})"
    if isinstance(value, Definition):
        given = {name: text(item) for name, item in msgspec.structs.asdict(value).items()}
        own = [f", {k}={v}" for k, v in given.items() if v != defaults(type(value))[k]]
        return f'Of("{type(value).__name__}"{"".join(own)})'
    if isinstance(value, conditions.AllOf | conditions.AnyOf):
        return {conditions.ALWAYS: "ALWAYS", conditions.NEVER: "NEVER"}[value]
    if isinstance(value, tuple):
        return f"({', '.join(map(text, value))}{',' * (len(value) == 1)})"
    if isinstance(value, str | dict):
        return msgspec.json.encode(value).decode()
    return "None" if value is msgspec.NODEFAULT else repr(value)


classes = {c: None for cls in places for c in cls.__mro__[::-1] if issubclass(c, Definition)}
assert len({cls.__name__ for cls in classes}) == len(classes)
for cls in list(classes)[1:]:
    (base,) = cls.__bases__
    own = [f"{k}={v}" for k, v in defaults(cls).items() if defaults(base).get(k) != v]
    parts = [f'"{base.__name__}"', f'"{places.get(cls, "")}"', *own]
    line = f'"{cls.__name__}": Layout({", ".join(part.replace(" ", "~") for part in parts)}),'
    indents = {"initial_indent": " " * 4, "subsequent_indent": " " * 8}
    lines = textwrap.fill(line, 100, break_long_words=False, break_on_hyphens=False, **indents)
    print(lines.replace("~", " "))
