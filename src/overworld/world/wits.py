"""Joins a mind to its entity's senses."""

from overworld.characters.character import Character
from overworld.core.entity import Behavior, Escort, Me, Scene
from overworld.core.geometry.ground import BARRIER, ENEMY_BARRIER, WALL
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import XY
from overworld.kernels import columns as c
from overworld.minds.awareness import Awareness
from overworld.minds.brain import Brain
from overworld.minds.leash import Leash
from overworld.minds.mind import Goal, Mind, Move, resolve_goal
from overworld.minds.perception import Obstacle
from overworld.world.actor import Actor
from overworld.world.noises import Noise

_ARM_LENGTH = 0.4


class ActorWits:
    def __init__(
        self, actor: Actor, character: Character, mind: Mind, *, peek: bool = False
    ) -> None:
        """With `peek`, looking leaves no trace in the state."""
        if actor.awareness is None and not peek:
            actor.awareness = Awareness()
        self._actor, self._character, self._stage, self._row = (
            actor,
            character,
            actor.stage,
            actor.row,
        )
        self._real, self._whole = actor.stage.space.real, actor.stage.space.whole
        self.mind, self.state = mind, actor.awareness or Awareness()
        self.me: Me = actor.handle
        self.world: Scene = actor.stage.game.world

    @property
    def now(self) -> int:
        return self._stage.timers.clock

    @property
    def target(self) -> Me | None:
        prey = self._stage.actor_at(self._whole[c.PREY][self._row])
        return prey.handle if prey else None

    @property
    def sense(self) -> str | None:
        sensed = self._whole[c.SENSED][self._row]
        return "saw" if sensed & c.SEES else "smelled" if sensed & c.SMELLS else None

    @property
    def last_known(self) -> XY:
        real, row = self._real, self._row
        return self._stage.units.from_tiles(real[c.KNOWN_X][row], real[c.KNOWN_Y][row])

    @property
    def attacks(self) -> tuple[Move, ...]:
        return self._character.default_attacks if self.mind.attacks is None else self.mind.attacks

    @property
    def default_behavior(self) -> Behavior:
        return idle_behavior(self._actor, self._character)

    @property
    def leader(self) -> Me | None:
        behavior, whole = self.default_behavior, self._whole
        if not isinstance(behavior, Escort) or (name := behavior.leader_name()) is None:
            return None
        other = self._stage.present(name)
        if other is None or whole[c.HOSTILE][self._row] & whole[c.TEAM][other.row]:
            return None
        return other.handle

    @property
    def home_facing(self) -> float:
        return self._character.facing

    def goal_behavior(self, goal: Goal | None) -> Behavior | None:
        return resolve_goal(goal, "goal", self._stage.reading)

    def wake_outside(self, inner: float, outer: float | None) -> None:
        scale = self._stage.units.tile_size
        self._real[c.BAND_IN][self._row] = inner / scale
        self._real[c.BAND_OUT][self._row] = c.FAR if outer is None else outer / scale

    def wake_after(self, frames: int | None) -> None:
        self._whole[c.ALARM][self._row] = frames or 0

    def tether(self, anchor: XY, length: float | None) -> None:
        self._stage.bodies.tether(self._row, anchor, length)
        self._stage.space.set_status(self._row, c.LEASHED, length is not None)

    def obstacle(self, toward: XY, within: float | None = None) -> Obstacle:
        space, real, row, units = self._stage.space, self._real, self._row, self._stage.units
        (x, y), (to_x, to_y) = space.xy(row), units.to_tiles(toward)
        span = length(to_x - x, to_y - y)
        reach = real[c.RADIUS][row] + _ARM_LENGTH if within is None else within / units.tile_size
        share = min(reach / span, 1.0) if span else 0.0
        z = space.eye(row)
        end = x + (to_x - x) * share, y + (to_y - y) * share, z
        mask = self._whole[c.STOPPED_BY][row] & (WALL | BARRIER | ENEMY_BARRIER)
        ray = space.cast((x, y, z), end, mask, c.IS_OBJECT)
        if ray.clear == 1.0:
            return Obstacle(is_clear=True)
        if box := self._stage.actor_at(ray.box):
            return Obstacle(entity=box.handle)
        return Obstacle(is_enemy_wall=space.blocker_of(ray)[0] == "enemy_barrier")

    def can_walk(self, start: XY, end: XY) -> bool:
        to_tiles = self._stage.units.to_tiles
        return self._stage.space.can_walk(self._row, to_tiles(start), to_tiles(end))

    def call_allies(self, to: XY) -> None:
        units = self._stage.units
        reach = self.mind.call_range / units.tile_size
        x, y = self._stage.space.xy(self._row)
        z = self._real[c.Z][self._row]
        self._stage.noises.add(Noise(x, y, z, reach, self._actor.name, units.to_tiles(to)))

    def request_slot(self) -> bool:
        return self._stage.turns.ask(self._actor, self.state)

    def release_slot(self) -> None:
        self._stage.turns.end(self._actor)

    def start_cooldown(self, *, to_nearest: bool = False) -> None:
        self._stage.turns.end(self._actor, to_nearest=to_nearest)
        self._stage.turns.join(self._actor, self.state)
        self.state.slot = "resting"

    def stations_taken(self) -> set[int]:
        others = self._stage.turns.others(self._actor)
        return {other.station for other in others if other.station is not None}


def idle_behavior(actor: Actor, character: Character) -> Behavior:
    mind = character.mind
    logic = (
        mind and mind.logic is not None and resolve_goal(mind.logic, "logic", actor.stage.reading)
    )
    return logic or character.default_behavior(actor.handle)


def keep_leashed(actor: Actor) -> None:
    """A mind's leash holds while it is idle too, unless its behavior has tied it shorter."""
    character, stage = actor.definition, actor.stage
    if isinstance(character, Character) and (mind := character.mind) and mind.leash is not None:
        tether = stage.space.real[c.TETHER][actor.row] * stage.units.tile_size
        if tether >= mind.leash:
            Leash(ActorWits(actor, character, mind, peek=True)).hold()


def brain_of(actor: Actor) -> Brain | None:
    definition = actor.definition
    if not isinstance(definition, Character) or definition.mind is None:
        return None
    return Brain(ActorWits(actor, definition, definition.mind))
