"""Makes the reader's tables short and readable, without changing what they mean."""

from collections.abc import Iterator
from typing import Any

from overworld.core.geometry.units import FRAME_RATE
from overworld.core.schema.definition import table_of
from overworld.core.schema.registry import Registry
from overworld.core.shapes import Invalid, Nullable, Shape, folded
from overworld.formats.entitydata.source import Table, in_tiles
from overworld.formats.entitydata.writing.meaning import definition_of

_FIRST = (
    "name",
    "kind",
    "type",
    "at",
    "z",
    "facing",
    "speed",
    "behavior",
    "near",
    "near_range",
    "use_range",
)
_LAST = ("appearance", "kept")
_ALWAYS_OWN = {*_FIRST, "battle", "size", "solid", "exists_when", "talk"} - {"z"}
"""The keys that stay on the entity, where a modder looks for them, and never move to a kind."""
_FEW_DIGITS = 6
_FEWEST_ALIKE = 3


def tidied(table: Table) -> Table:
    """The table without its defaults, and with each value as short as it can be."""
    definition = definition_of(table)
    result = {"type": table["type"]}
    for field in table_of(type(definition)).fields:
        meant = getattr(definition, field.name)
        if field.key not in table or (meant == field.default and field.key not in _FIRST):
            continue
        shape = field.shape.item if isinstance(field.shape, Nullable) else field.shape
        value = table[field.key]
        if isinstance(shape, Registry):
            value = _respelled(value, shape)
        is_typed = isinstance(shape, Registry)
        result[field.key] = _shortest(value, field.shape, meant, is_typed)
    return result


def _shortest(value: Any, shape: Shape, meant: Any, is_typed: bool) -> Any:
    def means_the_same(other: Any) -> bool:
        try:
            return bool(in_tiles(shape, other) == meant)
        except Invalid:
            return False

    while (other := next(filter(means_the_same, _shorter(value, is_typed)), None)) is not None:
        value = other
    return value


def _respelled(value: Any, family: Registry[Any]) -> Any:
    """The value with its type spelled as in the JSON Schema: `spin_smoke` for `SpinSmoke`."""
    if isinstance(value, dict):
        return value | {"type": _respelled(value["type"], family)}
    names = (*family.types, *(preset.name for preset in family.presets.values()))
    return next((name for name in names if folded(name) == folded(value)), value)


def _shorter(value: Any, is_typed: bool = False) -> Iterator[Any]:
    """Other ways to write a value, some of which may mean the same."""
    if isinstance(value, float) and round(value, _FEW_DIGITS) != value:
        yield f"{round(value * FRAME_RATE, _FEW_DIGITS):g}f"
    elif isinstance(value, dict):
        if is_typed and list(value) == ["type"]:
            yield value["type"]
        for key, item in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from (value | {key: short} for short in _shorter(item))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from ([*value[:index], short, *value[index + 1 :]] for short in _shorter(item))


def shared_by(tables: list[Table], usual: Table) -> Table:
    """The options that these entities share and that are worth moving to their kind."""
    first, *others = tables
    return {
        key: value
        for key, value in first.items()
        if key not in _ALWAYS_OWN
        and all(other.get(key) == value for other in others)
        and (usual.get(key) == value or len(tables) >= _FEWEST_ALIKE)
    }


def in_order(table: Table) -> Table:
    keys = [*_FIRST, *(key for key in table if key not in (*_FIRST, *_LAST)), *_LAST]
    return {key: table[key] for key in keys if key in table}
