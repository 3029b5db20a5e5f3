"""Characters and enemies as fields."""

from overworld.formats.entitydata.characters import CHARACTER_TYPES, SHORT_RANGE, SHORT_RANGE_GAIN
from overworld.formats.entitydata.codecs import Vector
from overworld.formats.entitydata.enemies import SURE_KEY_ITEM
from overworld.formats.entitydata.source import Table
from overworld.formats.entitydata.writing.behaviors import put_behaviors
from overworld.formats.entitydata.writing.line import Line
from overworld.formats.entitydata.writing.places import item_number
from overworld.formats.entitydata.writing.values import flag, frames, number

TYPES = {native: name for name, native in CHARACTER_TYPES.items()}

_FOLLOWERS = {
    "use_range": "near_range",
    "touch_range": "radius",
    "feeble_when": "battle",
    "freezable": "appearance.sprite",
    "respawn_behavior": "behavior",
}


def put_character(line: Line, entity: Table) -> None:
    reach = entity["near_range"]
    gained = entity["type"] == "npc" and reach < SHORT_RANGE + SHORT_RANGE_GAIN
    line.update(
        entity_type=TYPES[entity["type"]],
        body_radius=entity["radius"],
        body_height=entity["height"],
        speed=entity["speed"],
        flip=entity["facing"] == 0,
        near_range=reach - SHORT_RANGE_GAIN if gained else reach,
        initial_height=entity["hover"],
        return_to_height=entity["returns_to_hover"],
    )
    line.hints["facing"] = 'A character starts facing "left" or "right".'
    line.derived_keys |= {(key,): leader for key, leader in _FOLLOWERS.items()}
    if entity["type"] == "enemy":
        _put_enemy(line, entity)
    put_behaviors(line, entity)


def _put_enemy(line: Line, enemy: Table) -> None:
    line.update(freeze_time=frames(enemy["long_freeze_time"]))
    line.put("event_id", frames(enemy["respawn_after"]))
    if enemy["appearance"]["ice_block"] is None:
        line.put("freeze_size", Vector(0, 0, 0))
    line.fill("battle_ids", [number(foe) for foe in enemy["battle"]], "battle")
    drops = [Vector(item_number(drop), flag(drop["when"]), 0) for drop in enemy["drops"]]
    if enemy["sure_drop"]:
        drops = [Vector(item_number(enemy["sure_drop"]), SURE_KEY_ITEM, 0)]
        line.derived_keys["sure_drop", "sets"] = "exists_when"
    line.fill("vectors", drops, "drops")
