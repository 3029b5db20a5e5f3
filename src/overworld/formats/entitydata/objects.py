"""Records of objects as native tables."""

from collections.abc import Callable
from operator import mul

from overworld.core.entity import EVERYWHERE
from overworld.formats.entitydata import mechanisms, places
from overworld.formats.entitydata.codecs import Vector
from overworld.formats.entitydata.record import Record
from overworld.formats.entitydata.source import Source, Table, is_unset, padded, point, seconds


def _no_options(source: Source) -> Table:
    return {}


TYPES: dict[str, tuple[str, Callable[[Source], Table]]] = {
    "None": ("prop", _no_options),
    "BeetleGrass": ("grass", places.grass),
    "PushRock": ("rock", mechanisms.push_rock),
    "PressurePlate": ("pressure_plate", mechanisms.pressure_plate),
    "ANDGate": ("logic_gate", mechanisms.logic_gate),
    "CameraChange": ("camera_zone", places.camera_zone),
    "Item": ("item", places.item),
    "DoorOtherMap": ("exit", places.exit_),
    "SetPlayerRespawn": ("checkpoint", places.checkpoint),
    "DoorSameMap": ("entrance", places.entrance),
    "Beemerang": ("boomerang", mechanisms.boomerang),
    "EventTrigger": ("trigger", places.event_trigger),
    "DialogueTrigger": ("trigger", places.dialogue_trigger),
    "ANDBlock": ("sliding_block", mechanisms.sliding_block),
    "SavePoint": ("save_point", places.save_point),
    "JumpSpring": ("spring", mechanisms.spring),
    "DigSpot": ("dig_spot", places.dig_spot),
    "Switch": ("switch", mechanisms.switch),
    "MusicChange": ("prop", _no_options),
    "CoiledObject": ("snare", places.snare),
    "FixedAnim": ("prop", places.posed_prop),
    "DigWall": ("prop", _no_options),
    "ItemSpawner": ("prop", _no_options),
    "EnemySpawner": ("spawner", mechanisms.spawner),
    "Dropplet": ("drip", mechanisms.drip),
    "PathPlatform": ("platform", mechanisms.path_platform),
    "BreakableRock": ("rock", mechanisms.breakable_rock),
    "RotatingPlatform": ("platform", mechanisms.rotating_platform),
    "Geizer": ("geyser", mechanisms.geyser),
    "MusicRange": ("music_zone", places.music_zone),
    "TempPlatform": ("unstable_platform", mechanisms.unstable_platform),
    "ScrewSwitch": ("crank", mechanisms.crank),
    "ResetCamera": ("camera_zone", lambda source: {"reset": True}),
    "StencilSwitch": ("ice_switch", mechanisms.ice_switch),
    "RollingRock": ("rolling_rock", mechanisms.rolling_rock),
    "TriggerSwitch": ("switch_zone", mechanisms.switch_zone),
    "WindPusher": ("wind", mechanisms.wind),
    "WaterSwitch": ("water_switch", mechanisms.water_switch),
    "BattleMapChange": ("battle_zone", places.battle_zone),
}
"""The native type for each of the game's, and what reads its slots."""

_KILLED_BY_TIMER = frozenset(
    {
        "BeetleGrass",
        "CameraChange",
        "Item",
        "DoorOtherMap",
        "SetPlayerRespawn",
        "DoorSameMap",
        "DigSpot",
        "BreakableRock",
        "ResetCamera",
        "TriggerSwitch",
        "BattleMapChange",
    }
)
_SLEEP_OFF_CAMERA = frozenset(
    {
        "None",
        "SetPlayerRespawn",
        "Beemerang",
        "SavePoint",
        "MusicChange",
        "FixedAnim",
        "DigWall",
        "ItemSpawner",
    }
)
_ACTIVE_IN_PAUSE = ("ANDBlock", "Dropplet", "JumpSpring", "MusicRange", "StencilSwitch")
UNSCALED = Vector(1.0, 1.0, 1.0)
DOORS = ("DoorOtherMap", "DoorSameMap")


def object_table(source: Source) -> Table:
    """The keys that an object has beyond those of every entity."""
    record = source.record
    if record.object_type not in TYPES:
        source.note("object_type", f"there is no object type {record.object_type}: it does nothing")
    native_type, options = TYPES.get(record.object_type, TYPES["None"])
    expires = record.object_type in _KILLED_BY_TIMER and record.timer > 0
    return {
        "type": native_type,
        **box_table(record, block_scale(record)),
        **_activity(record.object_type),
        "lifetime": seconds(record.timer) if expires else None,
        **options(source),
    }


def _activity(object_type: str) -> Table:
    return {
        "always_active": (object_type in TYPES and object_type not in _SLEEP_OFF_CAMERA) or None,
        "active_in_pause": object_type in _ACTIVE_IN_PAUSE or None,
        "active_in_cutscenes": object_type == "PushRock" or None,
        **({"inside": EVERYWHERE} if object_type in DOORS else {}),
    }


def block_scale(record: Record) -> Vector:
    """What an ANDBlock's box is multiplied by."""
    *_, scale = padded(record.vectors, 3)
    return scale if record.object_type == "ANDBlock" and not is_unset(scale) else UNSCALED


def box_table(record: Record, scale: Vector) -> Table:
    table: Table = {"yaw": record.angles.y or None}
    if not record.has_box:
        side = 2 * record.body_radius
        size, height = [side * abs(scale.x), side * abs(scale.z)], record.body_height * abs(scale.y)
        return table | {"solid": False, "size": size, "height": height}
    width, height, depth = map(abs, map(mul, record.box_size, scale))
    center = Vector(*map(mul, record.box_center, scale))
    return table | {
        "solid": not record.box_is_trigger,
        "size": [width, depth],
        "height": height,
        "box_offset": point(center),
        "box_z": center.y - height / 2,
    }
