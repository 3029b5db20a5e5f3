"""Name modifiers (parts of an entity's name that change it) as native options."""

from overworld.core.entity import ENTITY_TYPES
from overworld.core.schema.merging import merged
from overworld.formats.entitydata.source import Source, Table

_DEBUG_FLAG = "debug"

MODIFIERS: dict[str, Table] = {
    "Holo": {"appearance": {"hologram": True}},
    "COT": {"appearance": {"hologram": True, "silhouette": True}},
    "TIME": {"timeout_scale": 2},
    "ICE": {"freezes_long": True},
    "Fixed": {"pinned": True, "solid": False},
    "FxdCol": {"pinned": True},
    "ALW": {"always_active": True},
    "ALF": {"appearance": {"always_flips": True}},
    "PAU": {"active_in_pause": True},
    "HIDE": {"hidden_outside": True},
    "ROT": {"fixed_facing": True},
    "ShwEm": {"appearance": {"emotes_from_afar": True}},
    "COG": {"drop_to_ground": True},
    "NGS": {"starts_airborne": True},
    "NGF": {"settle_time": 0},
    "ITHD": {"interact_by": ["dash"]},
    "ITAH": {"interact_by": ["strike", "dash"]},
    "NEAR": {"vanish_beyond": 30},
    "NDTCT": {"detectable": False},
    "DDIST": {"detectable_within": 20},
    "WTA": {"appearance": {"splashes": True}},
}
"""The modifiers that mean the same for every entity. A switch reads TOG and TOD itself."""


def modified(source: Source, table: Table) -> Table:
    """Apply the modifiers in an entity's name to its table. Those for other types do nothing."""
    name, keys = source.record.name, ENTITY_TYPES.types[table["type"]].__struct_fields__
    for text, options in MODIFIERS.items():
        if text in name and all(key in keys for key in options):
            table = merged(table, options)
    if "ShwKEY" in name and (key_item := source.data(-1)[0]) >= 0:
        table = merged(table, {"appearance": {"shows_item": f"key_item:{key_item}"}})
    if "debug" in name:
        table = table | {"exists_when": [*table.get("exists_when", ()), _DEBUG_FLAG]}
    return table
