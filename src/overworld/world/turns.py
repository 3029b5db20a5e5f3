"""The attack budget: each team's turns at each target, first come, first served."""

from typing import TYPE_CHECKING

from overworld.characters.character import Character
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import FRAME_RATE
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
        if state.slot in ("none", "resting"):
            state.slot, state.slot_since = "waiting", self._stage.timers.clock
        self._deal(self._fight_of[actor], asker=actor)
        return state.slot == "holding"

    def end(self, actor: Actor, *, to_nearest: bool = False) -> None:
        fight = self._fight_of.pop(actor, None)
        if fight is not None:
            state = self._fights[fight].pop(actor)
            state.slot, state.cooldown = "none", None
            self._deal(fight, to_nearest=to_nearest)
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
        return sum(_cost(other) for other, state in fighters.items() if state.slot == "holding")

    def _deal(self, fight: Fight, asker: Actor | None = None, *, to_nearest: bool = False) -> None:
        stage, now, spent = self._stage, self._stage.timers.clock, 0
        fighters, is_awake = self._fights[fight], self._is_awake
        for actor, state in fighters.items():
            if state.slot == "holding":
                if now - state.slot_since > _LONGEST_DOZE and not is_awake(actor):
                    state.slot = "waiting"
                else:
                    spent += _cost(actor)
        if spent >= BUDGET:
            return

        def place_in_line(actor: Actor) -> tuple[float, int, int]:
            """Those who are hemmed in come last, and the nearest of them first."""
            state = fighters[actor]
            gap = self._gap(actor, fight) if to_nearest or state.is_blocked else 0.0
            return gap, state.slot_since, stage.serial_of(actor)

        line = [actor for actor, state in fighters.items() if state.slot == "waiting"]
        for actor in sorted(filter(is_awake, line), key=place_in_line):
            if spent >= BUDGET:
                break
            fighters[actor].slot, fighters[actor].slot_since = "holding", now
            spent += _cost(actor)
            if actor is not asker:
                actor.handle.replan()

    def _is_awake(self, actor: Actor) -> bool:
        return self._stage.space.has_status(actor.row, c.ACTIVE)

    def _gap(self, actor: Actor, fight: Fight) -> float:
        space, target = self._stage.space, self._stage.present(fight[1] or "")
        return distance(space.xy(actor.row), space.xy(target.row)) if target else 0.0


def _cost(actor: Actor) -> int:
    mind = actor.definition.mind if isinstance(actor.definition, Character) else None
    return mind.attack_cost if mind else 0
