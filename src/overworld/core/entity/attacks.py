"""When an attack reaches its target, and what it does there. Every attack lands through this."""

from overworld.core import limits
from overworld.core.entity.functions import built_in_function
from overworld.core.entity.names import PLAYER
from overworld.core.entity.protocols import Me, Scene
from overworld.core.geometry.trig import length
from overworld.core.vocabulary.orders import Attack

OUT_OF_REACH = frozenset({"digging", "invulnerable", "dead"})
_MELEE_GAP_TILES = 0.5
_TOUCH_GAP_TILES = 0.15
"""Bodies that walk up to each other stop a little short."""
_SLACK_TILES = 1e-5
"""A rounding margin, so that a target exactly at the reach counts as within it."""


def gap_between(me: Me, target: Me) -> float:
    return length(me.distance_to(target), target.z - me.z)


def reach_of(me: Me, target: Me, given: float | None, tile_size: float) -> float:
    """Center to center. Touching is always near enough, and half a tile more is usual."""
    touching = me.radius + target.radius
    if given is None:
        return touching + _MELEE_GAP_TILES * tile_size
    return max(given, touching + _TOUCH_GAP_TILES * tile_size)


def is_within(me: Me, world: Scene, target: Me, reach: float | None) -> bool:
    tile = world.tile_size
    return gap_between(me, target) <= reach_of(me, target, reach, tile) + _SLACK_TILES * tile


def is_exposed(me: Me, world: Scene, target: Me, *, is_ranged: bool = False) -> bool:
    """A fence stops a blow, but not a missile."""
    if is_ranged:
        return me.sees(target)
    z = max(me.z, target.z) + me.definition.height / 2
    return world.raycast(me.pos, target.pos, z) == target.pos


def heal(entity: Me, amount: float = limits.MAGNITUDE) -> None:
    """It does nothing for one who is dead, or has no `health`."""
    if entity.health:
        entity.health = min(entity.health + amount, limits.MAGNITUDE)


def end_swing(me: Me, world: Scene, attack: Attack) -> None:
    """Without `health` in the target, what an attack does is left to the game."""
    if attack.target not in world:
        return
    target = world[attack.target]
    if not attack.always_hits and target.health is None:
        return
    is_in_band = is_within(me, world, target, attack.reach)
    is_in_band &= gap_between(me, target) >= attack.beyond
    if is_in_band and is_exposed(me, world, target, is_ranged=attack.ranged):
        land(me, world, attack.target, attack.damage)


@built_in_function("blow.land")
def land(me: Me, world: Scene, target: str, damage: float = 1.0) -> None:
    """An enemy with a `battle` ambushes the player. Any other attack is a hit."""
    victim = world[target]
    if "shielded" in victim.states or victim.states & OUT_OF_REACH:
        return
    is_enemy = me.definition.body_class == "enemy"
    engage = getattr(me.definition, "engage", None) if is_enemy else None
    if engage is None or target != PLAYER or not getattr(me.definition, "battle", ()):
        world.hit(victim, by=me, damage=damage)
    elif not me.states & {"dead", "dizzy", "frozen"}:
        engage(me, world, ambush=True)
