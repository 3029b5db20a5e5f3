"""Records of characters as native tables."""

from overworld.formats.entitydata.behaviors import behavior_table
from overworld.formats.entitydata.enemies import enemy_table
from overworld.formats.entitydata.source import Source, Table

CHARACTER_TYPES = {"NPC": "npc", "Enemy": "enemy", "SemiNPC": "semi_npc"}
SHORT_RANGE = 1.75
SHORT_RANGE_GAIN = 0.35


def character_table(source: Source) -> Table:
    """The keys that a character has beyond those of every entity."""
    record = source.record
    if record.entity_type not in CHARACTER_TYPES:
        source.note("entity_type", f"there is no entity type {record.entity_type}: it is an NPC")
    gains_range = record.entity_type == "NPC" and record.near_range < SHORT_RANGE
    reach = record.near_range + (SHORT_RANGE_GAIN if gains_range else 0.0)
    return {
        "type": CHARACTER_TYPES.get(record.entity_type, "npc"),
        "radius": record.body_radius,
        "height": record.body_height,
        "speed": record.speed,
        "facing": "right" if record.flip else "left",
        "behavior": behavior_table(source, 0),
        "near": behavior_table(source, 1),
        "near_range": reach,
        "use_range": reach,
        "hover": max(record.initial_height, 0.0) or None,
        "returns_to_hover": record.return_to_height,
        "avoids": False,
        "sets": [source.regional_flag] if source.regional_flag else None,
        **(enemy_table(source) if record.entity_type == "Enemy" else {}),
    }
