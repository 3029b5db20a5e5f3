"""What a woken entity does next: go on with its plan, or get a new one from its controller."""

from typing import Literal

from overworld.characters.character import Character
from overworld.characters.walker import Walker
from overworld.core.entity.attacks import end_swing
from overworld.core.vocabulary.events import Fell, Noticed
from overworld.core.vocabulary.orders import Attack, MoveTo, Order, Plan, Routine, Run
from overworld.kernels import wakes
from overworld.minds.brain import Brain
from overworld.minds.perception import Stimulus
from overworld.world.plans import arbitration, commuting, executor, orders, routines, wounds
from overworld.world.plans.checking import checked
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor, Control

_COMMANDED = (Control.SCRIPT, Control.DYING)
"""Under these, an entity is given its orders, and is not asked for any."""


def make_decisions(sim: Simulation) -> None:
    for row in sim.scheduler.take_deciders():
        if actor := sim.map.actor_at(row if row >= 0 else ~row):
            try:
                (_decide if row >= 0 else _listen)(sim, actor)
            except Exception as error:
                sim.hooks.blame(actor, error)
                if actor.row != GONE:
                    executor.fail(sim, actor)


def run_plan(sim: Simulation, actor: Actor, plan: tuple[Order, ...]) -> None:
    """Put a plan in place of the current one, unless a script or its death has the entity."""
    arbitration.review(sim, actor)
    if sim.map.exists(actor) and actor.control not in _COMMANDED:
        _begin(sim, actor, plan)
        executor.wake_if_finished(sim, actor)


def send_home(sim: Simulation, actor: Actor, cause: Literal["pit", "hazard", "sent"]) -> None:
    units = sim.units
    sim.placement.teleport(actor, units.to_tiles(actor.home), actor.home_z / units.tile_size)
    sim.emit(Fell(actor.name, sim.game.frame, cause))


def feel_touch(sim: Simulation, actor: Actor, *, began: bool) -> None:
    """The player is against a character."""
    definition = actor.definition
    if began and definition.on_touch is not None and sim.map.exists(actor):
        executor.start_script(sim, (Run(definition.on_touch),), actor)
    if isinstance(definition, Character) and sim.map.exists(actor):
        sim.hooks.call(actor, definition.pressed_against)


def notice_hit(sim: Simulation, actor: Actor, by: Actor) -> None:
    """A mind notices a foe that hits it."""
    if sim.senses.hunts(actor.row, by.row):
        sim.senses.suggest_target(actor.row, by.row)
        stir(sim, actor, Stimulus(hit_by=sim.handles[by]))


def stir(sim: Simulation, actor: Actor, stimulus: Stimulus) -> None:
    """Have an entity's mind, if it has one, react to something now."""
    brain = sim.minds.brain_of(actor)
    if brain and brain.think(stimulus) and sim.map.exists(actor):
        _drop_minds_plan(sim, actor)
        arbitration.review(sim, actor)
        sim.table.wake(actor.row)


def _decide(sim: Simulation, actor: Actor) -> None:
    # Any hook may remove the entity, or give it other orders or another controller.
    exists, reasons = sim.map.exists, sim.table.take_wakes(actor.row)
    if reasons & (wakes.FELL | wakes.HURT) and "dead" not in actor.states:
        send_home(sim, actor, "pit" if reasons & wakes.FELL else "hazard")
        reasons = reasons & ~wakes.DONE | (wakes.FAILED if actor.stack else 0)
        is_hurt = not reasons & wakes.FELL and "invulnerable" not in actor.states
        if is_hurt and isinstance(actor.definition, Walker):
            wounds.wound(sim, actor, actor.definition.hazard_damage, None)
            if "dead" in actor.states or not exists(actor):
                return
    _carry_on(sim, actor, reasons)
    if reasons & wakes.RANGE and exists(actor):
        _feel_player(sim, actor)
    if not exists(actor):
        return
    is_free = False
    if not actor.stack:
        is_free, actor.is_committed = not orders.is_standing(sim, actor), False
    finished = is_free and actor.control == Control.MIND and actor.outcome is not None
    has_news = (reasons & wakes.FOR_A_MIND or finished) and "dead" not in actor.states
    if brain := sim.minds.brain_of(actor) if has_news else None:
        is_free |= _think(sim, actor, brain, reasons, finished) and actor.control == Control.MIND
        if not exists(actor):
            return
    control = arbitration.claimant(sim, actor)
    if control != actor.control:
        arbitration.hand_over(sim, actor, control)
        is_free = exists(actor) and actor.control == control and not actor.stack
    if is_free and control not in _COMMANDED and not actor.stack:
        plan = checked(_make_plan(sim, actor, brain), sim.units.tile_size)
        if exists(actor) and actor.control == control and not actor.stack:
            is_under_way = actor.journey is not None and actor.journey.stage == "going"
            if control in arbitration.BY_RANGE and not is_under_way:
                sim.minds.keep_leashed(actor)
            _begin(sim, actor, plan)


def _listen(sim: Simulation, actor: Actor) -> None:
    """The part of a decision that a noise cannot wait for. The entity stands until it plans."""
    sim.table.wake(actor.row, wakes.REACTED)
    if actor.control == Control.MIND and actor.awareness and actor.awareness.alert == "caution":
        return  # It walks on until its turn, or a lasting din would keep a whole crowd standing.
    reasons = sim.table.take_wakes(actor.row, wakes.NOISES)
    if "dead" in actor.states or (brain := sim.minds.brain_of(actor)) is None:
        return
    if reasons == wakes.HEARD and brain.is_at_ease:
        is_stirred = brain.hear(sim.units.from_tiles(*sim.senses.hint(actor.row)))
    else:
        is_stirred = _think(sim, actor, brain, reasons, False)
    if is_stirred and actor.row != GONE and arbitration.claimant(sim, actor) == Control.MIND:
        arbitration.interrupt(sim, actor)


def _carry_on(sim: Simulation, actor: Actor, reasons: int) -> None:
    """Take the plan past an order that has ended."""
    order = actor.order
    if type(order) is Routine and reasons & (wakes.DONE | wakes.FAILED):
        _carry_on_routine(sim, actor, order, has_failed=bool(reasons & wakes.FAILED))
        return
    if reasons & wakes.FAILED and isinstance(order, MoveTo):
        sim.hindrances.note_failure(actor)
    if reasons & wakes.FAILED and isinstance(order, MoveTo) and order.or_else != "fail":
        if order.or_else == "warp":
            sim.placement.teleport(actor, sim.routes.goal_of(actor.row))
        executor.resume(sim, actor)
    elif reasons & wakes.FAILED:
        executor.fail(sim, actor)
    elif reasons & wakes.DONE and actor.stack:
        if isinstance(order, Attack):
            end_swing(sim.handles[actor], sim.world, order)
        # The blow may have led to other orders.
        if actor.order is order and actor.row != GONE:
            executor.resume(sim, actor)
    elif reasons & (wakes.DONE | wakes.DEACTIVATED):
        actor.outcome = None if reasons & wakes.DEACTIVATED else actor.outcome
        arbitration.interrupt(sim, actor)


def _carry_on_routine(sim: Simulation, actor: Actor, routine: Routine, *, has_failed: bool) -> None:
    """The kernels hand a routine back at its end, and at a step that needs more than they do."""
    step = routines.order_in_hand(sim, actor)
    if has_failed and isinstance(step, MoveTo):
        sim.hindrances.note_failure(actor)
    if has_failed and (not isinstance(step, MoveTo) or step.or_else == "fail"):
        executor.fail(sim, actor)
        return
    if has_failed and isinstance(step, MoveTo) and step.or_else == "warp":
        sim.placement.teleport(actor, sim.routes.goal_of(actor.row))
    if not routines.go_on(sim, actor):
        routines.finish(sim, actor, routine)
        executor.resume(sim, actor)


def _feel_player(sim: Simulation, actor: Actor) -> None:
    in_range, in_touch = sim.senses.nearness_to_player(actor.row)
    has_range_changed, actor.in_range = in_range != actor.in_range, in_range
    began_touch, actor.in_touch = in_touch and not actor.in_touch, in_touch
    if "dead" in actor.states or not isinstance(actor.definition, Character):
        return
    if has_range_changed:
        sim.hooks.call(actor, actor.definition.range_changed, in_range)
    if in_touch:
        feel_touch(sim, actor, began=began_touch)


def _think(sim: Simulation, actor: Actor, brain: Brain, reasons: int, finished: bool) -> bool:
    """Returns whether the entity's mind has dropped its plan."""
    heard = called_to = None
    if reasons & (wakes.HEARD | wakes.CALLED):
        hint = sim.units.from_tiles(*sim.senses.hint(actor.row))
        heard = hint if reasons & wakes.HEARD else None
        called_to = hint if reasons & wakes.CALLED else None
    evidence = sim.clues.look(actor) if reasons & wakes.NOTICED else ()
    for clue in evidence:
        sim.emit(Noticed(actor.name, sim.game.frame, *clue))
    is_taut = bool(reasons & wakes.STRAINED)
    if not brain.think(Stimulus(finished, is_taut, heard, called_to, None, evidence)):
        return False
    if sim.map.exists(actor):
        _drop_minds_plan(sim, actor)
    return True


def _drop_minds_plan(sim: Simulation, actor: Actor) -> None:
    if actor.control == Control.MIND:
        arbitration.hand_over(sim, actor, Control.MIND)


def _make_plan(sim: Simulation, actor: Actor, brain: Brain | None) -> Plan:
    """`brain` has just thought, unless that has led to other options for the entity."""
    if actor.overrides is not None:
        brain = None
    if actor.control == Control.MIND and (brain := brain or sim.minds.brain_of(actor)):
        return brain.plan()
    if actor.control in (Control.NOBODY, Control.STUNNED):
        return ()
    is_free_traveller = actor.journey is not None and actor.control == Control.DEFAULT
    if is_free_traveller and (walk := commuting.plan(sim, actor)) is not None:
        return walk
    planner = arbitration.behavior_of(sim, actor) or actor.definition
    return planner.plan(sim.handles[actor], sim.world)


def _begin(sim: Simulation, actor: Actor, plan: tuple[Order, ...]) -> None:
    executor.start(sim, actor, plan)
    if not plan:
        actor.outcome = None
    elif not actor.stack and actor.outcome == "done" and actor.row != GONE:
        # A plan that took no time is followed by the next one a frame later.
        sim.table.wake(actor.row, wakes.DONE)
