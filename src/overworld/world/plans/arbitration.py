"""Who gives an entity its orders, and stopping it when that changes."""

from overworld.characters.character import Character
from overworld.core.entity import Behavior
from overworld.core.vocabulary.states import StateRule, states_that
from overworld.minds.brain import makes_all_plans
from overworld.world.plans import commuting, dialogue, orders
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor, Control
from overworld.world.state.scripts import Runner

BY_RANGE = (Control.DEFAULT, Control.NEAR)
_STUNNING = states_that(StateRule.STUNS)
_SUSPENDING = states_that(StateRule.SUSPENDS_BEHAVIORS)
_OUT_OF_RANGE = states_that(StateRule.OUT_OF_RANGE)


def claimant(sim: Simulation, actor: Actor) -> Control:
    """Who has the first claim on an entity now."""
    states = actor.states
    if "dead" in states:
        return Control.DYING
    if actor in sim.game.directors:
        return Control.SCRIPT
    if states and not _STUNNING.isdisjoint(states):
        return Control.STUNNED
    if states and not _SUSPENDING.isdisjoint(states):
        return Control.NOBODY
    if actor.forced is not None:
        return Control.FORCED
    if actor.awareness is not None and actor.awareness.alert != "idle":
        return Control.MIND
    if actor.is_committed and actor.stack and actor.control in BY_RANGE:
        return actor.control
    is_near = actor.in_range and _OUT_OF_RANGE.isdisjoint(sim.game.player.states)
    return Control.NEAR if is_near else Control.DEFAULT


def behavior_of(sim: Simulation, actor: Actor) -> Behavior | None:
    """The behavior that is in control, if one is."""
    definition, control = actor.definition, actor.control
    if not isinstance(definition, Character):
        return None
    if control == Control.DEFAULT:
        return sim.minds.idle_behavior(actor, definition)
    if control == Control.MIND and actor.awareness and definition.mind:
        brain = None if makes_all_plans(definition.mind) else sim.minds.brain_of(actor)
        return brain.behavior(actor.awareness.planned_in) if brain else None
    if control == Control.FORCED:
        return actor.forced
    return definition.near if control == Control.NEAR else None


def review(sim: Simulation, actor: Actor) -> None:
    """If another now has the first claim on an entity, stop it at once."""
    if sim.map.exists(actor) and (control := claimant(sim, actor)) != actor.control:
        hand_over(sim, actor, control)
        if sim.map.exists(actor):
            sim.table.wake(actor.row)


def hand_over(sim: Simulation, actor: Actor, control: Control) -> None:
    """Drop an entity's plan, note who is now in control, and stop the behavior that was."""
    if actor.stack or not orders.is_idle(sim, actor):
        interrupt(sim, actor)
    behavior = behavior_of(sim, actor)
    is_first = actor.control == Control.NOBODY and control > Control.DEFAULT
    if is_first and isinstance(actor.definition, Character):
        # Its default behavior has set it up, as in a disguise, without ever being in control.
        behavior = sim.minds.idle_behavior(actor, actor.definition)
    if actor.journey is not None and actor.control <= Control.DEFAULT < control:
        commuting.break_off(sim, actor)
    if actor.control == Control.MIND:
        _end_minds_plan(sim, actor, for_good=control != Control.MIND)
    actor.control, actor.outcome, actor.is_committed = control, None, False
    sim.bodies.untether(actor.row)
    if behavior is not None:
        sim.hooks.call(actor, behavior.stop)


def replan(sim: Simulation, actor: Actor) -> None:
    """Drop an entity's plan and ask for a new one, unless it is stunned or commanded."""
    if actor.control < Control.STUNNED:
        interrupt(sim, actor)
        actor.outcome = None
        sim.table.wake(actor.row)


def force(sim: Simulation, actor: Actor, behavior: Behavior | None) -> None:
    if actor.control == Control.FORCED:
        hand_over(sim, actor, Control.NOBODY)
    actor.forced = behavior
    sim.map.wiring.connect(actor)
    review(sim, actor)


def interrupt(sim: Simulation, runner: Runner) -> None:
    """Drop a whole plan, with no outcome."""
    end_order(sim, runner)
    runner.stack = []


def end_order(sim: Simulation, runner: Runner) -> None:
    if (talk := sim.game.talk) is not None and talk.runner is runner:
        dialogue.abandon(sim)
    if isinstance(runner, Actor):
        orders.halt(sim, runner)
    else:
        runner.order, runner.awaited, runner.frames_left = None, None, 0


def _end_minds_plan(sim: Simulation, actor: Actor, *, for_good: bool) -> None:
    if actor.awareness is not None:
        actor.awareness.planned_in = None
        if for_good or actor.awareness.cooldown is not None:
            sim.attack_slots.release(actor)
    if "shielded" in actor.states:
        actor.states -= {"shielded"}
        sim.bodies.apply_states(actor.row, actor.states)
