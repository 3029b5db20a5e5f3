"""A JSON Schema of the level format, in draft 7, which is what TOML editors read."""

import math
from collections.abc import Iterable
from typing import Any

from overworld.core.entity import ENTITY_TYPES, STEPS
from overworld.core.schema.definition import Definition
from overworld.core.schema.registry import Registry
from overworld.describe.catalog import (
    Catalog,
    Option,
    keys_of,
    kinds_of,
    names_in,
    options_of,
    shorthand_of,
)
from overworld.describe.source import summary
from overworld.describe.values import Value
from overworld.level.level import Level
from overworld.level.settings import Settings

Schema = dict[str, Any]

_TEXT = {"type": ["string", "integer"]}
_DURATION = r"^\s*(\d+\.?\d*|\.\d+)\s*(f|frames?|ms|s|seconds?|min)?\s*$"
_LENGTHS = {"point": 2, "offset": 2, "rectangle": 4}


def json_schema(level: Level | None = None) -> Schema:
    """With a level, `kind` must be one of its kinds, and allows only the options of its type."""
    return _Writer(level).schema()


class _Writer:
    def __init__(self, level: Level | None) -> None:
        self._catalog = Catalog()
        self._kinds = kinds_of(level)
        self._kind = {
            "description": "The kind whose options it starts from.",
            **({"enum": list(level.kinds)} if level and level.kinds else {"type": "string"}),
        }
        self._definitions: dict[str, Schema] = {"condition": _condition()}

    def schema(self) -> Schema:
        for cls in self._catalog.tables:
            if cls is not Settings:
                self._definitions[self._catalog.title(cls)] = self._table(cls)
        for family in self._catalog.families:
            schema = self._step() if family is STEPS else self._family(family)
            self._definitions[_key(family)] = schema
        return {
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "overworld level",
            **self._object(Settings),
            "definitions": self._definitions,
        }

    def _object(self, cls: type[Definition], **more: Schema) -> Schema:
        # No key is required, as a kind or a Tiled map may supply any of them.
        properties = {option.key: self._option(option) for option in keys_of(cls)}
        return {"description": summary(cls), **_closed({**more, **properties})}

    def _table(self, cls: type[Definition]) -> Schema:
        bare = shorthand_of(cls)
        if bare is None:
            return self._object(cls)
        return _when({"type": "object"}, self._object(cls), self._value(bare.value))

    def _option(self, option: Option) -> Schema:
        name = f"{self._catalog.title(option.owner)}.{option.key}"
        if name not in self._definitions:
            schema = self._value(option.value)
            # Draft 7 ignores whatever stands beside a $ref.
            schema = {"allOf": [schema]} if "$ref" in schema else dict(schema)
            if option.doc:
                schema["description"] = option.doc
            default = option.written_default
            if isinstance(default, str | int | float) and default not in (math.inf, -math.inf):
                schema["default"] = default
            self._definitions[name] = schema
        return _ref(name)

    def _value(self, value: Value) -> Schema:
        schema = self._present(value)
        return _when({"const": False}, {}, schema) if value.optional else schema

    def _present(self, value: Value) -> Schema:
        items = [self._value(item) for item in value.items]
        limits = {"minimum": value.least, "maximum": value.most}
        bounds = {key: limit for key, limit in limits.items() if math.isfinite(limit)}
        if value.table:
            return _ref(self._catalog.title(value.table))
        if value.family:
            return _ref(_key(value.family))
        match value.form:
            case "bool":
                return {"type": "boolean"}
            case "int":
                return {"type": "integer", **bounds}
            case "number":
                return {"type": "number", **bounds}
            case "duration":
                return {"type": ["number", "string"], "pattern": _DURATION, **bounds}
            case "direction":
                return {"anyOf": [{"enum": list(value.choices)}, {"type": "number"}]}
            case "text":
                return _TEXT
            case "choice":
                return {"enum": list(value.choices)}
            case "point" | "offset" | "rectangle":
                return _array({"type": "number"}, _LENGTHS[value.form])
            case "condition":
                return _ref("condition")
            case "pair":
                return _when({"type": "array"}, _array(items[0], 2), items[0])
            case "list":
                return _one_or_many(items[0])
            case "mapping":
                return {"type": "object", "additionalProperties": items[0]}
            case "either":
                return {"anyOf": items}
        return {}

    def _family(self, family: Registry[Any]) -> Schema:
        names = [name for own in family.types for name in names_in(family, own)]
        naming: dict[str, Schema] = {"type": {"enum": names} if names else {"type": "string"}}
        if family is ENTITY_TYPES:
            naming["kind"] = self._kind
        cases = []
        for own, cls in family.types.items():
            self._definitions[f"{_key(family)}.{own}"] = self._object(cls, **naming)
            chosen = _has("type", names_in(family, own))
            if kinds := [name for name, kind in self._kinds.items() if kind.type is cls]:
                chosen = {"anyOf": [chosen, {**_has("kind", kinds), "not": {"required": ["type"]}}]}
            cases.append({"if": chosen, "then": _ref(f"{_key(family)}.{own}")})
        if not cases:
            return {}
        # A table that refines a kind's has no type of its own, so any member's keys may be right.
        untyped = _closed({**naming, **self._options_of_any(family.types.values())})
        cases.append({"if": {"not": {"required": ["type"]}}, "then": untyped})
        table = {"type": "object", "properties": naming, "allOf": cases}
        return table if family is ENTITY_TYPES else _when({"type": "string"}, naming["type"], table)

    def _options_of_any(self, classes: Iterable[type[Definition]]) -> dict[str, Schema]:
        readings: dict[str, dict[Value, Schema]] = {}
        for cls in classes:
            for option in options_of(cls):
                readings.setdefault(option.key, {}).setdefault(option.value, self._option(option))
        return {key: {"anyOf": list(each.values())} for key, each in readings.items()}

    def _step(self) -> Schema:
        table = {
            "type": "object",
            "anyOf": [{"required": [verb]} for verb in STEPS.types],
            "allOf": [
                {"if": _is_verb(verb), "then": self._object(cls)}
                for verb, cls in STEPS.types.items()
            ],
        }
        return _when({"type": "string"}, {}, table)


def _is_verb(verb: str) -> Schema:
    """A table's key is a verb, unless it is a field of the step that the table is."""
    owners: list[Schema] = [{"required": [owner]} for owner in STEPS.steps_that_keep(verb)]
    if verb == "wait":
        owners.append({"required": ["say"], "properties": {"wait": {"type": "boolean"}}})
    return {"required": [verb], **({"not": {"anyOf": owners}} if owners else {})}


def _condition() -> Schema:
    condition = _ref("condition")
    forms = dict.fromkeys(("any", "all", "not"), condition) | dict.fromkeys(("on", "has"), _TEXT)
    forms |= {"var": _TEXT, "between": _array(_TEXT, 2), "weekday": _one_or_many(_TEXT)}
    comparisons: dict[str, Schema] = {key: {"type": "number"} for key in ("at_least", "at_most")}
    comparisons["is"] = {"type": ["number", "string", "boolean"]}
    table = {
        **_closed({**forms, **comparisons, "count": {"type": "integer", "minimum": 1}}),
        "oneOf": [{"required": [form]} for form in forms],
        "dependencies": {"count": ["has"], **{key: ["var"] for key in comparisons}},
    }
    plain = {"type": ["string", "integer", "boolean", "array"], "items": condition}
    return _when({"type": "object"}, table, plain)


def _key(family: Registry[Any]) -> str:
    return family.noun.replace(" ", "_")


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _when(test: Schema, then: Schema, otherwise: Schema) -> Schema:
    """An if/then schema. Unlike `anyOf`, it lets an editor point at the key that is wrong."""
    return {"if": test, "then": then, "else": otherwise}


def _has(key: str, values: list[str]) -> Schema:
    return {"required": [key], "properties": {key: {"enum": values}}}


def _closed(properties: dict[str, Any]) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _array(item: Schema, length: int) -> Schema:
    return {"type": "array", "items": item, "minItems": length, "maxItems": length}


def _one_or_many(item: Schema) -> Schema:
    return _when({"type": "array"}, {"items": item}, item)
