"""Health, for the characters that have any."""

from overworld.characters.walker import Walker
from overworld.core.vocabulary.events import Damaged
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor
from overworld.world.state.numbers import plain_number


def wound(sim: Simulation, actor: Actor, damage: float, by: Actor | None) -> None:
    walker, health = actor.definition, actor.health
    if not (isinstance(walker, Walker) and health and damage):
        return
    actor.wounds += min(damage, health)
    left, me = actor.health or 0, sim.handles[actor]
    culprit = by.name if by else None
    sim.emit(Damaged(actor.name, sim.game.frame, plain_number(damage), left, culprit))
    if not left:
        sim.world.kill(me)
    elif walker.safe_time:
        me.set_state("invulnerable", seconds=walker.safe_time)


def set_health(sim: Simulation, actor: Actor, health: float) -> None:
    """Up to the full. No `damaged` is sent, but at 0 it dies."""
    walker = actor.definition
    assert isinstance(walker, Walker)
    actor.wounds = max((walker.health or 0.0) - health, 0.0)
    if not actor.health:
        sim.world.kill(sim.handles[actor])
