"""How an entity dies: a few effects, one after another, and then what is left."""

from overworld.core.geometry.units import Tiles
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Distance, Duration
from overworld.core.schema.registry import Registry
from overworld.core.shapes import Shape

DEATHS: Registry["Death"] = Registry("death")


class Effect(Definition):
    """One stage of a death. It is reported as `effect_started`, and sets `entity.anim`."""

    shorthand = "name"

    name: str
    """What the game should show."""
    seconds: Duration = 0.0
    """How long the stage lasts."""
    sinks: Distance = 0.0
    """How far the body sinks during the stage."""


@DEATHS.register("custom")
class Death(Definition):
    """A way to die. The named deaths are presets of this."""

    effects: tuple[Effect, ...] = ()
    """The stages of the death, in order."""
    leaves_body: bool = False
    """The entity stays where it fell, and is not removed."""
    drops: bool = True
    """The entity drops its loot when the effects are over."""

    @classmethod
    def shape(cls) -> Shape:
        return DEATHS


_SPIN = {"name": "spin", "seconds": 0.75}
_TOPPLE = {"name": "topple", "seconds": 0.3}
_SHRINK = {"name": "shrink", "seconds": "81f"}
# A spin of 15 that loses a tenth each frame falls under 2.5 after 18 frames.
_SLOWING_SPIN = {"name": "slowing_spin", "seconds": "18f"}

DEATHS.add_preset("vanish", "custom")
DEATHS.add_preset("none", "custom", leaves_body=True)
DEATHS.add_preset("spin_smoke", "custom", effects=[_SPIN, _TOPPLE, "smoke"])
DEATHS.add_preset("smoke", "custom", effects=["smoke"])
DEATHS.add_preset("shrink", "custom", effects=[_SHRINK, "smoke"])
DEATHS.add_preset(
    "player_death", "custom", effects=[_SLOWING_SPIN, "collapse"], leaves_body=True, drops=False
)
DEATHS.add_preset("spin_no_smoke", "custom", effects=[_SPIN, _TOPPLE])
DEATHS.add_preset("spin_ko", "custom", effects=[_SPIN, "collapse"], leaves_body=True)
DEATHS.add_preset("ko", "custom", effects=["collapse"], leaves_body=True)
DEATHS.add_preset("spin_smoke_no_sprite", "custom", effects=["blink_out"])
DEATHS.add_preset("shrink_no_smoke", "custom", effects=[_SHRINK])
DEATHS.add_preset("ninja_log", "custom", effects=["smoke", "leaves"])
DEATHS.add_preset(
    "sink", "custom", effects=[{"name": "sink", "seconds": "91f", "sinks": Tiles(10)}]
)
DEATHS.add_preset("explode_anim", "custom", effects=["explosion", "screen_shake"])
DEATHS.add_preset("drop_sprites", "custom", effects=[{"name": "fall_apart", "seconds": 1}])
