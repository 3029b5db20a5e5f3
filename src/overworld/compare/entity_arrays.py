"""Keeps an entity's arrays whole in a merge, where their slots no longer line up.

Once a mod takes a waypoint out or gives an object another type, the other mod's edit to a slot
would land on something else, or past the end.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from overworld.compare.entity_diff import Cell, cell_text
from overworld.compare.records import Fields, K
from overworld.formats.entitydata.record import LAYOUT

_LABELS = {name: [it.label for it in codec.columns(name)] for name, codec in LAYOUT.items()}
_ARRAYS = {name: labels for name, labels in _LABELS.items() if labels[0] == f"{name}.count"}
_TYPES = ("entity_type", "object_type")
_READ_BY_TYPE = ("data", "vectors", "dialogues")


@dataclass(frozen=True)
class _Joined(Cell):
    cells: Fields = field(compare=False)


def with_arrays_joined(
    *sides: Mapping[K, Fields],
) -> tuple[dict[K, Fields], dict[K, Fields], dict[K, Fields]]:
    """The base and the two mods, in which each such array is one field."""
    base, a, b = (dict(side) for side in sides)
    for key in base.keys() & a.keys() & b.keys():
        if base[key] in (a[key], b[key]):
            continue
        for name, labels in _wholes(base[key], a[key], b[key]).items():
            for side in (base, a, b):
                rest = dict(side[key])
                cells = {label: rest.pop(label) for label in labels}
                side[key] = rest | {name: _Joined(tuple(cells.values()), _text(cells), cells)}
    return base, a, b


def split_again(fields: Fields) -> Fields:
    cells: dict[str, Cell] = {}
    for label, cell in fields.items():
        cells |= cell.cells if isinstance(cell, _Joined) else {label: cell}
    return cells


def _wholes(base: Fields, a: Fields, b: Fields) -> dict[str, list[str]]:
    wholes = {name: _ARRAYS[name] for name in _ARRAYS if not _lines_up(name, base, a, b)}
    if any(a[label] != b[label] for label in _TYPES):
        wholes = {name: labels for name, labels in wholes.items() if name not in _READ_BY_TYPE}
        slots = (label for name in _READ_BY_TYPE for label in _ARRAYS[name])
        wholes["the type with its arrays"] = [*_TYPES, *slots]
    return wholes


def _lines_up(name: str, base: Fields, *mods: Fields) -> bool:
    """It does if no mod changes the array's length, or one only appends to it."""
    old, count = _in_use(name, base), _ARRAYS[name][0]
    resized = [_in_use(name, mod) for mod in mods if mod[count] != base[count]]
    return not resized or (len(resized) == 1 and resized[0][: len(old)] == old)


def _in_use(name: str, cells: Fields) -> list[list[Cell]]:
    count, *slots = _ARRAYS[name]
    width = sum(label.startswith(f"{name}[0]") for label in slots)
    used = [cells[label] for label in slots[: max(0, int(cells[count].value)) * width]]
    return [used[at : at + width] for at in range(0, len(used), width)]


def _text(cells: Fields) -> str:
    parts = [cell_text(cells[label]) for label in _TYPES if label in cells]
    for name, (count, *_) in _ARRAYS.items():
        if count in cells:
            items = (" ".join(map(cell_text, item)) for item in _in_use(name, cells))
            parts.append(f"[{', '.join(items)}]")
    return " ".join(parts)
