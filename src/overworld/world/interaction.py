"""The interact key: what it would act on, and acting."""

from typing import TYPE_CHECKING

import numpy as np

from overworld.core.events import Interacted
from overworld.core.terrain import BARRIER, WALL
from overworld.core.trig import length
from overworld.kernels import columns as c
from overworld.kernels import probes, senses
from overworld.world import moves
from overworld.world.actor import Actor

if TYPE_CHECKING:
    from overworld.world.stage import Stage


def target_of(stage: "Stage") -> Actor | None:
    """The usable thing in front of the player that its reach overlaps most."""
    space, real = stage.space, stage.space.real
    x, y = space.xy(c.PLAYER_ROW)
    reach = real[c.RADIUS][c.PLAYER_ROW] + stage.game.player.reach / stage.units.tile_size
    reals = space.table.reals[:, : space.table.rows]
    wide = np.minimum(reals[c.X] + reals[c.HALF_X], x + reach)
    wide -= np.maximum(reals[c.X] - reals[c.HALF_X], x - reach)
    deep = np.minimum(reals[c.Y] + reals[c.HALF_Y], y + reach)
    deep -= np.maximum(reals[c.Y] - reals[c.HALF_Y], y - reach)
    best, most = None, 0.0
    for row in np.flatnonzero((wide > 0) & (deep > 0)).tolist():
        actor, area = stage.actor_at(row), float(wide[row] * deep[row])
        if actor and area > most and actor.definition.usable and _is_reachable(stage, row):
            best, most = actor, area
    return best


def _is_reachable(stage: "Stage", row: int) -> bool:
    space, real, player = stage.space, stage.space.real, c.PLAYER_ROW
    actor = stage.actors[row]
    if row == player or not stage.is_at_hand(actor) or actor.states & {"dead", "hidden", "digging"}:
        return False
    base, z = real[c.Z][row] + real[c.BOX_Z][row], real[c.Z][player]
    if base >= z + real[c.HEIGHT][player] or base + real[c.HEIGHT][row] < z:
        return False
    (x, y), (to_x, to_y) = space.xy(player), space.xy(row)
    ahead = (to_x - x) * real[c.FACE_X][player] + (to_y - y) * real[c.FACE_Y][player]
    if space.has_status(row, c.SOLID) and ahead <= 0 and length(to_x - x, to_y - y):
        return False
    eye = real[c.Z][player] + real[c.HEIGHT][player] * senses.EYE_LEVEL
    ray = probes.cast_ray(
        *space.arrays, x, y, eye, to_x, to_y, eye, WALL | BARRIER, c.IS_OBJECT, row
    )
    return bool(ray[0] == 1.0)


def interact(stage: "Stage", target: Actor) -> None:
    game = stage.game
    game.emit(Interacted(target.name, game.frame))
    moves.look_at(target, stage.space.xy(c.PLAYER_ROW))
    game.is_interacting = True
    game.call(target, target.definition.interact)
    game.is_interacting = False
