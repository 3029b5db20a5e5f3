"""What a picture needs and a game does not. It changes no state, and answers in tiles, y down."""

import math
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from overworld.behaviors.lookout import is_spotting
from overworld.characters.character import Character
from overworld.core.geometry.ground import ANY_KIND, FLOOR, WALL
from overworld.core.geometry.units import XY, Units
from overworld.core.limits import MAGNITUDE
from overworld.core.vocabulary.arrays import Arrays
from overworld.describe.wiring import Wire, wires
from overworld.kernels.perception.cones import list_watchers, trace_cone
from overworld.level.ground import map_rows
from overworld.level.level import Level
from overworld.minds.awareness import ENGAGED
from overworld.minds.mind import Mind
from overworld.world.entity import Entity
from overworld.world.world import World

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""
Patch = tuple[Bounds, NDArray[np.float64]]
"""A rectangle of ground, and a value for each of its squares, indexed [y, x]."""

_DEGREES_BETWEEN_RAYS = 2.0
_ARC_POINTS = 64
_ALL_ROUND = 360.0
_MOST_WIRES = 300
_MOST_COST_SAMPLES = 128
_FINEST_SAMPLE, _MOST_SAMPLES = 0.25, 160
_MINDLESS, _NO_OUTLINE = Mind(), np.zeros((0, 2))

_wires: WeakKeyDictionary[World, tuple[Level, list[Wire]]] = WeakKeyDictionary()
"""Of each world's current map. A game's overlay makes a new inspector for every picture."""


class Inspector:
    """Follows its world through changes of map and restored saves."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._sim = world._sim

    def draw_behind(self, share: float) -> None:
        """Have `draw_pos` trail by this share of a frame, for a loop that calls `step` itself."""
        self._sim.draw_lag = share

    def in_tiles(self, point: XY) -> XY:
        """A point in the game's units, converted."""
        return self._sim.map.units.to_tiles(point)

    @property
    def bounds(self) -> Bounds:
        """The map's edges. On open ground, a margin round its entities."""
        terrain = self._sim.map.terrain
        (left, top), (width, height) = terrain.origin, terrain.size
        return left, top, left + width, top + height

    @property
    def is_bounded(self) -> bool:
        return self._sim.map.terrain.bounded

    @property
    def ground_version(self) -> Hashable:
        """It changes whenever `ground` gives other answers."""
        return self._sim.map.key, self._sim.map.ground.version

    @property
    def looks(self) -> tuple[tuple[str, ...], dict[str, str]]:
        """The drawn map's rows of marks from the top, and the look of each mark that has one."""
        settings = self._sim.map.level.settings
        rows = tuple(row for _, row in map_rows(settings.map)) if settings.map else ()
        return rows, {mark: tile.look for mark, tile in settings.legend.items() if tile.look}

    def ground(
        self, xs: NDArray[np.float64], ys: NDArray[np.float64]
    ) -> tuple[NDArray[np.uint16], NDArray[np.float64]]:
        """The kind's bit and the height at every pair of coordinates, indexed [y, x]."""
        terrain = self._sim.map.terrain
        columns = np.floor((xs - terrain.origin[0]) * terrain.cells_per_tile).astype(np.int64)
        rows = np.floor((ys - terrain.origin[1]) * terrain.cells_per_tile).astype(np.int64)
        near_rows = rows.clip(0, terrain.cells.shape[0] - 1)
        near_columns = columns.clip(0, terrain.cells.shape[1] - 1)
        inside = np.outer(rows == near_rows, columns == near_columns)
        cells = np.ix_(near_rows, near_columns)
        outside = WALL if terrain.bounded else FLOOR
        kinds = np.where(inside, terrain.cells[cells] & ANY_KIND, outside).astype(np.uint16)
        return kinds, np.where(inside, terrain.heights[cells], 0.0)

    def costs_in(self, bounds: Bounds) -> Iterator[tuple[Bounds, float]]:
        """Rectangles of ground whose cost is not 1. A wide view is sampled coarsely."""
        terrain, (left, top, right, bottom) = self._sim.map.terrain, bounds
        rows, columns = terrain.window((left, top, right - left, bottom - top))
        costs = terrain.costs[rows, columns]
        stride = max(costs.shape) // _MOST_COST_SAMPLES + 1
        size, scale = stride / terrain.cells_per_tile, terrain.cells_per_tile
        left, top = (
            terrain.origin[0] + columns.start / scale,
            terrain.origin[1] + rows.start / scale,
        )
        for y0, y1, line in _runs(costs[::stride, ::stride].tolist()):
            for x0, x1, cost in _runs(line):
                if cost != 1:
                    yield (
                        (left + x0 * size, top + y0 * size, left + x1 * size, top + y1 * size),
                        cost,
                    )

    def deck(self, entity: Entity) -> list[XY]:
        """The corners of an object that routes lead over. Empty for any other."""
        return self.box(entity) if entity._live.deck else []

    def entities_in(self, bounds: Bounds) -> list[Entity]:
        """Those that exist and whose body or senses may reach into a rectangle, player included."""
        sim, (left, top, right, bottom) = self._sim, bounds
        rect = left, top, right - left, bottom - top
        actors = map(sim.map.actor_at, sim.queries.rows_around(rect, sim.senses.extents()))
        return [sim.handles[actor] for actor in actors if actor and sim.map.exists(actor)]

    def watchers_in(self, bounds: Bounds) -> list[Entity]:
        """Those that exist and are awake, and whose sight may reach into a rectangle."""
        sim, found = self._sim, np.empty(self._sim.table.rows, np.int64)
        count = list_watchers(sim.map.arrays, *bounds, found)
        return [sim.handles[sim.map.actors[row]] for row in found[:count].tolist()]

    def in_view(self, bounds: Bounds) -> list[Entity]:
        """`world.in_view`, for a rectangle in tiles."""
        units, (left, top, right, bottom) = self._sim.units, bounds
        corner = units.from_tiles(left, bottom if units.y_up else top)
        size = (right - left) * units.tile_size, (bottom - top) * units.tile_size
        return self.world.in_view([min(max(it, -MAGNITUDE), MAGNITUDE) for it in (*corner, *size)])

    def arrays_of(self, entities: Sequence[Entity]) -> Arrays:
        """`world.arrays`, for some entities and in tiles."""
        rows = np.array([entity._row for entity in entities], np.int64)
        return self._sim.poses.of_rows(rows, Units(), self._sim.draw_lag)

    def is_unremarkable(self, entity: Entity) -> bool:
        """Whether it stands on the ground, and has no state, bubble or alarm to show."""
        actor, bodies = entity._live, self._sim.bodies
        if actor.states or actor.emote or (actor.awareness and actor.awareness.alert != "idle"):
            return False
        return bodies.is_on_terrain(actor.row)

    def box(self, entity: Entity) -> list[XY]:
        """An object's corners around its `draw_pos`, clockwise from the unturned top left."""
        return self._sim.queries.box_corners(entity._row, self.in_tiles(entity.draw_pos))

    def cone(self, entity: Entity) -> list[XY]:
        """The outline of what it sees at eye level, cut by walls. Empty if it is blind."""
        return [(x, y) for x, y in self.cone_array(entity).tolist()]

    def cone_array(self, entity: Entity, coarseness: int = 1) -> NDArray[np.float64]:
        """The same, with a line for each point, and so many times fewer of them."""
        mind = mind_of(entity)
        if not mind.sight or "asleep" in entity.states:
            return _NO_OUTLINE
        outline = np.empty(
            (math.ceil(mind.sight_angle / _DEGREES_BETWEEN_RAYS / coarseness) + 2, 2)
        )
        x, y = self.in_tiles(entity.draw_pos)
        trace_cone(self._sim.map.arrays, entity._row, x, y, float(mind.sight_angle), outline)
        return outline

    def leash(self, entity: Entity) -> tuple[list[XY], float] | None:
        """The line that its leash is measured from, which may be one point, and its length."""
        definition = entity.definition
        if not isinstance(definition, Character) or not definition.mind:
            return None
        if definition.mind.leash is None:
            return None
        line = self._sim.minds.leash_of(entity._live, definition, definition.mind).line
        return list(map(self.in_tiles, line)), definition.mind.leash / self.world.tile_size

    def route(self, entity: Entity) -> list[XY]:
        """The way that it is walking just now, from where it is. Empty if it is on none."""
        ahead = self._sim.routes.ahead_of(entity._live)
        if self._sim.grid.has(entity._row):
            # Its own steps, and then the rest of a way that is too long to plan at once.
            ahead = [*self._sim.grid.ahead_of(entity._row), *ahead[1:]]
        return [self.in_tiles(entity.draw_pos), *ahead] if ahead else []

    def held_tiles(self, entity: Entity) -> list[XY]:
        """The centers of the tiles that it holds. Empty if it is not on the grid."""
        return self._sim.grid.held_by(entity._row) if entity.solid else []

    def earshot(self, entity: Entity) -> list[XY]:
        """The outline within which it hears an ordinary noise. Empty if it hears none."""
        mind = mind_of(entity)
        return self._sector(entity, mind.earshot(), mind.hearing_angle)

    def scent(self, entity: Entity) -> list[XY]:
        """The outline within which it smells."""
        return self._sector(entity, mind_of(entity).smell, _ALL_ROUND)

    def _sector(self, entity: Entity, reach: float, degrees: float) -> list[XY]:
        if not reach:
            return []
        center, arc = self.in_tiles(entity.draw_pos), self._arc(entity, reach, degrees, _ARC_POINTS)
        return arc if degrees >= _ALL_ROUND else [center, *arc, center]

    def _arc(self, entity: Entity, reach: float, degrees: float, points: int) -> list[XY]:
        (x, y), reach = self.in_tiles(entity.draw_pos), reach / self.world.tile_size
        face_x, face_y = self._sim.bodies.facing(entity._row)
        ahead, half = math.atan2(face_y, face_x), math.radians(degrees / 2)
        angles = np.linspace(ahead - half, ahead + half, points).tolist()
        return [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle in angles]

    def light_in(self, bounds: Bounds) -> Patch | None:
        """The light on the ground. None if all of it is fully lit."""
        if self._sim.lighting.ambient >= 1:
            return None
        xs, ys, covered = _samples(bounds)
        return covered, self._sim.lighting.grid(xs, ys, self.ground(xs, ys)[1])

    def carrying(self, bounds: Bounds, frames: int) -> Patch | None:
        """1 where the keenest ear would have heard the last noise, if that is so recent."""
        noises, sim = self._sim.noises, self._sim
        if not noises.recent or self.world.frame - noises.recent[-1][0] >= frames:
            return None
        noise, minds = noises.recent[-1][1], map(mind_of, self.entities_in(bounds))
        reach = max((mind.earshot(noise.loudness) for mind in minds), default=0.0)
        xs, ys, covered = _samples(bounds)
        is_heard = noises.ways_to(noise, reach / sim.units.tile_size, xs, ys)
        return (covered, is_heard.astype(np.float64)) if reach else None

    def search(self, entity: Entity) -> tuple[list[XY], XY | None]:
        """The places that its sweep has yet to look at, and the one that it is bound for."""
        search = self._sim.searches.of(entity._live)
        if search is None:
            return [], None
        return [place[:2] for place in search.places], search.members[entity.name]

    def noises(self, frames: int) -> Iterator[tuple[XY, float, int]]:
        """The place, loudness and age of each noise of the last so many frames."""
        for frame, noise in self._sim.noises.recent:
            if (age := self.world.frame - frame) < frames:
                yield (noise.x, noise.y), noise.loudness, age

    def wires(self) -> Iterator[tuple[Entity, Entity, bool]]:
        """Each cause with what it acts on, and whether it is on or has set its flag."""
        world, level = self.world, self.level
        if world not in _wires or _wires[world][0] is not level:
            _wires[world] = level, list(islice(wires(level), _MOST_WIRES))
        for source, target, _, flag in _wires[world][1]:
            if source in world and target in world:
                yield world[source], world[target], world.flags[flag] if flag else world[source].on

    @property
    def level(self) -> Level:
        """The current map, as it was loaded."""
        return self._sim.map.level

    def has_player_in_sight(self, entity: Entity) -> bool:
        """Whether a lookout sees the player, or a mind in pursuit sees or smells the player."""
        actor, senses = entity._live, self._sim.senses
        if is_spotting(entity):
            return True
        is_after = entity.alert in ENGAGED and senses.target_of(actor.row) is self._sim.game.player
        return is_after and senses.sense_of_target(actor.row) is not None

    def usable(self) -> Entity | None:
        """What the interact key would act on."""
        target = self.world.interact_target
        return target if isinstance(target, Entity) else None


def _samples(bounds: Bounds) -> tuple[NDArray[np.float64], NDArray[np.float64], Bounds]:
    """The middles of the squares that cover a rectangle, and the bounds of them all."""
    left, top, right, bottom = bounds
    size = _FINEST_SAMPLE * math.ceil(
        max(right - left, bottom - top) / _FINEST_SAMPLE / _MOST_SAMPLES
    )
    xs, ys = (
        (np.arange(math.floor(start / size), math.ceil(end / size)) + 0.5) * size
        for start, end in ((left, right), (top, bottom))
    )
    return xs, ys, (xs[0] - size / 2, ys[0] - size / 2, xs[-1] + size / 2, ys[-1] + size / 2)


def _runs(values: list[Any]) -> Iterator[tuple[int, int, Any]]:
    """The start, the end and the value of each run of equal values."""
    end = 0
    for value, run in groupby(values):
        start, end = end, end + len(list(run))
        yield start, end, value


def mind_of(entity: Entity) -> Mind:
    """An entity without one has no senses."""
    definition = entity.definition
    return (definition.mind if isinstance(definition, Character) else None) or _MINDLESS
