"""Gives each definition its row of the table, and puts bodies where they fit."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from overworld.characters.character import Character
from overworld.characters.walker import Walker
from overworld.core import limits
from overworld.core.entity import EVERYWHERE, BodyClass, MapObject
from overworld.core.errors import input_error
from overworld.core.geometry import ground, trig
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import XY
from overworld.core.rng import stream_for
from overworld.kernels import columns as c
from overworld.kernels.motion import UPRIGHT
from overworld.minds.mind import Mind
from overworld.world.actor import Actor
from overworld.world.cover import Cover, Stamp
from overworld.world.space import Edit

if TYPE_CHECKING:
    from overworld.world.stage import Stage

CLASS_BITS: dict[BodyClass, int] = {
    "player": c.IS_PLAYER,
    "npc": c.IS_NPC,
    "enemy": c.IS_ENEMY,
    "object": c.IS_OBJECT,
}
_ALWAYS_STOPS = ground.WALL | ground.BARRIER | ground.COVERED
SHUNNED = ground.PIT | ground.HAZARD
_GRANTED_TRAITS = {
    "always_active": c.ALWAYS_ACTIVE,
    "active_in_pause": c.ACTIVE_IN_PAUSE,
    "floats": c.FLOATS,
}
unit_vector = lru_cache(maxsize=256)(trig.unit_vector)
_TOUCH_GAP = 0.05
_SMALLEST_BOX = 0.05


def room_code(name: str) -> int:
    """A number for a room, which a float holds exactly."""
    if name in ("", EVERYWHERE):
        return c.EVERY_ROOM if name else c.OUTDOORS
    return stream_for(name) + 1


class Bodies:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self._space = stage.space
        self._real, self._whole = stage.space.real, stage.space.whole
        self._units = stage.units
        self._cover = Cover(stage.space)

    def shape(self, actor: Actor) -> None:
        """Fill a blank row from the definition. The entity does not exist until it is placed."""
        definition, row, scale = actor.definition, actor.row, self._units.tile_size
        real, whole = self._real, self._whole
        traits = CLASS_BITS[definition.body_class]
        if definition.always_active or row == c.PLAYER_ROW:
            traits |= c.ALWAYS_ACTIVE
        traits |= c.ACTIVE_IN_PAUSE * definition.active_in_pause | c.DUMMY * definition.dummy
        traits |= c.ACTIVE_IN_CUTSCENES * definition.active_in_cutscenes
        traits |= c.INDOORS * bool(definition.inside)
        whole[c.STATUS][row] = c.SOLID * definition.solid
        whole[c.ROOM][row] = c.EVERY_ROOM if row == c.PLAYER_ROW else room_code(definition.inside)
        real[c.X][row], real[c.Y][row] = self._units.to_tiles(definition.at)
        whole[c.RANDOM][row] = stream_for(self._stage.game.seed, actor.name)
        real[c.HEIGHT][row] = definition.height / scale
        real[c.USE_RANGE][row] = (definition.use_range or 0.0) / scale
        if definition.z is not None and not (
            self._space.terrain.bounded or definition.drop_to_ground
        ):
            real[c.GROUND_Z][row] = definition.z / scale
        if isinstance(definition, MapObject):
            traits |= self._shape_box(definition, row)
        elif isinstance(definition, Walker):
            traits |= self._shape_walker(definition, row)
        whole[c.TRAITS][row] = traits

    def settle_in(self, actor: Actor) -> bool:
        """Put an entity at its start. Returns False if it had to be moved out of a wall."""
        definition = actor.definition
        z = None if definition.z is None else definition.z / self._units.tile_size
        if self._whole[c.TRAITS][actor.row] & c.FLOATS and not self._space.terrain.bounded:
            z = self._real[c.GROUND_Z][actor.row] = self._stage.water_level / self._units.tile_size
        wanted = self._units.to_tiles(definition.at)
        if definition.drop_to_ground:
            level = self._space.footing(actor.row, wanted, z or 0.0)[0]
            z = level if level > self._space.dial[c.LOWEST_Z] else z
        spot = self.place(actor, wanted, z)
        if definition.starts_airborne:
            self._space.set_status(actor.row, c.GROUNDED, False)
        actor.home = definition.at if spot == wanted else self._units.from_tiles(*spot)
        actor.home_z = self._real[c.Z][actor.row] * self._units.tile_size
        return spot == wanted

    def place(self, actor: Actor, point: XY, z: float | None = None) -> XY:
        """Teleport to a point in tiles, or to the nearest at which the body fits."""
        space, real, whole, row = self._space, self._real, self._whole, actor.row
        traits, support, grounded = whole[c.TRAITS][row], c.NOBODY, False
        height = real[c.Z][row] if z is None else z
        if traits & c.IS_OBJECT and not traits & c.LOOSE:
            if z is None and not space.has_status(row, c.EXISTS):
                height = space.terrain.at(*point)[1]
        else:
            spot = (
                point
                if space.has_status(row, c.EXTERNAL)
                else space.nearest_fit(row, point, height)
            )
            if spot is None:
                fix = "Give the map more floor, or make the entity smaller."
                raise input_error("there is no room for it anywhere", fix, entity=actor.name)
            point = spot
            level, support = space.footing(row, point, height)
            if level > space.dial[c.LOWEST_Z] + real[c.GROUND_Z][row] and (z is None or z <= level):
                height, grounded = level, True
        for column in (c.X, c.LAST_X, c.NEXT_X):
            real[column][row] = point[0]
        for column in (c.Y, c.LAST_Y, c.NEXT_Y):
            real[column][row] = point[1]
        real[c.Z][row] = real[c.LAST_Z][row] = height
        real[c.RISE][row] = 0.0
        whole[c.SUPPORT][row] = support if grounded else c.NOBODY
        whole[c.ROUTE][row] = c.HALTED if whole[c.MODE][row] == c.ROAM else c.UNPLANNED
        if whole[c.MODE][row] == c.TRAVEL:
            self._stage.routes.forget(actor)
        space.set_status(row, c.GROUNDED, grounded)
        space.set_status(row, c.COASTS | c.UNENCUMBERED, False)
        if space.has_status(row, c.EXISTS):
            self.changed(actor)
        return point

    def turn(self, actor: Actor, degrees: float) -> None:
        real, row = self._real, actor.row
        real[c.FACE_X][row], real[c.FACE_Y][row] = unit_vector(degrees)
        if isinstance(actor.definition, MapObject):
            real[c.YAW][row] = real[c.LAST_YAW][row] = degrees
            self.changed(actor)

    def tether(self, row: int, anchor: XY, within: float | None) -> None:
        real = self._real
        real[c.TETHER][row] = c.FAR if within is None else within / self._units.tile_size
        self._space.set_status(row, c.TETHERED, within is not None)
        real[c.TETHER_X][row], real[c.TETHER_Y][row] = self._units.to_tiles(anchor)

    def changed(self, actor: Actor) -> None:
        """Bring all that depends on an entity's place, solidity or existence up to date."""
        self._space.refile(actor.row)
        self.restamp(actor)
        self._stage.roster.is_stale = True

    def restamp(self, actor: Actor) -> None:
        self.stamp(actor, self._cover.stamp_for(actor.row))

    def stamp(self, actor: Actor, stamp: Stamp | None) -> None:
        if stamp != actor.stamp:
            self._cover.swap(actor.row, actor.stamp, stamp)
            actor.stamp = stamp

    def edit_terrain(self, edit: Edit) -> None:
        """Change the ground, and move whoever it buries. With no room for one, change nothing."""
        space, table = self._space, self._space.table
        window = space.terrain.window(edit[0])
        before = (
            space.terrain.cells[window].copy(),
            space.terrain.heights[window].copy(),
            space.edits,
        )
        x, y, width, height = edit[0]
        reals = table.reals[:, : table.rows]
        reach = reals[c.RADIUS] + 1
        near = np.abs(reals[c.X] - (x + width / 2)) <= width / 2 + reach
        near &= np.abs(reals[c.Y] - (y + height / 2)) <= height / 2 + reach
        actors = [self._stage.actor_at(row) for row in np.flatnonzero(near).tolist()]
        space.edit(edit)
        buried = [actor for actor in actors if actor and self._is_buried(actor.row)]
        for actor in buried:
            if space.nearest_fit(actor.row, space.xy(actor.row), 0.0) is None:
                space.terrain.cells[window], space.terrain.heights[window], space.edits = before
                space.survey()
                raise input_error(
                    "it would have no room left", "Leave some floor.", entity=actor.name
                )
        table.wholes[c.STATUS, : table.rows] &= ~(c.COASTS | c.WAY_CLEAR)
        for actor in buried:
            self.place(actor, space.xy(actor.row))
        for actor in filter(None, actors):
            self._find_feet(actor)

    def float_all(self) -> None:
        """On open ground, put those that float at the water level."""
        table = self._space.table
        for row in np.flatnonzero(table.wholes[c.TRAITS, : table.rows] & c.FLOATS).tolist():
            if (actor := self._stage.actor_at(row)) and not self._space.terrain.bounded:
                actor.home_z = self._stage.water_level
                level = self._stage.water_level / self._units.tile_size
                self._real[c.Z][row] += level - self._real[c.GROUND_Z][row]
                self._real[c.GROUND_Z][row] = level

    def unbury(self, actor: Actor) -> None:
        if self._is_buried(actor.row):
            self.place(actor, self._space.xy(actor.row))

    def _find_feet(self, actor: Actor) -> None:
        """Rise with the ground, or begin to fall."""
        space, row = self._space, actor.row
        if self._is_free_body(row):
            z = self._real[c.Z][row]
            level = space.footing(row, space.xy(row), z)[0]
            self._real[c.Z][row] = max(z, level)
            # A loose object is only looked at again once it is off the ground.
            is_adrift = level < z or self._whole[c.TRAITS][row] & c.IS_OBJECT
            space.set_status(row, c.UNENCUMBERED | (c.GROUNDED if is_adrift else 0), False)
            self._stage.roster.is_stale = True

    def _is_free_body(self, row: int) -> bool:
        traits, status = self._whole[c.TRAITS][row], self._whole[c.STATUS][row]
        is_fixture = traits & c.IS_OBJECT and not traits & c.LOOSE
        return not is_fixture and status & (c.EXISTS | c.EXTERNAL) == c.EXISTS

    def _is_buried(self, row: int) -> bool:
        mask = self._whole[c.STOPPED_BY][row] & UPRIGHT
        return self._is_free_body(row) and not self._space.fits(row, self._space.xy(row), mask)

    def _shape_box(self, box: MapObject, row: int) -> int:
        real, scale = self._real, self._units.tile_size
        half_x, half_y = box.size[0] / scale / 2, box.size[1] / scale / 2
        offset = self._units.mirrored(box.box_offset[0] / scale, box.box_offset[1] / scale)
        real[c.HALF_X][row], real[c.HALF_Y][row] = half_x, half_y
        real[c.BOX_X][row], real[c.BOX_Y][row] = offset
        real[c.BOX_Z][row] = box.box_z / scale
        real[c.EXTENT][row] = length(half_x + abs(offset[0]), half_y + abs(offset[1]))
        real[c.RADIUS][row] = min(max(min(half_x, half_y), _SMALLEST_BOX), limits.LARGEST_RADIUS)
        real[c.YAW][row] = real[c.LAST_YAW][row] = box.yaw
        real[c.FACE_X][row], real[c.FACE_Y][row] = unit_vector(box.yaw)
        feels = c.IS_PLAYER if box.on_touch else 0
        for body_class in box.feels:
            feels |= CLASS_BITS[body_class]
        self._whole[c.FEELS][row] = feels
        self._whole[c.STOPPED_BY][row] = _ALWAYS_STOPS
        return c.LOOSE * box.loose | c.OPAQUE * box.opaque | c.OPENABLE * box.openable

    def _shape_walker(self, walker: Walker, row: int) -> int:
        real, scale, dial = self._real, self._units.tile_size, self._space.dial
        radius = walker.radius / scale
        real[c.RADIUS][row] = real[c.HALF_X][row] = real[c.HALF_Y][row] = radius
        dial[c.WIDEST_RADIUS] = max(dial[c.WIDEST_RADIUS], radius)
        real[c.FACE_X][row], real[c.FACE_Y][row] = unit_vector(walker.facing)
        self._space.set_status(row, c.EXTERNAL, walker.external)
        stopped_by = _ALWAYS_STOPS | (0 if walker.swims else ground.WATER)
        hostile_to = walker.hostile_to if isinstance(walker, Character) else ()
        self._stage.teams.enroll(row, walker.team_name, hostile_to)
        if not isinstance(walker, Character):
            self._whole[c.STOPPED_BY][row] = stopped_by
            self._whole[c.MODE][row] = c.DRIVEN
            return c.OPENS_DOORS
        granted = walker.granted
        if "floats" in granted:
            stopped_by &= ~ground.WATER
        stopped_by |= SHUNNED | (0 if walker.opens_doors else ground.DOORWAY)
        if walker.body_class == "enemy":
            stopped_by |= ground.ENEMY_BARRIER
        self._whole[c.STOPPED_BY][row] = stopped_by
        if walker.near is not None:
            real[c.NEAR_RANGE][row] = walker.near_range / scale
        real[c.HOVER][row] = real[c.FULL_HOVER][row] = walker.hover / scale
        if walker.touch_range is not None and (walker.on_touch or walker.reacts_to_touch):
            real[c.TOUCH_RANGE][row] = walker.touch_range / scale
        elif walker.on_touch or walker.reacts_to_touch:
            real[c.TOUCH_RANGE][row] = radius + real[c.RADIUS][c.PLAYER_ROW] + _TOUCH_GAP
        if walker.mind is not None:
            self._shape_senses(walker.mind, row)
        ranges = (c.NEAR_RANGE, c.TOUCH_RANGE, c.SIGHT, c.SMELL)
        real[c.REACH][row] = max(real[column][row] for column in ranges)
        traits = c.CAREFUL | c.PINNED * walker.pinned | c.OPENS_DOORS * walker.opens_doors
        traits |= c.MINDS_TOUCH * walker.reacts_to_touch | c.FIXED_FACING * walker.fixed_facing
        traits |= c.HOVERS * (walker.returns_to_hover and walker.hover > 0)
        if walker.mind and (walker.mind.hearing or walker.mind.hearing_bonus):
            traits |= c.HEARS
        for grant in granted:
            traits |= _GRANTED_TRAITS.get(grant, 0)
        return traits

    def _shape_senses(self, mind: Mind, row: int) -> None:
        real, scale = self._real, self._units.tile_size
        real[c.SIGHT][row] = mind.sight / scale
        real[c.SIGHT_COS][row] = unit_vector(mind.sight_angle / 2)[0]
        real[c.SMELL][row] = mind.smell / scale
        real[c.SIGHT_SIN_UP][row] = unit_vector(min(mind.sight_angle_vertical / 2, 90.0))[1]
        real[c.HEARING][row] = mind.hearing / scale
        real[c.HEARING_BONUS][row] = mind.hearing_bonus / scale
        real[c.SOUND_CUT][row] = mind.sound_cut / scale
        real[c.HEARING_COS][row] = unit_vector(mind.hearing_angle / 2)[0]
        real[c.HEARING_SIN_UP][row] = unit_vector(min(mind.hearing_angle_vertical / 2, 90.0))[1]
