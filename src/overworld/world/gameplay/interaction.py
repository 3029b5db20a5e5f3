"""The interact key: what it would act on, and acting."""

import math
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from overworld.core import limits
from overworld.core.entity import PLAYER, LightSource, Script, compile_script
from overworld.core.geometry.ground import BARRIER, COUNTER, STEP_HEIGHT, WALL
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.events import Interacted
from overworld.core.vocabulary.states import StateRule, states_that
from overworld.world.physics.queries import Bounds
from overworld.world.plans import executor
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor
from overworld.world.state.map import NOBODY

_UNUSABLE = states_that(StateRule.UNUSABLE)
_IMPASSABLE = ("wall", "barrier", "counter", "water")
_AHEAD = 0.5
"""Something is faced while it is at least this far ahead for each step aside: 63 degrees."""
_SHORT_OF_THE_SIDE = 1e-3
_LAST_RESORT = -limits.MAGNITUDE
"""The claim of the player's own lantern, which is always at hand."""
_HALF_A_TILE = 0.5
_WIDEST_COUNTER = 2.5
"""How far the key reaches through a counter, in tiles."""
_COUNTER_SAMPLE = 1 / 16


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


def target_of(sim: Simulation) -> Actor | Tile | None:
    """The usable thing with the strongest claim. Of equals, the first in the level."""
    if not sim.game.player_is_free:
        return None
    reach = _Reach(sim)
    best: Actor | Tile | None
    best, strongest = reach.best_entity()
    if best is None and (beyond := reach.over_counter()) and (keeper := beyond.best_entity()[0]):
        return keeper
    for tile, strength in reach.tiles() if sim.map.level.tiles else ():
        if strength > strongest:
            best, strongest = tile, strength
    return best


def verdict(sim: Simulation, actor: Actor) -> str:
    """Why the key would or would not act on an entity."""
    reach = _Reach(sim)
    objection, manner = reach.claim(actor).objection, ""
    if objection and (beyond := reach.over_counter()) and not beyond.claim(actor).objection:
        objection, manner = None, ", across the counter"
    if objection is None and not sim.game.player_is_free:
        objection = "the player is not free to act"
    if objection is None and (chosen := target_of(sim)) and chosen is not actor:
        reason = "is nearer" if reach.is_by_distance else "overlaps the reach more"
        objection = f"{chosen.name} {reason}"
    return f"yes, it is the target{manner}" if objection is None else f"no, {objection}"


def interact(sim: Simulation, target: Actor | Tile) -> None:
    sim.emit(Interacted(target.name, sim.game.frame))
    if isinstance(target, Tile):
        executor.start_script(sim, compile_script(target.talk), None, face_to_face=True)
        return
    if target.definition.turns_to_player:
        sim.bodies.look_at(target.row, sim.bodies.position(sim.game.player.row))
    hooks = sim.hooks
    was, hooks.is_interacting = hooks.is_interacting, True
    hooks.call(target, target.definition.interact)
    hooks.is_interacting = was


class _Reach:
    """What the player can reach from where it stands now. Lengths are tiles."""

    def __init__(self, sim: Simulation) -> None:
        self._sim, self._row, bodies = sim, sim.game.player.row, sim.bodies
        self.center, self._z = bodies.position(self._row), bodies.z(self._row)
        self._height = bodies.height(self._row)
        self._is_on_grid = sim.grid.has(self._row)
        self._body = _HALF_A_TILE if self._is_on_grid else bodies.radius(self._row)
        self.length = self._body + sim.game.player_options.reach / sim.units.tile_size
        self.is_by_distance = sim.map.level.settings.interact == "nearest"

    def best_entity(self) -> tuple[Actor | None, float]:
        sim, best, strongest = self._sim, None, -math.inf
        for actor in map(sim.map.actor_at, sim.queries.rows_in_use_range(self.center, self.length)):
            if actor and actor is not sim.game.player and actor.definition.usable:
                claim = self.claim(actor)
                if claim.objection is None and claim.strength > strongest:
                    best, strongest = actor, claim.strength
        return best, strongest

    def over_counter(self) -> "_Reach | None":
        """If the player faces a counter, the reach as from its far edge."""
        sim, (face_x, face_y) = self._sim, self._sim.bodies.facing(self._row)
        x, y, z = sim.queries.eye(self._row)
        tip = x + face_x * self.length, y + face_y * self.length, z
        clear = sim.queries.cast((x, y, z), tip, COUNTER).clear
        if clear == 1:
            return None
        near = far = clear * self.length + _SHORT_OF_THE_SIDE
        while sim.map.terrain.at(x + face_x * far, y + face_y * far)[0] == "counter":
            far += _COUNTER_SAMPLE
            if far - near > _WIDEST_COUNTER:
                return None
        if far == near:
            return None
        beyond, lean = copy(self), far - self._body
        beyond.center = x + face_x * lean, y + face_y * lean
        return beyond

    def claim(self, actor: Actor) -> Claim:
        sim, interaction = self._sim, actor.definition.interaction
        if not sim.map.is_at_hand(actor):
            return Claim(0, "it is in another room")
        if not sim.scheduler.is_active(actor.row):
            return Claim(0, "it is not active")
        if states := actor.states & _UNUSABLE:
            return Claim(0, f"it is {min(states)}")
        if interaction is not None and not interaction.available(sim.handles[actor], sim.world):
            return Claim(0, "it has nothing to offer just now")
        if isinstance(lamp := actor.definition, LightSource) and lamp.glow()[-1] == PLAYER:
            return Claim(_LAST_RESORT, None)
        return self._by_distance(actor) if self.is_by_distance else self._by_overlap(actor)

    def tiles(self) -> Iterator[tuple[Tile, float]]:
        sim, (x, y), reach, z = self._sim, self.center, self.length, self._z
        for line in range(math.floor(y - reach), math.ceil(y + reach)):
            for column in range(math.floor(x - reach), math.ceil(x + reach)):
                talk = sim.map.level.tiles.script_at(column, line, sim.map.terrain)
                middle = column + 0.5, line + 0.5
                kind, height = sim.map.terrain.at(*middle)
                if not talk or not -STEP_HEIGHT <= height - z < self._height:
                    continue
                near_x = min(max(x, column - _SHORT_OF_THE_SIDE), column + 1 + _SHORT_OF_THE_SIDE)
                near_y = min(max(y, line - _SHORT_OF_THE_SIDE), line + 1 + _SHORT_OF_THE_SIDE)
                is_underfoot = kind not in _IMPASSABLE and height <= z + STEP_HEIGHT
                if self._objection((near_x, near_y), is_underfoot, NOBODY) is None:
                    tile = Tile(f"tile ({column}, {line})", sim.units.from_tiles(*middle), talk)
                    if self.is_by_distance:
                        yield tile, -length(middle[0] - x, middle[1] - y)
                    else:
                        yield tile, self._shared_area((*middle, 0.5, 0.5))

    def _by_distance(self, actor: Actor) -> Claim:
        bodies, row, use_range = self._sim.bodies, actor.row, actor.definition.use_range
        (x, y), (to_x, to_y) = self.center, bodies.position(row)
        gap = length(length(to_x - x, to_y - y), bodies.z(row) - self._z)
        limit = (use_range or 0.0) / self._sim.units.tile_size or bodies.radius(row) + self.length
        return Claim(-gap, None if gap < limit else "it is out of range")

    def _by_overlap(self, actor: Actor) -> Claim:
        sim, row, (x, y) = self._sim, actor.row, self.center
        bounds = sim.queries.bounds(row)
        area, (to_x, to_y) = self._shared_area(bounds), bounds[:2]
        if actor.definition.body_class == "object":
            # The nearest part of an object is what the player faces and reaches for.
            depth, out_x, out_y = sim.queries.box_overlap(row, self.center)
            gap = max(-depth - _SHORT_OF_THE_SIDE, 0.0)
            to_x, to_y = x - out_x * gap, y - out_y * gap
            area = area if max(abs(to_x - x), abs(to_y - y)) <= self.length else 0.0
        if not area:
            return Claim(0, "it is out of reach")
        underside, top = sim.queries.span(row)
        if underside >= self._z + self._height or top < self._z:
            return Claim(0, "it is on another floor")
        is_underfoot = not sim.bodies.is_solid(row) or top <= self._z + STEP_HEIGHT
        is_underfoot &= sim.map.terrain.at(*bounds[:2])[0] not in _IMPASSABLE
        return Claim(area, self._objection((to_x, to_y), is_underfoot, row))

    def _shared_area(self, bounds: Bounds) -> float:
        """Of a rectangle, and the player's bounds grown by its reach."""
        (x, y, half_x, half_y), (own_x, own_y), reach = bounds, self.center, self.length
        wide = min(x + half_x, own_x + reach) - max(x - half_x, own_x - reach)
        deep = min(y + half_y, own_y + reach) - max(y - half_y, own_y - reach)
        return max(wide, 0.0) * max(deep, 0.0)

    def _objection(self, point: XY, is_underfoot: bool, row: int) -> str | None:
        """What can be walked over need not be faced."""
        queries, (face_x, face_y) = self._sim.queries, self._sim.bodies.facing(self._row)
        x, y, z = queries.eye(self._row)
        dx, dy = point[0] - x, point[1] - y
        ahead, aside = dx * face_x + dy * face_y, abs(dx * face_y - dy * face_x)
        is_faced = ahead >= aside * _AHEAD
        if self._is_on_grid:
            # Only its own tile and the one in front count.
            is_faced &= aside < _HALF_A_TILE
            is_underfoot &= max(abs(dx), abs(dy)) < _HALF_A_TILE
        if not (is_underfoot or is_faced):
            return "the player is not facing it"
        if queries.cast((x, y, z), (*point, z), WALL | BARRIER, row).clear < 1:
            return "something solid is in between"
        return None
