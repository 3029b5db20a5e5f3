"""The interact key: what it would act on, and acting."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from overworld.core.events import Interacted
from overworld.core.terrain import BARRIER, STEP_HEIGHT, WALL
from overworld.core.trig import length
from overworld.kernels import columns as c
from overworld.kernels.boxes import box_overlap
from overworld.kernels.senses import EYE_LEVEL
from overworld.world import moves
from overworld.world.actor import Actor

if TYPE_CHECKING:
    from overworld.world.stage import Stage

_UNUSABLE_STATES = ("dead", "hidden", "digging", "trapped")
_SHORT_OF_THE_SIDE = 1e-3


class Claim(NamedTuple):
    """How well something suits the key, or why it does not."""

    strength: float
    objection: str | None = None


def target_of(stage: "Stage") -> Actor | None:
    """The usable thing with the strongest claim. Of equals, the first in the level."""
    space = stage.space
    x, y = space.xy(c.PLAYER_ROW)
    reals = space.table.reals[:, : space.table.rows]
    reach = np.maximum(reals[c.RADIUS], reals[c.EXTENT]) + _reach(stage)
    reach = np.maximum(reach, reals[c.USE_RANGE])
    near = (np.abs(reals[c.X] - x) <= reach) & (np.abs(reals[c.Y] - y) <= reach)
    best, strongest = None, -np.inf
    for actor in map(stage.actor_at, np.flatnonzero(near).tolist()):
        if actor and actor.row != c.PLAYER_ROW and actor.definition.usable:
            claim = _claim(stage, actor)
            if claim.objection is None and claim.strength > strongest:
                best, strongest = actor, claim.strength
    return best


def verdict(stage: "Stage", actor: Actor) -> str:
    """Why the key would or would not act on an entity."""
    objection = _claim(stage, actor).objection
    if objection is None and not stage.game.player_is_free:
        objection = "the player is not free to act"
    if objection is None and (chosen := target_of(stage)) and chosen is not actor:
        by_distance = stage.level.settings.interact == "nearest"
        objection = f"{chosen.name} {'is nearer' if by_distance else 'overlaps the reach more'}"
    return "yes, it is the target" if objection is None else f"no, {objection}"


def interact(stage: "Stage", target: Actor) -> None:
    game = stage.game
    game.emit(Interacted(target.name, game.frame))
    if target.definition.turns_to_player:
        moves.look_at(target, stage.space.xy(c.PLAYER_ROW))
    game.is_interacting = True
    game.call(target, target.definition.interact)
    game.is_interacting = False


def _reach(stage: "Stage") -> float:
    radius: float = stage.space.real[c.RADIUS][c.PLAYER_ROW]
    return radius + stage.game.player.reach / stage.units.tile_size


def _claim(stage: "Stage", actor: Actor) -> Claim:
    if not stage.is_at_hand(actor):
        return Claim(0, "it is in another room")
    if not actor.handle.active:
        return Claim(0, "it is not active")
    for state in _UNUSABLE_STATES:
        if state in actor.states:
            return Claim(0, f"it is {state}")
    if stage.level.settings.interact == "nearest":
        return _by_distance(stage, actor.row)
    return _by_overlap(stage, actor.row)


def _by_distance(stage: "Stage", row: int) -> Claim:
    real = stage.space.real
    dx, dy, dz = (real[axis][row] - real[axis][c.PLAYER_ROW] for axis in (c.X, c.Y, c.Z))
    gap = length(length(dx, dy), dz)
    limit = real[c.USE_RANGE][row] or real[c.RADIUS][row] + _reach(stage)
    return Claim(-gap, None if gap < limit else "it is out of range")


def _by_overlap(stage: "Stage", row: int) -> Claim:
    space, real, player = stage.space, stage.space.real, c.PLAYER_ROW
    (x, y), reach = space.xy(player), _reach(stage)
    middle_x, middle_y, half_x, half_y = _bounds(stage, row)
    wide = min(middle_x + half_x, x + reach) - max(middle_x - half_x, x - reach)
    deep = min(middle_y + half_y, y + reach) - max(middle_y - half_y, y - reach)
    to_x, to_y = middle_x, middle_y
    if space.whole[c.TRAITS][row] & c.IS_OBJECT:
        # The nearest part of it is what the player faces and reaches for.
        depth, out_x, out_y = box_overlap(space.table.reals, row, x, y, 0.0)
        gap = max(-depth - _SHORT_OF_THE_SIDE, 0.0)
        to_x, to_y = x - out_x * gap, y - out_y * gap
        wide = wide if max(abs(to_x - x), abs(to_y - y)) <= reach else 0.0
    if wide <= 0 or deep <= 0:
        return Claim(0, "it is out of reach")
    base, z = real[c.Z][row] + real[c.BOX_Z][row], real[c.Z][player]
    if base >= z + real[c.HEIGHT][player] or base + real[c.HEIGHT][row] < z:
        return Claim(0, "it is on another floor")
    can_walk_over = not space.has_status(row, c.SOLID)
    can_walk_over |= base + real[c.HEIGHT][row] <= z + STEP_HEIGHT
    dx, dy, face_x, face_y = to_x - x, to_y - y, real[c.FACE_X][player], real[c.FACE_Y][player]
    is_ahead = dx * face_x + dy * face_y >= abs(dx * face_y - dy * face_x) / 2
    if space.terrain.at(middle_x, middle_y)[0] in ("wall", "barrier", "water"):
        can_walk_over = False
    if not (can_walk_over or is_ahead):
        return Claim(0, "the player is not facing it")
    eye = z + real[c.HEIGHT][player] * EYE_LEVEL
    if space.cast((x, y, eye), (to_x, to_y, eye), WALL | BARRIER, c.IS_OBJECT, row).clear < 1:
        return Claim(0, "something solid is in between")
    return Claim(wide * deep)


def _bounds(stage: "Stage", row: int) -> tuple[float, float, float, float]:
    """The middle and the half sizes of the upright rectangle round a body."""
    real, (x, y) = stage.space.real, stage.space.xy(row)
    half_x, half_y = real[c.HALF_X][row], real[c.HALF_Y][row]
    if not stage.space.whole[c.TRAITS][row] & c.IS_OBJECT:
        return x, y, half_x, half_y
    cos, sin = real[c.FACE_X][row], real[c.FACE_Y][row]
    return (
        x + real[c.BOX_X][row] * cos - real[c.BOX_Y][row] * sin,
        y + real[c.BOX_X][row] * sin + real[c.BOX_Y][row] * cos,
        half_x * abs(cos) + half_y * abs(sin),
        half_x * abs(sin) + half_y * abs(cos),
    )
