"""Keys in an entity's notes that belong to one behavior.

Saves hold these keys, so only an author's edit may change one. A key covers level keys, registered
type names and values other than defaults. It never covers class names or the order of fields.
"""

from typing import Any, get_args
from zlib import crc32

from overworld.core import released
from overworld.core.origin import is_built_in
from overworld.core.schema.definition import Definition, Field, in_tiles, table_of
from overworld.core.schema.registry import Registry
from overworld.core.shapes import folded
from overworld.core.vocabulary.conditions import CONDITION, Test


def memory_key(prefix: str, options: object) -> str:
    """A key that a behavior shares only with one that has the same `options`."""
    return f"{prefix} {crc32(repr(_plain(options)).encode()):08x}"


def _plain(value: Any) -> Any:
    if isinstance(value, Definition):
        return _table(value)
    if type(value) in (tuple, list):
        return type(value)(map(_plain, value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return CONDITION.write(value) if isinstance(value, get_args(Test)) else value


def _table(definition: Definition) -> dict[str, Any]:
    table = {
        field.key: _plain(getattr(definition, field.name))
        for field in table_of(type(definition)).fields
        if _is_covered(definition, field)
    }
    if isinstance(family := definition.shape(), Registry):
        table["type"] = family.name_of(definition)
    return dict(sorted(table.items()))


def _is_covered(definition: Definition, field: Field) -> bool:
    if not in_tiles(field.default):
        return bool(getattr(definition, field.name) != field.default)
    # Once read into the world's units, a default length looks like one that the author wrote.
    # Such a field is always covered, so one that a later release adds must be left out.
    return not is_built_in(type(definition)) or folded(field.key) in released.BEHAVIOR_LENGTHS
