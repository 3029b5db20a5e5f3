"""The player's input, and what it does."""

from typing import TYPE_CHECKING, NamedTuple

import msgspec

from overworld.core import limits
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.states import Skill
from overworld.kernels import columns as c
from overworld.world import interaction

if TYPE_CHECKING:
    from overworld.world.game import Game

_DIGGING_SHARE = 0.6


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


def act(game: "Game", given: Input) -> None:
    keys, stage = game.keys, game.stage
    if keys.interact_waits:
        keys.interact_waits = False
        _interact(game)
    is_free = game.player_is_free
    if keys.in_use not in (None, keys.ability) and not game.is_stopped:
        released, keys.in_use = keys.in_use, None
        game.call(stage.player, game.player.release, released)
    _walk(game, given if is_free else Input())
    if keys.jump_waits or keys.ability_waits:
        player, ability = stage.player, keys.ability_waits
        if (
            keys.jump_waits
            and is_free
            and player.handle.grounded
            and "digging" not in player.states
        ):
            player.handle.jump(game.player.jump_speed)
        keys.jump_waits, keys.ability_waits = False, None
        if ability and is_free:
            keys.in_use = ability
            game.call(player, game.player.use, ability)


def _interact(game: "Game") -> None:
    if game.is_stopped:
        return
    if game.talk.line is not None:
        game.talk.press()
    elif game.player_is_free and (target := interaction.target_of(game.stage)):
        interaction.interact(game.stage, target)


def _walk(game: "Game", given: Input) -> None:
    stage, row = game.stage, c.PLAYER_ROW
    space = stage.space
    if space.whole[c.MODE][row] != c.DRIVEN:
        return
    x, y = stage.units.mirrored(*given.move)
    pace = 0.0
    if x or y:
        pace = game.player.speed / stage.units.tile_size / max(length(x, y), 1.0)
        if "digging" in stage.player.states:
            pace *= _DIGGING_SHARE
        elif given.run:
            pace = min(pace * game.player.run_factor, limits.SPEED)
        if not game.player.external and space.has_status(row, c.EXTERNAL):
            space.set_status(row, c.EXTERNAL, False)
            stage.bodies.unbury(stage.player)
    space.real[c.WAY_X][row], space.real[c.WAY_Y][row] = x * pace, y * pace
