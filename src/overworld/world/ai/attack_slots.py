"""The attack budget: each team's slots at each target, first come, first served."""

from collections.abc import Callable

from overworld.characters.character import Character
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import FRAME_RATE
from overworld.minds.awareness import Awareness
from overworld.world.ai.scheduler import Scheduler
from overworld.world.physics.bodies import Bodies
from overworld.world.state.actor import Actor
from overworld.world.state.map import Map

BUDGET = 100
_LONGEST_SLEEP = 5 * FRAME_RATE
"""An attacker that went inactive with its slot loses it after this."""
Fight = tuple[str, str | None]
"""A team, and its target."""


class AttackSlots:
    def __init__(
        self, map_: Map, bodies: Bodies, scheduler: Scheduler, on_granted: Callable[[Actor], None]
    ) -> None:
        """`on_granted` hears of an attacker whose wait is over."""
        self._map, self._bodies, self._scheduler = map_, bodies, scheduler
        self._on_granted = on_granted
        self._fights: dict[Fight, dict[Actor, Awareness]] = {}
        self._fight_of: dict[Actor, Fight] = {}

    def join(self, actor: Actor, state: Awareness) -> None:
        """Count an attacker among those around its target."""
        if actor not in self._fight_of and isinstance(actor.definition, Character):
            fight = self._fight_of[actor] = actor.definition.team_name, state.target
            self._fights.setdefault(fight, {})[actor] = state

    def request(self, actor: Actor, state: Awareness) -> bool:
        """Join the line. Returns whether the attacker has a slot."""
        self.join(actor, state)
        if state.slot in ("none", "resting"):
            state.slot, state.slot_since = "waiting", self._map.timers.clock
        self._deal(self._fight_of[actor], asker=actor)
        return state.slot == "holding"

    def request_for_behavior(self, actor: Actor, target: str, cost: int) -> bool:
        """A mind that is alerted keeps its own target, whomever its behavior attacks."""
        state = actor.awareness = actor.awareness or Awareness()
        state.target, state.slot_cost = state.quarry or target, cost
        return self.request(actor, state)

    def release(self, actor: Actor, *, to_nearest: bool = False) -> None:
        """Hand a slot back, or leave the line."""
        fight = self._fight_of.pop(actor, None)
        if fight is not None:
            state = self._fights[fight].pop(actor)
            state.slot, state.cooldown, state.slot_cost = "none", None, None
            self._deal(fight, to_nearest=to_nearest)
            if not self._fights[fight]:
                del self._fights[fight]

    def others(self, actor: Actor) -> list[Awareness]:
        """The rest of its team around its target."""
        definition, state = actor.definition, actor.awareness
        if not isinstance(definition, Character) or state is None:
            return []
        fighters = self._fights.get((definition.team_name, state.target), {})
        return [other for fighter, other in fighters.items() if fighter is not actor]

    def spent(self, actor: Actor) -> int:
        """How much of the budget is taken in its fight."""
        fighters = self._fights.get(self._fight_of.get(actor, ("", None)), {})
        return sum(
            _cost(other, state) for other, state in fighters.items() if state.slot == "holding"
        )

    def _deal(self, fight: Fight, asker: Actor | None = None, *, to_nearest: bool = False) -> None:
        now, spent = self._map.timers.clock, 0
        fighters, is_active = self._fights[fight], self._scheduler.was_active
        for actor, state in fighters.items():
            if state.slot == "holding":
                if now - state.slot_since > _LONGEST_SLEEP and not is_active(actor.row):
                    state.slot = "waiting"
                else:
                    spent += _cost(actor, state)
        if spent >= BUDGET:
            return

        def place_in_line(actor: Actor) -> tuple[float, int, int]:
            """Attackers that are blocked come last, and the nearest of them first."""
            state = fighters[actor]
            gap = self._gap(actor, fight) if to_nearest or state.is_blocked else 0.0
            return gap, state.slot_since, actor.serial

        waiting = (actor for actor, state in fighters.items() if state.slot == "waiting")
        for actor in sorted(
            (actor for actor in waiting if is_active(actor.row)), key=place_in_line
        ):
            if spent >= BUDGET:
                break
            fighters[actor].slot, fighters[actor].slot_since = "holding", now
            spent += _cost(actor, fighters[actor])
            if actor is not asker:
                self._on_granted(actor)

    def _gap(self, actor: Actor, fight: Fight) -> float:
        position, target = self._bodies.position, self._map.present(fight[1] or "")
        return distance(position(actor.row), position(target.row)) if target else 0.0


def _cost(actor: Actor, state: Awareness) -> int:
    if state.slot_cost is not None:
        return state.slot_cost
    mind = actor.definition.mind if isinstance(actor.definition, Character) else None
    return mind.attack_cost if mind else 0
