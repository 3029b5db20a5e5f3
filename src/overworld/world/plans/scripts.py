"""A running script's cast: the actors that it has taken control of."""

from overworld.core.vocabulary.events import DialogueEnded
from overworld.world.plans import arbitration
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor, Control
from overworld.world.state.scripts import RunningScript


def enlist(sim: Simulation, script: RunningScript, actor: Actor) -> None:
    """Take an actor from whatever had it, another script included."""
    director = sim.game.directors.get(actor)
    if director is script:
        return
    if director is not None:
        director.cast.remove(actor)
    sim.game.directors[actor] = script
    script.cast.append(actor)
    sim.scheduler.exempt(actor.row, True)
    arbitration.hand_over(sim, actor, Control.SCRIPT)


def discharge(sim: Simulation, actor: Actor) -> None:
    if (director := sim.game.directors.pop(actor, None)) is not None:
        director.cast.remove(actor)
        sim.scheduler.exempt(actor.row, False)
        sim.table.wake(actor.row)


def finish(sim: Simulation, script: RunningScript) -> None:
    if script.spoke:
        sim.emit(DialogueEnded(script.owner.name if script.owner else None, sim.game.frame))
    script.spoke = script.holds_player = False
    dismiss_idle(sim, script)


def dismiss_idle(sim: Simulation, script: RunningScript) -> None:
    """A script that has ended stays until the actors that it did not wait for have finished."""
    for actor in tuple(script.cast):
        if not actor.stack:
            discharge(sim, actor)
    if not script.cast and script in sim.game.scripts:
        sim.game.scripts.remove(script)
