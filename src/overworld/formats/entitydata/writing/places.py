"""The slots of the objects that the player walks into or takes something from, in slot order.

`None` leaves a slot as it is.
"""

from pathlib import PurePosixPath

from overworld.core.shapes import KeyPath
from overworld.formats.entitydata.codecs import Vector
from overworld.formats.entitydata.places import (
    COIN_VALUES,
    CRYSTAL_BERRY,
    DIGS_BERRY,
    DIGS_EVENT,
    FIRST_WATCHER,
    ITEM_KINDS,
)
from overworld.formats.entitydata.source import Table
from overworld.formats.entitydata.writing.line import Line
from overworld.formats.entitydata.writing.values import (
    frames,
    line_number,
    number,
    of_shift,
    of_spot,
    vector,
)

_KIND_NUMBERS = {kind: code for code, kind in ITEM_KINDS.items()}
_COINS = {value: coin for coin, value in COIN_VALUES.items()}
_DETECTOR: dict[KeyPath, str] = {
    ("detected_when",): "gives and sets",
    ("detectable",): "gives, sets and NDTCT in the name",
}
_NO_VIEW = dict.fromkeys(
    ["offset", "pitch", "yaw", "roll", "bounds", "follow", "look_at", "move_rate", "turn_rate"]
)


def item_kind(given: Table | None) -> int:
    kind = ((given and given["item"]) or "").partition(":")[0]
    return _KIND_NUMBERS.get(kind, number(kind, "kind_", 0))


def item_number(given: Table | None) -> int:
    if given is None or given["item"] is None:
        return -1
    if given["item"] == "money":
        return _COINS.get(given["count"], -1)
    return number(given["item"].rpartition(":")[2])


def item(line: Line, item: Table) -> None:
    kind, which = item_kind(item["gives"]), item_number(item["gives"])
    berry = [which] if kind == CRYSTAL_BERRY else []
    line.put("anim_id", 0 if berry else which)
    line.data(kind, number(item["on_pickup"]), not item["fetchable"], *berry)
    line.derived_keys |= _DETECTOR


def grass(line: Line, grass: Table) -> None:
    drops = grass["drops"]
    has_berry = bool(drops) and item_kind(drops[0]) == CRYSTAL_BERRY
    line.data(number(grass["look"], otherwise=0), item_number(drops[0]) if has_berry else -1)
    if not has_berry:
        line.fill("vectors", [Vector(item_number(drop), 0, 0) for drop in drops], "drops")


def dig_spot(line: Line, spot: Table) -> None:
    kind, which = item_kind(spot["gives"]), item_number(spot["gives"])
    if spot["on_dig"] is not None:
        line.data(DIGS_EVENT, number(spot["on_dig"]), None)
    elif kind == CRYSTAL_BERRY:
        line.data(DIGS_BERRY, which, None)
    else:
        line.data(0, kind, which)
    line.derived_keys["drop_lifetime",] = "gives"
    line.derived_keys |= _DETECTOR


def snare(line: Line, snare: Table) -> None:
    line.data(line.entity(snare["holds"]), max(map(number, snare["sets"]), default=-1))
    line.vectors(of_shift(snare["hold_offset"]))


def _angles(view: Table) -> Vector | None:
    angles = view["pitch"], view["yaw"], view["roll"]
    return None if angles == (None, None, None) else Vector(*(angle or 0.0 for angle in angles))


def _corners(view: Table) -> list[Vector | None]:
    return [*map(of_spot, view["bounds"] or ()), None, None][:2]


def exit_(line: Line, door: Table) -> None:
    view = door["camera"] or _NO_VIEW
    offset, angles = of_shift(view["offset"]), _angles(view)
    map_id = number(PurePosixPath(door["to"]).stem, otherwise=0)
    line.hints["to"] = 'Name the map by its name or number, as in "12.toml".'
    changes = (part is not None for part in (offset, angles, view["bounds"]))
    line.data(map_id, *changes, door["walk_out"] is None)
    if isinstance(door["arrive"], str):
        line.hints["arrive"] = "Give a point: the game does not look into the other map."
    arrival = vector(None if isinstance(door["arrive"], str) else door["arrive"], door["arrive_z"])
    step = vector(door["walk_in"])
    way_in = vector(
        (arrival.x + step.x, -arrival.z - step.z), line.height("vectors[2].y", arrival.y)
    )
    way_out = door["walk_out"] and vector(door["walk_out"], line.height("vectors[0].y", door["z"]))
    line.vectors(
        way_out, arrival, way_in, *([offset, angles, *_corners(view)] if door["camera"] else [])
    )
    line.put("emoticon_offset.x", door["jump_in"])


def entrance(line: Line, door: Table) -> None:
    view = door["camera"] or _NO_VIEW
    line.data(number(door["room"], otherwise=0), number(door["music"]))
    ways = of_spot(door["inner"]), of_spot(door["outer"])
    line.vectors(*ways, of_shift(view["offset"]), _angles(view), None, None, *_corners(view))


def camera_zone(line: Line, zone: Table) -> None:
    view = zone["camera"] or _NO_VIEW
    offset, angles, target = of_shift(view["offset"]), _angles(view), of_spot(view["look_at"])
    parts = offset, view["bounds"], view["move_rate"], angles, view["follow"]
    line.data(
        *(part is not None for part in parts),
        line.entity(view["follow"], otherwise=0),
        target is not None,
        view["turn_rate"] is not None,
    )
    rates = Vector(view["move_rate"] or 0, view["turn_rate"] or 0, 0)
    line.vectors(offset, *_corners(view), rates, angles, target)


def trigger(line: Line, trigger: Table) -> None:
    step: Table = next(iter(trigger["script"]), {})
    started = line_number(step["say"]) if "say" in step else number(step.get("run"))
    line.hints["script"] = 'Write one step: "[line 4]" for a line, or { run = "31" } for an event.'
    line.data(started, not trigger["once"], trigger["automatic"])


def checkpoint(line: Line, checkpoint: Table) -> None:
    line.vectors(of_spot(checkpoint["respawn_at"]))


def music_zone(line: Line, zone: Table) -> None:
    line.data(None, frames(zone["check_every"]), number(zone["music"]))
    line.vectors(Vector(zone["reach"], zone["fade_rate"], zone["volume"]), None)


def battle_zone(line: Line, zone: Table) -> None:
    line.data(number(zone["arena"], otherwise=0))


def save_point(line: Line, point: Table) -> None:
    watcher = 0 if point["lures"] is None else number(point["lures"]) + FIRST_WATCHER
    line.data(point["glows"], watcher, not (point["heals"] or point["lure_heals"]))
    line.vectors(of_spot(point["resume_at"]) or vector(point["at"], point["z"]))


def posed_prop(line: Line, prop: Table) -> None:
    line.data(not prop["solid"], number(prop["pose"], otherwise=0))
