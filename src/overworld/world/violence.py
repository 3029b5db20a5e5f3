"""Hits, deaths, revivals and battles."""

from typing import TYPE_CHECKING

import msgspec

from overworld.core.entity import EntityDef, Me, Scene, register
from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import XY, frames_in
from overworld.core.vocabulary.events import (
    BattleEnded,
    BattleStarted,
    Died,
    EffectStarted,
    Spawned,
    Struck,
)
from overworld.core.vocabulary.orders import Call, Glide, Order, Wait
from overworld.core.vocabulary.states import Ability, Advantage, BattleResult, Hit
from overworld.kernels import columns as c
from overworld.world import interaction
from overworld.world.actor import GONE, Actor

if TYPE_CHECKING:
    from overworld.world.game import Game


_UNHITTABLE = {"dead", "trapped", "digging", "invulnerable"}


class Battle(msgspec.Struct, frozen=True):
    """The turn-based battle that holds the world."""

    entity: str
    """The enemy on the map that started it."""
    enemies: tuple[str, ...]
    advantage: Advantage | None


def hit(game: "Game", target: Actor, ability: Ability, by: Actor, origin: XY | None) -> bool:
    stage = game.stage
    if not stage.is_at_hand(target) or target.states & _UNHITTABLE or _is_thin_air(target):
        return False
    origin = by.handle.pos if origin is None else origin
    x, y = target.handle.pos
    dx, dy = x - origin[0], y - origin[1]
    direction = (dx / span, dy / span) if (span := length(dx, dy)) else by.handle.facing
    game.emit(Struck(target.name, game.frame, ability, by.name))
    game.call(target, lambda *_: stage.control.note_hit(target, by))
    if stage.is_at_hand(target):
        game.call(target, target.definition.struck, Hit(ability, by.name, origin, direction))
    if (
        ability in target.definition.interact_by
        and stage.is_at_hand(target)
        and game.player_is_free
    ):
        interaction.interact(stage, target)
    return True


def _is_thin_air(target: Actor) -> bool:
    """Whether it is a zone of some kind, which a blow passes through."""
    definition = target.definition
    minds_hits = definition.interact_by or type(definition).struck is not EntityDef.struck
    return definition.body_class == "object" and not minds_hits and not target.handle.solid


def kill(game: "Game", actor: Actor) -> None:
    stage, me = game.stage, actor.handle
    if "dead" in actor.states or not me.exists:
        return
    game.scripts.discharge(actor)
    for state in sorted(actor.states):
        stage.states.set(actor, state, False)
    stage.states.set(actor, "dead", True)
    actor.timers.clear()
    stage.turns.end(actor)
    actor.emote = actor.awareness = None
    me.solid = False
    if actor.definition.body_class != "object":
        stage.switch(actor, True)
    game.emit(Died(actor.name, game.frame))
    game.call(actor, actor.definition.dying)
    if not me.exists:
        return
    plan: list[Order] = []
    z = me.z
    for effect in actor.definition.death_of(me).effects:
        z -= effect.sinks
        plan.append(Call("death.effect", {"name": effect.name, "seconds": effect.seconds}))
        plan.append(Glide(effect.seconds, z=z) if effect.sinks else Wait(effect.seconds))
    game.executor.start(actor, (*plan, Call("death.end"), Wait()))


@register("death.effect")
def _show_effect(me: Me, world: Scene, name: str, seconds: float) -> None:
    me.anim = name
    world.emit(EffectStarted(me.name, world.frame, name, seconds))


@register("death.end")
def _end_death(me: Me, world: Scene) -> None:
    if isinstance(me.definition, EntityDef):
        me.definition.dead(me, world)


def revive(game: "Game", name: str, at: XY | None, z: float | None) -> Actor:
    stage = game.stage
    actor = stage.by_name.get(name)
    if actor is None:
        own = {definition.name: definition for definition in stage.level.entities}
        if name not in own:
            raise input_error(f"the level has no entity {quoted(name)}", suggestion(name, own))
        actor = stage.spawn(own[name])
    elif "dead" in actor.states:
        if actor is stage.player:
            # The player comes back at the respawn point, wherever the game began.
            actor.definition = msgspec.structs.replace(
                actor.definition, at=actor.home, z=actor.home_z
            )
        stage.restart(actor)
        game.emit(Spawned(name, game.frame))
    else:
        raise input_error("it is not dead", "Revive only the dead or removed.", entity=name)
    if actor.row != GONE and (at is not None or z is not None):
        spot = stage.space.xy(actor.row) if at is None else stage.units.to_tiles(at)
        stage.bodies.place(actor, spot, None if z is None else z / stage.units.tile_size)
    return actor


def start_battle(game: "Game", battle: Battle) -> None:
    if game.battle is None:
        game.battle = battle
        game.emit(BattleStarted(battle.entity, game.frame, battle.enemies, battle.advantage))


def end_battle(game: "Game", result: BattleResult, money: int) -> None:
    battle, stage = game.battle, game.stage
    if battle is None:
        raise input_error("there is no battle to end", "Call this after a battle_started event.")
    game.battle = None
    game.emit(BattleEnded(battle.entity, game.frame, result))
    if frames := frames_in(game.player.safe_after_battle):
        stage.states.set(stage.actors[c.PLAYER_ROW], "invulnerable", True, frames)
    if enemy := stage.present(battle.entity):
        game.call(enemy, enemy.definition.battle_ended, result, money)
