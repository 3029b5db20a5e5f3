"""Fires the timers that are due."""

from overworld.behaviors.delegation import pass_timer
from overworld.core.entity import Me, Scene
from overworld.core.geometry.trig import distance
from overworld.world.gameplay import lifecycle, status
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor
from overworld.world.state.timers import RUNTIME_TIMER


def fire_due(sim: Simulation) -> None:
    for actor, name, is_games in sim.map.timers.take_due():
        if is_games:
            sim.hooks.call(actor, actor.definition.timer, name)
        elif not name.startswith(RUNTIME_TIMER):
            sim.hooks.call(actor, _tell_built_in, name)
        elif name == status.EMOTE_TIMER:
            actor.emote = None
        elif name == lifecycle.DISTANCE_TIMER:
            _remove_if_far(sim, actor)
        elif (state := name.removeprefix(RUNTIME_TIMER)) in actor.states:
            status.set_state(sim, actor, state, False)


def _tell_built_in(me: Me, world: Scene, name: str) -> None:
    pass_timer(me.definition, me, world, name)


def _remove_if_far(sim: Simulation, actor: Actor) -> None:
    limit, handles = actor.definition.vanish_beyond, sim.handles
    if limit is not None and distance(handles[actor].pos, handles[sim.game.player].pos) > limit:
        lifecycle.vanish(sim, actor, for_good=True)
    else:
        sim.map.timers.set(actor, lifecycle.DISTANCE_TIMER, lifecycle.DISTANCE_FRAMES)
