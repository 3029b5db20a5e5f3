"""The map: its ground, its rooms, ways across it and out of it."""

import os
from collections.abc import Sequence

import msgspec

from overworld.core import shapes
from overworld.core.entity import PLAYER, Me
from overworld.core.errors import input_error, quoted
from overworld.core.geometry.ground import BARRIER, WALL, GroundKind
from overworld.core.geometry.units import XY, Units
from overworld.core.schema.definition import shape_of, table_of
from overworld.core.schema.fields import Radius
from overworld.core.shapes import Reading
from overworld.core.vocabulary.events import InsideChanged
from overworld.core.vocabulary.orders import Plan
from overworld.kernels import columns as c
from overworld.level.ground import Area
from overworld.world import arguments
from overworld.world.api.facet import Facet
from overworld.world.arguments import argument
from overworld.world.bodies import SHUNNED
from overworld.world.executor import checked
from overworld.world.game import Trip
from overworld.world.routing.router import Mover
from overworld.world.wiring import WATER_LEVEL

_THROW_HEIGHT = 0.5


class Route(msgspec.Struct, frozen=True):
    """The answer of `find_path`."""

    found: bool
    points: tuple[XY, ...] = ()
    """From the start to the goal, both included."""
    length: float = 0.0


class MapMethods(Facet):
    @property
    def tile_size(self) -> float:
        return self._game.stage.units.tile_size

    @property
    def y_up(self) -> bool:
        return self._game.stage.units.y_up

    @property
    def size(self) -> XY | None:
        """The map's width and height. Open ground has none."""
        terrain, scale = self._game.stage.space.terrain, self.tile_size
        return (terrain.size[0] * scale, terrain.size[1] * scale) if terrain.bounded else None

    @property
    def map_name(self) -> str:
        """The current map's file, from the folder of the first."""
        return self._game.atlas.title(self._game.stage.key)

    @property
    def camera(self) -> XY:
        """The middle of the view. It follows the player until assigned; assign None to let it."""
        game = self._game
        return (
            game.stage.units.from_tiles(*game.camera)
            if game.camera
            else game.stage.player.handle.pos
        )

    @camera.setter
    def camera(self, value: XY | None) -> None:
        game = self._game
        units = game.stage.units
        game.camera = None if value is None else units.to_tiles(arguments.point("camera", value))
        game.aim_camera()

    @property
    def inside(self) -> str:
        """The room on this map that the player is in. Outdoors is ""."""
        return self._game.stage.inside

    @inside.setter
    def inside(self, value: str) -> None:
        old, new = self.inside, argument("inside", shapes.Text(), value)
        if new != old:
            self._game.stage.enter_room(new)
            self._game.emit(InsideChanged(PLAYER, self._game.frame, old, new))

    @property
    def water_level(self) -> float:
        """Where those that float lie, on open ground."""
        return self._game.stage.water_level

    @water_level.setter
    def water_level(self, value: float) -> None:
        self._game.stage.water_level = arguments.number("water_level", value)
        self._game.stage.bodies.float_all()
        self._game.stage.wiring.changed(WATER_LEVEL)

    def raycast(self, start: XY, end: XY, z: float | None = None) -> XY:
        """How far a thrown thing gets: `end`, or where it meets something solid. It flies at
        height `z`, or else half a tile over the ground at `start`."""
        stage = self._game.stage
        units, ends = stage.units, (arguments.point("start", start), arguments.point("end", end))
        (x0, y0), (x1, y1) = map(units.to_tiles, ends)
        level = stage.space.terrain.at(x0, y0)[1] + _THROW_HEIGHT
        level = level if z is None else arguments.number("z", z) / units.tile_size
        clear = stage.space.cast((x0, y0, level), (x1, y1, level), WALL | BARRIER, c.IS_OBJECT)[0]
        return (
            ends[1]
            if clear == 1
            else units.from_tiles(x0 + (x1 - x0) * clear, y0 + (y1 - y0) * clear)
        )

    def change_map(self, to: str, arrive: str | XY | None = None, *, then: Plan = ()) -> None:
        """Go to another map as the current or next frame ends. `to` is a path from this map's
        file. `arrive` names an entity there, or is a point in that file's units."""
        game = self._game
        key = game.atlas.key_for(os.fspath(to), game.stage.key)
        game.atlas.level(key)
        if arrive is not None and not isinstance(arrive, str):
            arrive = arguments.point("arrive", arrive)
        game.trip = game.trip or Trip(key, arrive, checked(then))

    def terrain_at(self, point: XY) -> tuple[GroundKind, float]:
        """The kind and the height of the ground."""
        stage = self._game.stage
        kind, height = stage.space.terrain.at(
            *stage.units.to_tiles(arguments.point("point", point))
        )
        return kind, height * stage.units.tile_size

    def has_room(self, point: XY, radius: float) -> bool:
        """Whether a body of that radius fits wholly on free floor there."""
        stage = self._game.stage
        radius = argument("radius", shape_of(Radius), radius, stage.reading) / self.tile_size
        return stage.space.has_room(stage.units.to_tiles(arguments.point("point", point)), radius)

    def set_terrain(
        self, where: Sequence[float], kind: GroundKind | None = None, *, height: float | None = None
    ) -> None:
        """Change the ground in a rectangle (x, y, w, h), or of the tile that holds a point.

        Whoever a wall would bury is moved to the nearest free spot.
        """
        stage = self._game.stage
        units, terrain = stage.units, stage.space.terrain
        is_point = hasattr(where, "__len__") and len(where) == len("xy")
        table = {"rect": (0, 0, 0, 0) if is_point else where, "kind": kind, "height": height}
        area = argument("", table_of(Area), table, Reading(units, Units(bottom=units.bottom)))
        rect = area.rect
        if is_point:
            x, y = units.to_tiles(arguments.point("where", where))
            # With y up, a tile's own corner is its lower one, as it is its upper with y down.
            rect = (x // 1, -(-y // 1) - 1 if units.y_up else y // 1, 1.0, 1.0)
        if not terrain.cells[terrain.window(rect)].size:
            raise input_error(f"{quoted(where)} is outside the map", "Give a place on it.")
        stage.bodies.edit_terrain((rect, area.kind, area.height))

    def find_path(
        self, start: XY, goal: XY, *, smooth: bool = True, walker: Me | str | None = None
    ) -> Route:
        """The shortest way on the grid for the player's body, or `walker`'s. It changes nothing."""
        stage = self._game.stage
        space, units = stage.space, stage.units
        row = c.PLAYER_ROW if walker is None else self._actor(walker).row
        mover = Mover(space.real[c.RADIUS][row], space.whole[c.STOPPED_BY][row] | SHUNNED)
        ends = (arguments.point("start", start), arguments.point("goal", goal))
        route = space.router.find(
            units.to_tiles(ends[0]), units.to_tiles(ends[1]), mover, smooth=smooth
        )
        points = tuple(units.from_tiles(x, y) for x, y in route.points)
        return Route(route.outcome == "found", points, route.length * units.tile_size)
