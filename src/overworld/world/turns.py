"""The attack budget: each team's turns at each target, first come, first served."""

from typing import TYPE_CHECKING

from overworld.characters.cast import Character
from overworld.core.units import FRAME_RATE
from overworld.kernels import columns as c
from overworld.minds.awareness import Awareness
from overworld.world.actor import Actor

if TYPE_CHECKING:
    from overworld.world.stage import Stage

BUDGET = 100
_LONGEST_DOZE = 5 * FRAME_RATE
"""One that fell asleep with its turn loses it after this."""

Fight = tuple[str, str | None]
"""A team, and its target."""


class Turns:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self._fights: dict[Fight, dict[Actor, Awareness]] = {}
        self._fight_of: dict[Actor, Fight] = {}

    def join(self, actor: Actor, state: Awareness) -> None:
        """Count it among those around its target."""
        if actor not in self._fight_of and isinstance(actor.definition, Character):
            fight = self._fight_of[actor] = actor.definition.team_name, state.target
            self._fights.setdefault(fight, {})[actor] = state

    def ask(self, actor: Actor, state: Awareness) -> bool:
        self.join(actor, state)
        if state.turn in ("none", "resting"):
            state.turn, state.ticket = "waiting", self._stage.timers.clock
        self._deal(self._fight_of[actor], asker=actor)
        return state.turn == "holding"

    def end(self, actor: Actor) -> None:
        fight = self._fight_of.pop(actor, None)
        if fight is not None:
            state = self._fights[fight].pop(actor)
            state.turn, state.rest = "none", None
            self._deal(fight)
            if not self._fights[fight]:
                del self._fights[fight]

    def others(self, actor: Actor) -> list[Awareness]:
        """Those of its team around its target."""
        definition, state = actor.definition, actor.awareness
        if not isinstance(definition, Character) or state is None:
            return []
        fighters = self._fights.get((definition.team_name, state.target), {})
        return [other for fighter, other in fighters.items() if fighter is not actor]

    def spent(self, actor: Actor) -> int:
        """How much of the budget is taken in its fight."""
        fighters = self._fights.get(self._fight_of.get(actor, ("", None)), {})
        return sum(_cost(other) for other, state in fighters.items() if state.turn == "holding")

    def _deal(self, fight: Fight, asker: Actor | None = None) -> None:
        stage, now, spent, line = self._stage, self._stage.timers.clock, 0, []
        for actor, state in self._fights[fight].items():
            is_awake = stage.space.has_status(actor.row, c.ACTIVE)
            if state.turn == "holding" and not is_awake and now - state.ticket > _LONGEST_DOZE:
                state.turn = "waiting"
            if state.turn == "holding":
                spent += _cost(actor)
            elif state.turn == "waiting" and is_awake:
                line.append((state.ticket, stage.serial_of(actor), actor, state))
        for _, _, actor, state in sorted(line, key=lambda entry: entry[:2]):
            if spent >= BUDGET:
                break
            state.turn, state.ticket = "holding", now
            spent += _cost(actor)
            if actor is not asker:
                actor.handle.replan()


def _cost(actor: Actor) -> int:
    mind = actor.definition.mind if isinstance(actor.definition, Character) else None
    return mind.attack_cost if mind else 0
