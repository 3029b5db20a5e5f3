"""The options of the objects that the player walks into or takes something from.

Each function unpacks a type's slots into names, in slot order.
"""

import math

from overworld.formats.entitydata.codecs import Vector
from overworld.formats.entitydata.mechanisms import CENTERED
from overworld.formats.entitydata.source import (
    NEAR_ZERO,
    Source,
    Table,
    as_int,
    is_unset,
    line_text,
    numbered,
    point,
    seconds,
    shift,
    spot,
)

ITEM, KEY_ITEM, MEDAL, CRYSTAL_BERRY = 0, 1, 2, 3
ITEM_KINDS = {ITEM: "item", KEY_ITEM: "key_item", MEDAL: "medal", CRYSTAL_BERRY: "crystal_berry"}
DIGS_BERRY, DIGS_EVENT = 1, 2
COIN_VALUES = {6: 1, 7: 5, 186: 20}
_ONE_BERRY = 6
_LORE_BOOK = 52
SAVE_POINT_BODY = {"solid": True, "size": [2.0, 2.0], "height": 3.0}
FIRST_WATCHER = 10


def loot(kind: int, number: int) -> Table:
    """The game numbers each kind of item from zero, so the kind is part of the name."""
    if number < 0:
        return {}
    if kind == ITEM and number in COIN_VALUES:
        return {"item": "money", "count": COIN_VALUES[number]}
    name = f"{ITEM_KINDS.get(kind, f'kind_{kind}')}:{number}"
    return {"item": name, "unique": True} if kind == CRYSTAL_BERRY else {"item": name}


def _unnoticed(source: Source, kind: int) -> Table:
    """The native rule signals any item that has flags, but the game's detector passes over it."""
    return {"detectable": False} if source.marks and kind != CRYSTAL_BERRY else {}


def item(source: Source) -> Table:
    kind, event, out_of_reach, berry = source.data(0, -1, 0, 0)
    is_berry = kind == CRYSTAL_BERRY
    is_treasure = kind in (KEY_ITEM, MEDAL) and source.flag
    return {
        **({"detected_when": {"not": source.flag}} if is_treasure else _unnoticed(source, kind)),
        "gives": loot(kind, berry if is_berry else source.record.anim_id),
        "on_pickup": numbered(event),
        "fetchable": out_of_reach == 0,
        "sets": None if is_berry else source.marks,
    }


def grass(source: Source) -> Table:
    look, berry = source.data(0, -1)
    if berry >= 0:
        return {"look": str(look), "drops": [loot(CRYSTAL_BERRY, berry)]}
    return {
        "look": str(look),
        "drops": [loot(ITEM, as_int(drop.x)) for drop in source.record.vectors.used],
        "bonus": loot(ITEM, _ONE_BERRY),
        "bonus_chance": 0.13,
        "drop_lifetime": "600f",
        "sets": source.marks,
    }


def dig_spot(source: Source) -> Table:
    holds, which, number = source.data(0, 0, -1)
    if holds == DIGS_BERRY:
        return {"gives": loot(CRYSTAL_BERRY, which)}
    is_book = (which, number) == (KEY_ITEM, _LORE_BOOK)
    if holds >= DIGS_EVENT:
        return {"on_dig": numbered(which), "detected_when": is_book or None}
    return {
        "gives": loot(which, number),
        "drop_lifetime": "300f" if which == ITEM else None,
        "sets": source.marks,
        **({"detected_when": True} if is_book else _unnoticed(source, which)),
    }


def snare(source: Source) -> Table:
    captive, flag = source.data(-1, -1)
    (offset,) = source.vectors(1)
    flags = (numbered(flag), source.regional_flag)
    return {
        "holds": source.entity(captive),
        "hold_offset": shift(offset),
        "sets": [name for name in flags if name],
    }


def _angles(angles: Vector) -> Table:
    return {"pitch": angles.x, "yaw": angles.y, "roll": angles.z}


def _bounds(*corners: Vector) -> Table:
    return {"bounds": [] if all(map(is_unset, corners)) else [spot(c) for c in corners]}


def _chosen(*parts: tuple[bool, Table]) -> Table | None:
    return {key: value for wanted, part in parts if wanted for key, value in part.items()} or None


def exit_(source: Source) -> Table:
    map_id, new_offset, new_angles, new_bounds, no_walk_out = source.data(0, 0, 0, 0, 0)
    way_out, arrival, way_in, offset, angles, *corners = source.vectors(7)
    jump = source.record.emoticon_offset.x
    return {
        "to": f"{map_id}{source.map.path.suffix}",
        "arrive": point(arrival),
        "arrive_z": arrival.y or None,
        "walk_out": None if no_walk_out == 1 else point(way_out),
        "walk_in": [way_in.x - arrival.x, arrival.z - way_in.z],
        "jump_in": jump if jump > NEAR_ZERO else None,
        "camera": _chosen(
            (new_offset == 1, {"offset": shift(offset)}),
            (new_angles == 1, _angles(angles)),
            (new_bounds == 1, _bounds(*corners)),
        ),
        "sets": source.marks,
    }


def entrance(source: Source) -> Table:
    room, music = source.data(0, -1)
    inside, outside, offset, angles, _, _, *corners = source.vectors(8)
    return {
        "room": str(room),
        "inner": spot(inside),
        "outer": spot(outside),
        "music": numbered(music),
        "camera": _chosen(
            (not is_unset(offset), {"offset": shift(offset)}),
            (not is_unset(angles), _angles(angles)),
            (not all(map(is_unset, corners)), _bounds(*corners)),
        ),
        "sets": source.marks,
    }


def camera_zone(source: Source) -> Table:
    moves, bounded, paced, turns, follows, followed, looks, turn_paced = source.data(*[0] * 8)
    offset, corner, other_corner, rates, angles, target = source.vectors(6)
    return {
        "camera": _chosen(
            (moves == 1, {"offset": shift(offset)}),
            (bounded == 1, _bounds(corner, other_corner)),
            (paced == 1, {"move_rate": rates.x}),
            (turns == 1, _angles(angles)),
            (follows == 1, {"follow": source.entity(followed)} if follows == 1 else {}),
            (looks == 1, {"look_at": spot(target)}),
            (turn_paced == 1, {"turn_rate": rates.y}),
        )
    }


def _trigger(source: Source, script: list[Table]) -> Table:
    _, repeats, automatic = source.data(0, 0, 0)
    return {
        "script": script,
        "once": repeats != 1 or automatic == 1,
        "automatic": automatic == 1,
        "sets": None if automatic == 1 else source.marks,
    }


def event_trigger(source: Source) -> Table:
    event = numbered(*source.data(-1))
    return _trigger(source, [] if event is None else [{"run": event}])


def dialogue_trigger(source: Source) -> Table:
    return _trigger(source, [{"say": line_text(*source.data(0))}])


def checkpoint(source: Source) -> Table:
    (place,) = source.vectors(1)
    return {"respawn_at": None if is_unset(place) else spot(place)}


def music_zone(source: Source) -> Table:
    _, frames, music, muted = source.data(0, 0, -1, -1)
    ((reach, fade_rate, volume),) = source.vectors(1)
    return {
        "music": numbered(music) if muted == -1 else None,
        "reach": reach,
        "fade_rate": fade_rate,
        "volume": volume,
        "check_every": seconds(frames),
    }


def battle_zone(source: Source) -> Table:
    return {"arena": str(*source.data(0))}


def save_point(source: Source) -> Table:
    glows, watcher, no_healing = source.data(0, 0, 0)
    (place,) = source.vectors(1)
    lures = watcher >= FIRST_WATCHER
    return {
        **SAVE_POINT_BODY,
        **CENTERED,
        "heals": no_healing == 0 and not lures,
        "lure_heals": (no_healing == 0 and lures) or None,
        "reach": math.sqrt(30),
        "resume_at": spot(place),
        "lures": str(watcher - FIRST_WATCHER) if lures else None,
        "glows": glows == 1,
    }


def posed_prop(source: Source) -> Table:
    no_collider, pose = source.data(0, 0)
    return {"pose": str(pose), **({} if no_collider == 1 else {"solid": True})}
