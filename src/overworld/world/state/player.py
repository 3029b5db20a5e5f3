"""The player's input."""

from typing import NamedTuple

import msgspec

from overworld.core.geometry.units import XY
from overworld.core.vocabulary.states import Skill


class Input(NamedTuple):
    """The stick, and which keys are down."""

    move: XY = (0.0, 0.0)
    interact: bool = False
    run: bool = False
    jump: bool = False
    ability: Skill | None = None


class Keys(msgspec.Struct, omit_defaults=True):
    """Which keys were last down, and the presses that no frame has acted on yet."""

    interact: bool = False
    jump: bool = False
    ability: Skill | None = None
    interact_waits: bool = False
    jump_waits: bool = False
    ability_waits: Skill | None = None
    in_use: Skill | None = None

    def note(self, given: Input) -> None:
        self.interact_waits |= given.interact and not self.interact
        self.jump_waits |= given.jump and not self.jump
        if given.ability not in (None, self.ability):
            self.ability_waits = given.ability
        self.interact, self.jump, self.ability = given.interact, given.jump, given.ability
