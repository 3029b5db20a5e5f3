"""An entity's status effects and its emote. What each effect does is declared in `STATE_RULES`."""

from overworld.core.vocabulary.events import Emoted, StateChanged
from overworld.core.vocabulary.states import State, StateRule, states_that
from overworld.world.gameplay import contacts
from overworld.world.plans import arbitration
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor
from overworld.world.state.timers import RUNTIME_TIMER

EMOTE_TIMER = f"{RUNTIME_TIMER}emote"
_STUNNING = states_that(StateRule.STUNS)
_OUT_OF_RANGE = states_that(StateRule.OUT_OF_RANGE)


def set_state(
    sim: Simulation, actor: Actor, state: State, value: bool, frames: int | None = None
) -> None:
    sim.map.timers.set(actor, f"{RUNTIME_TIMER}{state}", frames if value else None)
    if (state in actor.states) == value:
        return
    actor.states ^= {state}
    sim.bodies.apply_states(actor.row, actor.states)
    sim.emit(StateChanged(actor.name, sim.game.frame, state, value))
    if value and state in _STUNNING:
        sim.bodies.set_hover(actor.row, 0.0)
    if actor is sim.game.player and state in _OUT_OF_RANGE:
        sim.senses.wake_those_in_range()
    if actor.definition.body_class == "object":
        sim.map.wiring.pending[actor] = None
    contacts.report_state_change(sim, actor)
    arbitration.review(sim, actor)


def show_emote(sim: Simulation, actor: Actor, emote: str | None, frames: int | None) -> None:
    sim.map.timers.set(actor, EMOTE_TIMER, None if emote is None else frames)
    actor.emote = emote
    if emote is not None:
        sim.emit(Emoted(actor.name, sim.game.frame, emote))
