"""What the player's input does."""

from overworld.core import limits
from overworld.core.geometry.trig import length
from overworld.core.vocabulary.states import CRAWL_SHARE, StateRule, states_that
from overworld.world.gameplay import interaction
from overworld.world.plans import executor, orders
from overworld.world.simulation import Simulation
from overworld.world.state.player import Input

_CRAWLING = states_that(StateRule.CRAWLS)
_NOTHING = Input()


def apply(sim: Simulation, given: Input) -> None:
    game = sim.game
    keys, player, options = game.keys, game.player, game.player_options
    if keys.interact_waits:
        keys.interact_waits = False
        _interact(sim)
    is_free = game.player_is_free
    if keys.in_use not in (None, keys.ability) and not game.is_stopped:
        released, keys.in_use = keys.in_use, None
        sim.hooks.call(player, options.release, released)
    if orders.is_driven(sim):
        _walk(sim, given if is_free else _NOTHING)
    if keys.jump_waits or keys.ability_waits:
        can_jump = sim.bodies.is_grounded(player.row) and _CRAWLING.isdisjoint(player.states)
        if keys.jump_waits and is_free and can_jump:
            sim.bodies.jump(player.row, options.jump_speed / sim.units.tile_size)
        ability, keys.jump_waits, keys.ability_waits = keys.ability_waits, False, None
        if ability and is_free:
            keys.in_use = ability
            sim.hooks.call(player, options.use, ability)


def _interact(sim: Simulation) -> None:
    game = sim.game
    if game.is_stopped:
        return
    if game.talk is not None:
        if not game.talk.line.choices:
            executor.close_line(sim)
    elif target := interaction.target_of(sim):
        interaction.interact(sim, target)


def _walk(sim: Simulation, given: Input) -> None:
    player, options = sim.game.player, sim.game.player_options
    (x, y), speed = sim.units.mirrored(*given.move), 0.0
    if x or y:
        speed = options.speed / sim.units.tile_size / max(length(x, y), 1.0)
        if not _CRAWLING.isdisjoint(player.states):
            speed *= CRAWL_SHARE
        elif given.run:
            speed = min(speed * options.run_factor, limits.SPEED)
        if not options.external and sim.bodies.is_external(player.row):
            sim.bodies.set_external(player.row, False)
            sim.placement.unbury(player)
    orders.drive(sim, (x * speed, y * speed))
