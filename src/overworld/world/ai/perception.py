"""The engine's side of a mind: joins its `Brain` to the senses, the body and the attack slots."""

from functools import partial

from overworld.characters.character import Character
from overworld.core.entity import Behavior, Companion, Escort, Me, Scene, holds_for
from overworld.core.geometry.ground import UPRIGHT
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import XY
from overworld.minds.actions import accosting
from overworld.minds.awareness import Awareness
from overworld.minds.brain import Brain
from overworld.minds.leash import Leash
from overworld.minds.mind import Goal, Mind, Move, resolve_goal
from overworld.minds.perception import Obstacle, Sweep
from overworld.world.ai.attack_slots import AttackSlots
from overworld.world.ai.searches import ActorSweep, Searches
from overworld.world.ai.senses import Senses
from overworld.world.hooks import Hooks
from overworld.world.navigation.following import Routes
from overworld.world.physics.bodies import Bodies
from overworld.world.physics.queries import Queries
from overworld.world.state.actor import Actor
from overworld.world.state.game import Game
from overworld.world.state.map import NOBODY, Map, Noise

_ARM_LENGTH = 0.4
_JUST_NOW = 30
"""In frames."""


class Minds:
    """Makes brains, which last for one decision."""

    def __init__(
        self,
        hooks: Hooks,
        map_: Map,
        bodies: Bodies,
        queries: Queries,
        senses: Senses,
        slots: AttackSlots,
        routes: Routes,
        searches: Searches,
        game: Game,
    ) -> None:
        self.routes, self.searches, self.game = routes, searches, game
        self.hooks, self.map, self.bodies = hooks, map_, bodies
        self.queries, self.senses, self.slots = queries, senses, slots

    def brain_of(self, actor: Actor) -> Brain | None:
        character = actor.definition
        if not isinstance(character, Character) or character.mind is None:
            return None
        actor.awareness = actor.awareness or Awareness()
        return Brain(ActorPerception(self, actor, character, character.mind))

    def leash_of(self, actor: Actor, character: Character, mind: Mind) -> Leash:
        """Unlike a brain, this leaves no trace in the actor."""
        return Leash(ActorPerception(self, actor, character, mind))

    def idle_behavior(self, actor: Actor, character: Character) -> Behavior:
        if actor.doing is not None:
            return actor.doing
        mind = character.mind
        if mind is not None and mind.logic is not None:  # noqa: SIM102
            if logic := resolve_goal(mind.logic, "logic", self.map.reading):
                return logic
        return character.default_behavior(self.hooks.handles[actor])

    def keep_leashed(self, actor: Actor) -> None:
        """A mind's leash holds while it is idle too, unless its behavior has a shorter tether."""
        character = actor.definition
        if isinstance(character, Character) and (mind := character.mind) and mind.leash is not None:
            tether = self.bodies.tether_length(actor.row) * self.map.units.tile_size
            if tether >= mind.leash:
                self.leash_of(actor, character, mind).hold()


class ActorPerception:
    """The `Perception` protocol of one actor, in the game's units."""

    def __init__(self, minds: Minds, actor: Actor, character: Character, mind: Mind) -> None:
        self._minds, self._map, self._senses = minds, minds.map, minds.senses
        self._actor, self._character, self._row = actor, character, actor.row
        self.mind, self.state = mind, actor.awareness or Awareness()
        self.me: Me = minds.hooks.handles[actor]
        self.world: Scene = minds.hooks.world
        self._idle: Behavior | None = None
        self.tile = minds.map.units.tile_size

    @property
    def now(self) -> int:
        return self._map.timers.clock

    @property
    def target(self) -> Me | None:
        target = self._senses.target_of(self._row)
        return self._minds.hooks.handles[target] if target else None

    @property
    def sense(self) -> str | None:
        return self._senses.sense_of_target(self._row)

    @property
    def is_glimpsing(self) -> bool:
        return self._senses.is_glimpsing(self._row)

    @property
    def sweep(self) -> Sweep:
        spot = self.state.spot or self.me.pos
        return ActorSweep(self._minds.searches, self._map, self._actor, spot)

    @property
    def last_known(self) -> XY:
        return self._map.units.from_tiles(*self._senses.last_known(self._row))

    @property
    def attacks(self) -> tuple[Move, ...]:
        return self._character.default_attacks if self.mind.attacks is None else self.mind.attacks

    @property
    def default_behavior(self) -> Behavior:
        if self._idle is None:
            self._idle = self._minds.idle_behavior(self._actor, self._character)
        return self._idle

    @property
    def leader(self) -> Me | None:
        behavior, name = self.default_behavior, None
        if isinstance(behavior, Escort):
            name = behavior.leader_name()
        elif isinstance(behavior, Companion):
            name = behavior.leader_now(self._actor.notes, partial(holds_for, self.me))
        other = None if name is None else self._map.present(name)
        if other is None or self._senses.hunts(self._row, other.row):
            return None
        leader: Me = self._minds.hooks.handles[other]
        return leader

    @property
    def home_facing(self) -> float:
        return self._character.facing

    @property
    def stride(self) -> float:
        return self._map.units.tile_size if self._character.movement == "grid" else 0.0

    def goal_behavior(self, goal: Goal | None) -> Behavior | None:
        return resolve_goal(goal, "goal", self._map.reading)

    def wake_outside(self, inner: float, outer: float | None) -> None:
        self._senses.watch_band(self._row, inner / self._map.units.tile_size, self._tiles(outer))

    def wake_after(self, frames: int | None) -> None:
        self._senses.set_alarm(self._row, frames or 0)

    def tether(self, anchor: XY, length: float | None) -> None:
        self._minds.bodies.leash(self._row, self._map.units.to_tiles(anchor), self._tiles(length))

    def obstacle(self, toward: XY, within: float | None = None) -> Obstacle:
        queries, bodies, row = self._minds.queries, self._minds.bodies, self._row
        (x, y, z), (to_x, to_y) = queries.eye(row), self._map.units.to_tiles(toward)
        span, reach = length(to_x - x, to_y - y), self._tiles(within)
        reach = bodies.radius(row) + _ARM_LENGTH if reach is None else reach
        share = min(reach / span, 1.0) if span else 0.0
        end = x + (to_x - x) * share, y + (to_y - y) * share, z
        ray = queries.cast((x, y, z), end, bodies.stopped_by(row) & UPRIGHT)
        if ray.clear == 1.0:
            return Obstacle(is_clear=True)
        if box := self._map.actor_at(ray.box):
            return Obstacle(entity=self._minds.hooks.handles[box])
        return Obstacle(is_enemy_wall=queries.blocker_of(ray)[0] == "enemy_barrier")

    def can_walk(self, start: XY, end: XY) -> bool:
        to_tiles = self._map.units.to_tiles
        return self._minds.queries.can_walk(self._row, to_tiles(start), to_tiles(end))

    @property
    def is_stranded(self) -> bool:
        failed = self._actor.failed_walk
        has_failed = failed is not None and self.world.frame - failed.frame < _JUST_NOW
        return has_failed or self._minds.routes.status(self._row) == "no_route"

    def has_way_to(self, spot: XY) -> bool:
        return self._minds.routes.connects(self._row, self._map.units.to_tiles(spot))

    def walking_distance(self, spot: XY) -> float:
        goal = self._map.units.to_tiles(spot)
        return self._minds.routes.walking_distance(self._row, goal) * self.tile

    def startle(self, *, is_alarm: bool) -> None:
        self._senses.startle(self._row, is_alarm=is_alarm)

    def take_target(self, target: Me) -> None:
        self._senses.set_on(self._row, self._map.by_name[target.name].row)

    def pass_over(self, target: Me | None) -> None:
        self._senses.pass_over(self._row, self._map.by_name[target.name].row if target else NOBODY)

    def stand_down(self) -> None:
        self._senses.stand_down(self._row)

    def clear_senses(self) -> None:
        self._senses.clear(self._row)

    def accost(self) -> bool:
        hooks = self._minds.hooks
        if not self._minds.game.player_is_free:
            return False
        was_interacting, hooks.is_interacting = hooks.is_interacting, True
        try:
            self.world.run_script(accosting(self._actor.name), self.me)
        finally:
            hooks.is_interacting = was_interacting
        return True

    def turn_to(self, spot: XY) -> None:
        self._minds.bodies.look_at(self._row, self._map.units.to_tiles(spot))

    def call_allies(self, to: XY) -> None:
        bodies, units = self._minds.bodies, self._map.units
        place = *bodies.position(self._row), bodies.z(self._row)
        reach = self.mind.call_range / units.tile_size
        self._map.noises.append(Noise(*place, reach, self._actor.name, units.to_tiles(to)))

    def request_slot(self) -> bool:
        return self._minds.slots.request(self._actor, self.state)

    def release_slot(self) -> None:
        self._minds.slots.release(self._actor)

    def start_cooldown(self, *, to_nearest: bool = False) -> None:
        self._minds.slots.release(self._actor, to_nearest=to_nearest)
        self._minds.slots.join(self._actor, self.state)
        self.state.slot = "resting"

    def stations_taken(self) -> set[int]:
        others = self._minds.slots.others(self._actor)
        return {other.station for other in others if other.station is not None}

    def _tiles(self, length: float | None) -> float | None:
        return None if length is None else length / self._map.units.tile_size
