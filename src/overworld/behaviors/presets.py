"""Bug Fables' behaviors by their own names, with the game's default numbers."""

from typing import Any

from overworld.behaviors.walks import WARP_AFTER
from overworld.core.entity import BEHAVIORS
from overworld.core.geometry.units import FRAME_RATE, Tiles

_FREQUENCY = 200 / FRAME_RATE
_RADIUS_LIMIT = Tiles(6.0)
_SHORT_BY = Tiles(1.5)

_CHASE = {"within": _RADIUS_LIMIT, "straight": True}
_CHARGE = {"within": _RADIUS_LIMIT, "short_by": _SHORT_BY}
_PATH = {"route": (), "wait": _FREQUENCY, "warp_after": WARP_AFTER}
_SHOT = {"short_by": _SHORT_BY, "burst": _SHORT_BY}
_WHEN_CHASING = {"any_of": ("chase", "23"), "start": "stir"}
_WHEN_WALKING = {"any_of": ("walk", "1"), "idle": ("idle", "0"), "start": "stir"}

# Wander and Disguise are missing because each already names a type.
PRESETS: dict[str, tuple[str, dict[str, Any]]] = {
    "None": ("stand", {}),
    "FollowPlayer": ("stand", {}),
    "Unmoveable": ("stand", {"unshakable": True}),
    "face_player": ("watch", {}),
    "FaceAwayFromPlayer": ("watch", {"away": True}),
    "FaceAhead": ("face", {"toward": "right"}),
    "FaceBehind": ("face", {"toward": "left"}),
    "FaceUp": ("face", {"toward": "up"}),
    "FaceDown": ("face", {"toward": "down"}),
    "TurnFixedInterval": ("turn", {"every": _FREQUENCY}),
    "TurnRandomly": ("turn", {"every": (_FREQUENCY / 2, _FREQUENCY * 2), "first": _FREQUENCY}),
    "ChangeSpriteInRandius": ("pose", {}),
    "WanderAndWarp": ("meander", {"first_pause": 120 / FRAME_RATE}),
    "AlwaysWander": ("meander", {"restless": True}),
    "WanderUnderground": ("meander", {"burrows": True}),
    "WanderOffscreen": ("meander", {"always_active": True, "active_in_pause": True}),
    "WanderNoWarp": ("meander", {"warps": False}),
    "WanderOnWater": ("meander", {"warps": False, "floats": True}),
    "WalkWhenAnim": ("meander", {"needs_anim": _WHEN_WALKING}),
    "SetPath": ("patrol", {**_PATH, "always_active": True}),
    "SetPathJump": ("patrol", {**_PATH, "jumps": True}),
    "StealthAI": (
        "patrol",
        {**_PATH, "warp_after": 2 * WARP_AFTER, "always_active": True, "lookout": {}},
    ),
    "ChasePlayer": ("chase", _CHASE),
    "ChaseOnWater": ("chase", {**_CHASE, "floats": True}),
    "ChaseWhenAnim": ("chase", {**_CHASE, "needs_anim": _WHEN_CHASING}),
    "FleeFromPlayer": ("flee", {"straight": True}),
    "WalkAwayFromPlayer": ("flee", {"straight": True}),
    "DisguiseOnce": ("disguise", {"then": "meander"}),
    "DisguiseOnceJumpForward": ("disguise", {"then": "stand"}),
    "ChargeAtPlayer": ("charge", _CHARGE),
    "ChargeAtPlayerFlipSprite": ("charge", {**_CHARGE, "locks_facing": True}),
    "ChargeAndAttack": ("attack", _CHASE),
    "ChargeAttackUnderground": ("attack", {**_CHASE, "burrows": True}),
    "ShootProjectile": ("shoot", _SHOT),
    "ShootProjectilePredict": ("shoot", _SHOT),
}

for _name, (_type, _options) in PRESETS.items():
    BEHAVIORS.add_preset(_name, _type, **_options)
