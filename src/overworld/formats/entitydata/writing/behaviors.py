"""A character's two behaviors as the game's names and numbers."""

from collections import defaultdict
from functools import cache

from overworld.core.entity import BEHAVIORS
from overworld.core.shapes import KeyPath
from overworld.formats.entitydata import vocabulary
from overworld.formats.entitydata.behaviors import PRESET_FOR, SLEEPING_FREQUENCY, WANDER_SHARE
from overworld.formats.entitydata.source import Table, in_tiles
from overworld.formats.entitydata.writing.line import Line
from overworld.formats.entitydata.writing.meaning import differences, expanded, is_same
from overworld.formats.entitydata.writing.values import frames, number, vector

_SLOTS = {"behavior": ("behavior", "frequency"), "near": ("near_behavior", "near_frequency")}
_CHASERS = ("chase", "charge", "attack")
_BY_SPRITE = {
    "shoot": ("windup", "flight", "rest", "at_once", "short_by", "burst"),
    "attack": ("leap", "windup", "swing", "reach", "short_by", "rest"),
}

Shown = defaultdict[str, dict[KeyPath, float]]
"""For each field, the value that each key gives it."""


def put_behaviors(line: Line, entity: Table) -> None:
    shown: Shown = defaultdict(dict)
    paces: dict[KeyPath, float] = {}
    for key, (label, frequency) in _SLOTS.items():
        # The game always switches behavior in range, so a character with no `near` repeats its own.
        source = key if entity[key] else "behavior"
        behavior = entity[source]
        name = _name(behavior, line.spelled(source, vocabulary.BEHAVIORS))
        line.put(label, name)
        _show(shown, (source,), behavior, name, frequency)
        _note_followers(line, source, behavior)
        if behavior["type"] in _CHASERS and behavior["speed"] is not None:
            paces[source, "speed"] = behavior["speed"]
    if entity.get("knock_range") is not None:
        shown["radius_limit"]["knock_range",] = entity["knock_range"]
    for label, values in shown.items():
        line.tie(label, values)
    _put_shared(line, entity)
    _put_multiplier(line, entity["speed"], paces)


@cache
def _presets() -> dict[str, Table]:
    return {
        name: expanded(in_tiles(BEHAVIORS, PRESET_FOR.get(name, name)))
        for name in vocabulary.BEHAVIORS
    }


def _name(behavior: Table, spelled: str | None) -> str:
    """The name of the game's behavior that is most like this one."""
    if behavior["type"] == "turn":
        return "TurnFixedInterval" if behavior["first"] is None else "TurnRandomly"
    if behavior["type"] == "chase" and behavior["burrows"]:
        # With a sprite that has no attack, the enemy only chases.
        return "ChargeAttackUnderground"

    def unlikeness(name: str) -> tuple[int, bool, int]:
        preset = _presets()[name]
        keys = [str(path[0]) for path in differences(behavior, preset)]
        # Fields can set numbers, but on/off options come with the behavior's name.
        switches = [key for key in keys if {type(behavior[key]), type(preset[key])} & {bool, dict}]
        return len({*switches}), name != spelled, len(keys)

    family = [name for name, preset in _presets().items() if preset["type"] == behavior["type"]]
    if spelled in family and behavior["lookout"]:
        return spelled
    return min(family, key=unlikeness, default="None")


def _show(shown: Shown, path: KeyPath, behavior: Table, name: str, frequency: str) -> None:
    def show(label: str, key: str, scale: float = 1.0) -> None:
        if behavior.get(key) is not None:
            shown[label][*path, key] = behavior[key] * scale

    period: tuple[str, float] | None = None
    match behavior["type"]:
        case "face":
            shown["angles.y"][*path, "toward"] = behavior["toward"] - _presets()[name]["toward"]
        case "turn" if behavior["first"] is None:
            period = "every", frames(behavior["every"][1])
        case "turn":
            period = "first", frames(behavior["first"])
        case "pose":
            shown["frequency"][*path, "close"] = float(number(behavior["close"]))
            shown["near_frequency"][*path, "far"] = float(number(behavior["far"]))
            show("wander_radius", "within")
        case "meander":
            period = "pause", frames(behavior["pause"][1])
            show("wander_radius", "within", WANDER_SHARE)
            show("radius_limit", "longest_walk")
            show("teleport_radius", "warp_beyond")
        case "disguise" if behavior["then"] and behavior["then"]["type"] == "meander":
            _show(shown, (*path, "then"), behavior["then"], name, frequency)
        case "patrol":
            period = "wait", SLEEPING_FREQUENCY if behavior["asleep"] else frames(behavior["wait"])
        case "attack":
            period = "range", behavior["range"]
    if behavior["type"] in _CHASERS:
        show("radius_limit", "within")
    if behavior["needs_anim"] and behavior["type"] != "meander":
        period = "needs_anim", number(behavior["needs_anim"]["start"], otherwise=0)
    if period:
        shown[frequency][*path, period[0]] = float(period[1])


def _put_shared(line: Line, entity: Table) -> None:
    """Write the route and the lookout, which the two behaviors share."""
    behaviors = {key: entity[key] for key in _SLOTS if entity[key]}
    for option in ("route", "lookout"):
        holders = [key for key, behavior in behaviors.items() if behavior.get(option)]
        if not holders:
            continue
        key, *others = holders
        line.derived_keys |= {(other, option): f"{key}.{option}" for other in others}
        value = behaviors[key][option]
        if option == "lookout":
            line.fill("battle_ids", [number(value["script"]), value["length"]])
        else:
            height = line.height("vectors[0].y", entity["z"])
            line.fill("vectors", [vector(stop["at"], height) for stop in value], key)


def _note_followers(line: Line, key: str, behavior: Table) -> None:
    kind = behavior["type"]
    line.derived_keys |= {(key, option): "appearance.sprite" for option in _BY_SPRITE.get(kind, ())}
    if kind in _BY_SPRITE:
        line.hints[key] = "Only some creatures attack or shoot: appearance.sprite must be one."
    if kind == "meander":
        line.derived_keys[key, "pause", 0] = "the longest pause"
    if kind == "turn" and behavior["first"] is not None:
        line.derived_keys[key, "every"] = f"{key}.first"


def _put_multiplier(line: Line, speed: float, paces: dict[KeyPath, float]) -> None:
    """Write the multiplier of `speed` for a chase. A chase speed that was not edited follows it."""
    if not paces:
        return
    line.shared_fields |= {"speed", "speed_multiplier"}
    old = line.before("speed") * line.before("speed_multiplier")
    edited = [path for path, pace in paces.items() if not is_same(pace, old)]
    if edited and speed:
        line.put("speed_multiplier", paces[edited[0]] / speed)
    line.derived_keys |= {path: "speed" for path in paces if path not in edited[:1]}
