"""The one executor of plans, for behaviors, minds, objects and scripts alike."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, get_args

from overworld.core.entity import FUNCTIONS, Outcome
from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.vocabulary import orders
from overworld.core.vocabulary.events import Said, ScriptStarted
from overworld.core.vocabulary.orders import Order, Plan
from overworld.kernels import columns as c
from overworld.world import moves
from overworld.world.actor import GONE, Actor, Cursor, Runner, Thread
from overworld.world.moves import MOVES, Begun

if TYPE_CHECKING:
    from overworld.world.game import Game

_ORDER_TYPES = frozenset(get_args(Order))
_MOST_ORDERS_AT_ONCE = 10_000
_DEEPEST_STACK = 200
_RETRY_FRAMES = 15
"""After a failure it stands this long, so that what cannot be done is not tried every frame."""


def is_order(value: object) -> bool:
    return type(value) in _ORDER_TYPES


def checked(plan: Any) -> tuple[Order, ...]:
    """A plan from user code, as a tuple of orders."""
    if type(plan) in _ORDER_TYPES:
        return (plan,)
    result = () if plan is None else tuple(plan)
    for order in result:
        if type(order) not in _ORDER_TYPES:
            raise TypeError(f"a plan is a list of orders such as MoveTo or Wait, not of {order!r}")
    return result


class Executor:
    def __init__(self, game: "Game") -> None:
        self._game = game
        self._steps: dict[type, Callable[[Any, Runner], Begun]] = {
            orders.Say: self._say,
            orders.Choice: self._say,
            orders.SetFlag: self._set_flag,
            orders.If: self._branch,
            orders.Run: self._run,
            orders.Call: self._call,
            orders.Direct: self._direct,
        }

    def start(self, runner: Runner, plan: tuple[Order, ...]) -> None:
        """Drop whatever it was doing, and begin a plan."""
        self.interrupt(runner)
        runner.stack.append(Cursor(plan))
        self._advance(runner)

    def resume(self, runner: Runner) -> None:
        """The order that it waited on is done."""
        self._release(runner)
        self._advance(runner)

    def fail(self, runner: Runner) -> None:
        self.interrupt(runner)
        self._finish(runner, "failed")

    def interrupt(self, runner: Runner) -> None:
        self._release(runner)
        runner.stack = []

    def push(self, runner: Runner, plan: Plan) -> Begun:
        """Run a plan next, and then go on with the current one."""
        stack = runner.stack
        # A script that runs itself as its last step is a loop, and must not pile up.
        while stack and stack[-1].position >= len(stack[-1].plan):
            stack.pop()
        if len(stack) >= _DEEPEST_STACK:
            raise input_error(
                "scripts run one another without end", "Make `run` the last step of a loop."
            )
        stack.append(Cursor(checked(plan)))
        return Begun.DONE

    def _release(self, runner: Runner) -> None:
        if self._game.talk.runner is runner:
            self._game.talk.abandon()
        if isinstance(runner, Actor):
            moves.halt(runner)
        elif isinstance(runner, Thread):
            runner.order, runner.awaited, runner.frames_left = None, None, 0

    def _advance(self, runner: Runner) -> None:
        stack = runner.stack
        try:
            for _ in range(_MOST_ORDERS_AT_ONCE):
                while stack and stack[-1].position >= len(stack[-1].plan):
                    stack.pop()
                if not stack:
                    return self._finish(runner, "done")
                cursor = stack[-1]
                order = cursor.plan[cursor.position]
                cursor.position += 1
                move = MOVES.get(type(order))
                if move is None:
                    begun = self._steps[type(order)](order, runner)
                elif isinstance(runner, Actor):
                    begun = move(order, runner)
                else:
                    begun = self._delegate(order, runner)
                if runner.stack is not stack:
                    return None  # the order led to its own interruption
                if begun is Begun.HOLDS:
                    runner.order = order
                    return None
                if begun is Begun.FAILED:
                    return self.fail(runner)
            raise input_error("a script loops without waiting", "Put a wait or a line in the loop.")
        except Exception as error:
            self._game.blame(_actor_of(runner), error)
            if runner.stack is stack:
                self.fail(runner)

    def _finish(self, runner: Runner, outcome: Outcome) -> None:
        if isinstance(runner, Thread):
            self._game.scripts.end(runner)
        elif isinstance(runner, Actor):
            runner.outcome = outcome
            if outcome == "failed" and runner.director is None:
                moves.enter(runner, c.WAIT, _RETRY_FRAMES)

    def _hold(self, runner: Runner, frames: int) -> Begun:
        if isinstance(runner, Actor):
            return moves.enter(runner, c.WAIT, frames)
        if isinstance(runner, Thread):
            runner.frames_left = frames
        return Begun.HOLDS

    def _delegate(self, order: Order, thread: Runner) -> Begun:
        """A script waits by itself, and has its owner do the rest."""
        if isinstance(order, orders.Wait):
            frames = moves.frames_for(order.seconds)
            return Begun.DONE if order.seconds == 0 else self._hold(thread, frames)
        owner = _actor_of(thread)
        if owner is None or owner.row == GONE:
            return Begun.DONE
        return self._direct(orders.Direct(owner.name, (order,)), thread)

    def _direct(self, order: orders.Direct, runner: Runner) -> Begun:
        if not isinstance(runner, Thread):
            self._game.scripts.start((order,), _actor_of(runner))
            return Begun.DONE
        actor = self._game.stage.present(order.who)
        if actor is None or "dead" in actor.states:
            return Begun.DONE
        self._game.scripts.enlist(runner, actor)
        self.start(actor, checked(order.orders))
        if not order.wait or not actor.stack:
            return Begun.DONE
        runner.awaited = actor
        return Begun.HOLDS

    def _say(self, order: orders.Say | orders.Choice, runner: Runner) -> Begun:
        game, owner = self._game, _actor_of(runner)
        speaker = order.speaker or (owner.name if owner else None)
        if isinstance(order, orders.Say) and not order.wait:
            game.emit(Said(speaker, game.frame, str(order.text)))
            return Begun.DONE
        if game.talk.runner is not None:
            runner.stack[-1].position -= 1
            return self._hold(runner, 1)
        game.talk.open(runner, order, speaker)
        return self._hold(runner, c.ENDLESS)

    def _set_flag(self, order: orders.SetFlag, runner: Runner) -> Begun:
        self._game.flags[order.flag] = order.value
        return Begun.DONE

    def _branch(self, order: orders.If, runner: Runner) -> Begun:
        taken = self._game.world.holds(order.condition)
        return self.push(runner, order.then if taken else order.otherwise)

    def _run(self, order: orders.Run, runner: Runner) -> Begun:
        game, owner, name = self._game, _actor_of(runner), order.script
        plan = game.stage.level.scripts.get(name)
        if plan is None and not name.isdecimal():
            known = game.stage.level.scripts
            raise input_error(f"no script is named {quoted(name)}", suggestion(name, known))
        game.emit(ScriptStarted(owner.name if owner else None, game.frame, name))
        return self.push(runner, plan or ())

    def _call(self, order: orders.Call, runner: Runner) -> Begun:
        function, owner, stack = FUNCTIONS.get(order.function), _actor_of(runner), runner.stack
        if function is None:
            cause = f"no function is registered as {quoted(order.function)}"
            raise input_error(cause, suggestion(order.function, FUNCTIONS))
        result = function(owner and owner.handle, self._game.world, **order.arguments)
        return self.push(runner, result) if result and runner.stack is stack else Begun.DONE


def _actor_of(runner: Runner) -> Actor | None:
    if isinstance(runner, Thread):
        return runner.owner
    return runner if isinstance(runner, Actor) else None
