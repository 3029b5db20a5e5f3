"""The options of the objects that are wired together or that move.

Each function unpacks a type's slots into names, in slot order.
"""

import math
from typing import Any

from overworld.core.geometry.units import FRAME_RATE
from overworld.formats.entitydata.codecs import Vector
from overworld.formats.entitydata.record import Record
from overworld.formats.entitydata.source import (
    NEAR_ZERO,
    TENTHS,
    Source,
    Table,
    as_int,
    is_unset,
    numbered,
    padded,
    point,
    seconds,
    shift,
    spot,
)

GATE_READS_FLAGS = -2
SLIDING_ICE = 3
ICE_AXES = {1: "x", 2: "y"}
USUAL_LOCKOUT = 30
_LILYPAD, _LILYPAD_SIDE = 242, 5.0
_FLYTRAP, _FLYTRAP_HEIGHT = 70, 10.0
_CRUSH_EVENT = 116
STALL_FLAG = "21"
PLATFORM_SIDE = 3.0
"""A guess: the game takes a platform's shape from its model, which is not in these files."""
PLATFORM_HEIGHT = 0.2
RESPAWN_FADE = 1.0
_UPRIGHT_WIND = 3.0
_YAW_DIGITS = 3
"""So few that every system's arctangent gives the same."""
SPAWN_LIFT = 0.5
LEG = 1000
"""A platform's pace is in thousandths of a leg a frame."""
CENTERED: Table = {"box_offset": None, "box_z": None}
"""For the types that put their body on their own position, wherever the record's box is."""


def pressure_plate(source: Source) -> Table:
    by_player, by_frozen_enemy, event = source.data(0, 0, -1)
    (pressed_offset,) = source.vectors(1)
    pressers = {"player": by_player == 1, "object": True, "frozen_enemy": by_frozen_enemy == 1}
    return {
        "pressed_by": [who for who, counts in pressers.items() if counts],
        "held_when": source.any_flag,
        "on_press": numbered(event),
        "once": True,
        "sink": abs(pressed_offset.y),
    }


def _gate_condition(source: Source) -> Any:
    mode, *inputs = source.record.data.used or (-1,)
    if inputs == [-1]:
        return source.any_flag or False
    reads = str if mode == GATE_READS_FLAGS else source.is_on
    return [reads(number) if number >= 0 else {"not": reads(-number)} for number in inputs] or True


def logic_gate(source: Source) -> Table:
    (event,) = source.data(-1)
    return {"on_when": _gate_condition(source), "run": numbered(event)}


def sliding_block(source: Source) -> Table:
    offset, rate = source.vectors(2)
    return {"on_when": _gate_condition(source), "slide": shift(offset), "rate": rate.x, "yaw": None}


def _hit_by(horn_only: int) -> list[str] | None:
    return ["strike", "dash"] if horn_only == 1 else None


def switch(source: Source) -> Table:
    one_shot, variant, frames, _, horn_only = source.data(0, 0, -1, 0, 0)
    table: Table = {"hit_by": _hit_by(horn_only), "starts_on_when": source.any_flag}
    if one_shot == 1:
        event = numbered(variant)
        toggles = any(modifier in source.record.name for modifier in ("TOG", "TOD"))
        return table | {
            "mode": "toggle" if toggles else "once",
            "on_hit": event,
            "sets": source.marks if event is None else None,
            "vanishes": source.record.anim_id == -1,
        }
    if variant == 1:
        lockout = f"{frames if frames >= 0 else USUAL_LOCKOUT}f"
        return table | {"mode": "toggle", "lockout": lockout, "mirror": source.any_flag}
    off_after = seconds(frames) if frames >= 0 else None
    return table | {"sets": source.marks, "off_after": off_after}


def ice_switch(source: Source) -> Table:
    _, carrier, starts_on, no_collider = source.data(0, -1, 0, 0)
    (growth, reach, _), offset = source.vectors(2)
    table: Table = {
        "reach": reach,
        "growth": growth,
        "starts_on_when": True if starts_on == 1 else source.any_flag,
        "sets": [flag for flag in (source.any_flag, source.regional_flag) if flag],
    }
    if carrier >= 0:
        table |= {"rides": source.entity(carrier), "ride_offset": shift(offset)}
    return table | ({"solid": False} if no_collider == 1 else {})


def water_switch(source: Source) -> Table:
    water, _, _, _, horn_only = source.data(0, 0, 0, 0, 0)
    ((frames, level_on, level_off),) = source.vectors(1)
    return {
        "hit_by": _hit_by(horn_only),
        "starts_on_when": source.any_flag,
        "mirror": source.any_flag,
        "water": str(water),
        "level_on": level_on,
        "level_off": level_off,
        "change_time": seconds(frames),
    }


def crank(source: Source) -> Table:
    ((gain, loss, capacity),) = source.vectors(1)
    return {
        "capacity": capacity,
        "wind_rate": gain * FRAME_RATE,
        "unwind_rate": loss * FRAME_RATE,
        "strike_charge": gain * 10,
        "struck_by": ["strike"],
        "on_while": "wound",
        "starts_on_when": source.flag,
    }


def switch_zone(source: Source) -> Table:
    target, action, stops_boomerang = source.data(-1, 1, 0)
    return {
        "target": None if target == -1 else source.entity(target),
        "turn": {1: "on", -1: "toggle"}.get(action, "off"),
        "stops_boomerang": stops_boomerang == 1,
        "sets": source.marks,
    }


def guessed_side(tenths: float) -> float:
    return PLATFORM_SIDE * (tenths / TENTHS if tenths > 0 else 1.0)


def _deck(side: float) -> Table:
    return {"size": [side, side], "height": PLATFORM_HEIGHT, **CENTERED}


def _platform(source: Source, stops: list[Table], first: int) -> Table:
    (_, pace, _), (two_way, idle_frames, _), (tenths, _, _) = padded(source.record.dialogues, 3)
    inputs = [source.is_on(entity_id) for entity_id in source.record.data.used]
    table: Table = {"powered_when": {"any": inputs} if inputs else None, "solid": True}
    if source.record.anim_id == _LILYPAD:
        table |= _deck(_LILYPAD_SIDE)
    elif not source.record.has_box:
        table |= _deck(guessed_side(tenths))
    if as_int(two_way) == 1:
        stops = stops[:2]
        table |= {"repeat": "once", "return_after": 0.0}
    else:
        ease = "smooth" if len(stops) == 2 else None
        table |= {"ease": ease, "return_after": seconds(max(idle_frames, 0.0))}
    if not stops:
        return table
    if not 0 <= first < len(stops):
        source.note("dialogues", f"there is no node {first}, so it starts at the first")
        first = 0
    travel = {"route": stops, "leg_time": seconds(LEG / pace)} if pace > 0 else {}
    return table | stops[first] | travel


def path_platform(source: Source) -> Table:
    ((first, _, _),) = padded(source.record.dialogues, 1)
    return _platform(source, [spot(node) for node in source.record.vectors.used], as_int(first))


def rotating_platform(source: Source) -> Table:
    nodes = source.record.vectors.used
    if any(node.x or node.z for node in nodes):
        source.note("vectors", "the platform turns, but its tilt is not simulated")
    return _platform(source, [{"yaw": node.y} for node in nodes], 0)


def _unstable_body(record: Record) -> Table:
    """Its model bears the player. A trigger box only tells where that model is."""
    if not record.has_box:
        # A flytrap's position is the foot of its stalk.
        lift = _FLYTRAP_HEIGHT - PLATFORM_HEIGHT if record.anim_id == _FLYTRAP else None
        return _deck(PLATFORM_SIDE) | {"box_z": lift}
    if not record.box_is_trigger:
        return {}
    middle, half = record.box_center.y, abs(record.box_size.y) / 2
    return {"height": PLATFORM_HEIGHT, "box_z": min(max(0.0, middle - half), middle + half)}


def unstable_platform(source: Source) -> Table:
    frames, expires, respawns, shake = source.data(0, 0, 0, 0)
    (delay,) = source.vectors(1)
    return _unstable_body(source.record) | {
        "solid": True,
        "holds_for": seconds(frames),
        "respawns_player": expires == respawns == 1,
        "respawn_after": seconds(delay.x) + RESPAWN_FADE,
        "shakes": shake == 1,
    }


def push_rock(source: Source) -> Table:
    _, _, kind, in_air = source.data(0, 0, 0, 0)
    ((_, up, away),) = source.vectors(1)
    if kind != SLIDING_ICE and kind not in ICE_AXES:
        return {"solid": True, "push_speed": away, "hop_speed": up}
    is_unsized = source.record.has_box and is_unset(source.record.box_size)
    return {
        **CENTERED,
        **({"size": None, "height": None} if is_unsized else {}),
        "solid": True,
        "push": "slide",
        "axis": ICE_AXES.get(kind),
        "push_speed": away * FRAME_RATE,
        "push_in_air": in_air == 1,
        "melts_after": "300f",
    }


def breakable_rock(source: Source) -> Table:
    (tint,) = source.data(0)
    return {
        "push": "none",
        "broken_by": ["dash"],
        "look": str(tint),
        "sets": source.marks,
        "solid": True,
        "size": [5.0, 5.0],
        "height": 5.0,
        **CENTERED,
    }


def rolling_rock(source: Source) -> Table:
    lands_first, _, cannon, gate = source.data(0, 0, 0, -1)
    velocity, (floor, radius, delay) = source.vectors(2)
    diameter = 2 * (radius if radius >= NEAR_ZERO else 3.0)
    table: Table = {
        **CENTERED,
        "size": [diameter, diameter],
        "height": diameter,
        "velocity": point(velocity),
        "lands_first": lands_first == 1,
        "reset_below": floor,
        "cannon": cannon == 1,
        "delay": seconds(delay) if cannon == 1 else delay,
        "on_crush": numbered(_CRUSH_EVENT),
    }
    if cannon == 1 and gate != -1:
        table["powered_when"] = source.is_on(gate) if gate >= 0 else {"not": source.is_on(-gate)}
    return table


def spring(source: Source) -> Table:
    aimed, falling_only, entrance = source.data(0, 0, -1)
    power, goal, haste = source.vectors(3)
    table: Table = {"falling_only": falling_only == 1}
    if aimed != 1:
        others = ["npc", "enemy", "item"]
        return table | {"launch_speed": power.x if power.x > 1 else None, "also_launches": others}
    return table | {
        "to": spot(goal),
        "arc": power.x,
        "haste": min(max(haste.x, 1.0), 99.0),
        "through": source.entity(entrance) if entrance >= 0 else None,
    }


def is_upright(start: Vector, end: Vector) -> bool:
    return abs(end.y - start.y) > _UPRIGHT_WIND


def _corridor(start: Vector, end: Vector, depth: float) -> Table:
    """It is level, or else leads straight up, even if its end is below."""
    if not is_upright(start, end):
        return {"to": spot(end._replace(y=start.y))}
    across, along = end.x - start.x, end.z - start.z
    yaw = round(math.degrees(math.atan2(across, along)), _YAW_DIGITS) if across else None
    top = end.y if end.y > start.y else 2 * start.y - end.y
    return {"to": spot(start._replace(y=top)), "depth": depth, "yaw": yaw}


def wind(source: Source) -> Table:
    (gate,) = source.data(-1)
    end, (push, width, height) = source.vectors(2)
    start = source.record.position
    return {
        **_corridor(start, end, height),
        "solid": False,
        # Its corridor is its box, whatever box the record has.
        **CENTERED,
        "size": None,
        "width": width,
        "height": height,
        "speed": push * FRAME_RATE,
        "air_factor": 1.05,
        "powered_when": None if gate == -1 else source.is_on(gate),
    }


def geyser(source: Source) -> Table:
    honey, gate, on_water, starts_sunk, ignores_ice = source.data(0, -1, 0, 0, 0)
    ((radians_a_second, bob, frozen_frames),) = source.vectors(1)
    bobbing = {}
    if radians_a_second:
        bobbing = {"bob_height": abs(bob), "bob_period": math.tau / abs(radians_a_second)}
    return bobbing | {
        "powered_when": None if gate == -1 else source.is_on(gate),
        "starts_sunk": starts_sunk == 1,
        "frozen_for": seconds(frozen_frames),
        "freezes_in_ice_field": ignores_ice == 0,
        "on_water": on_water == 1,
        "look": "honey" if honey == 1 else None,
    }


def drip(source: Source) -> Table:
    interval, cube_range, cube_expires, cube_frames, snaps = source.data(0, 0, 0, 0, 0)
    offset, (away, up, _) = source.vectors(2)
    return {
        "interval": seconds(interval),
        "push_speed": away,
        "hop_speed": up,
        "directions": 8 if snaps == 1 else None,
        "cube_range": cube_range if cube_range > 0 else None,
        "range_offset": shift(offset),
        "cube_lifetime": seconds(cube_frames) if cube_expires == 1 and cube_frames > 0 else None,
    }


def spawner(source: Source) -> Table:
    enemy, skips_first, _, _, frames = source.data(-1, 0, 0, 0, 0)
    center, spread = source.vectors(2)
    return {
        "enemy": source.entity(enemy),
        "delay": seconds(frames),
        "skip_first_delay": skips_first == 1,
        "around": spot(center._replace(y=center.y + SPAWN_LIFT)),
        "spread": [abs(spread.x), abs(spread.z)],
    }


def boomerang(source: Source) -> Table:
    (goal,) = source.vectors(1)
    rate = min(max(source.record.speed, 0.0), 1.0)
    return {"to": spot(goal), "out_rate": rate, "stalls_when": STALL_FLAG}
