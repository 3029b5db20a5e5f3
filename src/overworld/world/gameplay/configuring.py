"""Changes an entity's options in play."""

from collections.abc import Mapping
from typing import Annotated, Any

from overworld.characters.character import Character
from overworld.characters.walker import Walker
from overworld.core.entity import Adjustable, EntityDef, Gate, MapObject
from overworld.core.errors import input_error
from overworld.core.geometry.units import WRITTEN_IN, Units
from overworld.core.schema.definition import Definition, table_of
from overworld.core.shapes import Number, Reading, Shape, folded
from overworld.minds.perception import Stimulus
from overworld.world.arguments import argument, require_json
from overworld.world.gameplay import authoring, crossing, lifecycle, roll
from overworld.world.physics.shapes import stopping_bits
from overworld.world.plans import arbitration, decisions, executor
from overworld.world.simulation import Simulation
from overworld.world.state import overrides
from overworld.world.state.actor import Actor, Control
from overworld.world.state.travellers import schedule_of

_FIXED = {
    "name": "Spawn another.",
    "type": "Spawn another.",
    "kind": "Give the options themselves.",
    "at": "Assign to its pos or its home.",
    "z": "Assign to its z.",
    "inventory": "Use world.inventory.",
}
_STARTING: dict[str, type] = {
    "solid": EntityDef,
    "facing": Walker,
    "yaw": MapObject,
    "hover": Character,
}


class _UnitsOf(Definition):
    """Those of the file that a step is written in."""

    tile_size: Annotated[float, Number(1e-3, 1e6)]
    y_up: bool
    bottom: float

    def units(self) -> Units:
        return Units(self.tile_size, self.y_up, self.bottom)


class _Over(Shape):
    def __init__(self, definition: EntityDef, written_in: Any) -> None:
        self._definition, self._written_in = definition, written_in

    def read(self, value: Any, reading: Reading) -> EntityDef:
        source = reading.source
        if self._written_in is not None:
            source = table_of(_UnitsOf).read(self._written_in, reading).units()
        return overrides.changed(self._definition, value, Reading(source, reading.target))


def configure(sim: Simulation, actor: Actor, options: Mapping[str, Any]) -> None:
    old, name, written_in = actor.definition, actor.name, options.get(WRITTEN_IN)
    options = {key: value for key, value in options.items() if key != WRITTEN_IN}
    for key in options:
        if fix := _FIXED.get(folded(key)):
            raise input_error("this cannot be changed in play", fix, entity=name, key=key)
    new: EntityDef = argument("", _Over(old, written_in), options, sim.map.reading, name)
    scripts = executor.scripts_known(sim, sim.game.origin_of(actor))
    authoring.require_references(sim, new, table_of(type(new)), scripts, name)
    written = overrides.written(new, options)
    require_json(written.get("props", {}), name, "props")
    if new == old:
        return
    _try_on(sim, actor, new)
    is_running = sim.map.exists(actor) and "dead" not in actor.states
    if is_running and _behaviors_of(new) != _behaviors_of(old) and actor.control <= Control.MIND:
        arbitration.hand_over(sim, actor, Control.NOBODY)
        if not sim.map.exists(actor):
            return
    actor.overrides = {**(actor.overrides or {}), **written}
    _redefine(sim, actor, new)
    if actor is sim.game.player:
        sim.game.configure_player(written)
    _set_up(sim, actor, old)
    if is_running:
        _carry_on(sim, actor, old)


def _redefine(sim: Simulation, actor: Actor, definition: EntityDef) -> None:
    """Give an actor on the map other options. No hook runs."""
    if actor.journey is None:
        actor.definition = definition
    else:
        sim.game.travellers.redefine(actor, definition)
    sim.map.wiring.connect(actor)
    lifecycle.reshape(sim, actor)


def _try_on(sim: Simulation, actor: Actor, new: EntityDef) -> None:
    """Raise now if the map has no room for its body or its team."""
    sim.senses.require_room_for(actor, new)
    if isinstance(new, Walker) and _footing(new)[0] != _footing(actor.definition)[0]:
        granted = new.granted if isinstance(new, Character) else ()
        radius = new.radius / sim.units.tile_size
        sim.placement.require_room(actor, radius, stopping_bits(new, granted))


def _set_up(sim: Simulation, actor: Actor, old: EntityDef) -> None:
    """Some options only say how an entity starts. A change to one takes effect now."""
    new, me = actor.definition, sim.handles[actor]
    for option, owner in _STARTING.items():
        is_changed = isinstance(new, owner) and getattr(new, option) != getattr(old, option)
        if is_changed and "dead" not in actor.states:
            setattr(me, option, getattr(new, option))
    if isinstance(new, Walker) and isinstance(old, Walker):
        # A lower `health` caps what is left, and kills nobody.
        left = (old.health or 0.0) - actor.wounds
        actor.wounds = min(actor.wounds, max((new.health or 0.0) - left, 0.0)) * bool(new.health)
        if new.external != old.external:
            sim.bodies.set_external(actor.row, new.external)
        if sim.map.exists(actor) and _footing(new)[0] != _footing(old)[0]:
            sim.placement.resettle(actor)
        if actor is sim.game.player and new.radius != old.radius:
            for other in sim.map.residents:
                lifecycle.reshape(sim, other)
    if not getattr(new, "mind", None) and getattr(old, "mind", None):
        sim.attack_slots.release(actor)
        sim.senses.clear(actor.row)
        actor.awareness = None
    if actor is not sim.game.player:
        sim.map.wiring.pending[actor] = None
    if actor.journey is not None and schedule_of(actor) != getattr(old, "schedule", ()):
        sim.game.travellers.start_over(actor, crossing.spot_of(sim, actor, sim.game.time.now))
        sim.game.travellers.send_home(actor)
    roll.enlist_if_scheduled(sim, actor)


def _carry_on(sim: Simulation, actor: Actor, old: EntityDef) -> None:
    new = actor.definition
    if _footing(new)[1] != _footing(old)[1]:
        for loser in filter(None, map(sim.map.actor_at, sim.senses.review_targets(actor.row))):
            if loser.awareness is not None and "dead" not in loser.states:
                decisions.stir(sim, loser, Stimulus(is_calmed=True))
    if isinstance(new, Character) and sim.map.exists(actor):
        for was, behavior in zip(_behaviors_of(old), (new.behavior, new.near), strict=False):
            if behavior is not None and behavior != was:
                sim.hooks.call(actor, behavior.start)
    if isinstance(new, Character) and sim.map.exists(actor):
        # A swing is finished, and anything else is planned with the new options.
        if "attacking" not in actor.states:
            arbitration.replan(sim, actor)
        arbitration.review(sim, actor)
        if new.mind is not None:
            sim.senses.set_alarm(actor.row, 1)
    if isinstance(new, Adjustable) and sim.map.exists(actor):
        sim.hooks.call(actor, new.adjusted, old)


def _behaviors_of(definition: EntityDef) -> tuple[object, ...]:
    if not isinstance(definition, Character):
        return ()
    mind = definition.mind
    goals = (mind.logic, mind.caution_goal, mind.found_goal, mind.battle_goal) if mind else ()
    return definition.behavior, definition.near, *(goal for goal in goals if goal is not None)


def _footing(definition: EntityDef) -> tuple[object, object]:
    """What decides where its body fits, and its teams."""
    if not isinstance(definition, Walker):
        return None, definition.teams_admitted() if isinstance(definition, Gate) else None
    foes = definition.hostile_to if isinstance(definition, Character) else ()
    return (definition.radius, definition.movement, definition.swims), (definition.team_name, foes)
