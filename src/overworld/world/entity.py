"""The handle through which games and behaviors see an entity."""

from typing import Any, Literal, cast

from overworld.characters.cast import Walker
from overworld.core import chance, shapes
from overworld.core.entity import ENTITY_TYPES, EntityDef
from overworld.core.errors import refusal
from overworld.core.events import Alert
from overworld.core.protocols import Me, Outcome
from overworld.core.trig import distance, length
from overworld.core.units import FRAME_RATE, XY
from overworld.kernels import activation, contacts
from overworld.kernels import columns as c
from overworld.world import arguments, moves
from overworld.world.actor import GONE, Actor, Control

_OVERLAP = -1e-3
_STILL = 1e-6


class Entity:
    """One entity, in the game's units.

    Once it is removed, or its map is left, only `name`, `type`, `props`, `definition`, `exists`
    and `active` can be read. The rest raise, and the handle never comes to mean another entity.
    """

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
        return bool(activation.gate(space.table.reals, space.table.wholes, space.dials, self._row))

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
    def speed(self) -> float:
        """Its usual pace."""
        definition = self._live.definition
        return definition.speed if isinstance(definition, Walker) else 0.0

    @property
    def home(self) -> XY:
        """Where it started."""
        return self._live.home

    @property
    def home_z(self) -> float:
        return self._live.home_z

    @property
    def alert(self) -> Alert:
        """`idle`, `caution`, `found`, `battle`, `search` or `home`."""
        awareness = self._live.awareness
        return awareness.alert if awareness else "idle"

    @property
    def on(self) -> bool:
        """A plate is pressed, a door is open. Conditions read it as `{ on = NAME }`."""
        return self._live.on

    @on.setter
    def on(self, value: bool) -> None:
        self._live.stage.switch(self._actor, bool(value))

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

    @property
    def standing_on(self) -> "Entity | None":
        """The object that carries it."""
        stage = self._actor.stage
        support = stage.actor_at(stage.space.whole[c.SUPPORT][self._row])
        return support.handle if support else None

    @property
    def touching(self) -> "list[Entity]":
        """The bodies in contact with this object, of the classes that it feels."""
        return [body.handle for body in self._live.stage.touches.on_box.get(self._actor, ())]

    @property
    def memory(self) -> dict[str, Any]:
        """What its behavior or type remembers, as JSON values. Saves keep it."""
        return self._live.memory

    @property
    def outcome(self) -> Outcome | None:
        """How the last plan of whatever is now planning ended. None if that has just taken over."""
        return self._live.outcome

    def moved_to(self, pos: XY) -> None:
        """The game has moved it here, as if it walked: it meets the triggers on the way.

        From then on the engine leaves its position alone, until `move` input is given again.
        """
        stage, row = self._actor.stage, self._row
        space, target = stage.space, stage.units.to_tiles(arguments.point("pos", pos))
        if not isinstance(self.definition, Walker):
            raise refusal("an object does not walk", "Assign to its pos.", entity=self.name)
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

    def distance_to(self, other: "Me | XY") -> float:
        """Along the ground, center to center."""
        return distance(self.pos, getattr(other, "pos", None) or cast(XY, other))

    def overlaps(self, other: Me) -> bool:
        """Whether another body is inside this object's box, and not merely against it."""
        stage = self._actor.stage
        body = stage.present(other.name)
        if body is None:
            return False
        x, y = stage.space.xy(body.row)
        reals = stage.space.table.reals
        return bool(contacts.meets(reals, self._row, body.row, x, y, x, y, _OVERLAP))

    def can_walk_to(self, point: XY) -> bool:
        """Whether the straight way there is clear for this body."""
        stage, row = self._actor.stage, self._row
        goal = stage.units.to_tiles(arguments.point("point", point))
        return stage.space.can_walk(row, stage.space.xy(row), goal)

    def random(self, least: float = 0.0, most: float = 1.0) -> float:
        """The next number of this entity's own stream, which saves and replays keep."""
        states, row = self._actor.stage.space.whole[c.RANDOM], self._row
        states[row], share = chance.draw(states[row])
        return least + (most - least) * share

    def random_point(self, around: XY, within: float) -> XY:
        """Any point of a disc, with equal chance."""
        while True:
            dx, dy = self._actor.stage.units.mirrored(self.random(-1, 1), self.random(-1, 1))
            if dx * dx + dy * dy <= 1:
                return around[0] + dx * within, around[1] + dy * within

    def tether(self, within: float | None) -> None:
        """Go no farther than this from home, until something else takes control."""
        reach = None if within is None else arguments.number("within", within, arguments.AMOUNT)
        self._actor.stage.bodies.tether(self._row, self.home, reach)

    def replan(self) -> None:
        """Drop the current plan, and ask for a new one."""
        actor = self._live
        if actor.control != Control.SCRIPT:
            actor.stage.game.executor.interrupt(actor)
            actor.outcome = None
            actor.stage.control.wake(actor)

    def after(self, seconds: float | None, timer: str) -> None:
        """Call its type's `timer` hook later. No time cancels the timer of that name."""
        actor = self._live
        if seconds is None:
            actor.timers.pop(timer, None)
        else:
            timers = actor.stage.timers
            frames = moves.frames_for(arguments.number("seconds", seconds, shapes.Seconds(0)))
            timers.set(actor, str(timer), timers.clock + frames)

    @property
    def _live(self) -> Actor:
        if self._actor.row == GONE:
            fix = "Test .exists first, or look it up again by name."
            raise refusal("it has been removed, or its map was left", fix, entity=self.name)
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
