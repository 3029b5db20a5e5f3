"""How release 0.1.0 read the keys that have since been corrected.

Its saves hold checksums of those values, and the levels that it converted spell them out. Neither
must pass for an author's edit.
"""

from collections.abc import Callable

from overworld.formats.entitydata import mechanisms
from overworld.formats.entitydata.objects import UNSCALED, box_table
from overworld.formats.entitydata.source import Source, Table, padded, spot, without_empty

_LATER_KEYS = (
    "also_launches", "axis", "depth", "detected_when", "lure_heals", "on_while", "struck_by",
)  # fmt: skip


def released_keys(source: Source, table: Table) -> Table:
    """The release's values for the keys that differ from those in today's `table`."""
    if source.record.entity_type == "Object":
        undo = _UNDO.get(source.record.object_type)
        return dict.fromkeys(_LATER_KEYS) | (undo(source) if undo else {})
    return {"avoids": None} | {
        key: without_empty(table[key] | {"always_active": None, "shows_emote": None})
        for key in ("behavior", "near")
        if key in table
    }


def _box(source: Source) -> Table:
    return mechanisms.CENTERED | box_table(source.record, UNSCALED)


def _offset(source: Source) -> Table:
    return {key: _box(source)[key] for key in mechanisms.CENTERED}


def _gate(source: Source) -> Table:
    return {"on_when": source.flag or False} if source.record.data.used[1:] == (-1,) else {}


def _switch(source: Source) -> Table:
    one_shot, variant = source.data(0, 0)
    toggle = {"lockout": "30f", "mirror": source.flag} if variant == 1 != one_shot else {}
    return {"starts_on_when": source.flag, **toggle}


def _ice_switch(source: Source) -> Table:
    *_, starts_on = source.data(0, -1, 0)
    return {"starts_on_when": starts_on == 1 or source.flag, "sets": source.marks}


def _platform(source: Source) -> Table:
    if source.record.has_box:
        return {key: _box(source)[key] for key in ("size", "height", *mechanisms.CENTERED)}
    *_, (tenths, _, _) = padded(source.record.dialogues, 3)
    return {"size": [mechanisms.guessed_side(tenths)] * 2}


def _push_rock(source: Source) -> Table:
    *_, kind = source.data(0, 0, 0)
    ((_, up, away),) = source.vectors(1)
    table = _box(source) | {"solid": True}
    if kind in mechanisms.ICE_AXES:
        table |= dict.fromkeys(["push", "push_in_air", "melts_after"])
        table |= {"push_speed": away, "hop_speed": up}
    return table


def _rolling_rock(source: Source) -> Table:
    _, (_, radius, _) = source.vectors(2)
    size = {"size": [2 * radius] * 2, "height": 2 * radius} if radius > 0 else {}
    return _offset(source) | size


def _wind(source: Source) -> Table:
    start, (end,) = source.record.position, source.vectors(1)
    is_upright = mechanisms.is_upright(start, end)
    to = start._replace(y=end.y) if is_upright else end._replace(y=start.y)
    return {"to": spot(to)}


_UNDO: dict[str, Callable[[Source], Table]] = {
    "ANDBlock": lambda source: _box(source) | _gate(source),
    "ANDGate": _gate,
    "BreakableRock": lambda source: {"box_offset": _offset(source)["box_offset"]},
    "DigSpot": lambda source: {"detectable": None},
    "Item": lambda source: {"detectable": None},
    "DialogueTrigger": lambda source: {"sets": source.marks},
    "EventTrigger": lambda source: {"sets": source.marks},
    "PathPlatform": _platform,
    "PressurePlate": lambda source: {"held_when": source.flag},
    "PushRock": _push_rock,
    "RollingRock": _rolling_rock,
    "RotatingPlatform": _platform,
    "SavePoint": _box,
    "StencilSwitch": _ice_switch,
    "Switch": _switch,
    "TempPlatform": _box,
    "WaterSwitch": lambda source: {"starts_on_when": source.flag, "mirror": source.flag},
    "WindPusher": _wind,
}
