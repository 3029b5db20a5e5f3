"""The enemy fields of a record: battle, freezing, drops and respawning."""

from dataclasses import replace

from overworld.formats.entitydata.behaviors import behavior_table
from overworld.formats.entitydata.places import ITEM, KEY_ITEM, loot
from overworld.formats.entitydata.source import (
    Source,
    Table,
    as_int,
    numbered,
    seconds,
    without_empty,
)

_TOUCH_MARGIN = 1.1
_SETTLE_SECONDS = 1.0
_LEAST_LONG_FREEZE = 600
_NEVER_FROZEN = {327: "Strider", 399: "FireKrawler", 400: "FireCape", 401: "FireWarden"}
_USUAL_BLANKS = 3
SURE_KEY_ITEM = -2
_ON_A_PATH = {"SetPath", "SetPathJump"}
"""The behaviors whose vectors are a route, and not drops."""
_DISGUISES = ("Disguise", "DisguiseOnce", "DisguiseOnceJumpForward")
_UNMASKED_SPEED = 2
BUG_ME_NOT = "equipped:bug_me_not"


def enemy_table(source: Source) -> Table:
    """The keys that an enemy has beyond those of every character."""
    record = source.record
    foes = [str(foe) for foe in record.battle_ids.used]
    ranks = [f"outranks:{foe}" for foe in dict.fromkeys(foes)]
    return {
        "battle": foes,
        "feeble_when": [BUG_ME_NOT, *ranks] if foes else None,
        "touch_range": record.body_radius + _TOUCH_MARGIN,
        "knock_range": record.radius_limit,
        "freezable": record.anim_id not in _NEVER_FROZEN,
        "long_freeze_time": seconds(max(record.freeze_time, _LEAST_LONG_FREEZE)),
        "settle_time": _SETTLE_SECONDS,
        "fleeing_clears": source.marks,
        **(_respawn(source) if record.event_id > 0 else _drops(source)),
    }


def _respawn(source: Source) -> Table:
    record = source.record
    table: Table = {
        "respawn_after": seconds(record.event_id),
        "respawn_death": "spin_smoke",
        "always_active": True,
    }
    if record.behavior in _DISGUISES:
        unmasked = replace(source, record=replace(record, behavior="Wander"))
        table["respawn_behavior"] = behavior_table(unmasked, 0) | {"speed": _UNMASKED_SPEED}
    return table


def _drops(source: Source) -> Table:
    record = source.record
    if _ON_A_PATH & {record.behavior, record.near_behavior} or not record.vectors.used:
        return {}
    entries = [(as_int(entry.x), as_int(entry.y)) for entry in record.vectors.used]
    if sure := [item for item, flag in entries if flag == SURE_KEY_ITEM]:
        flags = [str(flag) for flag in record.limit.used[:1] if flag > 0]
        return {"sure_drop": without_empty(loot(KEY_ITEM, sure[-1]) | {"sets": flags})}
    drops = [without_empty(loot(ITEM, item) | {"when": numbered(flag)}) for item, flag in entries]
    return {"drops": drops, "drop_blanks": _USUAL_BLANKS}
