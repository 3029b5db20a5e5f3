"""What a picture needs and a game does not. It changes no state, and answers in tiles, y down."""

import math
from collections.abc import Hashable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from overworld.characters.character import Character
from overworld.core.geometry.ground import ANY_KIND, FLOOR, WALL
from overworld.core.geometry.units import XY
from overworld.core.schema.merging import key_like
from overworld.describe.wiring import Wire, wires
from overworld.kernels import columns as c
from overworld.kernels import probes
from overworld.level.ground import map_rows
from overworld.level.level import Level
from overworld.level.references import map_path
from overworld.world.entity import Entity
from overworld.world.stage import Stage
from overworld.world.world import World

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_DEGREES_BETWEEN_RAYS = 2.0
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_MOST_WIRES = 300
_TILED_SUFFIXES = (".tmx", ".tmj", ".json")

_wires: WeakKeyDictionary[World, tuple[Level, list[Wire]]] = WeakKeyDictionary()
"""Of each world's current map. A game's overlay makes a new survey for every picture."""


class Survey:
    """Follows its world through changes of map and restored saves."""

    def __init__(self, world: World) -> None:
        self.world = world

    @property
    def _stage(self) -> Stage:
        return self.world._game.stage

    def draw_behind(self, share: float) -> None:
        """Have `draw_pos` trail by this share of a frame, for a loop that calls `step` itself."""
        self.world._lag = share

    def in_tiles(self, point: XY) -> XY:
        """A point in the game's units, converted."""
        return self._stage.units.to_tiles(point)

    @property
    def bounds(self) -> Bounds:
        """The map's edges. On open ground, a margin round its entities."""
        terrain = self._stage.space.terrain
        (left, top), (width, height) = terrain.origin, terrain.size
        return left, top, left + width, top + height

    @property
    def is_bounded(self) -> bool:
        return self._stage.space.terrain.bounded

    @property
    def ground_version(self) -> Hashable:
        """Equal for as long as `ground` gives the same answers."""
        return self._stage.key, tuple(self._stage.space.edits)

    @property
    def looks(self) -> tuple[tuple[str, ...], dict[str, str]]:
        """The drawn map's rows of marks from the top, and the look of each mark that has one."""
        settings = self._stage.level.settings
        rows = tuple(row for _, row in map_rows(settings.map)) if settings.map else ()
        return rows, {mark: tile.look for mark, tile in settings.legend.items() if tile.look}

    def ground(
        self, xs: NDArray[np.float64], ys: NDArray[np.float64]
    ) -> tuple[NDArray[np.uint16], NDArray[np.float64]]:
        """The kind's bit and the height at every pair of coordinates, indexed [y, x]."""
        terrain = self._stage.space.terrain
        columns = np.floor((xs - terrain.origin[0]) * terrain.cells_per_tile).astype(np.int64)
        rows = np.floor((ys - terrain.origin[1]) * terrain.cells_per_tile).astype(np.int64)
        near_rows = rows.clip(0, terrain.cells.shape[0] - 1)
        near_columns = columns.clip(0, terrain.cells.shape[1] - 1)
        inside = np.outer(rows == near_rows, columns == near_columns)
        cells = np.ix_(near_rows, near_columns)
        outside = WALL if terrain.bounded else FLOOR
        kinds = np.where(inside, terrain.cells[cells] & ANY_KIND, outside).astype(np.uint16)
        return kinds, np.where(inside, terrain.heights[cells], 0.0)

    def entities_in(self, bounds: Bounds) -> list[Entity]:
        """Those that exist and whose body or senses may reach into a rectangle, player included."""
        stage, (left, top, right, bottom) = self._stage, bounds
        table = stage.space.table
        real = table.reals[:, : table.rows]
        reach = np.maximum.reduce([real[c.EXTENT], real[c.RADIUS], real[c.SIGHT]])
        reach = np.maximum.reduce([reach, real[c.HEARING], real[c.SMELL]])
        near = (real[c.X] + reach >= left) & (real[c.X] - reach <= right)
        near &= (real[c.Y] + reach >= top) & (real[c.Y] - reach <= bottom)
        near &= table.wholes[c.STATUS, : table.rows] & c.EXISTS != 0
        actors = map(stage.actor_at, np.flatnonzero(near).tolist())
        return [actor.handle for actor in actors if actor]

    def box(self, entity: Entity) -> list[XY]:
        """An object's corners around its `draw_pos`, clockwise from the unturned top left."""
        real, row = self._stage.space.real, entity._row
        x, y = self.in_tiles(entity.draw_pos)
        cos, sin = real[c.FACE_X][row], real[c.FACE_Y][row]
        corners = []
        for side_x, side_y in _CORNERS:
            along = real[c.BOX_X][row] + side_x * real[c.HALF_X][row]
            across = real[c.BOX_Y][row] + side_y * real[c.HALF_Y][row]
            corners.append((x + along * cos - across * sin, y + along * sin + across * cos))
        return corners

    def cone(self, entity: Entity) -> list[XY]:
        """The outline of what it sees at eye level, cut by walls. Empty if it is blind."""
        space, row = self._stage.space, entity._row
        real = space.real
        sight = real[c.SIGHT][row]
        if not sight:
            return []
        x, y = self.in_tiles(entity.draw_pos)
        eye = space.eye(row)
        ahead = math.atan2(real[c.FACE_Y][row], real[c.FACE_X][row])
        half = math.acos(min(max(real[c.SIGHT_COS][row], -1.0), 1.0))
        rays = math.ceil(math.degrees(2 * half) / _DEGREES_BETWEEN_RAYS) + 1
        outline, arrays = [(x, y)], space.arrays
        for angle in np.linspace(ahead - half, ahead + half, rays).tolist():
            dx, dy = sight * math.cos(angle), sight * math.sin(angle)
            ray = probes.cast_ray(*arrays, x, y, eye, x + dx, y + dy, eye, WALL, c.OPAQUE, row)
            outline.append((x + dx * ray[0], y + dy * ray[0]))
        return outline

    def leash(self, entity: Entity) -> tuple[list[XY], float] | None:
        """The line that its leash is measured from, which may be one point, and its length."""
        definition = entity.definition
        if not isinstance(definition, Character) or not definition.mind:
            return None
        if definition.mind.leash is None:
            return None
        line = definition.behavior.territory() or (entity.home,)
        return list(map(self.in_tiles, line)), definition.mind.leash / self.world.tile_size

    def route(self, entity: Entity) -> list[XY]:
        """The way that it is walking just now, from where it is. Empty if it is on none."""
        space, row = self._stage.space, entity._row
        real, whole = space.real, space.whole
        if whole[c.MODE][row] != c.TRAVEL or whole[c.ROUTE][row] not in (c.DIRECT, c.LEGS):
            return []
        here = self.in_tiles(entity.draw_pos)
        if whole[c.ROUTE][row] == c.LEGS:
            return [here, (real[c.WAY_X][row], real[c.WAY_Y][row]), *entity._actor.legs]
        if whole[c.TARGET][row] != c.NOBODY:
            return [here, space.xy(whole[c.TARGET][row])]
        return [here, (real[c.GOAL_X][row], real[c.GOAL_Y][row])]

    def earshot(self, entity: Entity) -> list[XY]:
        """The outline within which it hears an ordinary noise. Empty if it hears none."""
        real, row = self._stage.space.real, entity._row
        carries = real[c.HEARING][row] - real[c.SOUND_CUT][row]
        reach = carries + real[c.HEARING_BONUS][row] if carries >= 0 else 0.0
        return self._sector(entity, reach, real[c.HEARING_COS][row])

    def scent(self, entity: Entity) -> list[XY]:
        """The outline within which it smells."""
        return self._sector(entity, self._stage.space.real[c.SMELL][entity._row], -1.0)

    def _sector(self, entity: Entity, reach: float, cos_of_half: float) -> list[XY]:
        if not reach:
            return []
        real, row = self._stage.space.real, entity._row
        x, y = self.in_tiles(entity.draw_pos)
        half = math.acos(min(max(cos_of_half, -1.0), 1.0))
        ahead = math.atan2(real[c.FACE_Y][row], real[c.FACE_X][row])
        angles = np.linspace(ahead - half, ahead + half, 64).tolist()
        arc = [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle in angles]
        return arc if cos_of_half <= -1.0 else [(x, y), *arc, (x, y)]

    def noises(self, frames: int) -> Iterator[tuple[XY, float, int]]:
        """The place, loudness and age of each noise of the last so many frames."""
        for frame, noise in self._stage.noises.recent:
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
        return self._stage.level

    @property
    def tiled_file(self) -> Path | None:
        """The Tiled map that the current map is, or includes."""
        level = self.level
        if level.draft.file and level.draft.file.suffix.lower() in _TILED_SUFFIXES:
            return level.draft.file
        named = level.settings.tiled
        if isinstance(named, Mapping):
            named = named.get(key_like("file", named))
        return map_path(level.folder, str(named)) if named else None

    def usable(self) -> Entity | None:
        """What the interact key would act on."""
        target = self.world.interact_target
        return target if isinstance(target, Entity) else None
