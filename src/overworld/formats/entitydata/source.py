"""The context for translating one record, and conversions from the game's units and numbers."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from overworld.core.errors import Problem
from overworld.core.geometry.units import FRAME_RATE, Units
from overworld.core.shapes import Reading, Shape
from overworld.formats.entitydata.codecs import Slots, Vector
from overworld.formats.entitydata.record import Record

Table = dict[str, Any]
ZERO = Vector(0.0, 0.0, 0.0)
NEAR_ZERO = 0.1
TENTHS = 10
REGIONAL = "regional:"


@dataclass
class MapSource:
    """What the entities of one file share while they are translated."""

    path: Path
    names: list[str]
    notes: list[Problem]


@dataclass(frozen=True)
class Source:
    """One record being translated."""

    record: Record
    name: str
    map: MapSource

    def note(self, key: str, cause: str, fix: str = "") -> None:
        file, line = str(self.map.path), self.record.line
        self.map.notes.append(Problem(cause, fix, file, line, self.name, key))

    def data(self, *defaults: int) -> tuple[int, ...]:
        """One data slot for each default. The defaults stand in for slots past the count."""
        used = self.record.data.used[: len(defaults)]
        return used + defaults[len(used) :]

    def vectors(self, count: int) -> tuple[Vector, ...]:
        return padded(self.record.vectors, count)

    def entity(self, entity_id: int) -> str | None:
        """The name of the entity with this id. An unknown id adds a note."""
        if 0 <= entity_id < len(self.map.names):
            return self.map.names[entity_id]
        fix = f"Use an id from 0 to {len(self.map.names) - 1}."
        self.note("data", f"there is no entity {entity_id}, so the reference is left out", fix)
        return None

    def is_on(self, entity_id: int) -> Any:
        """The condition that an entity is on. It never holds for a missing entity."""
        name = self.entity(entity_id)
        return False if name is None else {"on": name}

    @property
    def flag(self) -> str | None:
        return str(self.record.activation_flag) if self.record.activation_flag > 0 else None

    @property
    def any_flag(self) -> str | None:
        """As `flag`, for the types that also take flag 0."""
        return numbered(self.record.activation_flag)

    @property
    def regional_flag(self) -> str | None:
        number = self.record.regional_flag
        return f"{REGIONAL}{number}" if number >= 0 else None

    @property
    def marks(self) -> list[str]:
        """The flags that the object sets when it is set off."""
        return [flag for flag in (self.flag, self.regional_flag) if flag]


def padded(slots: Slots[Vector], count: int) -> tuple[Vector, ...]:
    return (slots.used + (ZERO,) * count)[:count]


def point(vector: Vector) -> list[float]:
    return [vector.x, 0.0 - vector.z]


def spot(vector: Vector) -> Table:
    return {"at": point(vector), "z": vector.y}


def shift(vector: Vector) -> Table:
    return {"by": point(vector), "up": vector.y}


def is_unset(vector: Vector) -> bool:
    """Whether the vector is so short that the game treats it as unset."""
    return vector.x * vector.x + vector.y * vector.y + vector.z * vector.z < NEAR_ZERO * NEAR_ZERO


def seconds(frames: float) -> float:
    return frames / FRAME_RATE


def as_int(number: float) -> int:
    """An id that is stored as a float."""
    return int(number) if math.isfinite(number) else -1


def numbered(number: int) -> str | None:
    """The name of a numbered event, flag or piece of music. A negative number is none."""
    return str(number) if number >= 0 else None


def line_text(line_id: int) -> str:
    """A placeholder for a line of dialogue, since the game's text is not in these files."""
    return f"[line {line_id}]"


def in_tiles(shape: Shape, value: Any) -> Any:
    """Read a value as a level would. One of the game's units is a tile."""
    return shape.read(value, Reading(Units(), Units()))


def without_empty(table: Table) -> Table:
    """The table without its empty keys."""
    return {key: value for key, value in table.items() if value is not None and value != []}
