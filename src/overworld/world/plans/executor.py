"""The one executor of plans, for behaviors, minds, objects and scripts alike."""

from collections.abc import Callable, Mapping
from typing import Any

from overworld.core.entity import BUILT_IN_FUNCTIONS, FUNCTIONS, Outcome, find_function
from overworld.core.errors import OverworldError, input_error, quoted, suggestion
from overworld.core.vocabulary.conditions import holds
from overworld.core.vocabulary.events import ScriptStarted
from overworld.core.vocabulary.orders import (
    BuiltInCall,
    Call,
    Choice,
    Direct,
    If,
    KeepRunning,
    Narrate,
    Order,
    Pick,
    Plan,
    Recite,
    Run,
    Say,
    SetFlag,
    Wait,
)
from overworld.world.plans import dialogue, narration, orders, scripts
from overworld.world.plans.arbitration import end_order, interrupt
from overworld.world.plans.checking import checked
from overworld.world.plans.orders import BODY_ORDERS, Begun
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor, Cursor
from overworld.world.state.scripts import Runner, RunningScript, actor_of

_MOST_ORDERS_AT_ONCE = 10_000
_DEEPEST_STACK = 200
_RETRY_FRAMES = 15
"""After a failure an entity stands this long, so that it does not try again on every frame."""


def require_names(sim: Simulation, plan: tuple[Order, ...], owner: Actor | None) -> None:
    """Refuse a plan that is sure to reach a missing script or function. Branches are left alone,
    as a game may never take them."""
    for order in plan:
        if isinstance(order, Run):
            _script_of(sim, order, sim.game.origin_of(owner) if owner else sim.map.key)
        elif isinstance(order, Call):
            _function_of(order)


def start(sim: Simulation, runner: Runner, plan: tuple[Order, ...]) -> None:
    """Drop whatever a runner was doing, and run a plan up to its first wait."""
    end_order(sim, runner)
    runner.stack = [Cursor(plan)]
    _advance(sim, runner)


def resume(sim: Simulation, runner: Runner) -> None:
    """The order that a runner waited on is done."""
    end_order(sim, runner)
    _advance(sim, runner)


def fail(sim: Simulation, runner: Runner) -> None:
    interrupt(sim, runner)
    _finish(sim, runner, "failed")


def start_script(
    sim: Simulation, plan: tuple[Order, ...], owner: Actor | None, *, face_to_face: bool = False
) -> None:
    """Face to face, a script holds the player and its owner."""
    try:
        plan = checked(plan, sim.units.tile_size)
    except OverworldError as error:
        sim.hooks.blame(owner, error)
        return
    origin = owner.journey.origin if owner and owner.journey else None
    script = RunningScript(owner, holds_player=face_to_face, origin=origin)
    sim.game.scripts.append(script)
    is_character = owner is not None and owner.definition.body_class != "object"
    if face_to_face and owner and is_character and "dead" not in owner.states:
        scripts.enlist(sim, script, owner)
    start(sim, script, plan)


def tick_scripts(sim: Simulation) -> None:
    game = sim.game
    for script in tuple(game.scripts):
        awaited = script.awaited
        if not script.stack:
            scripts.dismiss_idle(sim, script)
        elif awaited is not None:
            if game.directors.get(awaited) is not script or not awaited.stack:
                resume(sim, script)
        elif script.frames_left > 0 and not game.is_stopped:
            script.frames_left -= 1
            if not script.frames_left:
                resume(sim, script)


def leave_map(sim: Simulation) -> None:
    """End the scripts and the line that is showing, but for those that outlive a change of map."""
    game = sim.game
    for script in tuple(game.scripts):
        for actor in tuple(script.cast):
            scripts.discharge(sim, actor)
        if script.lasts:
            script.origin = origin_of(sim, script)
        else:
            fail(sim, script)
    if game.talk is not None and isinstance(game.talk.runner, Actor):
        dialogue.abandon(sim)


def close_line(sim: Simulation, answer: Plan = ()) -> None:
    """End the line that is showing. Its speaker carries out `answer`, and then goes on."""
    talk, sim.game.talk = sim.game.talk, None
    if talk is None:
        return
    _push(talk.runner, answer)
    resume(sim, talk.runner)
    if sim.game.talk is None or sim.game.talk.runner is not talk.runner:
        dialogue.report_end(sim, talk)
    wake_if_finished(sim, talk.runner)


def wake_if_finished(sim: Simulation, runner: Runner) -> None:
    """For a plan that was run on from outside its entity's own decision."""
    if isinstance(runner, Actor) and runner.row != GONE and not runner.stack:
        sim.table.wake(runner.row)


def _advance(sim: Simulation, runner: Runner) -> None:
    stack = runner.stack
    try:
        for _ in range(_MOST_ORDERS_AT_ONCE):
            while stack and stack[-1].position >= len(stack[-1].plan):
                stack.pop()
            if not stack:
                return _finish(sim, runner, "done")
            cursor = stack[-1]
            order = cursor.plan[cursor.position]
            cursor.position += 1
            begin = BODY_ORDERS.get(type(order))
            if begin is None:
                begun = _FLOW_ORDERS[type(order)](sim, runner, order)
            elif isinstance(runner, Actor):
                begun = begin(sim, runner, order)
            else:
                begun = _delegate(sim, runner, order)
            if runner.stack is not stack:
                return None  # The order led to its own interruption.
            if begun is Begun.HOLDS:
                runner.order = order
                return None
            if begun is Begun.FAILED:
                return fail(sim, runner)
        raise input_error("a script loops without waiting", "Put a wait or a line in the loop.")
    except Exception as error:
        sim.hooks.blame(actor_of(runner), error)
        if runner.stack is stack:
            fail(sim, runner)


def _finish(sim: Simulation, runner: Runner, outcome: Outcome) -> None:
    if isinstance(runner, RunningScript):
        scripts.finish(sim, runner)
        return
    runner.outcome = outcome
    if outcome == "failed" and runner not in sim.game.directors:
        orders.stand(sim, runner, _RETRY_FRAMES)


def _push(runner: Runner, plan: Plan) -> Begun:
    """Run a plan that has been checked next, and then go on with the current one."""
    stack = runner.stack
    # A script that runs itself as its last step is a loop, and must not pile up.
    while stack and stack[-1].position >= len(stack[-1].plan):
        stack.pop()
    if len(stack) >= _DEEPEST_STACK:
        raise input_error(
            "scripts run one another without end", "Make `run` the last step of a loop."
        )
    stack.append(Cursor(tuple(plan)))
    return Begun.DONE


def _hold(sim: Simulation, runner: Runner, frames: int) -> Begun:
    if isinstance(runner, Actor):
        return orders.stand(sim, runner, frames)
    runner.frames_left = frames
    return Begun.HOLDS


def _delegate(sim: Simulation, script: RunningScript, order: Order) -> Begun:
    """A script waits by itself, and has its owner carry out the other body orders."""
    if isinstance(order, Wait):
        frames = orders.frames_for(order.seconds)
        return Begun.DONE if order.seconds == 0 else _hold(sim, script, frames)
    if script.owner is None or script.owner.row == GONE:
        return Begun.DONE
    return _direct(sim, script, Direct(script.owner.name, (order,)))


def _direct(sim: Simulation, runner: Runner, order: Direct) -> Begun:
    if isinstance(runner, Actor):
        start_script(sim, (order,), runner)
        return Begun.DONE
    actor = sim.map.present(order.who)
    if actor is None or "dead" in actor.states:
        return Begun.DONE
    scripts.enlist(sim, runner, actor)
    start(sim, actor, order.orders)
    if not order.wait or not actor.stack:
        return Begun.DONE
    runner.awaited = actor
    return Begun.HOLDS


def _say(sim: Simulation, runner: Runner, order: Say | Choice) -> Begun:
    owner = actor_of(runner)
    speaker = order.speaker or (owner.name if owner else None)
    if isinstance(order, Say) and not order.wait:
        dialogue.remark(sim, order, speaker)
        return Begun.DONE
    if sim.game.talk is not None:
        return _wait_for_box(sim, runner)
    dialogue.show(sim, runner, order, speaker, origin_of(sim, runner))
    return _hold(sim, runner, orders.ENDLESS)


def _wait_for_box(sim: Simulation, runner: Runner) -> Begun:
    """Another line is showing, so try this order again on the next frame."""
    runner.stack[-1].position -= 1
    return _hold(sim, runner, 1)


def _narrate(sim: Simulation, runner: Runner, order: Narrate) -> Begun:
    # The line that is showing may be of this story, which must not move on under it.
    if sim.game.talk is not None:
        return _wait_for_box(sim, runner)
    plan = narration.next_line(sim, order, origin_of(sim, runner))
    return _push(runner, checked(plan, sim.units.tile_size))


def _pick(sim: Simulation, runner: Runner, order: Pick) -> Begun:
    offered, owner = dialogue.offered(sim, order.options, origin_of(sim, runner)), actor_of(runner)
    if not offered:
        return Begun.DONE
    share = sim.bodies.random((owner if owner and owner.row != GONE else sim.game.player).row)
    return _push(runner, order.options[offered[int(share * len(offered))]].then)


def _keep_running(sim: Simulation, runner: Runner, order: KeepRunning) -> Begun:
    if isinstance(runner, RunningScript):
        runner.lasts = order.value
    return Begun.DONE


def _set_flag(sim: Simulation, runner: Runner, order: SetFlag) -> Begun:
    sim.world.flags[order.flag] = order.value
    return Begun.DONE


def _branch(sim: Simulation, runner: Runner, order: If) -> Begun:
    facts = sim.game.facts_on(origin_of(sim, runner))
    return _push(runner, order.then if holds(order.condition, facts) else order.otherwise)


def _run(sim: Simulation, runner: Runner, order: Run) -> Begun:
    owner = actor_of(runner)
    plan = checked(_script_of(sim, order, origin_of(sim, runner)), sim.units.tile_size)
    sim.emit(ScriptStarted(owner.name if owner else None, sim.game.frame, order.script))
    return _push(runner, plan)


def scripts_known(sim: Simulation, origin: str) -> Mapping[str, Plan]:
    """Those of a runner's own map, and then those of the running one."""
    here = sim.map.level.scripts
    return here if origin == sim.map.key else {**here, **sim.game.atlas.level(origin).scripts}


def origin_of(sim: Simulation, runner: Runner) -> str:
    if isinstance(runner, Actor) and (director := sim.game.directors.get(runner)):
        runner = director
    if isinstance(runner, Actor):
        return sim.game.origin_of(runner)
    return sim.map.key if runner.origin is None else runner.origin


def _script_of(sim: Simulation, order: Run, origin: str) -> Plan:
    name, known = order.script, scripts_known(sim, origin)
    if name not in known and not name.isdecimal():
        raise input_error(f"no script is named {quoted(name)}", suggestion(name, known))
    return known.get(name, ())


def _call(sim: Simulation, runner: Runner, order: Call) -> Begun:
    function, owner, stack = _function_of(order), actor_of(runner), runner.stack
    hooks, outer = sim.hooks, sim.hooks.origin
    hooks.origin = origin_of(sim, runner) if isinstance(order, BuiltInCall) else None
    try:
        result = function(owner and sim.handles[owner], sim.world, **order.arguments)
    finally:
        hooks.origin = outer
    if not result or runner.stack is not stack:
        return Begun.DONE
    return _push(runner, checked(result, sim.units.tile_size))


def _function_of(order: Call) -> Callable[..., Plan | None]:
    find = BUILT_IN_FUNCTIONS.get if isinstance(order, BuiltInCall) else find_function
    if (function := find(order.function)) is None:
        cause = f"no function is registered as {quoted(order.function)}"
        raise input_error(cause, suggestion(order.function, FUNCTIONS))
    return function


_FLOW_ORDERS: dict[type, Callable[[Simulation, Runner, Any], Begun]] = {
    Say: _say,
    Choice: _say,
    Recite: _say,
    Narrate: _narrate,
    Pick: _pick,
    KeepRunning: _keep_running,
    SetFlag: _set_flag,
    If: _branch,
    Run: _run,
    Call: _call,
    BuiltInCall: _call,
    Direct: _direct,
}
