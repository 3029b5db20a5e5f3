"""An entity's handle, as far as its body goes."""

from typing import Any, Literal, cast

from overworld.characters.walker import Walker
from overworld.core import limits, shapes
from overworld.core.entity import ENTITY_TYPES, EntityDef, Me
from overworld.core.errors import input_error
from overworld.core.geometry.ground import WALL
from overworld.core.geometry.trig import distance, length
from overworld.core.geometry.units import FRAME_RATE, XY
from overworld.kernels import activation, contacts
from overworld.kernels import columns as c
from overworld.world import arguments, moves
from overworld.world.actor import GONE, Actor

_OVERLAP = -1e-3
_SPEED = shapes.Length(0, limits.SPEED)
_LONGEST_NUDGE = limits.SPEED / FRAME_RATE
_STILL = 1e-6


class Body:
    """The part of an entity's handle that tells what and where it is."""

    __slots__ = ("__weakref__", "_actor")

    def __init__(self, actor: Actor) -> None:
        self._actor = actor

    def __repr__(self) -> str:
        where = "gone" if self._actor.row == GONE else "at ({:g}, {:g})".format(*self.pos)
        return f"<{self.type} {self.name!r} {where}>"

    @property
    def name(self) -> str:
        return self._actor.name

    @property
    def type(self) -> str:
        """`player`, `npc`, `enemy`, `door`, ..."""
        definition = self._actor.definition
        return "player" if definition.body_class == "player" else ENTITY_TYPES.name_of(definition)

    @property
    def definition(self) -> EntityDef:
        """Its options, with kinds merged and defaults filled in."""
        return self._actor.definition

    @property
    def props(self) -> dict[str, Any]:
        """The game's own data."""
        return self._actor.definition.props

    @property
    def exists(self) -> bool:
        """False while its `exists_when` does not hold, and once it is gone."""
        return self._actor.row != GONE and self._has(c.EXISTS)

    @property
    def active(self) -> bool:
        """Whether it exists, and the camera gate lets it run."""
        if not self.exists:
            return False
        space = self._actor.stage.space
        row = self._row
        is_untried = space.whole[c.WAKE][row] & c.FRESH and space.whole[c.MOVED][row] < 0
        if is_untried or space.whole[c.TRAITS][row] & c.IS_OBJECT:
            return bool(activation.gate(space.table.reals, space.table.wholes, space.dials, row))
        return self._has(c.ACTIVE)

    @property
    def pos(self) -> XY:
        """Where it is. Assigning teleports it there, or to the nearest spot where it fits."""
        stage, row = self._actor.stage, self._row
        real = stage.space.real
        return stage.units.from_tiles(real[c.X][row], real[c.Y][row])

    @pos.setter
    def pos(self, value: XY) -> None:
        stage = self._live.stage
        stage.bodies.place(self._actor, stage.units.to_tiles(arguments.point("pos", value)))
        stage.game.aim_camera()

    @property
    def z(self) -> float:
        """The height of its base. Assigning lifts it, and it falls unless it is a fixed object."""
        return self._length(c.Z)

    @z.setter
    def z(self, value: float) -> None:
        stage, z = self._live.stage, arguments.number("z", value)
        stage.bodies.place(self._actor, stage.space.xy(self._row), z / stage.units.tile_size)

    @property
    def draw_pos(self) -> XY:
        """Where to draw it: between its last two steps, as far as `advance` has got."""
        stage, (x, y), (dx, dy) = self._actor.stage, self.pos, self.velocity
        behind = 0.0 if self._has(c.EXTERNAL) else stage.game.world._lag / FRAME_RATE
        return x - dx * behind, y - dy * behind

    @property
    def velocity(self) -> XY:
        """How fast it moved in the last frame, being carried included."""
        stage, row = self._actor.stage, self._row
        real = stage.space.real
        if stage.space.whole[c.MOVED][row] != stage.game.frame:
            return 0.0, 0.0
        now_x, now_y = (c.NEXT_X, c.NEXT_Y) if self._has(c.EXTERNAL) else (c.X, c.Y)
        dx, dy = real[now_x][row] - real[c.LAST_X][row], real[now_y][row] - real[c.LAST_Y][row]
        scale = stage.units.tile_size * FRAME_RATE
        return stage.units.mirrored(dx * scale, dy * scale)

    @property
    def climb(self) -> float:
        """How fast it rose in the last frame. It is still negative on the frame of a landing."""
        stage = self._actor.stage
        if stage.space.whole[c.MOVED][self._row] != stage.game.frame:
            return 0.0
        return (self._length(c.Z) - self._length(c.LAST_Z)) * FRAME_RATE

    @property
    def wanted_velocity(self) -> XY:
        """How it means to move. For an `external` character, the game makes it so."""
        stage, row = self._actor.stage, self._row
        if stage.space.whole[c.MOVED][row] != stage.game.frame:
            return 0.0, 0.0
        return stage.units.mirrored(self._length(c.WANT_X), self._length(c.WANT_Y))

    @property
    def moving(self) -> bool:
        """Whether it is getting somewhere by itself, so that a walk should be animated."""
        under_way = self._has(c.EXTERNAL) or self.wanted_velocity != (0.0, 0.0)
        return under_way and length(*self.velocity) > _STILL

    @property
    def facing(self) -> XY:
        """A unit vector. Assign a vector, a direction's name, or degrees clockwise from right."""
        stage, row = self._actor.stage, self._row
        return stage.units.mirrored(
            stage.space.real[c.FACE_X][row], stage.space.real[c.FACE_Y][row]
        )

    @facing.setter
    def facing(self, value: XY | str | float) -> None:
        stage = self._live.stage
        if isinstance(value, str | int | float):
            stage.bodies.turn(self._actor, arguments.number("facing", value, shapes.Heading()))
        else:
            (x, y), (dx, dy) = self.pos, arguments.point("facing", value)
            moves.look_at(self._actor, stage.units.to_tiles((x + dx, y + dy)))

    @property
    def direction(self) -> Literal["left", "right", "up", "down"]:
        """The nearest of the four ways, as the screen shows it."""
        real, row = self._actor.stage.space.real, self._row
        x, y = real[c.FACE_X][row], real[c.FACE_Y][row]
        if abs(x) >= abs(y) - _STILL:
            return "right" if x > 0 else "left"
        return "down" if y > 0 else "up"

    @property
    def yaw(self) -> float:
        """How far an object is turned, in degrees clockwise."""
        return float(self._actor.stage.space.real[c.YAW][self._row])

    @yaw.setter
    def yaw(self, value: float) -> None:
        self.facing = value

    @property
    def radius(self) -> float:
        return self._length(c.RADIUS)

    @property
    def rect(self) -> tuple[float, float, float, float]:
        """The upright rectangle round its body, as (x, y, width, height), for a game's own
        collision."""
        stage = self._actor.stage
        x, y, half_x, half_y = stage.space.bounds(self._row)
        (x, y), scale = stage.units.from_tiles(x, y), stage.units.tile_size
        return x - half_x * scale, y - half_y * scale, 2 * half_x * scale, 2 * half_y * scale

    @property
    def speed(self) -> float:
        """Its usual pace."""
        definition = self._live.definition
        return definition.speed if isinstance(definition, Walker) else 0.0

    @property
    def home(self) -> XY:
        """Where it started, and is put back after a fall. For the player, the respawn point."""
        return self._live.home

    @home.setter
    def home(self, value: XY) -> None:
        self._live.home = arguments.point("home", value)
        self._actor.home_z = self._actor.stage.game.world.terrain_at(value)[1]

    @property
    def home_z(self) -> float:
        """The height of its home. Assigning `home` makes it the ground's."""
        return self._live.home_z

    @home_z.setter
    def home_z(self, value: float) -> None:
        self._live.home_z = arguments.number("home_z", value)

    @property
    def solid(self) -> bool:
        """Whether it stops other bodies."""
        return self._has(c.SOLID)

    @solid.setter
    def solid(self, value: bool) -> None:
        if self.solid != bool(value):
            self._actor.stage.space.set_status(self._row, c.SOLID, bool(value))
            self._actor.stage.bodies.changed(self._actor)

    @property
    def grounded(self) -> bool:
        return self._has(c.GROUNDED)

    def moved_to(self, pos: XY) -> None:
        """The game has moved it here, as if it walked: it meets the triggers on the way.

        From then on the engine leaves its position alone, until `move` input is given again.
        """
        stage, row = self._actor.stage, self._row
        space, target = stage.space, stage.units.to_tiles(arguments.point("pos", pos))
        if not isinstance(self.definition, Walker):
            raise input_error("an object does not walk", "Assign to its pos.", entity=self.name)
        if not self._has(c.EXTERNAL):
            space.set_status(row, c.EXTERNAL)
            space.real[c.NEXT_X][row], space.real[c.NEXT_Y][row] = space.xy(row)
        # Nobody walked from the spot that was picked for a player whom the level does not place.
        if row == c.PLAYER_ROW and stage.game.frame == 0 and stage.game.player.at is None:
            self.pos = pos
            return
        moves.look_at(self._actor, target)
        space.real[c.X][row], space.real[c.Y][row] = target
        stage.roster.is_stale |= not self._has(c.ACTIVE)

    def jump(self, speed: float) -> None:
        """Leave the ground, and go on with whatever it was doing."""
        stage = self._live.stage
        rise = arguments.argument("speed", _SPEED, speed, stage.reading) / stage.units.tile_size
        stage.space.real[c.RISE][self._row] = rise
        self._unsettle(c.GROUNDED)

    def nudge(self, by: XY = (0.0, 0.0), *, up: float = 0.0) -> None:
        """Push it this far during the next frame. Walls still stop it."""
        stage, row = self._live.stage, self._row
        step = (*stage.units.mirrored(*arguments.point("by", by)), arguments.number("up", up))
        for column, part in zip((c.NUDGE_X, c.NUDGE_Y, c.NUDGE_Z), step, strict=True):
            total = stage.space.real[column][row] + part / stage.units.tile_size
            stage.space.real[column][row] = min(max(total, -_LONGEST_NUDGE), _LONGEST_NUDGE)
        # A loose object at rest is only looked at again once it is off the ground.
        self._unsettle(c.GROUNDED if self.definition.body_class == "object" else 0)

    def _unsettle(self, status: int) -> None:
        stage = self._actor.stage
        stage.space.set_status(self._row, status | c.UNENCUMBERED | c.COASTS, False)
        stage.roster.is_stale |= not self._has(c.ACTIVE)

    def distance_to(self, other: "Me | XY") -> float:
        """Along the ground, center to center."""
        return distance(self.pos, getattr(other, "pos", None) or cast(XY, other))

    def overlaps(self, other: Me) -> bool:
        """Whether another body is inside this object's box, and not merely against it."""
        stage = self._actor.stage
        if not isinstance(other, Body) or not other.exists:
            return False
        body = other._actor
        x, y = stage.space.xy(body.row)
        reals = stage.space.table.reals
        return bool(contacts.meets(reals, self._row, body.row, x, y, x, y, _OVERLAP))

    def sees(self, other: Me) -> bool:
        """Whether the line to another is clear, whatever the range and the facing."""
        if not isinstance(other, Body) or not other.exists or other._has(c.UNSEEN):
            return False
        return self._actor.stage.space.line_between(self._row, other._row, WALL, c.OPAQUE)[0] == 1.0

    def can_walk_to(self, point: XY) -> bool:
        """Whether the straight way there is clear for this body."""
        stage, row = self._actor.stage, self._row
        goal = stage.units.to_tiles(arguments.point("point", point))
        return stage.space.can_walk(row, stage.space.xy(row), goal)

    @property
    def _live(self) -> Actor:
        if self._actor.row == GONE:
            fix = "Test .exists first, or look it up again by name."
            raise input_error("it has been removed, or its map was left", fix, entity=self.name)
        return self._actor

    @property
    def _row(self) -> int:
        row = self._actor.row
        return self._live.row if row == GONE else row

    def _has(self, status: int) -> bool:
        return bool(self._actor.stage.space.whole[c.STATUS][self._row] & status)

    def _length(self, column: int) -> float:
        stage = self._actor.stage
        return float(stage.space.real[column][self._row] * stage.units.tile_size)
