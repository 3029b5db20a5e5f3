"""How many slots of each array the game reads. It fails on an entity that has fewer.

Each entry lists the slots that its page in the Internal Docs does not call optional. A slot is
given as the value to write when nothing else is known, which the reader also assumes without it.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from overworld.formats.entitydata.codecs import Vector
from overworld.formats.entitydata.places import CRYSTAL_BERRY, DIGS_BERRY
from overworld.formats.entitydata.record import Record
from overworld.formats.entitydata.source import ZERO, as_int, padded


class Shortfall(NamedTuple):
    """An array that ends before the last slot that the game reads."""

    reader: str
    """The object type, interaction, behavior or name modifier that reads it."""
    array: str
    length: int
    missing: tuple[int | Vector, ...]
    """Harmless values for the slots that it lacks."""

    @property
    def needed(self) -> int:
        return self.length + len(self.missing)

    @property
    def cause(self) -> str:
        return f"{self.reader} reads {self.needed} slots of {self.array}, and it has {self.length}"


class Reads(NamedTuple):
    data: tuple[int, ...] = ()
    vectors: tuple[Vector, ...] = ()
    dialogues: tuple[Vector, ...] = ()
    battle_ids: tuple[int, ...] = ()


_USUAL_CAMERA = Vector(0, 2.25, -8.25), Vector(10, 0, 0), Vector(0.1, 0, 0)
"""The game's own offset, angles and speed. At a speed of 0 the camera would be stuck."""
_LAST_CAMERA_VECTOR = {0: 0, 1: 2, 2: 3, 3: 4, 6: 5, 7: 3}
"""For each data slot of a CameraChange that is a switch, the last vector that it uses."""


def _zeros(count: int) -> tuple[Vector, ...]:
    return (ZERO,) * count


def _data(record: Record, slot: int, otherwise: int = 0) -> int:
    return record.data.used[slot] if slot < len(record.data.used) else otherwise


def _camera_change(record: Record) -> Reads:
    used = [last for switch, last in _LAST_CAMERA_VECTOR.items() if _data(record, switch) == 1]
    return Reads((0,) * 7, _zeros(max(used, default=-1) + 1))


def _item(record: Record) -> Reads:
    return Reads((0, -1, 0, 0) if _data(record, 0) == CRYSTAL_BERRY else (0,))


def _exit(record: Record) -> Reads:
    """The slots of an exit. With a second data slot, the game reads even unused camera settings."""
    return Reads((0,) * 4, _zeros(7)) if len(record.data.used) > 1 else Reads((0,), _zeros(3))


def _spring(record: Record) -> Reads:
    return Reads((0, 0, -1), _zeros(2)) if _data(record, 0) == 1 else Reads((0, 0), _zeros(1))


def _dig_spot(record: Record) -> Reads:
    return Reads((0, 0) if _data(record, 0) == DIGS_BERRY else (0, 0, -1))


def _platform(record: Record, rest: Vector, first: int = 0) -> Reads:
    """The slots of a platform. An added node repeats the last, so the route does not change."""
    _, (two_way, _, _) = padded(record.dialogues, 2)
    count = 2 if as_int(two_way) == 1 else min(max(first, 0) + 1, len(record.vectors.slots))
    return Reads(vectors=(rest, *record.vectors.used)[-1:] * count, dialogues=_zeros(2))


def _path_platform(record: Record) -> Reads:
    ((first, _, _),) = padded(record.dialogues, 1)
    return _platform(record, record.position, as_int(first))


def _temp_platform(record: Record) -> Reads:
    respawns = _data(record, 1) == _data(record, 2) == 1
    return Reads((0,) * 4, _zeros(1) if respawns else ())


def _stencil_switch(record: Record) -> Reads:
    rides = _data(record, 1, otherwise=-1) >= 0
    return Reads((0, -1, 0, 0), _zeros(2 if rides else 1))


def _shop(record: Record) -> Reads:
    """The slots of a shop. With any dialogue at all, the game loads every slot."""
    return Reads(vectors=_zeros(len(record.data.used)), dialogues=_zeros(1))


_Entry = Reads | Callable[[Record], Reads]

READS: dict[str, dict[str, _Entry]] = {
    "object_type": {
        "BeetleGrass": Reads((0,)),
        "PushRock": Reads((0, 0), _zeros(1)),
        "PressurePlate": Reads((0, 0), _zeros(1)),
        "ANDGate": Reads((-1,)),
        "CameraChange": _camera_change,
        "Item": _item,
        "DoorOtherMap": _exit,
        "SetPlayerRespawn": Reads(vectors=_zeros(1)),
        "DoorSameMap": Reads((0,), _zeros(8)),
        "Beemerang": Reads(vectors=_zeros(1)),
        "EventTrigger": Reads((-1,)),
        "DialogueTrigger": Reads((0,)),
        "ANDBlock": Reads((-1,), _zeros(2)),
        "SavePoint": Reads((0, 0, 0), _zeros(1)),
        "JumpSpring": _spring,
        "DigSpot": _dig_spot,
        "Switch": Reads((0, 0)),
        "CoiledObject": Reads((-1, -1), _zeros(1)),
        "FixedAnim": Reads((0, 0)),
        "EnemySpawner": Reads((-1, 0, 0, 0, 0, -1), _zeros(2)),
        "Dropplet": Reads((0, 0, 0), _zeros(2)),
        "PathPlatform": _path_platform,
        "BreakableRock": Reads((0,)),
        "RotatingPlatform": lambda record: _platform(record, Vector(0, record.angles.y, 0)),
        "Geizer": Reads(vectors=_zeros(1)),
        "MusicRange": Reads((0, 0, -1), _zeros(2)),
        "TempPlatform": _temp_platform,
        "ScrewSwitch": Reads(vectors=_zeros(2)),
        "StencilSwitch": _stencil_switch,
        "RollingRock": Reads((0, 0, 0), _zeros(3)),
        "TriggerSwitch": Reads((-1, 1, 0)),
        "WindPusher": Reads((-1,), _zeros(2)),
        "WaterSwitch": Reads((0,), _zeros(1)),
    },
    "interaction": {
        # The vector is where the saved game resumes.
        "SavePoint": lambda record: Reads(vectors=(record.position,)),
        "Shop": _shop,
        "ShopKeeper": Reads(dialogues=_zeros(11)),
        "QuestBoard": Reads((-1, -1, -1), _USUAL_CAMERA),
        "CaravanBadge": Reads((-1, -1)),
    },
    "behavior": {"StealthAI": Reads(battle_ids=(-1, 0))},
    "modifier": {"ShwKEY": Reads((0,))},
}
"""A type that is not listed reads no slot, or only the slots that exist."""


def shortfalls(record: Record) -> Iterator[Shortfall]:
    """Each array of a record that is too short for the game."""
    for reader, entry in _entries(record):
        reads = entry if isinstance(entry, Reads) else entry(record)
        for array, slots in reads._asdict().items():
            length = len(getattr(record, array).used)
            if length < len(slots):
                yield Shortfall(reader, array, length, slots[length:])


def _entries(record: Record) -> Iterator[tuple[str, _Entry]]:
    is_object = record.entity_type == "Object"
    in_effect = {
        "object_type": [record.object_type] if is_object else [],
        "interaction": [] if record.entity_type == "Enemy" else [record.interaction],
        "behavior": [] if is_object else [record.behavior, record.near_behavior],
        "modifier": [text for text in READS["modifier"] if text in record.name],
    }
    for family, entries in READS.items():
        yield from ((name, entry) for name, entry in entries.items() if name in in_effect[family])
