"""Two mods of one map's entity data as one. A reference follows its entity to a new id."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from overworld.compare.entity_arrays import split_again, with_arrays_joined
from overworld.compare.entity_diff import (
    NAME,
    TAIL,
    Cell,
    Entity,
    cell_text,
    entities_of,
    same_entities,
    subject,
)
from overworld.compare.records import Fields, Side, differences, merged, paired
from overworld.compare.reports import Merge, conflict_text
from overworld.core.errors import input_error
from overworld.formats.entitydata import EntityFile, Record
from overworld.formats.entitydata.entities import entity_table
from overworld.formats.entitydata.files import names_file_for
from overworld.formats.entitydata.record import COLUMNS, SEPARATOR, parse_record
from overworld.formats.entitydata.source import MapSource, Source

_ARRAYS = ("data[", "vectors[", "dialogues[")
_UNUSED_ID = 987_654
_MOST_LISTED = 8


class Key(NamedTuple):
    """An entity's id in the first file that has it: the base, A or B."""

    file: int
    id: int


class _Reference(NamedTuple):
    to: Key
    is_negated: bool


def merge(files: Sequence[EntityFile], target: Path, prefer: Side | None = None) -> Merge:
    """`files` are the base and the two mods."""
    entities = [entities_of(file) for file in files]
    orders = _keys(*entities)
    old = _records(entities[0], orders[0], {})
    a, b = (_records(entities[side], orders[side], old) for side in (1, 2))
    mods = [file.path for file in files[1:]]

    def called(key: Key) -> str:
        return subject(key.id, entities[key.file][key.id].record.name.strip())

    count_a, count_b = (sum(1 for _ in differences(old, side)) for side in (a, b))
    joined, clashes = merged(*with_arrays_joined(old, a, b), prefer)
    records = {key: split_again(fields) for key, fields in joined.items()}
    conflicts = [conflict_text(called(it.key), it, mods, cell_text) for it in clashes]
    shared = old.keys() & a.keys() & b.keys()
    wholes = (
        {"file": {"order": [key for key in order if key in shared], "spare": file.spare_names}}
        for file, order in zip(files, orders, strict=True)
    )
    whole, whole_clashes = merged(next(wholes), next(wholes), next(wholes), prefer)
    for clash in whole_clashes:
        what = "the order of entities" if clash.field == "order" else "the names past the last one"
        conflicts.append(f"{what}: changed both in {mods[0]} and in {mods[1]}")
    order = _in_order(whole["file"]["order"], orders[1:], records)
    ids = {key: id for id, key in enumerate(order)}
    if conflicts and prefer is None:
        return Merge({}, conflicts, [], (count_a, count_b))

    for key in order:
        for label, cell in records[key].items():
            if isinstance(cell.value, _Reference) and (cause := _unwritable(cell.value, ids)):
                cause = f"{label} of {called(key)} refers to {called(cell.value.to)}, {cause}"
                raise input_error(cause, "Change that in one of the mods.", file=target)
    texts = {target: [_line(records[key], ids) for key in order]}
    if any(file.names_path for file in files):
        names = [cell.text if (cell := records[key].get(NAME)) else "" for key in order]
        texts = {names_file_for(target): [*names, *whole["file"]["spare"]], **texts}
    contents = {path: "".join(f"{it}\n" for it in lines).encode() for path, lines in texts.items()}
    notes = list(_renumbered(mods, orders[1:], ids))
    return Merge(contents, conflicts, notes, (count_a, count_b))


def _keys(base: list[Entity], a: list[Entity], b: list[Entity]) -> list[list[Key]]:
    """The key of each entity of each file. An entity that both mods add alike is one."""
    keys = [[Key(0, id) for id in range(len(base))]]
    for file, mod in enumerate((a, b), 1):
        pairs = same_entities(base, mod)
        keys.append([Key(0, pairs[id]) if id in pairs else Key(file, id) for id in range(len(mod))])
    new_a, new_b = ([key.id for key in own if key.file] for own in keys[1:])
    added = [a[id] for id in new_a], [b[id] for id in new_b]
    for place, twin in paired(*added, lambda _, it: (it.record.name, it.values)).items():
        keys[2][new_b[place]] = Key(1, new_a[twin])
    return keys


def _records(
    entities: list[Entity], keys: list[Key], base: Mapping[Key, Fields]
) -> dict[Key, Fields]:
    records: dict[Key, Fields] = {}
    for key, (record, own) in zip(keys, entities, strict=True):
        # A mod that comes without a names file renames nothing.
        cells = {NAME: name, **own} if (name := base.get(key, {}).get(NAME)) else dict(own)
        for label, number in _references(record):
            if abs(number) < len(keys):
                cells[label] = Cell(_Reference(keys[abs(number)], number < 0), own[label].text)
        records[key] = cells
    return records


@dataclass(frozen=True)
class _Listener(Source):
    """Notes which ids the reader looks up."""

    asked: set[int] = field(default_factory=set)

    def entity(self, entity_id: int) -> str | None:
        self.asked.add(entity_id)
        return str(entity_id)


def _asked(record: Record) -> set[int]:
    listener = _Listener(record, "entity", MapSource(Path(), [], []))
    entity_table(listener)
    return {id for id in listener.asked if id >= 0}


def _references(record: Record) -> Iterator[tuple[str, int]]:
    """The fields that hold an entity's id, perhaps negated.

    Which they are depends on the type and on other fields, and only the reader knows. So a field
    counts if another number in it makes the reader look that number up.
    """
    asked = _asked(record)
    for place, column in enumerate(COLUMNS) if asked else ():
        number = column.read(record.text[place])
        if column.label.startswith(_ARRAYS) and abs(number) in asked:
            fields = list(record.text)
            fields[place] = str(-_UNUSED_ID if number < 0 else _UNUSED_ID)
            if _UNUSED_ID in _asked(parse_record(SEPARATOR.join(fields), record.name)):
                yield column.label, int(number)


def _in_order(
    shared: list[Key], orders: Sequence[list[Key]], kept: Mapping[Key, Fields]
) -> list[Key]:
    """Each other entity stays before the shared one that follows it in its mod. A's come first."""
    before: dict[Key | None, list[Key]] = defaultdict(list)
    anchors, placed = set(shared), set(shared)
    for order in orders:
        waiting: list[Key] = []
        for key in (*order, None):
            if key is None or key in anchors:
                before[key] += waiting
                waiting = []
            elif key in kept and key not in placed:
                waiting.append(key)
                placed.add(key)
    return [*(it for key in shared for it in (*before[key], key)), *before[None]]


def _unwritable(reference: _Reference, ids: Mapping[Key, int]) -> str:
    if reference.to not in ids:
        return "which the other mod removes"
    if reference.is_negated and ids[reference.to] <= 1:
        return f"whose new id of {ids[reference.to]} cannot be negated"
    return ""


def _line(cells: Fields, ids: Mapping[Key, int]) -> str:
    def text(cell: Cell) -> str:
        if not isinstance(cell.value, _Reference):
            return cell.text
        return f"{'-' * cell.value.is_negated}{ids[cell.value.to]}"

    tail: Cell = cells[TAIL]
    return SEPARATOR.join(text(cells[column.label]) for column in COLUMNS) + tail.text


def _renumbered(
    mods: Sequence[Path], orders: Sequence[list[Key]], ids: Mapping[Key, int]
) -> Iterator[str]:
    for mod, order in zip(mods, orders, strict=True):
        moves = [f"{id} -> {ids[key]}" for id, key in enumerate(order) if ids.get(key, id) != id]
        if moves:
            listed = ", ".join(moves[:_MOST_LISTED]) + ", ..." * (len(moves) > _MOST_LISTED)
            yield (
                f"{mod}: its entities get other ids ({listed}). References in the file follow them,"
                " but the mod's code and dialogue do not."
            )
