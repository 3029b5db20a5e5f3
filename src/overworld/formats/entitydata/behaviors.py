"""A record's behaviors as presets, with the record's own numbers."""

from collections.abc import Callable
from typing import NamedTuple

from overworld.behaviors.presets import PRESETS
from overworld.behaviors.walks import WARP_AFTER
from overworld.core.shapes import DIRECTIONS
from overworld.formats.entitydata import vocabulary
from overworld.formats.entitydata.record import Record
from overworld.formats.entitydata.source import (
    Source,
    Table,
    as_int,
    numbered,
    point,
    seconds,
    without_empty,
)

_KEYS = ("behavior", "near_behavior")
PRESET_FOR = {"Wander": "WanderAndWarp", "FacePlayer": "face_player"}
SLEEPING_FREQUENCY = 5555
WANDER_SHARE = 3
"""A wanderer's spots lie within its radius divided by this."""
_USUAL_ATTACK_RANGE, _LONGEST_ATTACK_RANGE = 2.0, 10.0


def _shot(windup: float, frames: int, rest: float, at_once: int = 1, short: float = 1.5) -> Table:
    timing = {"windup": windup, "flight": seconds(frames), "rest": rest}
    return {**timing, "at_once": at_once, "short_by": short, "burst": short}


# What a creature does depends on its animation id.
_SHOTS = {
    58: _shot(0.5, 60, 0.75, short=2),  # Bandit
    59: _shot(0, 60, 0.75),  # SneilEnemy
    175: _shot(0.5, 60, 0.3, at_once=2),  # BeeBot
    178: _shot(0.7, 60, 0.4, at_once=2),  # Turret
    181: _shot(0.25, 45, 0.75),  # WaspScout
    235: _shot(0.5, 45, 0.75),  # LeafbugArcher
    243: _shot(0.7, 60, 0.75, short=2),  # ChomperBrute
    248: _shot(0, 80, 1),  # WaspBomber
    255: _shot(0.7, 60, 0.75, short=2),  # WildChomper
    307: _shot(0.93, 40, 0.5),  # ToeBiter
    351: _shot(1, 50, 0.5),  # DeadLanderA
}
_LEAP = {"leap": 2, "windup": 0, "swing": seconds(40), "reach": 1.5, "short_by": 1.5, "rest": 0}
_ATTACKS: dict[int, Table] = {
    77: {},  # FlyTrap
    130: _LEAP,  # Underling
    136: _LEAP,  # Sandworm
    236: {},  # LeafbugClubber
}


class _Slot(NamedTuple):
    record: Record
    name: str
    number: int
    frequency: float
    """Mostly a time in frames, but for some behaviors a distance or an animation."""

    @property
    def period(self) -> float:
        return seconds(max(self.frequency, 0.0))


def behavior_table(source: Source, slot: int) -> Table:
    """The behavior in a slot: 0 is the usual behavior, and 1 runs while the player is near."""
    record = source.record
    names = record.behavior, record.near_behavior
    name = names[slot]
    if name not in vocabulary.BEHAVIORS:
        source.note(_KEYS[slot], f"there is no behavior {name}: it stands still")
        name = "None"
    preset = PRESET_FOR.get(name, name)
    family, options = PRESETS.get(preset, ("disguise", {}))
    own = _Slot(record, name, slot, (record.frequency, record.near_frequency)[slot])
    table: Table = {"type": preset}
    if family in _NUMBERS:
        table |= _NUMBERS[family](own)
    if family == "disguise":
        table["always_active"] = True
    if family in ("chase", "charge", "attack"):
        table["shows_emote"] = "!"
    if "needs_anim" in options:
        table["needs_anim"] = {"start": str(as_int(own.frequency))}
    if "StealthAI" in names:
        table["lookout"] = _lookout(record)
    return without_empty(table)


def _face(slot: _Slot) -> Table:
    return {"toward": DIRECTIONS[PRESETS[slot.name][1]["toward"]] + slot.record.angles.y}


def _turn(slot: _Slot) -> Table:
    if slot.name == "TurnFixedInterval":
        return {"every": slot.period}
    return {"every": [slot.period / 2, slot.period * 2], "first": slot.period}


def _pose(slot: _Slot) -> Table:
    record = slot.record
    close, far = (str(as_int(anim)) for anim in (record.frequency, record.near_frequency))
    return {"close": close, "far": far, "within": max(record.wander_radius, 0.0)}


def _meander(slot: _Slot) -> Table:
    return {
        "within": abs(slot.record.wander_radius) / WANDER_SHARE,
        "pause": [slot.period / 3, slot.period],
        "first_pause": 0 if slot.number else None,
        "longest_walk": max(slot.record.radius_limit, 0.0),
        "warp_beyond": max(slot.record.teleport_radius, 0.0),
    }


def _disguise(slot: _Slot) -> Table:
    if slot.name != "DisguiseOnce":
        return {}
    return {"type": "disguise"} if slot.number else {"then": without_empty(_meander(slot))}


def _patrol(slot: _Slot) -> Table:
    return {
        "route": [point(node) for node in slot.record.vectors.used],
        "wait": slot.period,
        # The modifier doubles the time limit, and a guard's is not doubled twice.
        "warp_after": WARP_AFTER if "TIME" in slot.record.name else None,
        "asleep": (slot.name == "StealthAI" and slot.frequency == SLEEPING_FREQUENCY) or None,
    }


def _lookout(record: Record) -> Table:
    event, reach, *_ = (*record.battle_ids.used, None, None)
    script = None if event is None else numbered(event)
    return without_empty({"script": script, "length": max(reach or 0, 0)})


def _chase(slot: _Slot) -> Table:
    record = slot.record
    speed = max(record.speed * record.speed_multiplier, 0.0)
    return {"speed": speed, "within": max(record.radius_limit, 0.0)}


def _attack(slot: _Slot) -> Table:
    is_sane = 0 <= slot.frequency <= _LONGEST_ATTACK_RANGE
    span = slot.frequency if is_sane else _USUAL_ATTACK_RANGE
    if slot.record.anim_id not in _ATTACKS:
        burrows = PRESETS[slot.name][1].get("burrows")
        return {"type": "ChasePlayer", **_chase(slot), "burrows": burrows}
    return {**_chase(slot), "range": span, **_ATTACKS[slot.record.anim_id]}


def _shoot(slot: _Slot) -> Table:
    return _SHOTS.get(slot.record.anim_id, {"at_once": 0})


_NUMBERS: dict[str, Callable[[_Slot], Table]] = {
    "face": _face,
    "turn": _turn,
    "pose": _pose,
    "meander": _meander,
    "disguise": _disguise,
    "patrol": _patrol,
    "chase": _chase,
    "charge": _chase,
    "attack": _attack,
    "shoot": _shoot,
}
