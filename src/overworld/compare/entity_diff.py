"""What differs between two files of entity data, by entity and field."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from overworld.compare.records import differences, paired
from overworld.compare.reports import Item, json_number
from overworld.core.errors import quoted
from overworld.formats.entitydata import EntityFile, Record
from overworld.formats.entitydata.record import COLUMNS, SEPARATOR

NAME, TAIL = "name", "tail"
_ID = "id"
_COLUMN = {column.label: column for column in COLUMNS}


@dataclass(frozen=True)
class Cell:
    """Two spellings of one value, such as 2.0 and 2, are equal."""

    value: object
    text: str = field(compare=False)


class Entity(NamedTuple):
    record: Record
    cells: dict[str, Cell]
    """Without a name, if the file has no names."""

    @property
    def values(self) -> tuple[Cell, ...]:
        return tuple(self.cells[label] for label in _COLUMN)


def entities_of(file: EntityFile) -> list[Entity]:
    entities = []
    for record in file.records:
        cells = {NAME: Cell(record.name.strip(), record.name)} if file.names_path else {}
        cells |= {
            label: _cell(label, text) for label, text in zip(_COLUMN, record.text, strict=False)
        }
        tail = "".join(SEPARATOR + text for text in record.tail)
        entities.append(Entity(record, cells | {TAIL: Cell(tail.rstrip(SEPARATOR), tail)}))
    return entities


def same_entities(old: Sequence[Entity], new: Sequence[Entity]) -> dict[int, int]:
    """The old id of each entity that has one. Names repeat, and ids shift, so neither is a key."""

    def kind(it: Entity) -> tuple[str, str]:
        return it.record.entity_type, it.record.object_type

    return paired(
        old,
        new,
        lambda id, it: (id, it.record.name, it.values),
        lambda _, it: (it.record.name, it.values),
        lambda _, it: (it.record.name, it.record.position) if it.record.name else None,
        lambda id, it: (id, it.record.name) if it.record.name else None,
        lambda _, it: it.record.name or None,
        lambda _, it: it.values,
        lambda _, it: (kind(it), it.record.position),
        lambda id, it: (id, kind(it)),
    )


def subject(id: int, name: str) -> str:
    return f"entity {id} {quoted(name)}" if name else f"entity {id}"


def cell_text(cell: Cell) -> str:
    return cell.text.strip() or "''"


def items(a: EntityFile, b: EntityFile) -> Iterator[Item]:
    old, new = entities_of(a), entities_of(b)
    pairs = same_entities(old, new)
    ids = {pairs.get(id, len(old) + id): id for id in range(len(new))}
    before = {id: {_ID: Cell(id, str(id)), **it.cells} for id, it in enumerate(old)}
    after = {key: {_ID: Cell(id, str(id)), **new[id].cells} for key, id in ids.items()}
    for key, label, was, now in differences(before, after):
        id, record = (ids[key], new[ids[key]].record) if key in ids else (key, old[key].record)
        name = record.name.strip()
        facts: dict[str, Any] = {"entity": name, "id": id}
        if label is None:
            kind = record.object_type if record.entity_type == "Object" else record.entity_type
            text = f"{subject(id, name)}: {'added' if now else 'removed'}, of type {kind}"
            yield Item("added" if now else "removed", text, facts | {"type": kind})
        elif label != NAME:
            text = f"{subject(id, name)}: {label} {cell_text(was)} -> {cell_text(now)}"
            values = {"before": _plain(label, was), "after": _plain(label, now)}
            yield Item("changes", text, facts | {"field": label, **values})
        elif was and now:
            text = f"entity {id}: name {quoted(was.value)} -> {quoted(now.value)}"
            yield Item("renames", text, facts | {"before": was.value, "after": now.value})


@lru_cache(maxsize=4096)
def _cell(label: str, text: str) -> Cell:
    column = _COLUMN[label]
    usual = column.write(column.read(text))
    return Cell("0" if usual == "-0" else usual, text)


def _plain(label: str, cell: Cell) -> Any:
    value = _COLUMN[label].read(cell.text) if label in _COLUMN else cell.value
    return list(map(json_number, value)) if isinstance(value, tuple) else json_number(value)
