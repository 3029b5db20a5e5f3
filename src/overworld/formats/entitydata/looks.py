"""A record's visual fields as an `appearance` table."""

from overworld.formats.entitydata.codecs import Vector
from overworld.formats.entitydata.record import Record
from overworld.formats.entitydata.source import Table, as_int, numbered, point, without_empty

_LEAST_BOBBING_HEIGHT = 0.1
_SHOPS = ("Shop", "ShopKeeper")
"""The interactions whose dialogue slots hold settings, and not cues."""


def appearance_table(record: Record) -> Table | None:
    kind = record.object_type if record.entity_type == "Object" else record.entity_type
    table: Table = {
        # An item keeps its id in the sprite's field, and an exit its jump in the bubble's.
        "sprite": None if kind == "Item" else numbered(record.anim_id),
        "bubble": None if kind == "DoorOtherMap" else _attachment(record.emoticon_offset),
        "tag_color": list(record.tag_color) if any(record.tag_color) else None,
    }
    if kind == "NPC":
        table["emoticons"] = _emoticons(record)
    if kind in ("NPC", "SemiNPC") and record.interaction not in _SHOPS:
        table["anims"] = [_cue(as_int(line.z), as_int(line.x)) for line in record.dialogues.used]
    if kind == "Enemy" and any(record.freeze_size):
        width, height, depth = map(abs, record.freeze_size)
        place = _attachment(record.freeze_offset) or {}
        table["ice_block"] = place | {"size": [width, depth, height]}
    if record.initial_height > _LEAST_BOBBING_HEIGHT:
        # The game swaps these two fields: each is used as the other's name suggests.
        table |= {"bob_range": abs(record.bob_speed), "bob_speed": abs(record.bob_range)}
    return without_empty(table) or None


def _attachment(offset: Vector) -> Table | None:
    return {"offset": point(offset), "up": offset.y} if any(offset) else None


def _cue(show: int, flag: int) -> Table:
    return without_empty({"show": numbered(show), "when": numbered(flag)})


def _emoticons(record: Record) -> list[Table]:
    """The emoticon cues. The first pair is the fallback, whatever its flag."""
    (_, usual), *others = (map(as_int, pair) for pair in record.emoticons)
    cues = [_cue(usual, -1), *(_cue(show, flag) for flag, show in others if flag >= 0)]
    return cues if any("show" in cue for cue in cues) else []
