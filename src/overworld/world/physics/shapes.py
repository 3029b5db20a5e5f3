"""Fills in the columns that follow from an entity's definition."""

from collections.abc import Container
from functools import lru_cache

from overworld.characters.character import Character
from overworld.characters.walker import Walker
from overworld.core import limits
from overworld.core.entity import BodyClass, Hideout, MapObject, Muffler, Pressable, Veil
from overworld.core.geometry import ground, trig
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import FRAME_RATE
from overworld.kernels import layout as c
from overworld.world.state.actor import Actor
from overworld.world.state.map import Map, room_code

SHUNNED = ground.PIT | ground.HAZARD
"""Ground that the player may step on, and that other characters and routes keep off."""
unit_vector = lru_cache(maxsize=256)(trig.unit_vector)

_CLASS_BITS: dict[BodyClass, int] = {
    "player": c.IS_PLAYER,
    "npc": c.IS_NPC,
    "enemy": c.IS_ENEMY,
    "object": c.IS_OBJECT,
}
_ALWAYS_STOPS = ground.SOLID_GROUND | ground.COVERED | ground.GATED
_GRANTED_TRAITS = {
    "always_active": c.ALWAYS_ACTIVE,
    "active_in_pause": c.ACTIVE_IN_PAUSE,
    "floats": c.FLOATS,
}
_SMALLEST_BOX = 0.05
_HALF_TURN = 180.0


def shape(map_: Map, actor: Actor) -> None:
    """Fill a blank row. The entity does not exist until it is placed."""
    definition, row, scale = actor.definition, actor.row, map_.units.tile_size
    floats, ints = map_.table.floats, map_.table.ints
    traits = _CLASS_BITS[definition.body_class]
    if definition.always_active or row == c.PLAYER_ROW:
        traits |= c.ALWAYS_ACTIVE
    traits |= c.ACTIVE_IN_PAUSE * definition.active_in_pause | c.DUMMY * definition.dummy
    traits |= c.ACTIVE_IN_CUTSCENES * definition.active_in_cutscenes
    traits |= c.HIDDEN_OUTSIDE * definition.hidden_outside
    traits |= c.THINKS_AFAR * (definition.body_class in map_.level.settings.camera.thinks_afar)
    ints[c.STATUS][row] = c.SOLID * definition.solid
    floats[c.X][row], floats[c.Y][row] = map_.units.to_tiles(definition.at)
    floats[c.HEIGHT][row] = definition.height / scale
    floats[c.USE_RANGE][row] = (definition.use_range or 0.0) / scale
    if definition.z is not None and not (map_.terrain.bounded or definition.drop_to_ground):
        floats[c.GROUND_Z][row] = definition.z / scale
    if isinstance(definition, MapObject):
        traits |= _shape_box(map_, definition, row)
    elif isinstance(definition, Walker):
        traits |= _shape_walker(map_, definition, row) | _shape_gait(map_, definition, row)
    ints[c.TRAITS][row] = traits
    shape_room(map_, actor)


def shape_room(map_: Map, actor: Actor) -> None:
    ints, row, room = map_.table.ints, actor.row, actor.inside
    ints[c.ROOM][row] = c.EVERY_ROOM if row == c.PLAYER_ROW else room_code(room)
    ints[c.TRAITS][row] = ints[c.TRAITS][row] & ~c.INDOORS | c.INDOORS * bool(room)


def stopping_bits(walker: Walker, granted: Container[str] = ()) -> int:
    """The terrain bits that a body cannot cross."""
    bits = _ALWAYS_STOPS | (0 if walker.swims else ground.WATER)
    if not isinstance(walker, Character):
        return bits
    if "floats" in granted:
        bits &= ~ground.WATER
    bits |= SHUNNED | (0 if walker.opens_doors else ground.DOORWAY)
    return bits | (ground.ENEMY_BARRIER if walker.body_class == "enemy" else 0)


def _shape_box(map_: Map, box: MapObject, row: int) -> int:
    floats, ints, scale = map_.table.floats, map_.table.ints, map_.units.tile_size
    half_x, half_y = box.size[0] / scale / 2, box.size[1] / scale / 2
    offset = map_.units.mirrored(box.box_offset[0] / scale, box.box_offset[1] / scale)
    floats[c.HALF_X][row], floats[c.HALF_Y][row] = half_x, half_y
    floats[c.BOX_X][row], floats[c.BOX_Y][row] = offset
    floats[c.BOX_Z][row] = box.box_z / scale
    floats[c.EXTENT][row] = length(half_x + abs(offset[0]), half_y + abs(offset[1]))
    floats[c.RADIUS][row] = min(max(min(half_x, half_y), _SMALLEST_BOX), limits.LARGEST_RADIUS)
    floats[c.YAW][row] = floats[c.LAST_YAW][row] = box.yaw
    floats[c.FACE_X][row], floats[c.FACE_Y][row] = unit_vector(box.yaw)
    feels = c.IS_PLAYER if box.on_touch else 0
    for body_class in box.feels:
        feels |= _CLASS_BITS[body_class]
    ints[c.FEELS][row], ints[c.STOPPED_BY][row] = feels, _ALWAYS_STOPS
    traits = c.LOOSE * box.loose | c.OPAQUE * box.opaque | c.OPENABLE * box.openable
    traits |= c.VEILS * isinstance(box, Veil)
    if isinstance(box, Hideout):
        traits, map_.params[c.HAS_SPOTS] = traits | c.HIDES, 1.0
    if isinstance(box, Muffler):
        traits, floats[c.DAMPING][row] = traits | c.MUFFLES, box.damping() / scale
    return traits | c.PRESSABLE * isinstance(box, Pressable)


def _shape_gait(map_: Map, walker: Walker, row: int) -> int:
    floats, traits = map_.table.floats, 0
    if walker.turn_speed is not None:
        degrees = min(walker.turn_speed / FRAME_RATE, _HALF_TURN)
        floats[c.TURN_COS][row], floats[c.TURN_SIN][row] = unit_vector(degrees)
        traits |= c.TURNS_SLOWLY
    if walker.movement == "grid":
        map_.has_grid_bodies = True
        traits |= c.ON_GRID
    return traits


def _shape_walker(map_: Map, walker: Walker, row: int) -> int:
    floats, ints, scale = map_.table.floats, map_.table.ints, map_.units.tile_size
    radius = walker.radius / scale
    floats[c.RADIUS][row] = floats[c.HALF_X][row] = floats[c.HALF_Y][row] = radius
    floats[c.MASS][row], floats[c.USUAL_SPEED][row] = walker.mass, walker.speed / scale
    floats[c.FACE_X][row], floats[c.FACE_Y][row] = unit_vector(walker.facing)
    ints[c.STATUS][row] |= c.EXTERNAL * walker.external
    if not isinstance(walker, Character):
        ints[c.STOPPED_BY][row], ints[c.MODE][row] = stopping_bits(walker), c.DRIVEN
        return c.OPENS_DOORS
    granted = walker.granted
    ints[c.STOPPED_BY][row] = stopping_bits(walker, granted)
    floats[c.HOVER][row] = floats[c.FULL_HOVER][row] = walker.hover / scale
    traits = c.AVOIDS_LEDGES | c.PINNED * walker.pinned | c.OPENS_DOORS * walker.opens_doors
    traits |= c.FEELS_TOUCH * walker.reacts_to_touch | c.FIXED_FACING * walker.fixed_facing
    traits |= c.HOVERS * (walker.returns_to_hover and walker.hover > 0)
    traits |= c.AVOIDS * (walker.avoids and not walker.pinned and walker.movement != "grid")
    for grant in granted:
        traits |= _GRANTED_TRAITS.get(grant, 0)
    return traits
