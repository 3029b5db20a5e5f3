"""Pairs definitions with what their author wrote, which a definition cannot tell from defaults."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat
from typing import Any, get_args

from overworld.core.entity import EntityDef, Step
from overworld.core.schema.definition import Definition, table_of
from overworld.core.schema.registry import Registry
from overworld.core.shapes import folded
from overworld.core.vocabulary.conditions import Test
from overworld.level.kinds import EntityShape
from overworld.level.level import Level

CONDITION_NODES: tuple[type, ...] = get_args(Test)


def entities_written(level: Level) -> Iterator[tuple[EntityDef, Any]]:
    """Each of a level's entities, and its table with all that it takes from its kinds."""
    tables = map(EntityShape(level.kinds).expanded, level.settings.entity)
    return zip(level.entities, tables, strict=True)


def keys_written(definition: Definition, source: Any) -> dict[str, Any]:
    """What was written for a definition, by folded key. Of one made in code, all but defaults."""
    if isinstance(source, Definition):
        shape = source.shape()
        source = (shape if isinstance(shape, Registry) else table_of(type(source))).write(source)
    if isinstance(source, Mapping):
        return {folded(str(key)): item for key, item in source.items()}
    if source is None:
        return {}
    if isinstance(definition, Step):
        return {"say": source}
    key = "type" if isinstance(definition.shape(), Registry) else definition.shorthand
    return {folded(key): source} if key else {}


def items_written(values: Sequence[Any], source: Any) -> Iterator[tuple[Any, Any]]:
    """Each item of a list, and what was written for it. One alone needs no brackets."""
    is_list = isinstance(source, Sequence) and not isinstance(source, str)
    return zip(values, chain(source if is_list else [source], repeat(None)), strict=False)


def entries_written(values: Mapping[Any, Any], source: Any) -> Iterator[tuple[Any, Any, Any]]:
    """Each key of a table of the author's own, its value, and what was written for it."""
    written = source if isinstance(source, Mapping) else {}
    return ((key, value, written.get(key)) for key, value in values.items())
