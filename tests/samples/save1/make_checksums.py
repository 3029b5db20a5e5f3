"""Writes checksums.json.gz: a table of each type and preset, and what release 0.1.0 made of it."""

import gzip
import json
from contextlib import suppress
from pathlib import Path

import own_types  # noqa: F401 - it registers them

from overworld.core import shapes
from overworld.core.conditions import CONDITION
from overworld.core.death import DEATHS
from overworld.core.definition import Table, table_of
from overworld.core.entity import BEHAVIORS, ENTITY_TYPES, INTERACTIONS, STEPS
from overworld.core.registry import Registry
from overworld.core.units import Units
from overworld.world.saves.capture import edition_of

UNITS = {"tiles": Units(bottom=20), "pixels": Units(16, True, 20)}
PLAIN = [
    (shapes.Truth, True),
    (shapes.Whole, 2),
    (shapes.Number | shapes.Heading, 1),
    (shapes.Position | shapes.Displacement | shapes.Pair, [1, 2]),
    (shapes.Text | shapes.NameOr, "a"),
    (type(CONDITION), ["a", {"not": {"on": "b"}}, {"any": [{"has": "c", "count": 2}, True]}]),
]
SIMPLEST = {BEHAVIORS: "wander", STEPS: "Hello", INTERACTIONS: "talk", DEATHS: "smoke"}


def sample(shape, is_full):
    if isinstance(shape, shapes.Maybe):
        return sample(shape.item, is_full)
    if isinstance(shape, shapes.ListOf):
        return [sample(shape.item, is_full), sample(shape.item, False)]
    if isinstance(shape, shapes.TableOf):
        return {"z": sample(shape.item, is_full), "a": sample(shape.item, False)}
    if isinstance(shape, shapes.OneOf):
        return list(shape.choices.values())[-1]
    if isinstance(shape, Registry):
        return SIMPLEST[shape]
    if isinstance(shape, Table):
        return filled(shape, shape.cls, {}, is_full)
    return next((value for kind, value in PLAIN if isinstance(shape, kind)), 3)


def filled(shape, cls, table, is_full):
    """The keys that it needs, or all that it will take."""
    fields = table_of(cls).fields
    table = table | {field.key: sample(field.shape, is_full) for field in fields if field.required}
    for field in fields:
        if not is_full and reads(shape, table):
            break
        more = table | {field.key: sample(field.shape, is_full)}
        table = more if reads(shape, more) else table
    return table


def reads(shape, table):
    with suppress(shapes.Invalid):
        return shape.read(table, shapes.Reading(Units(), Units()))


def members(family):
    for name in [*family.types, *(preset.name for preset in family.presets.values())]:
        for is_full in (False, True) if name in family.types else (False,):
            yield filled(
                family, family.find(name), {} if family is STEPS else {"type": name}, is_full
            )


npc = {"type": "npc", "at": [1, 2]}
tables = [
    *members(ENTITY_TYPES),
    *(npc | {"behavior": behavior} for behavior in members(BEHAVIORS)),
    *(npc | {"interaction": interaction} for interaction in members(INTERACTIONS)),
    *(npc | {"death": death} for death in members(DEATHS)),
    *({"type": "trigger", "at": [1, 2], "script": [step]} for step in members(STEPS)),
]
rows = [
    {"table": table}
    | {
        name: edition_of(ENTITY_TYPES.read(table, shapes.Reading(UNITS["tiles"], units)))
        for name, units in UNITS.items()
    }
    for table in tables
]
data = gzip.compress(json.dumps(rows).encode(), mtime=0)
Path(__file__).with_name("checksums.json.gz").write_bytes(data)
