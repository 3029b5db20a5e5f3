"""A record's behaviors as native tables."""

from collections.abc import Callable

from overworld.core.shapes import DIRECTIONS
from overworld.formats.entitydata.record import Record
from overworld.formats.entitydata.source import Source, Table, point, seconds

Builder = Callable[[Record, float], Table]
"""Makes a behavior from a record and the frequency of its slot, in seconds."""


def _stand(record: Record, frequency: float) -> Table:
    return {"type": "stand"}


def _face(direction: str) -> Builder:
    return lambda record, _: {"type": "face", "toward": DIRECTIONS[direction] + record.angles.y}


def _wander(record: Record, frequency: float) -> Table:
    pause = [frequency / 3, frequency]
    return {"type": "wander", "within": record.wander_radius / 3, "pause": pause}


def _patrol(record: Record, frequency: float) -> Table:
    route = [point(node) for node in record.vectors.used or (record.position,)]
    return {"type": "patrol", "route": route, "wait": frequency}


def _chase(record: Record, frequency: float) -> Table:
    speed = record.speed * record.speed_multiplier
    return {"type": "chase", "speed": speed, "within": record.radius_limit, "straight": True}


def _flee(record: Record, frequency: float) -> Table:
    return {"type": "flee"}


BEHAVIORS: dict[str, Builder] = {
    "None": _stand,
    "FacePlayer": lambda *_: {"type": "watch"},
    "FaceAwayFromPlayer": lambda *_: {"type": "watch", "away": True},
    "FaceAhead": _face("right"),
    "FaceBehind": _face("left"),
    "FaceUp": _face("up"),
    "FaceDown": _face("down"),
    "TurnRandomly": lambda _, every: {"type": "turn", "every": [every / 2, every * 2]},
    "TurnFixedInterval": lambda _, every: {"type": "turn", "every": every},
    "Wander": _wander,
    "SetPath": _patrol,
    "ChasePlayer": _chase,
    "FleeFromPlayer": _flee,
    "WalkAwayFromPlayer": _flee,
}

_STAND_INS = {
    "DisguiseOnce": "Wander",
    "AlwaysWander": "Wander",
    "WanderUnderground": "Wander",
    "WalkWhenAnim": "Wander",
    "WanderOffscreen": "Wander",
    "WanderNoWarp": "Wander",
    "WanderOnWater": "Wander",
    "StealthAI": "SetPath",
    "SetPathJump": "SetPath",
    "ChargeAtPlayer": "ChasePlayer",
    "ChargeAtPlayerFlipSprite": "ChasePlayer",
    "ChargeAndAttack": "ChasePlayer",
    "ChargeAttackUnderground": "ChasePlayer",
    "ChaseWhenAnim": "ChasePlayer",
    "ChaseOnWater": "ChasePlayer",
    "ShootProjectile": "FacePlayer",
    "ShootProjectilePredict": "FacePlayer",
}


def behavior_table(source: Source, slot: int) -> Table:
    """The behavior in slot 0, the usual one, or in slot 1, for when the player is near."""
    record = source.record
    key = ("behavior", "near_behavior")[slot]
    name, frames = getattr(record, key), (record.frequency, record.near_frequency)[slot]
    if name not in BEHAVIORS:
        stand_in = _STAND_INS.get(name, "None")
        source.note_once(key, f"the behavior {name} is not simulated, and runs as {stand_in}")
        name = stand_in
    return BEHAVIORS[name](source.record, seconds(max(frames, 0.0)))
