"""The interact key: what it would act on, and acting."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from overworld.core.entity import Script, compile_script
from overworld.core.geometry.ground import BARRIER, STEP_HEIGHT, WALL
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.events import Interacted
from overworld.kernels import columns as c
from overworld.kernels.boxes import box_overlap
from overworld.world import moves
from overworld.world.actor import Actor

if TYPE_CHECKING:
    from overworld.world.stage import Stage

_UNUSABLE_STATES = ("dead", "hidden", "digging", "trapped")
_IMPASSABLE = ("wall", "barrier", "water")
_AHEAD = 0.5
"""Something is faced while it is at least this far ahead for each step aside: 63 degrees."""
_SHORT_OF_THE_SIDE = 1e-3


class Claim(NamedTuple):
    """How well something suits the key, or why it does not."""

    strength: float
    objection: str | None = None


class Tile(NamedTuple):
    """A tile that has a script, as the interact key's target."""

    name: str
    pos: XY
    talk: Script
    type: str = "tile"
    prompt: str = "check"


def target_of(stage: "Stage") -> Actor | Tile | None:
    """The usable thing with the strongest claim. Of equals, the first in the level."""
    space = stage.space
    x, y = space.xy(c.PLAYER_ROW)
    reals = space.table.reals[:, : space.table.rows]
    reach = np.maximum(reals[c.RADIUS], reals[c.EXTENT]) + _reach(stage)
    reach = np.maximum(reach, reals[c.USE_RANGE])
    near = (np.abs(reals[c.X] - x) <= reach) & (np.abs(reals[c.Y] - y) <= reach)
    best: Actor | Tile | None = None
    strongest = -np.inf
    for actor in map(stage.actor_at, np.flatnonzero(near).tolist()):
        if actor and actor.row != c.PLAYER_ROW and actor.definition.usable:
            claim = _claim(stage, actor)
            if claim.objection is None and claim.strength > strongest:
                best, strongest = actor, claim.strength
    if stage.level.tiles:
        for tile, strength in _tiles_in_reach(stage):
            if strength > strongest:
                best, strongest = tile, strength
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


def interact(stage: "Stage", target: Actor | Tile) -> None:
    game = stage.game
    game.emit(Interacted(target.name, game.frame))
    if isinstance(target, Tile):
        game.scripts.start(compile_script(target.talk), None, face_to_face=True)
        return
    if target.definition.turns_to_player:
        moves.look_at(target, stage.space.xy(c.PLAYER_ROW))
    was, game.is_interacting = game.is_interacting, True
    game.call(target, target.definition.interact)
    game.is_interacting = was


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
    interaction = actor.definition.interaction
    if interaction is not None and not interaction.available(actor.handle, stage.game.world):
        return Claim(0, "it has nothing to offer just now")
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
    middle_x, middle_y, half_x, half_y = stage.space.bounds(row)
    area = _shared_area(stage, middle_x, middle_y, half_x, half_y)
    to_x, to_y = middle_x, middle_y
    if space.whole[c.TRAITS][row] & c.IS_OBJECT:
        # The nearest part of it is what the player faces and reaches for.
        depth, out_x, out_y = box_overlap(space.table.reals, row, x, y, 0.0)
        gap = max(-depth - _SHORT_OF_THE_SIDE, 0.0)
        to_x, to_y = x - out_x * gap, y - out_y * gap
        area = area if max(abs(to_x - x), abs(to_y - y)) <= reach else 0.0
    if not area:
        return Claim(0, "it is out of reach")
    (underside, top), z = space.span(row), real[c.Z][player]
    if underside >= z + real[c.HEIGHT][player] or top < z:
        return Claim(0, "it is on another floor")
    is_underfoot = not space.has_status(row, c.SOLID) or top <= z + STEP_HEIGHT
    is_underfoot &= space.terrain.at(middle_x, middle_y)[0] not in _IMPASSABLE
    return Claim(area, _objection(stage, (to_x, to_y), is_underfoot, row))


def _tiles_in_reach(stage: "Stage") -> Iterator[tuple[Tile, float]]:
    space, reach, player = stage.space, _reach(stage), c.PLAYER_ROW
    (x, y), z = space.xy(player), space.real[c.Z][player]
    for line in range(math.floor(y - reach), math.ceil(y + reach)):
        for column in range(math.floor(x - reach), math.ceil(x + reach)):
            talk = stage.level.tiles.script_at(column, line, space.terrain)
            kind, height = space.terrain.at(column + 0.5, line + 0.5)
            if not talk or not -STEP_HEIGHT <= height - z < space.real[c.HEIGHT][player]:
                continue
            near_x = min(max(x, column - _SHORT_OF_THE_SIDE), column + 1 + _SHORT_OF_THE_SIDE)
            near_y = min(max(y, line - _SHORT_OF_THE_SIDE), line + 1 + _SHORT_OF_THE_SIDE)
            is_underfoot = kind not in _IMPASSABLE and height <= z + STEP_HEIGHT
            if _objection(stage, (near_x, near_y), is_underfoot, c.NOBODY) is None:
                middle = stage.units.from_tiles(column + 0.5, line + 0.5)
                tile = Tile(f"tile ({column}, {line})", middle, talk)
                if stage.level.settings.interact == "nearest":
                    yield tile, -length(column + 0.5 - x, line + 0.5 - y)
                else:
                    yield tile, _shared_area(stage, column + 0.5, line + 0.5, 0.5, 0.5)


def _shared_area(stage: "Stage", x: float, y: float, half_x: float, half_y: float) -> float:
    """Of a rectangle, and the player's bounds grown by its reach."""
    (player_x, player_y), reach = stage.space.xy(c.PLAYER_ROW), _reach(stage)
    wide = min(x + half_x, player_x + reach) - max(x - half_x, player_x - reach)
    deep = min(y + half_y, player_y + reach) - max(y - half_y, player_y - reach)
    return max(wide, 0.0) * max(deep, 0.0)


def _objection(stage: "Stage", point: XY, is_underfoot: bool, row: int) -> str | None:
    """What can be walked over need not be faced."""
    space, real, player = stage.space, stage.space.real, c.PLAYER_ROW
    x, y = space.xy(player)
    dx, dy, face_x, face_y = (
        point[0] - x,
        point[1] - y,
        real[c.FACE_X][player],
        real[c.FACE_Y][player],
    )
    if not is_underfoot and dx * face_x + dy * face_y < abs(dx * face_y - dy * face_x) * _AHEAD:
        return "the player is not facing it"
    eye = space.eye(player)
    if space.cast((x, y, eye), (*point, eye), WALL | BARRIER, c.IS_OBJECT, row).clear < 1:
        return "something solid is in between"
    return None
