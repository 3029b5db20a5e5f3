"""What lasts of a dead entity while its map is not running."""

import msgspec

from overworld.core.geometry.units import XY
from overworld.core.vocabulary.states import State
from overworld.world.state.numbers import Natural


class Remains(msgspec.Struct, omit_defaults=True):
    states: list[State]
    timers: dict[str, Natural]
    engine_timers: dict[str, Natural]
    """The frames that each has left, such as those to a respawn."""
    is_dying: bool
    """Its death's effects were still playing."""
    anim: str | None = None
    facing: XY | None = None
    yaw: float = 0.0
    solid: bool = False
