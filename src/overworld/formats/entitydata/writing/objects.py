"""Objects as fields: which of the game's types each is, and its box."""

from collections.abc import Callable

from overworld.core.entity import EVERYWHERE
from overworld.formats.entitydata.codecs import Vector
from overworld.formats.entitydata.mechanisms import PLATFORM_HEIGHT
from overworld.formats.entitydata.objects import DOORS, TYPES
from overworld.formats.entitydata.source import Table
from overworld.formats.entitydata.writing import mechanisms, places
from overworld.formats.entitydata.writing.line import Line
from overworld.formats.entitydata.writing.values import frames, vector

_WRITERS: dict[str, Callable[[Line, Table], None]] = {
    "BeetleGrass": places.grass,
    "PushRock": mechanisms.push_rock,
    "PressurePlate": mechanisms.pressure_plate,
    "ANDGate": mechanisms.logic_gate,
    "CameraChange": places.camera_zone,
    "Item": places.item,
    "DoorOtherMap": places.exit_,
    "SetPlayerRespawn": places.checkpoint,
    "DoorSameMap": places.entrance,
    "Beemerang": mechanisms.boomerang,
    "EventTrigger": places.trigger,
    "DialogueTrigger": places.trigger,
    "ANDBlock": mechanisms.sliding_block,
    "SavePoint": places.save_point,
    "JumpSpring": mechanisms.spring,
    "DigSpot": places.dig_spot,
    "Switch": mechanisms.switch,
    "CoiledObject": places.snare,
    "FixedAnim": places.posed_prop,
    "EnemySpawner": mechanisms.spawner,
    "Dropplet": mechanisms.drip,
    "PathPlatform": mechanisms.path_platform,
    "BreakableRock": mechanisms.breakable_rock,
    "RotatingPlatform": mechanisms.rotating_platform,
    "Geizer": mechanisms.geyser,
    "MusicRange": places.music_zone,
    "TempPlatform": mechanisms.unstable_platform,
    "ScrewSwitch": mechanisms.crank,
    "StencilSwitch": mechanisms.ice_switch,
    "RollingRock": mechanisms.rolling_rock,
    "TriggerSwitch": mechanisms.switch_zone,
    "WindPusher": mechanisms.wind,
    "WaterSwitch": mechanisms.water_switch,
    "BattleMapChange": places.battle_zone,
}
_BOX_OF_THEIR_OWN = ("WindPusher", "MusicRange")
"""The types that derive their box from their other options."""
_WORK_WITHOUT_BOX = ("prop", "item", "logic_gate", "boomerang", "spawner", "drip")
_PLATFORMS = ("PathPlatform", "RotatingPlatform")


def put_object(line: Line, entity: Table) -> None:
    object_type = _object_type(line, entity)
    line.update(
        entity_type="Object", object_type=object_type, timer=frames(entity.get("lifetime"), -1)
    )
    if object_type is None:
        usable = sorted({native for native, _ in TYPES.values()})
        line.hints["type"] = f"Use npc, semi_npc, enemy, {', '.join(usable)}."
        return
    if entity["inside"] == EVERYWHERE and object_type in DOORS:
        line.put("inside_id", -1)
    line.put("angles.y", entity["yaw"])
    if object_type not in _BOX_OF_THEIR_OWN:
        _put_box(line, entity, object_type)
    if object_type in _WRITERS:
        _WRITERS[object_type](line, entity)


def _object_type(line: Line, entity: Table) -> str | None:
    """The game's object type. If several map to one native type, the options decide."""
    match entity:
        case {"type": "prop", "pose": str()}:
            return "FixedAnim"
        case {"type": "rock", "push": "none"}:
            return "BreakableRock"
        case {"type": "camera_zone", "reset": True}:
            return "ResetCamera"
        case {"type": "trigger", "script": [{"type": "say"}]}:
            return "DialogueTrigger"
        case {"type": "platform", "route": [{"at": None}, *_]}:
            return "RotatingPlatform"
    family = [name for name, (native, _) in TYPES.items() if native == entity["type"]]
    return line.spelled("type", family) or next(iter(family), None)


def _put_box(line: Line, entity: Table, object_type: str) -> None:
    (width, depth), height = entity["size"], entity["height"]
    is_plain = width == depth and not any(entity["box_offset"]) and not entity["box_z"]
    if object_type in _PLATFORMS:
        has_box = not (is_plain and height == PLATFORM_HEIGHT)
    elif object_type == "RollingRock" or entity["type"] in _WORK_WITHOUT_BOX:
        has_box = (entity["solid"] and object_type != "FixedAnim") or not is_plain
    else:
        has_box = True
    if has_box:
        line.update(
            has_box=True,
            box_is_trigger=not entity["solid"],
            box_size=Vector(width, height, depth),
            box_center=vector(entity["box_offset"], entity["box_z"] + height / 2),
        )
    elif object_type not in (*_PLATFORMS, "RollingRock"):
        line.update(body_radius=width / 2, body_height=height)
