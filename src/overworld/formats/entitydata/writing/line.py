"""The fields that an entity's keys ask for."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from overworld.core.schema.merging import key_like
from overworld.core.shapes import Invalid, KeyPath, folded
from overworld.core.vocabulary.conditions import Is, Test
from overworld.formats.entitydata.codecs import Color, Vector
from overworld.formats.entitydata.record import COLUMNS
from overworld.formats.entitydata.writing.meaning import all_of, is_same

Fields = dict[str, str]
"""The text of some fields, by label."""

COLUMN = {column.label: column for column in COLUMNS}

_USUAL_BY_START = {
    "entity_type": "NPC",
    **dict.fromkeys(["object_type", "behavior", "near_behavior"], "None"),
    **dict.fromkeys(["interaction", "death_type"], "None"),
    **dict.fromkeys(["flip", "has_box", "box_is_trigger"], "False"),
    **dict.fromkeys(["anim_id", "timer", "event_id", "inside_id", "tattle_id"], "-1"),
    **dict.fromkeys(["regional_flag", "activation_flag"], "-1"),
    **dict.fromkeys(["speed_multiplier", "box_size", "freeze_size"], "1"),
    **dict.fromkeys(["frequency", "near_frequency"], "200"),
    "body_height": "2",
    "body_radius": "0.5",
    "speed": "5",
    "radius_limit": "6",
    "wander_radius": "3",
    "teleport_radius": "9",
    "freeze_time": "600",
    "emoticons": "-1,-1",
    "return_to_height": "True",
}


def group_of(label: str) -> str:
    """`vectors` for `vectors[2].x`."""
    return re.split(r"[.\[]", label)[0]


USUAL: Fields = {label: _USUAL_BY_START.get(group_of(label), "0") for label in COLUMN}
"""Each field's default. Converted levels rely on these, so they must never change."""


@dataclass
class Line:
    """The fields gathered for one entity. A value that fits no field is skipped here: reading the
    line back reveals that, and names the key."""

    ids: Mapping[str, int]
    written: Mapping[str, Any]
    """The entity's table as its author spelled it, with its kinds."""
    kept: Fields
    is_new: bool
    """Whether the entity was added by hand."""
    is_released: bool = False
    """Whether release 0.1.0 converted the entity, so that its keys are as that read them."""
    fields: Fields = field(default_factory=dict)
    shared_fields: set[str] = field(default_factory=set)
    """Fields that several keys share. Only their old values can tell which key was edited."""
    derived_keys: dict[KeyPath, str] = field(default_factory=dict)
    """Keys that the game derives, each with the key that it is derived from."""
    hints: dict[str, str] = field(default_factory=dict)
    """The fix to suggest for each key that is rejected."""

    def put(self, label: str, value: Any) -> None:
        if isinstance(value, Vector | Color):
            for part, number in zip(value._fields, value, strict=True):
                self.put(f"{label}.{part}", number)
        elif value is not None and label in COLUMN:
            column = COLUMN[label]
            with suppress(Invalid, OverflowError):
                text = column.write(value)
                column.read(text)
                self.fields[label] = "0" if text == "-0" else text

    def update(self, **values: Any) -> None:
        for label, value in values.items():
            self.put(label, value)

    def fill(self, array: str, items: Sequence[Any], key: str = "") -> None:
        """Set an array's count and slots. If they do not fit, the error names `key`."""
        room = 0
        while f"{array}[{room}]" in COLUMN or f"{array}[{room}].x" in COLUMN:
            room += 1
        if len(items) > room:
            self.hints[key] = f"It needs {len(items)} slots of {array}, and there are {room}."
        self.put(f"{array}.count", min(len(items), room))
        for slot, item in enumerate(items[:room]):
            self.put(f"{array}[{slot}]", item)

    def data(self, *items: float | None) -> None:
        self.fill("data", items)

    def vectors(self, *items: Vector | None) -> None:
        self.fill("vectors", items)

    def before(self, label: str) -> Any:
        """A field's value before the keys are applied."""
        return COLUMN[label].read(self.kept.get(label, USUAL[label]))

    def height(self, label: str, guess: float | None) -> float | None:
        """A height that no key shows. It stays as it was, however the entity is moved."""
        self.shared_fields.add(label)
        return guess if self.is_new else float(self.before(label))

    def tie(self, label: str, shown: Mapping[KeyPath, float]) -> None:
        """Set a field that several keys share. The first key that was edited wins."""
        if not shown:
            return
        stated = [path for path in shown if self.states(path)] or list(shown)
        old = self.before(label)
        leader = next((path for path in stated if not is_same(shown[path], old)), stated[0])
        self.put(label, shown[leader])
        if len(shown) > 1:
            self.shared_fields.add(label)
        for path in shown:
            if path != leader:
                self.derived_keys[path] = ".".join(map(str, leader))

    def states(self, path: KeyPath) -> bool:
        return is_written(self.written, path)

    def spelled(self, key: str, names: Sequence[str]) -> str | None:
        """The game's name for a key's type, if the author used it."""
        value = self.written.get(key_like(key, self.written) or key)
        if isinstance(value, Mapping):
            value = value.get(key_like("type", value))
        return next((name for name in names if folded(name) == folded(str(value))), None)

    def entity(self, name: str | None, otherwise: int = -1) -> int:
        return self.ids.get(name or "", otherwise)

    def entity_on(self, test: Test) -> int | None:
        """The id of the entity that a condition asks about."""
        match all_of(test):
            case [Is(("on", name))]:
                return self.ids.get(name)
        return None


def is_written(table: Any, path: KeyPath) -> bool:
    """Whether the author wrote a key. Everything inside a list counts as written."""
    for key in path:
        if isinstance(key, int) or not isinstance(table, Mapping):
            # A bare name, as in `near = "chase"`, gives a type and none of its options.
            return key == "type" or isinstance(key, int) or not isinstance(table, str)
        if (own := key_like(key, table)) is None:
            return False
        table = table[own]
    return True
