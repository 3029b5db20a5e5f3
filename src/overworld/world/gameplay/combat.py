"""Hits, deaths, revivals and battles."""

import msgspec

from overworld.characters.player import Player
from overworld.core.entity import EntityDef, LightSource, Me, Scene, built_in_function
from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.events import (
    BattleEnded,
    BattleStarted,
    Died,
    EffectStarted,
    Spawned,
    Struck,
)
from overworld.core.vocabulary.orders import BuiltInCall, Glide, Order, Wait
from overworld.core.vocabulary.states import (
    HARMLESS,
    Ability,
    BattleResult,
    Hit,
    StateRule,
    states_that,
)
from overworld.world.gameplay import interaction, lifecycle, spawning, status
from overworld.world.plans import decisions, executor, scripts, wounds
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor
from overworld.world.state.game import Battle

_UNHITTABLE = states_that(StateRule.UNHITTABLE)
_AFTER_EFFECTS = (BuiltInCall("death.end"), Wait())


def hit(
    sim: Simulation,
    target: Actor,
    ability: Ability,
    by: Actor,
    origin: XY | None,
    damage: float | None,
) -> bool:
    is_at_hand, attacker = sim.map.is_at_hand, sim.handles[by]
    if not is_at_hand(target) or target.states & _UNHITTABLE or _is_thin_air(sim, target):
        return False
    origin = attacker.pos if origin is None else origin
    x, y = sim.handles[target].pos
    dx, dy = x - origin[0], y - origin[1]
    direction = (dx / span, dy / span) if (span := length(dx, dy)) else attacker.facing
    sim.emit(Struck(target.name, sim.game.frame, ability, by.name))
    if target.health is not None:
        damage = _usual_damage(ability, by) if damage is None else damage
        sim.hooks.call(target, lambda *_: wounds.wound(sim, target, damage, by))
        if "dead" in target.states or not is_at_hand(target):
            return True
    if by.row != GONE:
        sim.hooks.call(target, lambda *_: decisions.notice_hit(sim, target, by))
    if is_at_hand(target):
        sim.hooks.call(target, target.definition.struck, Hit(ability, by.name, origin, direction))
    if ability in target.definition.interact_by and is_at_hand(target) and sim.game.player_is_free:
        interaction.interact(sim, target)
    return True


def _usual_damage(ability: Ability, by: Actor) -> float:
    if ability == "strike" and isinstance(by.definition, Player):
        return by.definition.strike_damage
    return 0.0 if ability in HARMLESS else 1.0


def _is_thin_air(sim: Simulation, target: Actor) -> bool:
    """Whether an entity is a zone of some kind, which a blow passes through."""
    definition = target.definition
    if isinstance(definition, LightSource) and not (
        definition.interact_by or definition.is_fragile()
    ):
        return not sim.bodies.is_solid(target.row)
    reacts = definition.interact_by or type(definition).struck is not EntityDef.struck
    return definition.body_class == "object" and not reacts and not sim.bodies.is_solid(target.row)


def kill(sim: Simulation, actor: Actor) -> None:
    if "dead" in actor.states or not sim.map.exists(actor):
        return
    me = sim.handles[actor]
    scripts.discharge(sim, actor)
    for state in sorted(actor.states):
        status.set_state(sim, actor, state, False)
    status.set_state(sim, actor, "dead", True)
    sim.map.timers.clear(actor)
    sim.attack_slots.release(actor)
    actor.emote = actor.awareness = None
    me.solid = False
    if actor.definition.body_class != "object":
        lifecycle.switch(sim, actor, True)
    sim.emit(Died(actor.name, sim.game.frame))
    sim.hooks.call(actor, actor.definition.dying)
    if not sim.map.exists(actor):
        return
    plan: list[Order] = []
    z = me.z
    for effect in actor.definition.death_of(me).effects:
        z -= effect.sinks
        plan.append(BuiltInCall("death.effect", {"name": effect.name, "seconds": effect.seconds}))
        plan.append(Glide(effect.seconds, z=z) if effect.sinks else Wait(effect.seconds))
    executor.start(sim, actor, (*plan, *_AFTER_EFFECTS))


def finish_death(sim: Simulation, actor: Actor) -> None:
    """Go straight to the end of a death, past its effects."""
    if effects := actor.definition.death_of(sim.handles[actor]).effects:
        actor.anim = effects[-1].name
    executor.start(sim, actor, _AFTER_EFFECTS)


@built_in_function("death.effect")
def _show_effect(me: Me, world: Scene, name: str, seconds: float) -> None:
    me.anim = name
    world.emit(EffectStarted(me.name, world.frame, name, seconds))


@built_in_function("death.end")
def _end_death(me: Me, world: Scene) -> None:
    if isinstance(me.definition, EntityDef):
        me.definition.dead(me, world)


def revive(sim: Simulation, name: str, at: XY | None, z: float | None) -> Actor:
    actor, units = sim.map.by_name.get(name), sim.units
    if actor is None:
        if sim.game.travellers.named(name):
            raise input_error("it is on another map", "Revive it there.", entity=name)
        own = {definition.name: definition for definition in sim.map.level.entities}
        if name not in own:
            raise input_error(f"the level has no entity {quoted(name)}", suggestion(name, own))
        actor = spawning.spawn(sim, own[name])
    elif "dead" in actor.states:
        if actor is sim.game.player:
            # The player comes back at the respawn point, wherever the game began.
            start = {"at": actor.home, "z": actor.home_z}
            actor.definition = msgspec.structs.replace(actor.definition, **start)
        lifecycle.restart(sim, actor)
        sim.emit(Spawned(name, sim.game.frame))
    else:
        raise input_error("it is not dead", "Revive only the dead or removed.", entity=name)
    if actor.row != GONE and (at is not None or z is not None):
        spot = sim.bodies.position(actor.row) if at is None else units.to_tiles(at)
        sim.placement.teleport(actor, spot, None if z is None else z / units.tile_size)
    return actor


def start_battle(sim: Simulation, battle: Battle) -> None:
    if sim.game.battle is None:
        sim.game.battle = battle
        sim.emit(BattleStarted(battle.entity, sim.game.frame, battle.enemies, battle.advantage))


def end_battle(sim: Simulation, result: BattleResult, money: int) -> None:
    game = sim.game
    battle, game.battle = game.battle, None
    if battle is None:
        raise input_error("there is no battle to end", "Call this after a battle_started event.")
    sim.emit(BattleEnded(battle.entity, game.frame, result))
    for actor in filter(None, (game.player, sim.map.present(battle.entity))):
        sim.hooks.call(actor, actor.definition.battle_ended, result, money)
