"""Objects as fields: which of the game's types each is, and its box."""

from collections.abc import Callable
from operator import truediv

from overworld.core.entity import EVERYWHERE
from overworld.formats.entitydata.codecs import Vector
from overworld.formats.entitydata.mechanisms import PLATFORM_HEIGHT, PLATFORM_SIDE
from overworld.formats.entitydata.objects import DOORS, TYPES, UNSCALED
from overworld.formats.entitydata.places import SAVE_POINT_BODY
from overworld.formats.entitydata.source import Table, is_unset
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
_USUAL_BODIES: dict[str, Table] = {
    "SavePoint": SAVE_POINT_BODY,
    "TempPlatform": {"size": [PLATFORM_SIDE] * 2, "height": PLATFORM_HEIGHT, "box_z": 0.0},
}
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
    if object_type not in _BOX_OF_THEIR_OWN and not _has_usual_body(line, entity, object_type):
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


def _has_usual_body(line: Line, entity: Table, object_type: str) -> bool:
    """Whether its body is the one that the game gives its type with no box."""
    body = _USUAL_BODIES.get(object_type)
    return bool(body and not line.is_released and body.items() <= entity.items())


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
        scale = _block_scale(line) if object_type == "ANDBlock" else UNSCALED
        center = vector(entity["box_offset"], entity["box_z"] + height / 2)
        line.update(
            has_box=True,
            box_is_trigger=not entity["solid"],
            box_size=Vector(*map(truediv, (width, height, depth), map(abs, scale))),
            box_center=Vector(*map(truediv, center, scale)),
        )
    elif object_type not in (*_PLATFORMS, "RollingRock"):
        line.update(body_radius=width / 2, body_height=height)


def _block_scale(line: Line) -> Vector:
    """No key shows a block's scale, so it stays as it was, and an edit changes the box."""
    labels = [f"vectors[2].{part}" for part in Vector._fields]
    line.shared_fields.update(labels)
    scale = Vector(*map(line.before, labels))
    is_cut_off = "vectors.count" in line.kept and line.before("vectors.count") < len(labels)
    if line.is_released or is_cut_off or is_unset(scale):
        return UNSCALED
    return Vector(*(part or 1.0 for part in scale))
