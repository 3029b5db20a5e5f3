"""Every place in a save that holds a table of the game's own values."""

import typing
from collections.abc import Callable
from typing import Any

from msgspec.structs import fields, replace

from overworld.core.vocabulary.orders import (
    BuiltInCall,
    Call,
    Choice,
    Order,
    Say,
)
from overworld.world.saves.plans import NESTING, has_any, rewritten, rewritten_plan
from overworld.world.saves.schema import CODECS, Save, State
from overworld.world.saves.values import Table
from overworld.world.state.actor import Cursor, Lasts, fields_lasting
from overworld.world.state.records import Record

ACTOR_TABLES = [
    field.name
    for field in fields_lasting(*Lasts)
    if typing.get_args(field.type)[0] == Table
    or (field.name in CODECS and CODECS[field.name].saved_type == Table | None)
]
_MAY_HOLD_TABLES = NESTING | {BuiltInCall, Call, Say}
_STATE_TABLES = [field.name for field in fields(State) if field.type == Table]


class Tables:
    """Copies a save with each of those tables converted. The original is left as it is."""

    def __init__(self, convert: Callable[[Table], Table]) -> None:
        self._convert = convert

    def in_save(self, save: Save) -> Save:
        return replace(
            save,
            state=self.in_state(save.state),
            spawned=list(map(self._convert, save.spawned)),
            events=[replace(event, fields=self._convert(event.fields)) for event in save.events],
            added_maps={name: self._convert(it) for name, it in save.added_maps.items()},
            spawned_travellers=[(key, self._convert(it)) for key, it in save.spawned_travellers],
            trip=save.trip and save.trip._replace(then=self._plan(save.trip.then)),
        )

    def in_state(self, state: State) -> State:
        actors = [self._runner(self._holder(actor)) for actor in state.map.actors]
        talk, travellers = state.talk, state.travellers
        if talk and talk.line.props:
            talk = replace(talk, line=replace(talk.line, props=self._convert(talk.line.props)))
        if travellers:
            travellers = replace(travellers, away=list(map(self._holder, travellers.away)))
        return replace(
            state,
            talk=talk,
            travellers=travellers,
            **{name: self._convert(getattr(state, name)) for name in _STATE_TABLES},
            map=replace(state.map, actors=actors),
            records=list(map(self._record, state.records)),
            scripts=list(map(self._runner, state.scripts)),
        )

    def _record(self, record: Record) -> Record:
        kept = {name: self._holder(each) for name, each in record.kept.items()}
        return replace(record, kept=kept, spawned=list(map(self._convert, record.spawned)))

    def _holder(self, holder: Any) -> Any:
        """A saved actor, or a `Kept`."""
        for name in ACTOR_TABLES:
            if table := getattr(holder, name, None):
                holder = replace(holder, **{name: self._convert(table)})
        return holder

    def _runner(self, runner: Any) -> Any:
        """A saved actor or script."""
        if not has_any(runner, _MAY_HOLD_TABLES):
            return runner
        stack = [Cursor(self._plan(cursor.plan), cursor.position) for cursor in runner.stack]
        order = runner.order and rewritten(runner.order, self._order)
        return replace(runner, stack=stack, order=order)

    def _plan(self, plan: tuple[Order, ...]) -> tuple[Order, ...]:
        return rewritten_plan(plan, self._order)

    def _order(self, order: Order) -> Order:
        if isinstance(order, Call) and order.arguments:
            return replace(order, arguments=self._convert(order.arguments))
        if isinstance(order, Say | Choice) and order.props:
            return replace(order, props=self._convert(order.props))
        return order
