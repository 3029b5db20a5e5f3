"""The `kept` tables: what a file holds beyond what the level's keys say."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from overworld.core.errors import quoted, suggestion
from overworld.core.schema.definition import Definition
from overworld.core.shapes import Fault, Invalid, expected
from overworld.formats.entitydata import codecs
from overworld.formats.entitydata.record import SEPARATOR, Record
from overworld.formats.entitydata.source import Table
from overworld.formats.entitydata.writing.line import COLUMN, Fields

EDITION = 2
EDITOR_FIELDS = 278
TAIL_FIELDS = EDITOR_FIELDS - len(COLUMN)

_SUFFIX = re.compile(r"#\d+\Z", re.ASCII)
_OWN_KEYS = ("id", "name", "tail")


class ShortArray(Definition):
    """An array that a file had shorter than the game reads."""

    id: int
    reader: str
    array: str
    length: int
    line: str
    """A checksum of the entity's fields, which tells whether it has been edited."""


class KeptOfMap(Definition):
    """A level's own `kept` table."""

    entities: int | None = None
    """How many entities the file had."""
    edition: int = 1
    """Which reading of the file the keys follow. That of release 0.1.0 is the first."""
    spare_names: tuple[str, ...] = ()
    """The lines of the names file past the last entity."""
    short: tuple[ShortArray, ...] | None = None
    """The arrays that were too short. Some converted levels have no such list."""


class Kept(NamedTuple):
    """An entity's `kept` table."""

    id: int | None
    name: str | None
    fields: Fields
    tail: tuple[str, ...]

    def game_name(self, name: str) -> str:
        """The name without the suffix that made it unique."""
        plain = _SUFFIX.sub("", name)
        return self.name if self.name is not None and self.name.strip() in (name, plain) else plain


def spellings(record: Record) -> Fields:
    """The text of a record's fields, without locale-specific spellings."""
    fields = {}
    for column, text in zip(COLUMN.values(), record.text, strict=False):
        text = text.replace("\N{MINUS SIGN}", "-").replace("\N{INFINITY}", "Infinity")
        fields[column.label] = text.replace(",", ".") if column.read is codecs.read_float else text
    return fields


def kept_table(entity_id: int, name: str, record: Record, fields: Fields) -> Table:
    table: Table = {"id": entity_id}
    if _SUFFIX.sub("", name) != record.name:
        table["name"] = record.name
    table |= {label: _as_value(label, text) for label, text in fields.items()}
    tail = list(record.tail)
    while tail and (tail[-1] == "0" or (len(tail) > TAIL_FIELDS and not tail[-1].strip())):
        tail.pop()
    return table | ({"tail": SEPARATOR.join(tail)} if tail else {})


def _as_value(label: str, text: str) -> Any:
    """A field's text as a TOML value. Only an unusual spelling stays a string."""
    column = COLUMN[label]
    value = column.read(text)
    is_usual = isinstance(value, int | float) and column.write(value) == text != "-0"
    return value if is_usual else text


def read_kept(table: Mapping[str, Any]) -> Kept:
    """Read a `kept` table. Raises `Invalid`."""
    fields: Fields = {}
    faults: list[Fault] = []
    for key, value in table.items():
        try:
            if key in _OWN_KEYS:
                _check_own(key, value)
            else:
                fields[key] = _as_text(key, value)
        except Invalid as error:
            faults += error.under("kept", key)
    if faults:
        raise Invalid.of(faults)
    tail = table["tail"].split(SEPARATOR) if "tail" in table else []
    tail += ["0"] * (TAIL_FIELDS - len(tail))
    return Kept(table.get("id"), table.get("name"), fields, tuple(tail))


def require_one_line(text: str, *path: str | int) -> None:
    if "\n" in text or "\r" in text:
        raise Invalid("entity data cannot hold a line break", "Remove it.", *path)


def _check_own(key: str, value: Any) -> None:
    if key == "id":
        if type(value) is not int:
            raise expected("a whole number", value, "3")
    elif isinstance(value, str):
        require_one_line(value)
    else:
        raise expected("text", value, '"this"')


def _as_text(label: str, value: Any) -> str:
    if label not in COLUMN:
        raise Invalid(f"unknown field {quoted(label)}", suggestion(label, [*_OWN_KEYS, *COLUMN]))
    column = COLUMN[label]
    if not isinstance(value, str | int | float):
        raise expected("a number or text", value, "3")
    text = str(value)
    require_one_line(text)
    meant = column.read(text)
    if not isinstance(value, str):
        return column.write(meant)
    return text.replace(",", ".") if column.read is codecs.read_float else text
