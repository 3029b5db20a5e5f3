"""The order of one frame."""

from overworld.world.gameplay import (
    clock,
    contacts,
    input,
    journeys,
    lifecycle,
    signals,
    timers,
    transitions,
)
from overworld.world.plans import decisions, executor
from overworld.world.simulation import Simulation
from overworld.world.state.player import Input


def step(sim: Simulation, given: Input) -> None:
    game, map_, scheduler = sim.game, sim.map, sim.scheduler
    game.frame += 1
    scheduler.begin_frame(game.frame)

    # Input, and whatever it or the game has changed since the last frame.
    input.apply(sim, given)
    signals.settle(sim)

    # Who runs.
    is_held = scheduler.hold(game)
    map_.timers.clock += not is_held
    if not is_held and (game.time.minute or game.travellers.roll):
        clock.tick(sim)
    scheduler.aim_camera(game.camera)
    if map_.is_sparse:
        lifecycle.compact(sim)
    scheduler.activate()
    awake, count = scheduler.awake, scheduler.count

    # Sense, decide, move.
    sim.senses.update(awake, count)
    if sim.clues.is_watched:
        sim.clues.scan(awake, count)
    if map_.noises and not is_held:
        sim.noises.spread(awake, count, game.frame)
    decisions.make_decisions(sim)
    sim.routes.update(awake, count, scheduler.scratch)
    sim.grid.step(awake, count)
    contacts.report(sim, sim.motion.move(awake, count))
    sim.noises.note_footsteps(game)
    if sim.lighting.has_lanterns:
        sim.lighting.carry()

    # Consequences.
    if map_.timers.is_any_due:
        timers.fire_due(sim)
    if game.scripts:
        executor.tick_scripts(sim)
    signals.settle(sim)
    if map_.moved_objects:
        sim.obstacles.update_moved()
    if game.travellers.roll:
        journeys.update(sim)
    if game.trip is not None:
        transitions.travel(sim, game.trip)
