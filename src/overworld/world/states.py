"""Entities' states and emotes, and what the engine does about them."""

from typing import TYPE_CHECKING

import numpy as np

from overworld.core.entity import Me, Scene, register
from overworld.core.geometry.trig import distance
from overworld.core.vocabulary.events import Emoted, StateChanged
from overworld.core.vocabulary.states import STATES, State
from overworld.kernels import columns as c
from overworld.world.actor import GONE, Actor

if TYPE_CHECKING:
    from overworld.world.stage import Stage

ENGINE_TIMER = ":"
"""Begins the names of the timers that no type is told of."""
_EMOTE, _DISTANCE = f"{ENGINE_TIMER}emote", f"{ENGINE_TIMER}distance"
_DISTANCE_FRAMES = 30
_STATUS_OF: dict[int, frozenset[State]] = {
    c.STUNNED: frozenset({"dizzy", "frozen", "dead"}),
    c.TRAPPED: frozenset({"trapped"}),
    c.DYING: frozenset({"dead"}),
    c.UNSEEN: frozenset({"digging", "hidden"}),
    c.TATTLING: frozenset({"tattling"}),
    c.SHIELDED: frozenset({"shielded"}),
    c.FLYING: frozenset({"flying"}),
}
OUT_OF_REACH: frozenset[State] = frozenset({"digging", "invulnerable"})
"""While the player is so, everyone acts as if it were out of range."""


class States:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage

    def set(self, actor: Actor, state: State, value: bool, frames: int | None = None) -> None:
        stage, timer = self._stage, f"{ENGINE_TIMER}{state}"
        actor.timers.pop(timer, None)
        if value and frames is not None:
            stage.timers.set(actor, timer, stage.timers.clock + frames)
        if (state in actor.states) == value:
            return
        actor.states = actor.states ^ {state}
        self.apply(actor)
        stage.game.emit(StateChanged(actor.name, stage.game.frame, state, value))
        if value and state in ("dizzy", "frozen", "dead"):
            stage.space.real[c.HOVER][actor.row] = 0.0
        if actor.row == c.PLAYER_ROW and state in OUT_OF_REACH:
            self._wake_those_in_range()
        if actor.definition.body_class == "object":
            stage.wiring.pending[actor] = None
        stage.touches.reconsider(actor)
        stage.control.review(actor)

    def mark(self, actor: Actor, state: State, value: bool) -> None:
        """Set a state that nothing acts on, and of which another event already tells."""
        actor.states = actor.states | {state} if value else actor.states - {state}

    def apply(self, actor: Actor) -> None:
        """Tell the kernels of its states."""
        for status, states in _STATUS_OF.items():
            self._stage.space.set_status(actor.row, status, not states.isdisjoint(actor.states))
        self._stage.roster.is_stale |= not self._stage.space.has_status(actor.row, c.ACTIVE)

    def show_emote(self, actor: Actor, emote: str | None, frames: int | None) -> None:
        stage = self._stage
        actor.timers.pop(_EMOTE, None)
        actor.emote = emote
        if emote is not None:
            stage.game.emit(Emoted(actor.name, stage.game.frame, emote))
            if frames is not None:
                stage.timers.set(actor, _EMOTE, stage.timers.clock + frames)

    def watch_distance(self, actor: Actor) -> None:
        timers = self._stage.timers
        timers.set(actor, _DISTANCE, timers.clock + _DISTANCE_FRAMES)

    def expire(self, actor: Actor, timer: str) -> None:
        if timer == _EMOTE:
            actor.emote = None
        elif timer == _DISTANCE:
            self._cull(actor)
        for state in STATES:
            if timer == f"{ENGINE_TIMER}{state}" and actor.row != GONE:
                self.set(actor, state, False)

    def _cull(self, actor: Actor) -> None:
        limit = actor.definition.vanish_beyond
        if limit is not None and distance(actor.handle.pos, self._stage.player.handle.pos) > limit:
            self._stage.vanish(actor, for_good=True)
        else:
            self.watch_distance(actor)

    def _wake_those_in_range(self) -> None:
        table = self._stage.space.table
        rows = np.flatnonzero(table.wholes[c.SENSED, : table.rows] & c.IN_RANGE)
        table.wholes[c.WAKE, rows] |= c.RANGE


@register("state.set")
def _set_state(me: Me, world: Scene, state: State, value: bool = True) -> None:
    """Lets a plan change a state part-way."""
    me.set_state(state, value)
