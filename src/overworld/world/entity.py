"""The handle through which games and behaviors see an entity."""

import math
import numbers
from collections.abc import Iterable
from itertools import chain
from typing import Any, Literal

from overworld.behaviors.base import BuiltInBehavior
from overworld.characters.character import Character
from overworld.characters.walker import Walker
from overworld.core import limits, shapes
from overworld.core.entity import BEHAVIORS, Behavior, EntityDef, Me, Outcome
from overworld.core.entity.appearance import Cue
from overworld.core.entity.protocols import Vector
from overworld.core.errors import OverworldError, Problem, input_error, quoted, suggestion
from overworld.core.geometry.trig import distance, length, unit_vector
from overworld.core.geometry.units import FRAME_RATE, XY, frames_in
from overworld.core.vocabulary.conditions import Test, holds
from overworld.core.vocabulary.events import Alert
from overworld.core.vocabulary.orders import Order, Plan
from overworld.core.vocabulary.states import STATES, State, StateRule, states_that
from overworld.kernels.poses import STILL
from overworld.minds.perception import Stimulus
from overworld.world import arguments
from overworld.world.gameplay import authoring, configuring, doubts, interaction, lifecycle, status
from overworld.world.plans import arbitration, commuting, decisions, orders, wounds
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor, Control

_OVERLAP = -1e-3
_SPEED = shapes.Length(0, limits.SPEED)
_SECONDS = shapes.Seconds(0)
_STATE = shapes.BuiltInOrDeclared("state", STATES)
_BEHAVIOR = shapes.Nullable(BEHAVIORS)
_CONCEALING = states_that(StateRule.CONCEALS)
_INVISIBLE = states_that(StateRule.INVISIBLE)
_STUNNING = states_that(StateRule.STUNS)


class UnknownEntity(OverworldError, KeyError):
    """Also a KeyError, as `world[name]` looks like a dictionary."""


class Entity:
    """One entity, in the game's units.

    Once it is removed, or its map is left, only `name`, `type`, `props`, `definition`, `exists`
    and `active` can be read. The rest raise, and the handle never comes to mean another entity.
    A traveller's also gives `memory` and `states` while it is away, and works again on its return.
    """

    __slots__ = ("__weakref__", "_actor", "_sim")

    def __init__(self, sim: Simulation, actor: Actor) -> None:
        self._sim, self._actor = sim, actor

    def __repr__(self) -> str:
        where = "gone" if self._actor.row == GONE else "at ({:g}, {:g})".format(*self.pos)
        return f"<{self.type} {self.name!r} {where}>"

    # --- What it is ---

    @property
    def name(self) -> str:
        return self._actor.name

    @property
    def type(self) -> str:
        """`player`, `npc`, `enemy`, `door`, ..."""
        return self._actor.type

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
        return self._sim.map.exists(self._actor)

    @property
    def active(self) -> bool:
        """Whether it exists, and the camera gate lets it run."""
        return self.exists and self._sim.scheduler.is_active(self._row)

    @property
    def age(self) -> int:
        """Frames since it appeared."""
        return self._sim.bodies.age(self._row)

    @property
    def on(self) -> bool:
        """A plate is pressed, a door is open. Conditions read it as `{ on = NAME }`."""
        return self._live.on

    @on.setter
    def on(self, value: bool) -> None:
        lifecycle.switch(self._sim, self._live, arguments.truth("on", value))

    @property
    def memory(self) -> dict[str, Any]:
        """What the game remembers about it, as JSON values. Saves keep it."""
        return self._lasting.memory

    @property
    def states(self) -> frozenset[State]:
        """Its status effects, such as `dizzy`, `frozen`, `attacking` or `digging`."""
        actor, game = self._lasting, self._sim.game
        if actor is game.player and game.player_is_held:
            return actor.states | {"interacting"}
        return actor.states

    def set_state(self, state: State, value: bool = True, *, seconds: float | None = None) -> None:
        """Start a status effect, for a time or until further notice, or end it."""
        state = authoring.read_word(self._sim, "state", state, _STATE)
        if state == "dead":
            raise input_error("death is more than a state", "Use world.kill and world.revive.")
        value = arguments.truth("value", value)
        status.set_state(self._sim, self._live, state, value, _frames(seconds))

    @property
    def team(self) -> str | None:
        """None for an object."""
        definition = self._lasting.definition
        return definition.team_name if isinstance(definition, Walker) else None

    @property
    def health(self) -> float | None:
        """What is left, if it has any. Assigning heals up to the full, or with 0 kills."""
        return self._lasting.health

    @health.setter
    def health(self, value: float) -> None:
        actor, health = self._live, arguments.number("health", value, arguments.AMOUNT)
        if actor.health is None:
            raise input_error("it has no health", "Configure some first.", entity=self.name)
        if "dead" in actor.states:
            raise input_error("it is dead", "Use world.revive.", entity=self.name)
        wounds.set_health(self._sim, actor, health)

    def configure(self, **options: Any) -> None:
        """Change its options, with the keys of an `[[entity]]`. Tables are merged key by key."""
        configuring.configure(self._sim, self._live, options)
        self._sim.hooks.raise_between_frames()

    # --- Where it is ---

    @property
    def pos(self) -> XY:
        """Where it is. Assigning teleports it there, or to the nearest spot where it fits."""
        sim = self._sim
        x, y = sim.bodies.position(self._row)
        return sim.units.from_tiles(x, y)

    @pos.setter
    def pos(self, value: Vector) -> None:
        sim = self._sim
        sim.placement.teleport(self._live, sim.units.to_tiles(arguments.point("pos", value)))
        sim.scheduler.aim_camera(sim.game.camera)

    @property
    def z(self) -> float:
        """The height of its base. Assigning lifts it, and it falls unless it is a fixed object."""
        return self._sim.bodies.z(self._row) * self._sim.units.tile_size

    @z.setter
    def z(self, value: float) -> None:
        sim, z = self._sim, arguments.number("z", value)
        sim.placement.teleport(self._live, sim.bodies.position(self._row), z / sim.units.tile_size)

    @property
    def home(self) -> XY:
        """Where it started, and is put back after a fall. For the player, the respawn point."""
        return self._live.home

    @home.setter
    def home(self, value: Vector) -> None:
        self._live.home = arguments.point("home", value)
        self._actor.home_z = self._sim.world.terrain_at(self.home)[1]

    @property
    def home_z(self) -> float:
        """The height of its home. Assigning `home` makes it the ground's."""
        return self._live.home_z

    @home_z.setter
    def home_z(self, value: float) -> None:
        self._live.home_z = arguments.number("home_z", value)

    @property
    def facing(self) -> XY:
        """A unit vector. Assign a vector, a direction's name, or degrees clockwise from right."""
        return self._sim.units.mirrored(*self._sim.bodies.facing(self._row))

    @facing.setter
    def facing(self, value: Vector | str | float) -> None:
        sim = self._sim
        if isinstance(shapes.unboxed(value), str | numbers.Real):
            sim.placement.turn(self._live, arguments.number("facing", value, shapes.Heading()))
        else:
            (x, y), (dx, dy) = self.pos, arguments.point("facing", value)
            sim.bodies.look_at(self._row, sim.units.to_tiles((x + dx, y + dy)), at_once=True)

    @property
    def direction(self) -> Literal["left", "right", "up", "down"]:
        """The nearest of the four ways, as the screen shows it."""
        x, y = self._sim.bodies.facing(self._row)
        if abs(x) >= abs(y) - STILL:
            return "right" if x > 0 else "left"
        return "down" if y > 0 else "up"

    @property
    def yaw(self) -> float:
        """How far an object is turned, in degrees clockwise."""
        return self._sim.bodies.yaw(self._row)

    @yaw.setter
    def yaw(self, value: float) -> None:
        self.facing = value

    def distance_to(self, other: Me | str | Vector) -> float:
        """Along the ground, center to center."""
        if isinstance(other, str):
            other = handle_of(self._sim, actor_for(self._sim, other))
        return distance(self.pos, arguments.spot("other", getattr(other, "pos", other)))

    def sees(self, other: Me | str) -> bool:
        """Whether the line to another entity is clear, whatever the range, facing and light."""
        actor = self._if_present(other)
        if actor is None or actor.states & _CONCEALING:
            return False
        return self._sim.queries.is_exposed(self._row, actor.row)

    def can_walk_to(self, point: Vector) -> bool:
        """Whether the straight way there is clear for this body."""
        sim, row = self._sim, self._row
        goal = sim.units.to_tiles(arguments.point("point", point))
        return sim.queries.can_walk(row, sim.bodies.position(row), goal)

    # --- Its body ---

    @property
    def radius(self) -> float:
        return self._sim.bodies.radius(self._row) * self._sim.units.tile_size

    @property
    def rect(self) -> tuple[float, float, float, float]:
        """The upright rectangle round its body, as (x, y, width, height)."""
        units = self._sim.units
        x, y, half_x, half_y = self._sim.queries.bounds(self._row)
        (x, y), scale = units.from_tiles(x, y), units.tile_size
        return x - half_x * scale, y - half_y * scale, 2 * half_x * scale, 2 * half_y * scale

    @property
    def solid(self) -> bool:
        """Whether it stops other bodies."""
        return self._sim.bodies.is_solid(self._row)

    @solid.setter
    def solid(self, value: bool) -> None:
        self._sim.placement.set_solid(self._live, arguments.truth("solid", value))

    @property
    def grounded(self) -> bool:
        return self._sim.bodies.is_grounded(self._row)

    @property
    def standing_on(self) -> "Entity | None":
        """The object that carries it."""
        support = self._sim.map.actor_at(self._sim.bodies.support(self._row))
        return handle_of(self._sim, support) if support else None

    @property
    def touching(self) -> "list[Entity]":
        """The bodies in contact with this object, of the classes that it feels."""
        return [self._sim.handles[body] for body in self._sim.contacts.on_box.get(self._live, ())]

    def overlaps(self, other: Me | str) -> bool:
        """Whether another body is inside this object's box, and not merely against it."""
        actor = self._if_present(other)
        return actor is not None and self._sim.queries.is_in_box(actor.row, self._row, _OVERLAP)

    @property
    def touch_cooldown(self) -> float:
        """Seconds until its touch can start a battle again. They pass only while it is active."""
        return self._sim.bodies.cooldown(self._row) / FRAME_RATE

    @touch_cooldown.setter
    def touch_cooldown(self, value: float) -> None:
        frames = frames_in(arguments.number("touch_cooldown", value, _SECONDS))
        self._sim.bodies.set_cooldown(self._row, frames)

    # --- How it moves ---

    @property
    def speed(self) -> float:
        """Its usual speed."""
        definition = self._live.definition
        return definition.speed if isinstance(definition, Walker) else 0.0

    @property
    def velocity(self) -> XY:
        """How fast it moved in the last frame, being carried included."""
        (dx, dy), units = self._sim.bodies.last_step(self._row), self._sim.units
        scale = units.tile_size * FRAME_RATE
        return units.mirrored(dx * scale, dy * scale)

    @property
    def climb(self) -> float:
        """How fast it rose in the last frame. It is still negative on the frame of a landing."""
        return (
            self.z - self._sim.bodies.last_z(self._row) * self._sim.units.tile_size
        ) * FRAME_RATE

    @property
    def wanted_velocity(self) -> XY:
        """How it means to move. For an `external` character, the game makes it so."""
        (x, y), units = self._sim.bodies.wanted_velocity(self._row), self._sim.units
        return units.mirrored(x * units.tile_size, y * units.tile_size)

    @property
    def moving(self) -> bool:
        """Whether it is getting somewhere by itself, so that a walk should be animated."""
        bodies, row = self._sim.bodies, self._row
        is_under_way = bodies.wanted_velocity(row) != (0.0, 0.0) or bodies.is_external(row)
        return is_under_way and length(*self.velocity) > STILL

    def moved_to(self, pos: Vector) -> None:
        """The game has moved it here, as if it walked: it meets the triggers on the way.

        From then on the engine leaves its position alone, until `move` input is given again.
        """
        sim, row = self._sim, self._row
        game, point = sim.game, sim.units.to_tiles(arguments.point("pos", pos))
        if not isinstance(self.definition, Walker):
            raise input_error("an object does not walk", "Assign to its pos.", entity=self.name)
        sim.bodies.set_external(row, True)
        # Nobody walked from the spot that was picked for a player whom the level does not place.
        if self._actor is game.player and game.frame == 0 and game.player_options.at is None:
            self.pos = pos
        else:
            sim.bodies.moved_to(row, point)

    def jump(self, speed: float) -> None:
        """Leave the ground, and go on with whatever it was doing."""
        sim = self._sim
        speed = arguments.argument("speed", _SPEED, speed, sim.map.reading)
        sim.bodies.jump(self._row, speed / sim.units.tile_size)

    def nudge(self, by: Vector = (0.0, 0.0), *, up: float = 0.0) -> None:
        """Push it this far during the next frame. Walls still stop it."""
        units, scale = self._sim.units, self._sim.units.tile_size
        (x, y), z = units.mirrored(*arguments.point("by", by)), arguments.number("up", up)
        self._sim.bodies.nudge(self._row, (x / scale, y / scale, z / scale))

    def tether(self, within: float | None) -> None:
        """Go no farther than this from home, until something else takes control."""
        units = self._sim.units
        if within is not None:
            within = arguments.number("within", within, arguments.AMOUNT) / units.tile_size
        self._sim.bodies.tether(self._row, units.to_tiles(self.home), within)

    # --- What it is doing ---

    @property
    def control(self) -> str:
        """Who gives it orders: `dying`, `script`, `stunned`, `forced`, `mind`, `near`, `default`,
        or `nobody`."""
        return self._live.control.name.lower()

    @property
    def behavior(self) -> Behavior | None:
        """The behavior that is in control, if one is."""
        return arbitration.behavior_of(self._sim, self._live)

    @property
    def alert(self) -> Alert:
        """`idle`, `caution`, `found`, `battle`, `search` or `home`."""
        awareness = self._live.awareness
        return awareness.alert if awareness else "idle"

    @property
    def suspicion(self) -> float:
        """From 0 to 1: `caution` from a half, and `found` at 1."""
        return self._sim.senses.suspicion(self._live)

    @property
    def target(self) -> "Entity | None":
        """The one whom its mind has found, or is searching for."""
        awareness = self._live.awareness
        quarry = self._sim.map.present(awareness.quarry or "") if awareness else None
        return handle_of(self._sim, quarry) if quarry else None

    def investigate(self, point: Vector) -> None:
        """Have its mind go and look at a place, with caution."""
        self._tell(Stimulus(sent_to=arguments.point("point", point)))

    def alert_to(self, target: Me | str) -> None:
        """Have its mind find someone, seen or not. It knows where they are now, and no more."""
        other = actor_for(self._sim, target)
        if other is self._actor or not self._sim.map.exists(other) or "dead" in other.states:
            cause = f"it cannot go after {quoted(other.name)}"
            raise input_error(cause, "Give another, who is alive and here.", entity=self.name)
        self._tell(Stimulus(set_on=handle_of(self._sim, other)))

    def calm(self) -> None:
        """Have its mind forget its target, its suspicion and its wariness, and go home."""
        self._tell(Stimulus(is_calmed=True))

    @property
    def in_range(self) -> bool:
        """Whether the player is within its `near_range`."""
        return self._live.in_range

    @property
    def is_busy(self) -> bool:
        """Whether it is carrying out a plan."""
        return bool(self._live.stack)

    @property
    def outcome(self) -> Outcome | None:
        """How its controller's last plan ended. None if the controller has just taken over."""
        return self._live.outcome

    def run(self, plan: Plan | Order) -> None:
        """Carry out these orders now, in place of its current plan. Then it plans as usual."""
        decisions.run_plan(self._sim, self._live, authoring.read_plan(self._sim, plan, self._actor))
        self._sim.hooks.raise_between_frames()

    def replan(self) -> None:
        """Drop the current plan, and ask for a new one."""
        arbitration.replan(self._sim, self._live)

    def commit(self) -> None:
        """Finish the plan that is being made, even if the player goes in or out of range."""
        self._live.is_committed = True

    def force_behavior(self, behavior: Any) -> None:
        """Run this behavior, written as in a level, in place of its own. None ends that."""
        sim, actor = self._sim, self._live
        if not isinstance(actor.definition, Character):
            raise input_error(
                "only a character has behaviors", "Use run instead.", entity=self.name
            )
        forced = arguments.argument("behavior", _BEHAVIOR, behavior, sim.map.reading, self.name)
        doubts.warn_of_behavior(sim.game, forced, self.name)
        arbitration.force(sim, actor, forced)

    def after(self, seconds: float | None, timer: str) -> None:
        """Call its type's `timer` hook later. With no time, cancel the timer of that name."""
        name = arguments.label("timer", timer)
        self._sim.map.timers.set(self._live, name, _frames(seconds), is_games=True)

    def random(self, least: float = 0.0, most: float = 1.0) -> float:
        """The next number of this entity's own stream, which saves and replays keep."""
        if type(least) is not float or type(most) is not float:
            least, most = arguments.real("least", least), arguments.real("most", most)
        return least + (most - least) * self._sim.bodies.random(self._row)

    def random_point(self, around: Vector, within: float) -> XY:
        """Any point of a disc, with equal chance."""
        sim, (middle_x, middle_y) = self._sim, arguments.spot("around", around)
        if type(within) is not float:
            within = arguments.real("within", within)
        x, y = sim.bodies.random_in_disc(self._row)
        if sim.units.y_up:
            x, y = sim.units.mirrored(x, y)
        return middle_x + x * within, middle_y + y * within

    # --- What to draw ---

    @property
    def visible(self) -> bool:
        """Whether to draw it."""
        actor, map_ = self._actor, self._sim.map
        if not map_.exists(actor) or actor.states & _INVISIBLE:
            return False
        return not (map_.inside or actor.definition.hidden_outside) or map_.is_at_hand(actor)

    @property
    def draw_pos(self) -> XY:
        """Where to draw it: between its last two steps, as far as `advance` has got."""
        sim, (x, y), (dx, dy) = self._sim, self.pos, self.velocity
        behind = 0.0 if sim.bodies.is_external(self._row) else sim.draw_lag / FRAME_RATE
        return x - dx * behind, y - dy * behind

    @property
    def anim(self) -> str | None:
        """Its animation state: the one assigned, or else the one that its appearance picks."""
        return self._live.anim or self._cue(self.definition.appearance.anims)

    @anim.setter
    def anim(self, value: str | None) -> None:
        actor, name = self._live, None if value is None else arguments.label("anim", value)
        if name != actor.anim:
            actor.anim = name
            if behavior := self.behavior:
                self._sim.hooks.call(actor, behavior.animated)

    @property
    def emote(self) -> str | None:
        """The bubble over its head: one that is being shown, or else one that flags pick."""
        actor, looks, sim = self._live, self.definition.appearance, self._sim
        shown = actor.emote
        if shown is None and isinstance(behavior := self.behavior, BuiltInBehavior):
            shown = behavior.emote_of(self)
        if shown is not None or not looks.emoticons:
            return shown
        player, scale = sim.world.player, sim.units.tile_size
        depth, height = (player.pos[1] - self.pos[1]) / scale, (player.z - self.z) / scale
        if not looks.shows_emoticons(depth, height) or interaction.target_of(sim) is actor:
            return None
        return self._cue(looks.emoticons)

    def show_emote(self, emote: str | None, seconds: float | None = None) -> None:
        """Put a bubble over its head, or with None take it away."""
        name = None if emote is None else arguments.label("emote", emote)
        status.show_emote(self._sim, self._live, name, _frames(seconds))

    @property
    def prompt(self) -> str | None:
        """The icon to show while it is the interact key's target, such as `talk` or `check`."""
        offer = self.definition.interaction
        if not self.definition.usable:
            return None
        if offer is None:
            return "talk"
        return (
            offer.prompt
            if offer.available(self._sim.handles[self._live], self._sim.world)
            else None
        )

    @property
    def hover(self) -> float:
        """How high over its feet to draw it."""
        return self._sim.bodies.hover(self._row) * self._sim.units.tile_size

    @hover.setter
    def hover(self, value: float) -> None:
        height = arguments.number("hover", value) / self._sim.units.tile_size
        self._sim.bodies.set_hover(self._row, height)

    @property
    def bob(self) -> float:
        """How much higher still its bobbing has it just now."""
        if self._live.states & _STUNNING:
            return 0.0
        looks = self.definition.appearance
        radians = looks.bob_speed * self._sim.map.timers.clock / FRAME_RATE
        return looks.bob_range * unit_vector(math.degrees(radians))[1]

    def _if_present(self, other: Me | str | None) -> Actor | None:
        """None for one that does not exist just now. A removed entity's name is no mistake."""
        if isinstance(other, str):
            return self._sim.map.present(other)
        if other is None or (isinstance(other, Entity) and not other.exists):
            return None
        return actor_for(self._sim, other)

    def _tell(self, command: Stimulus) -> None:
        """One who is dead or not in the world takes no notice."""
        sim, actor = self._sim, self._live
        if not isinstance(actor.definition, Character) or actor.definition.mind is None:
            raise input_error("it has no mind", "Give it mind = { ... }.", entity=self.name)
        if sim.map.exists(actor) and "dead" not in actor.states:
            sim.hooks.call(actor, lambda *_: decisions.stir(sim, actor, command))
            sim.hooks.raise_between_frames()

    def _request_slot(self, target: str, cost: int) -> bool:
        return self._sim.attack_slots.request_for_behavior(self._live, target, cost)

    def _release_slot(self) -> None:
        self._sim.attack_slots.release(self._live)

    def _cue(self, cues: tuple[Cue, ...]) -> str | None:
        return next((cue.show for cue in reversed(cues) if self._holds(cue.when)), None)

    @property
    def _notes(self) -> dict[str, Any]:
        return self._live.notes

    @property
    def _is_away(self) -> bool:
        return self._actor.row == GONE and self._actor.journey is not None

    def _holds(self, test: Test) -> bool:
        game = self._sim.game
        return holds(test, game.facts_on(game.origin_of(self._actor)))

    def _displace(self) -> None:
        if self._live.journey is not None and self._actor.control <= Control.DEFAULT:
            commuting.break_off(self._sim, self._actor)
            self.replan()

    def _set_timer(self, seconds: float | None, name: str) -> None:
        self._sim.map.timers.set(self._live, name, _frames(seconds))

    @property
    def _live(self) -> Actor:
        if self._actor.row == GONE:
            if self._actor.journey is not None:
                fix = "Test .exists first, or ask world.where."
                raise input_error("it is on another map just now", fix, entity=self.name)
            fix = "Test .exists first, or look it up again by name."
            raise input_error("it has been removed, or its map was left", fix, entity=self.name)
        return self._actor

    @property
    def _lasting(self) -> Actor:
        """For what a traveller has with it on any map."""
        return self._live if self._actor.journey is None else self._actor

    @property
    def _row(self) -> int:
        row = self._actor.row
        return self._live.row if row == GONE else row


def handle_of(sim: Simulation, actor: Actor) -> Entity:
    handle: Entity = sim.handles[actor]
    return handle


def actor_for(sim: Simulation, entity: object) -> Actor:
    """The actor on the running map that a game means by a handle or a name."""
    actor = actor_anywhere(sim, entity)
    return handle_of(sim, actor)._live if actor.row == GONE else actor


def actor_anywhere(sim: Simulation, entity: object) -> Actor:
    """Likewise, but it may be a traveller that is away."""
    if isinstance(entity, Entity):
        _require_own(sim, entity)
        return entity._lasting
    name, travellers = name_for(sim, entity), sim.game.travellers
    if (actor := sim.map.by_name.get(name) or travellers.named(name)) is None:
        raise unknown_entity(name, dict.fromkeys(chain(sim.map.by_name, sorted(travellers.names))))
    return actor


def unknown_entity(name: str, known: Iterable[str]) -> UnknownEntity:
    return UnknownEntity(Problem(f"no entity is named {quoted(name)}", suggestion(name, known)))


def name_for(sim: Simulation, entity: object) -> str:
    """The name that a game means by a handle or a name. The entity may have been removed."""
    if isinstance(entity, str):
        return entity
    if not isinstance(entity, Entity):
        cause = f"no entity is named {quoted(entity)}"
        raise UnknownEntity(Problem(cause, "Give an entity, or its name as text."))
    _require_own(sim, entity)
    return entity.name


def _require_own(sim: Simulation, entity: Entity) -> None:
    if entity._sim is not sim:
        raise input_error("it belongs to another world", "Look it up by name.", entity=entity.name)


def _frames(seconds: float | None) -> int | None:
    if seconds is None:
        return None
    return orders.frames_for(arguments.number("seconds", seconds, _SECONDS))
